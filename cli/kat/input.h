/* Reading the records of a file, in any of the forms that docs/known-answers.md describes. */
#ifndef AGLAR_CLI_KAT_INPUT_H
#define AGLAR_CLI_KAT_INPUT_H

#include "cli/kat/record.h"
#include "host/os/io.h"

enum {
    KAT_LINE_LIMIT = 4 << 20,
    KAT_NOISE_LIMIT = 10000,
    KAT_JSON_SIZE_LIMIT = 32 << 20,
    KAT_JSON_MEMORY_LIMIT = 256 << 20,
};

/* An open file whose first bytes, which tell its form, have been read. */
typedef struct kat_source {
    aglar_os_file file;
    const uint8_t *start;
    size_t start_len;
    bool has_more;
    uint8_t room[256];
} kat_source;

/* Close the source if this succeeds. */
bool kat_open(kat_source *source, const char *name, kat_error *error);
void kat_close(kat_source *source);

typedef struct kat_reading {
    /* Gets each record, and may take its bytes. Returns false to stop. */
    bool (*take)(struct kat_reading *reading, kat_record *record);
    const char *algorithm; /* NULL if unknown; a JSON file sets it before its first record */
    bool inputs_suffice;   /* a record needs no answer */

    bool is_json;
    bool is_hardware; /* such a file may hold a cipher and a hash */
    uint64_t records;
    uint64_t skipped_before, skipped_after; /* lines of noise round the records */
    kat_error error;
} kat_reading;

/* `response` holds the answers to an ACVP prompt, or is NULL. */
void kat_read(kat_reading *reading, kat_source *source, kat_source *response);

/* Its two halves. */
void kat_read_text(kat_reading *reading, kat_source *source);
void kat_read_json(kat_reading *reading, kat_source *source, kat_source *response);

/* Prints the response to an ACVP prompt, or nothing at all. `backend` may be NULL. */
bool kat_answer_acvp(kat_source *prompt, const char *backend, kat_error *error);

#endif

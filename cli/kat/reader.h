/* Reading the records of a known-answer file, as docs/known-answers.md describes them. */
#ifndef AGLAR_CLI_KAT_READER_H
#define AGLAR_CLI_KAT_READER_H

#include "cli/text/lines.h"

enum { KAT_LINE_LIMIT = 4 << 20 };

/* Those before KAT_COUNT are in hex, and the rest in decimal. */
typedef enum kat_field {
    KAT_KEY,
    KAT_NONCE,
    KAT_PT,
    KAT_AD,
    KAT_CT,
    KAT_MSG,
    KAT_MD,
    KAT_COUNT,
    KAT_LEN,
    KAT_FIELDS
} kat_field;

extern const char *const kat_field_names[KAT_FIELDS];

typedef struct kat_value {
    uint64_t line; /* 0 if the record lacks this field */
    uint64_t number;
    uint8_t *bytes;
    size_t len;
} kat_value;

typedef struct kat_record {
    uint64_t position; /* in the file, from 1 */
    uint64_t line;
    bool is_hash;
    kat_value fields[KAT_FIELDS];
} kat_record;

typedef struct kat_error {
    uint64_t line;     /* 0 if it concerns no line */
    char message[160]; /* empty if there is no error */
} kat_error;

typedef struct kat_reader {
    kat_record record;
    kat_error error;

    /* Private. */
    cli_lines *lines;
    bool line_is_waiting; /* the latest line belongs to the next record */
    unsigned seen;        /* a bit for each field of the record */
    unsigned seen_at_gap; /* the same, at the record's latest blank line */
} kat_reader;

kat_reader kat_reader_on(cli_lines *lines);

/* Fills reader->record, or returns false: at the end, or with reader->error set. */
bool kat_read_record(kat_reader *reader);

void kat_reader_close(kat_reader *reader);

#endif

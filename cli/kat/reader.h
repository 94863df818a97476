/* Reading the records of a known-answer file, as docs/known-answers.md describes them. */
#ifndef AGLAR_CLI_KAT_READER_H
#define AGLAR_CLI_KAT_READER_H

#include "cli/kat/record.h"
#include "cli/text/lines.h"

enum { KAT_LINE_LIMIT = 4 << 20, KAT_NOISE_LIMIT = 10000 };

typedef struct kat_reader {
    kat_record record;
    kat_error error;
    uint64_t skipped_before, skipped_after; /* lines of noise round the records */
    bool is_hardware;                       /* such a file may hold a cipher and a hash */
    bool inputs_suffice;                    /* set this to take records without an answer */

    /* Private. */
    cli_lines *lines;
    kat_error first_noise; /* since the latest field */
    bool line_is_waiting;  /* the latest line belongs to the next record */
    unsigned seen;         /* a bit for each field of the record */
    unsigned seen_at_gap;  /* the same, at the record's latest blank line */
    size_t digest_len;     /* of every hash record so far, or SIZE_MAX if they differ */
} kat_reader;

kat_reader kat_reader_on(cli_lines *lines);

/* Fills reader->record, or returns false: at the end, or with reader->error set. */
bool kat_read_record(kat_reader *reader);

void kat_reader_close(kat_reader *reader);

/* The next line, or false: at the end, or with `error` set. */
bool kat_next_line(cli_lines *lines, kat_error *error);

#endif

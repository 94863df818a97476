/* The lines of a key file or a passphrase file, in memory. Files get joined, so any line may begin
 * with a byte-order mark: it is dropped, and gives the encoding from there on. */
#ifndef AGLAR_LIB_FILES_LINES_H
#define AGLAR_LIB_FILES_LINES_H

#include "lib/files/text.h"

typedef enum text_encoding { TEXT_UTF8, TEXT_UTF16_LE, TEXT_UTF16_BE } text_encoding;

/* Start from zeros, with `rest` set. */
typedef struct text_lines {
    aglar_bytes rest;
    bool is_exact; /* for a passphrase: a lone CR and a second mark are part of the line */

    /* The latest line. */
    aglar_bytes raw; /* as it was saved, without its ending */
    bool has_ending;
    unsigned number;
    text_encoding encoding;
} text_lines;

/* False at the end of the file. */
bool aglar_lines_next(text_lines *lines);

/* Gives the latest line as UTF-8. For UTF-16 that is put in `room`, of twice its raw length. */
int aglar_lines_decode(const text_lines *lines, aglar_bytes *line, uint8_t *room,
                       const aglar_platform *platform, aglar_problem *problem);

/* As the platform's decode_utf16, with a status. Invalid text gives SIZE_MAX, and AGLAR_OK. */
int aglar_decode_utf16(uint8_t *out, size_t *out_len, aglar_bytes in, bool big_endian,
                       const aglar_platform *platform, aglar_problem *problem);

#endif

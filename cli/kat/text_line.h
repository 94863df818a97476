/* What one line of a known-answer file is. */
#ifndef AGLAR_CLI_KAT_TEXT_LINE_H
#define AGLAR_CLI_KAT_TEXT_LINE_H

#include "cli/kat/record.h"

typedef enum kat_line_type {
    KAT_BLANK,
    KAT_REMARK,
    KAT_FIELD,
    KAT_NOISE,  /* such as a board's banner: harmless outside the records */
    KAT_BROKEN, /* wrong wherever it stands */
} kat_line_type;

typedef struct kat_line {
    kat_line_type type;
    kat_field field;
    bool is_hardware; /* a name that only the hardware API's generator uses */
    bool is_common;   /* a verdict in words that a board might print for its own reasons */
    bool is_genuine;  /* the verdict, if the field is KAT_VERDICT */
    const char *value;
    size_t value_len;
    kat_error objection; /* to noise or a broken line */
} kat_line;

void kat_parse_line(kat_line *line, const char *text, size_t len, uint64_t number);

#endif

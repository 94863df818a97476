/* One known answer, and why a file of them cannot be read. */
#ifndef AGLAR_CLI_KAT_RECORD_H
#define AGLAR_CLI_KAT_RECORD_H

#include "cli/console/print.h"

#include <stdint.h>

typedef enum kat_kind { KAT_CIPHER, KAT_HASH, KAT_PERMUTATION, KAT_KINDS } kat_kind;

/* Those before KAT_COUNT are in hex, and the rest in decimal. */
typedef enum kat_field {
    KAT_KEY,
    KAT_NONCE,
    KAT_PT,
    KAT_AD,
    KAT_CT,
    KAT_TAG, /* if it stands apart; CT then holds it too */
    KAT_MSG,
    KAT_Z,
    KAT_MD,
    KAT_IN,
    KAT_OUT,
    KAT_COUNT,
    KAT_LEN,
    KAT_STEPS,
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
    kat_kind kind;
    kat_value fields[KAT_FIELDS];
} kat_record;

static inline kat_field kat_answer_field(kat_kind kind)
{
    return (const kat_field[]){KAT_CT, KAT_MD, KAT_OUT}[kind];
}

static inline kat_field kat_message_field(kat_kind kind)
{
    return (const kat_field[]){KAT_PT, KAT_MSG, KAT_IN}[kind];
}

/* The other input of any length. A permutation has none, so its is empty. */
static inline kat_field kat_side_field(kat_kind kind)
{
    return kind == KAT_HASH ? KAT_Z : KAT_AD;
}

typedef struct kat_error {
    uint64_t line;     /* 0 if it concerns no line */
    char message[240]; /* empty if there is no error */
} kat_error;

/* Returns false. */
bool kat_fail(kat_error *error, uint64_t line, const char *format, ...) CLI_PRINTF(3);

/* On stderr; returns CLI_FAILURE. */
int kat_report(const char *name, const kat_error *error);

/* Takes hex digits, with any spaces between bytes. `column` is that of the first, for messages. */
bool kat_store_hex(kat_value *value, const char *name, const char *text, size_t len, size_t column,
                   kat_error *error);

void kat_record_clear(kat_record *record);

/* Prints a line NAME = HEX. */
void kat_print_field(const char *name, const uint8_t *bytes, size_t len);

#endif

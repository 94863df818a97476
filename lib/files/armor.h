/* An encrypted file as text (docs/format.md). Both directions are pushed bytes, and hand back what
 * is ready, as in <aglar/push.h>. */
#ifndef AGLAR_LIB_FILES_ARMOR_H
#define AGLAR_LIB_FILES_ARMOR_H

#include "lib/files/problem.h"

enum {
    AGLAR_ARMOR_LINE_BYTES = 48,
    AGLAR_ARMOR_LINE_DIGITS = 64,
    AGLAR_ARMOR_LINES = 256, /* in one call to base64 */
    AGLAR_ARMOR_SLICE = 1024 /* bytes of text that are scanned at once */
};

#define AGLAR_ARMOR_BEGIN "-----BEGIN AGLAR ENCRYPTED FILE-----"
#define AGLAR_ARMOR_END "-----END AGLAR ENCRYPTED FILE-----"

/* Whether an input with this first byte is to be read as text. */
bool aglar_may_be_armor(uint8_t first_byte);

/* Whether these bytes start with the magic number, up to its line ending. */
bool aglar_starts_encrypted(aglar_bytes start);

/* Start from zeros, with `platform` set. */
typedef struct aglar_armor_reader {
    const aglar_platform *platform;

    /* Private. */
    int status;
    uint8_t phase;
    uint8_t matched;
    uint8_t padding;
    bool after_cr;
    unsigned long long lines_ended;
    uint32_t idle_bytes;
    size_t start_len, character_len, wide_len, digit_count;
    uint8_t start[64];
    char character[3];
    uint8_t wide[AGLAR_ARMOR_SLICE];
    char digits[AGLAR_ARMOR_LINES * AGLAR_ARMOR_LINE_DIGITS];
    uint8_t bytes[AGLAR_ARMOR_LINES * AGLAR_ARMOR_LINE_BYTES];
} aglar_armor_reader;

/* AGLAR_ERR_MAGIC if the text holds no armor, and AGLAR_ERR_ARMOR if that is damaged. It is sound
 * only once finish has returned AGLAR_OK. */
int aglar_armor_read(aglar_armor_reader *armor, aglar_bytes *text, aglar_bytes *ready,
                     aglar_problem *problem);
int aglar_armor_read_finish(aglar_armor_reader *armor, aglar_problem *problem);

/* Start from zeros, with `platform` set. */
typedef struct aglar_armor_writer {
    const aglar_platform *platform;

    /* Private. */
    bool has_begun, has_ended;
    size_t held_len;
    uint8_t held[AGLAR_ARMOR_LINE_BYTES];
    char digits[(AGLAR_ARMOR_LINES * AGLAR_ARMOR_LINE_DIGITS) + 1];
    char text[AGLAR_ARMOR_LINES * (AGLAR_ARMOR_LINE_DIGITS + 1)];
} aglar_armor_writer;

int aglar_armor_write(aglar_armor_writer *armor, aglar_bytes *in, aglar_bytes *ready);
int aglar_armor_write_finish(aglar_armor_writer *armor, aglar_bytes *ready);

#endif

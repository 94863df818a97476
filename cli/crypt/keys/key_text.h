/* Keys as lines of text, with check digits (docs/format.md). */
#ifndef AGLAR_CLI_CRYPT_KEYS_KEY_TEXT_H
#define AGLAR_CLI_CRYPT_KEYS_KEY_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { KEY_SIZE = 32, KEY_TEXT_ROOM = 96 };

typedef enum key_kind { KEY_SYMMETRIC, KEY_IDENTITY, KEY_RECIPIENT } key_kind;

typedef struct key_value {
    key_kind kind;
    uint8_t bytes[KEY_SIZE];
} key_value;

typedef enum key_verdict {
    KEY_TEXT_VALID,
    KEY_TEXT_BARE, /* just 64 hex digits: a symmetric key, if its file holds nothing else */
    KEY_TEXT_FOREIGN,
    /* These had a known prefix, so `kind` is set. */
    KEY_TEXT_WRONG_LENGTH,
    KEY_TEXT_NOT_HEX,
    KEY_TEXT_WRONG_CHECK
} key_verdict;

/* Takes one key, in any letter case, with nothing around it. */
key_verdict key_text_parse(key_value *key, const char *text, size_t len);

/* Writes a line with its LF and no terminator, and returns its length. */
size_t key_text_format(char line[KEY_TEXT_ROOM], const key_value *key);

#endif

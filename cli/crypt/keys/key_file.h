/* The text of key files. These return an exit status, and no message shows the text. */
#ifndef AGLAR_CLI_CRYPT_KEYS_KEY_FILE_H
#define AGLAR_CLI_CRYPT_KEYS_KEY_FILE_H

#include <aglar/key.h>
#include <stdbool.h>

enum { KEY_SIZE = 32, MAX_KEYS = 1024, MAX_KEY_FILE_SIZE = 1 << 20 };

/* Wipe it when done. */
typedef struct key_list {
    size_t count;
    aglar_key keys[MAX_KEYS];
} key_list;

/* What the keys are wanted for, which decides the kinds that are taken. */
typedef enum key_use {
    USE_OPEN,
    USE_SEAL,
    USE_AS_RECIPIENT,
    USE_AS_IDENTITY,
    USE_AS_KEY,
    USE_AS_SECRET /* a key or an identity */
} key_use;

/* Adds each key that is not listed yet. A bare one is listed as symmetric. */
int key_file_parse(key_list *list, const void *text, size_t len, const char *name, key_use use);

/* For a bare cipher: one line of hex digits for `size` bytes, or one key if that is its size. */
int key_file_parse_hex(uint8_t *key, size_t size, const void *text, size_t len, const char *name);

#endif

/* Files of key text. */
#ifndef AGLAR_CLI_CRYPT_KEYS_KEY_FILE_H
#define AGLAR_CLI_CRYPT_KEYS_KEY_FILE_H

#include "cli/crypt/keys/key_text.h"
#include "cli/text/lines.h"

enum { MAX_KEYS = 1024, MAX_KEY_LINE = 4096 };

/* Wipe it when done. */
typedef struct key_list {
    size_t count;
    key_value keys[MAX_KEYS];
} key_list;

/* What the keys are wanted for, which decides the kinds that are taken. */
typedef enum key_use { USE_OPEN, USE_SEAL, USE_AS_RECIPIENT, USE_AS_IDENTITY } key_use;

/* Adds each key that is not listed yet. Returns an exit status; no message shows the text. */
int key_file_read(key_list *list, cli_lines *lines, const char *name, key_use use);

#endif

/* Key files (docs/format.md): read the bytes, unprotect them, then parse them. */
#ifndef AGLAR_LIB_FILES_KEY_FILE_H
#define AGLAR_LIB_FILES_KEY_FILE_H

#include "lib/files/input.h"

enum {
    AGLAR_MAX_KEYS = 1024,
    AGLAR_MAX_KEY_FILE_SIZE = 1 << 20,
    /* Read no more than this. It is past the limit in any encoding, and is then refused. */
    AGLAR_KEY_FILE_READ_SIZE = (2 * AGLAR_MAX_KEY_FILE_SIZE) + 3
};

/* Wipe it when done. */
typedef struct aglar_key_list {
    size_t count;
    aglar_key keys[AGLAR_MAX_KEYS];
} aglar_key_list;

/* What the keys are wanted for, which decides the kinds that are taken. */
typedef enum aglar_key_use {
    AGLAR_USE_ANY,
    AGLAR_USE_TO_OPEN, /* keys and identities */
    AGLAR_USE_TO_SEAL, /* keys and recipients */
    AGLAR_USE_AS_KEY,
    AGLAR_USE_AS_RECIPIENT,
    AGLAR_USE_AS_IDENTITY,
    AGLAR_USE_AS_SECRET /* keys and identities, to copy */
} aglar_key_use;

/* The calls below make this check themselves. */
int aglar_key_file_check_size(aglar_bytes file, aglar_problem *problem);

/* Room to work in, from malloc. It holds no secret afterwards. */
#define AGLAR_KEY_FILE_WORK_SIZE(len) (sizeof(aglar_input) + (len))

/* Replaces a protected key file with its plaintext, and leaves any other as it is. If it needs a
 * passphrase, or this one is wrong, it returns AGLAR_ERR_LOCKED and may be called again. */
int aglar_key_file_unprotect(uint8_t *bytes, size_t *len, aglar_bytes passphrase, void *work,
                             const aglar_platform *platform, aglar_problem *problem);

/* Adds each key that is not listed yet, a bare one as symmetric; on failure, none.
 * AGLAR_ERR_KEY_FILE for what the grammar refuses. With no list, it checks only that. */
int aglar_key_file_parse(aglar_key_list *list, aglar_bytes file, aglar_key_use use,
                         const aglar_platform *platform, aglar_problem *problem);

/* For a bare cipher: one line of hex digits for `size` bytes, or one key if that is its size. */
int aglar_key_file_parse_hex(uint8_t *key, size_t size, aglar_bytes file,
                             const aglar_platform *platform, aglar_problem *problem);

/* Adds one key under the same rules: no duplicate, no more than the limit, a kind that serves. */
int aglar_key_list_add(aglar_key_list *list, const aglar_key *key, aglar_key_use use,
                       aglar_problem *problem);

#endif

/* Key files and passphrase files, in the steps that a program with prompts needs. */
#ifndef AGLAR_HOST_KEYS_H
#define AGLAR_HOST_KEYS_H

#include "host/error.h"
#include "lib/files/key_file.h"

/* Bytes from malloc. Start from zeros. */
typedef struct aglar_secret {
    uint8_t *data;
    size_t len;
} aglar_secret;

/* Wipes and frees them, and leaves zeros. */
void aglar_secret_forget(aglar_secret *secret);

/* Replaces them with a copy of these, which a zero follows. */
int aglar_secret_copy(aglar_secret *secret, const void *bytes, size_t len, aglar_file_error *error);

static inline aglar_bytes aglar_secret_bytes(const aglar_secret *secret)
{
    return (aglar_bytes){secret->data, secret->len};
}

struct aglar_file_keys {
    aglar_key_list list;
    aglar_secret passphrase;
};

/* `keys` may be NULL. */
aglar_credentials aglar_keys_credentials(const aglar_file_keys *keys);

/* In this order, and then forget `file` whatever the result. The second step replaces a protected
 * key file with its plaintext, and may be tried again after AGLAR_ERR_LOCKED. */
int aglar_keys_read_file(aglar_secret *file, aglar_file_place from, aglar_file_error *error);
int aglar_keys_unprotect(aglar_secret *file, aglar_bytes passphrase, aglar_file_error *error);
int aglar_keys_parse(aglar_key_list *list, aglar_bytes file, aglar_key_use use,
                     aglar_file_error *error);
int aglar_keys_parse_hex(uint8_t *key, size_t size, aglar_bytes file, aglar_file_error *error);

int aglar_keys_recipient(aglar_key *recipient, const aglar_key *identity, aglar_file_error *error);

/* The first line. For a new passphrase give `has_more_lines`: a stored file is then judged as a
 * whole, which a stream never is. */
int aglar_keys_read_passphrase(aglar_secret *passphrase, aglar_file_place from,
                               bool *has_more_lines, aglar_file_error *error);

#endif

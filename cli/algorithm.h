/* Algorithms and back ends by name, in any letter case. A look-up that fails prints a usage error
 * with a suggestion, and returns NULL. */
#ifndef AGLAR_CLI_ALGORITHM_H
#define AGLAR_CLI_ALGORITHM_H

#include "cli/command.h"

#include <aglar.h>

const aglar_aead_algorithm *cli_find_cipher(const char *name);

/* `more_names` (may be NULL) are hashes that the caller has already checked for. */
const aglar_hash_algorithm *cli_find_hash(const char *name, const char *const *more_names);

/* Any name that cli_name_at gives, as it spells it. */
const char *cli_find_name(cli_value_kind kind, const char *const *more_names, const char *typed);

/* The usage error of those look-ups; returns CLI_USAGE. */
int cli_unknown_name(cli_value_kind kind, const char *const *more_names, const char *typed);

/* The names of a kind and then `more_names`, counting from 0; NULL past the last. */
const char *cli_name_at(cli_value_kind kind, const char *const *more_names, size_t index);

/* Fills `out` with the algorithm on cli_arguments.backend, which may be NULL. Prints an error and
 * returns false if that back end lacks the algorithm. */
bool cli_cipher_on_backend(aglar_aead_algorithm *out, const aglar_aead_algorithm *cipher,
                           const char *backend);
bool cli_hash_on_backend(aglar_hash_algorithm *out, const aglar_hash_algorithm *hash,
                         const char *backend);

#endif

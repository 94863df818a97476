/* Algorithms and back ends by name, in any letter case. A look-up that fails prints a usage error
 * with a suggestion. */
#ifndef AGLAR_CLI_ARGS_ALGORITHM_H
#define AGLAR_CLI_ARGS_ALGORITHM_H

#include "cli/args/command.h"

#include <aglar.h>

/* Fill `out` with the algorithm on cli_arguments.backend, which may be NULL. They return an exit
 * status. */
int cli_find_cipher(aglar_aead_algorithm *out, const char *name, const char *backend);
int cli_find_hash(aglar_hash_algorithm *out, const char *name, const char *backend);

/* The last step of that alone, with no message; and the message, which returns CLI_FAILURE. */
bool cli_bind_hash(aglar_hash_algorithm *out, const aglar_hash_algorithm *hash,
                   const char *backend);
int cli_refuse_backend(const char *backend, const char *algorithm);

/* Any name that cli_name_at gives, as it spells it; else NULL. */
const char *cli_find_name(cli_value_kind kind, const char *const *more_names, const char *typed);

/* The usage error of those look-ups; returns CLI_USAGE. */
int cli_unknown_name(cli_value_kind kind, const char *const *more_names, const char *typed);

/* The names of a kind and then `more_names`, counting from 0; NULL past the last. */
const char *cli_name_at(cli_value_kind kind, const char *const *more_names, size_t index);

#endif

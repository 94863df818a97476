/* NIST's ACVP files for Ascon, as docs/known-answers.md describes them. They need Jansson. */
#ifndef AGLAR_CLI_KAT_ACVP_H
#define AGLAR_CLI_KAT_ACVP_H

#include "cli/kat/verdict.h"

enum { ACVP_SIZE_LIMIT = 32 << 20 };

/* `response` is NULL if the prompt holds its own answers. Otherwise as kat_judge. */
void acvp_judge(kat_verdict *verdict, cli_lines *prompt, cli_lines *response, const char *algorithm,
                const char *backend);

/* Prints the response, or nothing at all. */
bool acvp_answer(cli_lines *prompt, const char *backend, kat_error *error);

#endif

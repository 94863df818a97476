/* Jansson, within a fixed amount of memory. */
#ifndef AGLAR_CLI_KAT_JSON_PARSE_H
#define AGLAR_CLI_KAT_JSON_PARSE_H

#include "cli/kat/input.h"

#include <jansson.h>

/* Runs `work`, and then frees every JSON value at once. Jansson may be called only within it, and
 * never fails for lack of memory there: instead `work` is cut short, and this sets the error. */
bool kat_with_json(bool (*work)(void *user), void *user, kat_error *error);

/* NULL on an error. */
json_t *kat_parse_json(kat_source *source, kat_error *error);

#endif

/* Finding the name that someone meant to type. */
#ifndef AGLAR_CLI_TEXT_SUGGEST_H
#define AGLAR_CLI_TEXT_SUGGEST_H

#include <stddef.h>

typedef struct cli_suggestion {
    const char *typed;
    const char *best; /* the nearest name so far; NULL while none is near */
    size_t distance;
} cli_suggestion;

cli_suggestion cli_suggest_for(const char *typed);
void cli_suggest(cli_suggestion *suggestion, const char *candidate);

#endif

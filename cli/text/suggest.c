#include "cli/text/suggest.h"

#include "host/least.h"
#include "host/os/letters.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { MAX_NAME = 32, MAX_EDITS = 3 };

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* How many insertions, deletions, changes and swaps of neighbours turn a into b. */
static size_t edit_distance(const char *a, size_t a_len, const char *b, size_t b_len)
{
    size_t edits[MAX_NAME + 1][MAX_NAME + 1];

    for (size_t i = 0; i <= a_len; i++) {
        for (size_t j = 0; j <= b_len; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                best = aglar_least(aglar_least(edits[i - 1][j], edits[i][j - 1]) + 1,
                                   edits[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            }
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1])) {
                best = aglar_least(best, edits[i - 2][j - 2] + 1);
            }
            edits[i][j] = best;
        }
    }
    return edits[a_len][b_len];
}

cli_suggestion cli_suggest_for(const char *typed)
{
    return (cli_suggestion){typed, NULL, SIZE_MAX};
}

void cli_suggest(cli_suggestion *suggestion, const char *candidate)
{
    const size_t typed_len = strlen(suggestion->typed);
    const size_t len = strlen(candidate);

    if (typed_len > MAX_NAME || len > MAX_NAME) {
        return;
    }

    const size_t distance = edit_distance(suggestion->typed, typed_len, candidate, len);
    const bool begins_it =
        typed_len >= 3 && aglar_os_same_start(suggestion->typed, candidate, typed_len);
    const bool near = distance <= aglar_least(len / 3, MAX_EDITS);
    if ((near || begins_it) && distance < suggestion->distance) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

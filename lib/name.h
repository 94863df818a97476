/* Comparing names without libc. */
#ifndef AGLAR_LIB_NAME_H
#define AGLAR_LIB_NAME_H

#include <stdbool.h>

static inline int lower_case(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

/* `known` is in lower case; `given` may be in any. */
static inline bool name_matches(const char *known, const char *given)
{
    for (;; known++, given++) {
        const int lower = lower_case(*given);
        if (lower != *known) {
            return false;
        }
        if (lower == '\0') {
            return true;
        }
    }
}

#endif

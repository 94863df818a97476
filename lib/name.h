/* Comparing names without libc. */
#ifndef AGLAR_LIB_NAME_H
#define AGLAR_LIB_NAME_H

#include <stdbool.h>

/* `known` is in lower case; `given` may be in any. */
static inline bool name_matches(const char *known, const char *given)
{
    for (;; known++, given++) {
        const int lower = *given >= 'A' && *given <= 'Z' ? *given - 'A' + 'a' : *given;
        if (lower != *known) {
            return false;
        }
        if (lower == '\0') {
            return true;
        }
    }
}

#endif

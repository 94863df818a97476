/* Comparing ASCII text in any letter case. */
#ifndef AGLAR_HOST_OS_LETTERS_H
#define AGLAR_HOST_OS_LETTERS_H

#include <stdbool.h>
#include <stddef.h>

bool aglar_os_same_text(const char *a, const char *b);

/* Of the first `len` characters; either string may end before that. */
bool aglar_os_same_start(const char *a, const char *b, size_t len);

#endif

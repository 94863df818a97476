/* Telling what a text is that stands where a key, or the name of a file, should be. */
#ifndef AGLAR_LIB_FILES_KEY_GUESS_H
#define AGLAR_LIB_FILES_KEY_GUESS_H

#include "aglar/push.h"

/* The kind whose prefix the text starts with, after any spaces; or 0. */
int aglar_key_prefix_kind(aglar_bytes text);

/* Words such as "an SSH public key" for the key of another program; or NULL. */
const char *aglar_foreign_key_kind(aglar_bytes text);

/* What to say after those words. */
#define AGLAR_HOW_TO_MAKE_A_KEY                                                                \
    "which Aglar cannot use; 'aglar keygen -o FILE' makes a key, and 'aglar keygen --pair -o " \
    "FILE' an identity and its recipient"

/* Whether the text of a secret key, known by its prefix, stands anywhere in this. */
bool aglar_has_secret_prefix(aglar_bytes text);

/* Whether a message must not show this name of a key file, since it may be the key itself: even a
 * mistyped or cut one, a whole key file's text, or another program's. */
bool aglar_may_hold_secret(aglar_bytes text);

#endif

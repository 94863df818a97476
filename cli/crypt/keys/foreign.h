/* The keys of other programs. */
#ifndef AGLAR_CLI_CRYPT_KEYS_FOREIGN_H
#define AGLAR_CLI_CRYPT_KEYS_FOREIGN_H

#define HOW_TO_MAKE_A_KEY                                                                      \
    "which Aglar cannot use; 'aglar keygen -o FILE' makes a key, and 'aglar keygen --pair -o " \
    "FILE' an identity and its recipient"

/* As in "an SSH public key", if the text starts like one; else NULL. */
const char *foreign_key_kind(const char *text);

#endif

/* aglar hash without -c: prints the digests of files. */
#ifndef AGLAR_CLI_HASH_PRINT_H
#define AGLAR_CLI_HASH_PRINT_H

#include "cli/hash/output.h"

typedef struct print_settings {
    const hash_methods *methods;
    const hash_method *method;
    hash_line_style style;
    bool is_recursive;
    size_t threads;
} print_settings;

/* Returns the exit status. */
int hash_print_digests(const print_settings *settings, const char *const *names, size_t count);

#endif

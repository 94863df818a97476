/* aglar hash -c: verifies the files that checksum lists name. */
#ifndef AGLAR_CLI_HASH_CHECK_H
#define AGLAR_CLI_HASH_CHECK_H

#include "cli/hash/list.h"

enum {
    CHECK_MAX_DIGEST = 65536,
    CHECK_MAX_LINE = 1 << 20 /* far above that digest and any name */
};

typedef enum check_voice { CHECK_STATUS, CHECK_QUIET, CHECK_NORMAL, CHECK_WARN } check_voice;

typedef struct check_settings {
    list_rules rules;
    check_voice voice;
    bool is_strict;
    bool ignores_missing;
    size_t threads;
} check_settings;

/* Returns the exit status. */
int hash_check_lists(const check_settings *settings, const char *const *lists, size_t count);

#endif

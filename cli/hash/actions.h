/* The three things that aglar hash does. Each returns the exit status. */
#ifndef AGLAR_CLI_HASH_ACTIONS_H
#define AGLAR_CLI_HASH_ACTIONS_H

#include "cli/hash/list_reader.h"
#include "cli/hash/list_writer.h"

typedef enum check_voice { CHECK_STATUS, CHECK_QUIET, CHECK_NORMAL, CHECK_WARN } check_voice;

typedef struct hash_settings {
    const char *const *names; /* of files or of lists */
    size_t name_count;
    list_rules rules; /* a new list takes the method of untagged lines */
    size_t threads;

    /* To make a list. */
    list_writer style;
    bool is_recursive;

    /* To check lists. */
    check_voice voice;
    bool is_strict;
    bool ignores_missing;
} hash_settings;

int hash_make_list(const hash_settings *settings);
int hash_check_lists(const hash_settings *settings);

/* Writes keyed lists again, under one new seal. No file that they name is read. */
int hash_seal_lists(const hash_settings *settings);

#endif

/* One line of a checksum list: "DIGEST  NAME" or "TAG (NAME) = DIGEST". */
#ifndef AGLAR_CLI_HASH_LIST_H
#define AGLAR_CLI_HASH_LIST_H

#include "cli/hash/method.h"

typedef enum list_verdict {
    LIST_ENTRY,
    LIST_BLANK,      /* or a comment */
    LIST_WRONG_SIZE, /* malformed only in the length of its digest */
    LIST_MALFORMED
} list_verdict;

typedef struct list_rules {
    const hash_methods *methods;
    const hash_method *untagged; /* the hash of lines that name none */
    bool any_tag;                /* otherwise a tag must name that hash too */
} list_rules;

typedef struct list_entry {
    const hash_method *method;
    const uint8_t *digest; /* method->digest_size bytes */
    const char *name;
    bool is_tagged;
    bool names_a_mac; /* in a tag that the rules do not know */
    bool has_mark;    /* name[-1] is the ' ' or '*' that stands for text or binary mode */
} list_entry;

/* `line` holds `len` bytes without the line ending, then a zero. It is decoded in place, and
 * the entry points into it. */
list_verdict list_parse_line(const list_rules *rules, char *line, size_t len, list_entry *entry);

#endif

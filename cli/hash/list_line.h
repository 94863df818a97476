/* One line of a checksum list: "DIGEST  NAME", "TAG (NAME) = DIGEST" or a seal. */
#ifndef AGLAR_CLI_HASH_LIST_LINE_H
#define AGLAR_CLI_HASH_LIST_LINE_H

#include "cli/hash/seal.h"

typedef enum list_verdict {
    LIST_ENTRY,
    LIST_SEAL,
    LIST_BLANK,      /* or a comment */
    LIST_WRONG_SIZE, /* malformed only in the length of its digest */
    LIST_MALFORMED,
    /* These come from list_reader.h alone. */
    LIST_REFUSED, /* a line that fails the list, though the rest can be read */
    LIST_FAILED,  /* no more can be read */
    LIST_END
} list_verdict;

typedef struct list_rules {
    const hash_methods *methods;
    const hash_method *untagged; /* the hash of lines that name none */
    bool any_tag;                /* otherwise a tag must name that hash too */
} list_rules;

typedef struct list_entry {
    const hash_method *method;
    const uint8_t *digest; /* method->digest_size bytes, or a seal */
    uint64_t sealed_count; /* how many entries a seal says that it covers */
    const char *name;
    bool is_tagged;
    bool names_a_mac; /* in a seal, or in a tag that the rules do not know */
    bool has_mark;    /* name[-1] is the ' ' or '*' that stands for text or binary mode */
} list_entry;

/* `line` holds `len` bytes without the line ending, then a zero. It is decoded in place, and
 * the entry points into it. */
list_verdict list_parse_line(const list_rules *rules, char *line, size_t len, list_entry *entry);

#endif

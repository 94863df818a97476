/* The lines of a checksum list, and the seal of a keyed one, as docs/format.md defines them. */
#ifndef AGLAR_LIB_FILES_CHECKSUM_LIST_H
#define AGLAR_LIB_FILES_CHECKSUM_LIST_H

#include "lib/files/text.h"

#define AGLAR_LIST_SEAL_WORD "aglar-seal"
enum { AGLAR_LIST_SEAL_SIZE = 32 };

typedef enum aglar_list_line_kind {
    AGLAR_LIST_MALFORMED,
    AGLAR_LIST_BLANK, /* or a comment */
    AGLAR_LIST_ENTRY,
    AGLAR_LIST_SEAL
} aglar_list_line_kind;

typedef struct aglar_list_line {
    aglar_bytes tag;    /* empty if it has none; a malformed line may have one */
    aglar_bytes digest; /* or the seal. The caller checks an entry's length */
    const char *name;
    bool has_mark;         /* name[-1] is the ' ' or '*' that stands for text or binary mode */
    uint64_t sealed_count; /* how many entries a seal says that it covers */
} aglar_list_line;

/* `text` holds `len` bytes without the line ending, then a zero. It is decoded in place, and the
 * line points into it. */
aglar_list_line_kind aglar_list_parse_line(aglar_list_line *line, char *text, size_t len);

/* Zeroed at first. From its first entry until it is finished, it is a secret. */
typedef struct aglar_list_seal {
    aglar_hash_ctx ctx;
    uint64_t count;
} aglar_list_seal;

/* `xof` and `key` are those that made the MAC. */
void aglar_list_seal_add(aglar_list_seal *seal, const aglar_hash_algorithm *xof, aglar_bytes key,
                         aglar_bytes mac, const char *name);

/* Needs at least one entry, and leaves the seal zeroed. */
void aglar_list_seal_finish(aglar_list_seal *seal, uint8_t out[AGLAR_LIST_SEAL_SIZE]);

#endif

/* The hashes that the command offers: the library's, and esch256-tree on top of them. */
#ifndef AGLAR_CLI_HASH_METHOD_H
#define AGLAR_CLI_HASH_METHOD_H

#include "cli/os/io.h"

#include <aglar.h>
#include <stdbool.h>

#define HASH_TREE_NAME "esch256-tree"

enum {
    HASH_LEAF_SIZE = 65536,
    HASH_LEAF_DIGEST_SIZE = AGLAR_ESCH256_DIGEST_SIZE,
    HASH_DIGEST_PIECE = 256, /* holds any digest but an XOF's */
    HASH_MAX_METHODS = 16,
    HASH_MAX_PIECES = 64 /* in one call of hash_digest_leaves */
};

typedef struct hash_method {
    const char *name;
    char tag[32];               /* the name in upper case */
    aglar_hash_algorithm bulk;  /* what the file's bytes go through */
    aglar_hash_algorithm outer; /* what gives the digest: the same, except in a tree */
    size_t lanes;
    uint64_t digest_size;
    bool is_xof;
    bool is_tree;
    bool is_available; /* false if the back end that was asked for lacks it */
} hash_method;

typedef struct hash_methods {
    hash_method all[HASH_MAX_METHODS];
    size_t count;
} hash_methods;

/* `backend` may be NULL for the fastest, and `xof_size` 0 for each XOF's usual length. */
void hash_methods_init(hash_methods *methods, const char *backend, uint64_t xof_size);

/* Takes any letter case; NULL if there is none. */
const hash_method *hash_methods_find(const hash_methods *methods, const char *name, size_t len);

/* One input's digest in the making. */
typedef struct hash_state {
    const hash_method *method;
    aglar_hash_ctx ctx;
    uint64_t length; /* of the input so far */
} hash_state;

void hash_state_init(hash_state *state, const hash_method *method);

/* Writes the digest of each leaf of these pieces, in order. */
void hash_digest_leaves(const hash_method *method, uint8_t *digests, const aglar_hash_piece *pieces,
                        size_t count);

/* Takes in `len` bytes of input: the bytes themselves or, in a tree, their leaves' digests.
 * Returns how much of `in` that used. */
size_t hash_state_absorb(hash_state *state, const uint8_t *in, size_t len);

/* Ends the input. Then the digest can be read: in pieces, if it is an XOF's. */
void hash_state_end(hash_state *state);
void hash_state_read(hash_state *state, uint8_t *out, size_t len);

/* For library calls that only a bug here could make fail. A wrong digest must never go out. */
void hash_expect_ok(int status);

#endif

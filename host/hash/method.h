/* The hashes that the command offers: the library's and its tree or, with a key, its MACs. */
#ifndef AGLAR_HOST_HASH_METHOD_H
#define AGLAR_HOST_HASH_METHOD_H

#include <aglar/tree.h>
#include <stdbool.h>

#define HASH_TREE_NAME "esch256-tree"
#define HASH_MAC_SUFFIX "-MAC"

enum {
    HASH_LEAF_SIZE = AGLAR_TREE_LEAF_SIZE,
    HASH_LEAF_DIGEST_SIZE = AGLAR_TREE_DIGEST_SIZE,
    HASH_DIGEST_PIECE = 256, /* holds any digest but an XOF's */
    HASH_KEY_SIZE = 32,
    HASH_MAC_SIZE = 32, /* by default */
    HASH_MAX_METHODS = 32,
    /* A thread's buffer takes a leaf for each lane; a round packs small files into it as well. */
    HASH_MAX_BLOCK_LEAVES = 32,
    HASH_MAX_ROUND = 64, /* files */
    HASH_MAX_LEAVES = HASH_MAX_ROUND + HASH_MAX_BLOCK_LEAVES
};

typedef struct hash_method {
    const char *name;
    char tag[32];               /* the name in upper case, and a MAC's suffix */
    const uint8_t *key;         /* NULL unless it is a MAC */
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

/* Keeps only the hashes that make a MAC, and makes them MACs. `key` may be filled in later. */
void hash_methods_make_macs(hash_methods *methods, const uint8_t key[HASH_KEY_SIZE], size_t size);

/* These take any letter case; NULL if there is none. */
const hash_method *hash_methods_find(const hash_methods *methods, const char *name);
const hash_method *hash_methods_find_tag(const hash_methods *methods, const char *tag, size_t len);

/* One input's digest in the making. */
typedef struct hash_state {
    const hash_method *method;
    aglar_hash_ctx ctx;
    uint64_t length; /* of the input so far */
} hash_state;

/* For the method that is set in it. A MAC's state is then a secret. */
void hash_state_start(hash_state *state);

/* Writes the digest of each leaf of a round's pieces, in order. */
void hash_digest_leaves(const hash_method *method, uint8_t *digests, const aglar_hash_piece *pieces,
                        size_t count);

/* Takes in `len` bytes of input: the bytes themselves or, in a tree, their leaves' digests.
 * Returns how much of `in` that used. */
size_t hash_state_absorb(hash_state *state, const uint8_t *in, size_t len);

/* Ends the input and reads the digest: in pieces, if it is longer than HASH_DIGEST_PIECE. */
void hash_state_read(hash_state *state, uint8_t *out, size_t len);

/* For library calls that only a bug here could make fail. A wrong digest must never go out. */
void hash_expect_ok(int status);

#endif

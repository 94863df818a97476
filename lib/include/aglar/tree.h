/*
 * esch256-tree, the parallel hash of `aglar hash` (docs/format.md). Hash the leaves, in any order
 * and on any threads; give their digests in order to the root with aglar_hash_update; end it.
 */
#ifndef AGLAR_TREE_H
#define AGLAR_TREE_H

#include "../aglar.h"

#ifdef __cplusplus
extern "C" {
#endif

#define AGLAR_TREE_LEAF_SIZE UINT32_C(65536)
#define AGLAR_TREE_DIGEST_SIZE 32 /* of a leaf, and of the root */

/* Cuts a run of input into messages for aglar_hash_batch with aglar_esch256, which then writes
 * their digests to `digests`, back to back. Returns their count: in_len / AGLAR_TREE_LEAF_SIZE,
 * rounded up. Only the input's last run may end in part of a leaf. */
AGLAR_API size_t aglar_tree_leaves(aglar_hash_message *leaves, uint8_t *digests, const uint8_t *in,
                                   size_t in_len);

/* Takes &aglar_xoesch256, or your own descriptor of it. */
AGLAR_API void aglar_tree_init(aglar_hash_ctx *root, const aglar_hash_algorithm *xoesch256);

AGLAR_API AGLAR_MUST_CHECK int
aglar_tree_final(aglar_hash_ctx *root, uint8_t digest[AGLAR_TREE_DIGEST_SIZE], uint64_t input_len);

#ifdef __cplusplus
}
#endif

#endif

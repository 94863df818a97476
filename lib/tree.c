/* esch256-tree (docs/format.md). */
#include "aglar/tree.h"

#include "lib/derive.h"

static const char tree_label[] AGLAR_IN_FLASH = "aglar v1 tree";

size_t aglar_tree_leaves(aglar_hash_message *leaves, uint8_t *digests, const uint8_t *in,
                         size_t in_len)
{
    size_t count = 0;

    for (; in_len > 0; count++) {
        const size_t len =
            in_len / 2 < AGLAR_TREE_LEAF_SIZE / 2 ? in_len : (size_t)AGLAR_TREE_LEAF_SIZE;

        leaves[count] = (aglar_hash_message){digests + (count * AGLAR_TREE_DIGEST_SIZE),
                                             AGLAR_TREE_DIGEST_SIZE, in, len};
        in += len;
        in_len -= len;
    }
    return count;
}

void aglar_tree_init(aglar_hash_ctx *root, const aglar_hash_algorithm *xoesch256)
{
    derive_start(root, xoesch256, tree_label);
}

int aglar_tree_final(aglar_hash_ctx *root, uint8_t digest[AGLAR_TREE_DIGEST_SIZE],
                     uint64_t input_len)
{
    uint8_t length[8];

    store32(length, (uint32_t)input_len);
    store32(length + 4, (uint32_t)(input_len >> 32));
    const int status = aglar_hash_update(root, length, sizeof length);
    return status == AGLAR_ERR_STATE ? status
                                     : aglar_hash_final(root, digest, AGLAR_TREE_DIGEST_SIZE);
}

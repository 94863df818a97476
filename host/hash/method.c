#include "host/hash/method.h"

#include "host/os/letters.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void hash_expect_ok(int status)
{
    if (status != AGLAR_OK) {
        abort();
    }
}

static hash_method *add_method(hash_methods *methods, const char *name,
                               const aglar_hash_algorithm *bulk, const aglar_hash_algorithm *outer,
                               const char *backend)
{
    hash_method *method = &methods->all[methods->count++];

    *method = (hash_method){.name = name, .digest_size = aglar_hash_digest_size(outer)};
    for (size_t i = 0; name[i] != '\0' && i + 1 < sizeof method->tag; i++) {
        method->tag[i] = (char)toupper((unsigned char)name[i]);
    }
    method->is_available =
        backend == NULL || (aglar_hash_with_backend(&method->bulk, bulk, backend) == AGLAR_OK &&
                            aglar_hash_with_backend(&method->outer, outer, backend) == AGLAR_OK);
    /* A tag in a list may ask for it even if the back end lacks it. */
    if (backend == NULL || !method->is_available) {
        method->bulk = *bulk;
        method->outer = *outer;
    }
    method->lanes = aglar_hash_backend(&method->bulk).lane_count;
    return method;
}

void hash_methods_init(hash_methods *methods, const char *backend, uint64_t xof_size)
{
    methods->count = 0;
    while (methods->count + 1 < HASH_MAX_METHODS && aglar_hash_at(methods->count) != NULL) {
        const aglar_hash_algorithm *hash = aglar_hash_at(methods->count);
        hash_method *method = add_method(methods, aglar_hash_name(hash), hash, hash, backend);

        method->is_xof = aglar_hash_is_xof(hash) != 0;
        if (method->is_xof && xof_size > 0) {
            method->digest_size = xof_size;
        }
    }
    add_method(methods, HASH_TREE_NAME, &aglar_esch256, &aglar_xoesch256, backend)->is_tree = true;
}

void hash_methods_make_macs(hash_methods *methods, const uint8_t key[HASH_KEY_SIZE], size_t size)
{
    static const uint8_t any_key[HASH_KEY_SIZE];
    size_t kept = 0;

    for (size_t i = 0; i < methods->count; i++) {
        hash_method method = methods->all[i];
        const size_t len = strlen(method.tag);
        aglar_hash_ctx trial;

        if (!method.is_tree &&
            aglar_mac_init(&trial, &method.outer, size, any_key, sizeof any_key) == AGLAR_OK) {
            snprintf(method.tag + len, sizeof method.tag - len, HASH_MAC_SUFFIX);
            method.key = key;
            method.digest_size = size;
            methods->all[kept++] = method;
        }
    }
    methods->count = kept;
}

const hash_method *hash_methods_find(const hash_methods *methods, const char *name)
{
    for (size_t i = 0; i < methods->count; i++) {
        if (aglar_os_same_text(methods->all[i].name, name)) {
            return &methods->all[i];
        }
    }
    return NULL;
}

const hash_method *hash_methods_find_tag(const hash_methods *methods, const char *tag, size_t len)
{
    for (size_t i = 0; i < methods->count; i++) {
        if (strlen(methods->all[i].tag) == len &&
            aglar_os_same_start(methods->all[i].tag, tag, len)) {
            return &methods->all[i];
        }
    }
    return NULL;
}

void hash_state_start(hash_state *state)
{
    const hash_method *method = state->method;

    state->length = 0;
    if (method->key != NULL) {
        hash_expect_ok(aglar_mac_init(&state->ctx, &method->outer, (size_t)method->digest_size,
                                      method->key, HASH_KEY_SIZE));
    } else if (method->is_tree) {
        aglar_tree_init(&state->ctx, &method->outer);
    } else {
        aglar_hash_init(&state->ctx, &method->outer);
    }
}

void hash_digest_leaves(const hash_method *method, uint8_t *digests, const aglar_hash_piece *pieces,
                        size_t count)
{
    aglar_hash_message leaves[HASH_MAX_LEAVES];
    size_t used = 0;

    for (const aglar_hash_piece *piece = pieces; piece < pieces + count; piece++) {
        used += aglar_tree_leaves(leaves + used, digests + (used * HASH_LEAF_DIGEST_SIZE),
                                  piece->in, piece->in_len);
    }
    hash_expect_ok(aglar_hash_batch(&method->bulk, leaves, used));
}

size_t hash_state_absorb(hash_state *state, const uint8_t *in, size_t len)
{
    const size_t leaves = (len + HASH_LEAF_SIZE - 1) / HASH_LEAF_SIZE;
    const size_t used = state->method->is_tree ? leaves * HASH_LEAF_DIGEST_SIZE : len;

    hash_expect_ok(aglar_hash_update(&state->ctx, in, used));
    state->length += len;
    return used;
}

void hash_state_read(hash_state *state, uint8_t *out, size_t len)
{
    if (state->method->key != NULL) {
        hash_expect_ok(aglar_mac_final(&state->ctx, out, len));
    } else if (state->method->is_tree) {
        hash_expect_ok(aglar_tree_final(&state->ctx, out, state->length));
    } else if (state->method->is_xof) {
        hash_expect_ok(aglar_hash_squeeze(&state->ctx, out, len));
    } else {
        hash_expect_ok(aglar_hash_final(&state->ctx, out, len));
    }
}

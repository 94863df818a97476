#include "cli/hash/method.h"

#include "cli/args/algorithm.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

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
    method->is_available = cli_bind_hash(&method->bulk, bulk, backend) &&
                           cli_bind_hash(&method->outer, outer, backend);
    method->lanes = method->is_available ? aglar_hash_backend(&method->bulk).lane_count : 1;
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

const hash_method *hash_methods_find(const hash_methods *methods, const char *name, size_t len)
{
    for (size_t i = 0; i < methods->count; i++) {
        const hash_method *method = &methods->all[i];
        if (strlen(method->name) == len && strncasecmp(method->name, name, len) == 0) {
            return method;
        }
    }
    return NULL;
}

void hash_state_init(hash_state *state, const hash_method *method)
{
    static const uint8_t tree_prefix[] = "aglar v1 tree"; /* with its zero byte */

    state->method = method;
    state->length = 0;
    aglar_hash_init(&state->ctx, &method->outer);
    if (method->is_tree) {
        hash_expect_ok(aglar_hash_update(&state->ctx, tree_prefix, sizeof tree_prefix));
    }
}

void hash_digest_leaves(const hash_method *method, uint8_t *digests, const aglar_hash_piece *pieces,
                        size_t count)
{
    aglar_hash_message leaves[HASH_MAX_PIECES];
    size_t waiting = 0;

    for (const aglar_hash_piece *piece = pieces; piece < pieces + count; piece++) {
        for (size_t at = 0; at < piece->in_len; at += HASH_LEAF_SIZE) {
            const size_t rest = piece->in_len - at;
            if (waiting == HASH_MAX_PIECES) {
                hash_expect_ok(aglar_hash_batch(&method->bulk, leaves, waiting));
                waiting = 0;
            }
            leaves[waiting++] = (aglar_hash_message){digests, HASH_LEAF_DIGEST_SIZE, piece->in + at,
                                                     cli_least(rest, HASH_LEAF_SIZE)};
            digests += HASH_LEAF_DIGEST_SIZE;
        }
    }
    hash_expect_ok(aglar_hash_batch(&method->bulk, leaves, waiting));
}

size_t hash_state_absorb(hash_state *state, const uint8_t *in, size_t len)
{
    const size_t leaves = (len + HASH_LEAF_SIZE - 1) / HASH_LEAF_SIZE;
    const size_t used = state->method->is_tree ? leaves * HASH_LEAF_DIGEST_SIZE : len;

    hash_expect_ok(aglar_hash_update(&state->ctx, in, used));
    state->length += len;
    return used;
}

void hash_state_end(hash_state *state)
{
    if (state->method->is_tree) {
        uint8_t length[8];
        for (size_t i = 0; i < sizeof length; i++) {
            length[i] = (uint8_t)(state->length >> (8 * i));
        }
        hash_expect_ok(aglar_hash_update(&state->ctx, length, sizeof length));
    }
}

void hash_state_read(hash_state *state, uint8_t *out, size_t len)
{
    hash_expect_ok(state->method->is_xof ? aglar_hash_squeeze(&state->ctx, out, len)
                                         : aglar_hash_final(&state->ctx, out, len));
}

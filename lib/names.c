/* The look-ups, which link every algorithm of their kind. */
#include "aglar/stream.h"
#include "lib/algorithm_list.h"
#include "lib/name.h"

/* Names are held in place: string literals would share one section, and stay linked. */
typedef struct named_algorithm {
    char name[16];
    const struct aglar_handle *handle; /* a descriptor's only field */
} named_algorithm;

#define NAMED(name, descriptor, ...) {name, &(descriptor).private_handle},
static const named_algorithm named_aeads[] = {AGLAR_EACH_AEAD(NAMED)};
static const named_algorithm named_hashes[] = {AGLAR_EACH_HASH(NAMED)};

enum {
    AEAD_COUNT = sizeof named_aeads / sizeof named_aeads[0],
    HASH_COUNT = sizeof named_hashes / sizeof named_hashes[0]
};

/* `count` if there is none. */
static size_t index_of_name(const named_algorithm *list, size_t count, const char *name)
{
    size_t index = 0;

    while (index < count && !name_matches(list[index].name, name)) {
        index++;
    }
    return index;
}

static const char *name_of_handle(const named_algorithm *list, const struct aglar_handle *handle)
{
    while (list->handle->private_mode != handle->private_mode) {
        list++;
    }
    return list->name;
}

const aglar_aead_algorithm *aglar_aead_at(size_t index)
{
    return index < AEAD_COUNT ? (const aglar_aead_algorithm *)named_aeads[index].handle : NULL;
}

const aglar_hash_algorithm *aglar_hash_at(size_t index)
{
    return index < HASH_COUNT ? (const aglar_hash_algorithm *)named_hashes[index].handle : NULL;
}

const aglar_aead_algorithm *aglar_aead_find(const char *name)
{
    return aglar_aead_at(index_of_name(named_aeads, AEAD_COUNT, name));
}

const aglar_hash_algorithm *aglar_hash_find(const char *name)
{
    return aglar_hash_at(index_of_name(named_hashes, HASH_COUNT, name));
}

const char *aglar_aead_name(const aglar_aead_algorithm *aead)
{
    return name_of_handle(named_aeads, &aead->private_handle);
}

const char *aglar_hash_name(const aglar_hash_algorithm *hash)
{
    return name_of_handle(named_hashes, &hash->private_handle);
}

#define STREAM_CIPHER_ADDRESS(id, descriptor, aead, xof) &(descriptor),
static const aglar_stream_cipher *const every_stream_cipher[] = {
    AGLAR_EACH_STREAM_CIPHER(STREAM_CIPHER_ADDRESS)};

const aglar_stream_cipher *const *aglar_stream_ciphers(size_t *count)
{
    *count = sizeof every_stream_cipher / sizeof every_stream_cipher[0];
    return every_stream_cipher;
}

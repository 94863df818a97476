/* The only lists of all algorithms, linked only by a program that asks for names. */
#include "aglar.h"
#include "lib/name.h"

/* Names are held in place: string literals would share one section, and stay linked. */
static const struct {
    char name[16];
    const aglar_aead_algorithm *algorithm;
} named_aeads[] = {
    {"schwaemm128-128", &aglar_schwaemm128_128}, {"schwaemm192-192", &aglar_schwaemm192_192},
    {"schwaemm256-128", &aglar_schwaemm256_128}, {"schwaemm256-256", &aglar_schwaemm256_256},
    {"gimli-cipher", &aglar_gimli_cipher},
};

static const struct {
    char name[16];
    const aglar_hash_algorithm *algorithm;
} named_hashes[] = {
    {"esch256", &aglar_esch256},       {"esch384", &aglar_esch384},
    {"xoesch256", &aglar_xoesch256},   {"xoesch384", &aglar_xoesch384},
    {"gimli-hash", &aglar_gimli_hash}, {"gimli-hash-2017", &aglar_gimli_hash_2017},
};

/* The three look-ups, for one kind of algorithm. */
#define NAME_LOOKUPS(kind, table)                                                          \
    const aglar_##kind##_algorithm *aglar_##kind##_at(size_t index)                        \
    {                                                                                      \
        return index < sizeof(table) / sizeof(table)[0] ? (table)[index].algorithm : NULL; \
    }                                                                                      \
    const aglar_##kind##_algorithm *aglar_##kind##_find(const char *name)                  \
    {                                                                                      \
        size_t i = 0;                                                                      \
        while (aglar_##kind##_at(i) != NULL && !name_matches((table)[i].name, name)) {     \
            i++;                                                                           \
        }                                                                                  \
        return aglar_##kind##_at(i);                                                       \
    }                                                                                      \
    const char *aglar_##kind##_name(const aglar_##kind##_algorithm *named)                 \
    {                                                                                      \
        size_t i = 0;                                                                      \
        while ((table)[i].algorithm->private_handle.private_mode !=                        \
               named->private_handle.private_mode) {                                       \
            i++;                                                                           \
        }                                                                                  \
        return (table)[i].name;                                                            \
    }

NAME_LOOKUPS(aead, named_aeads)
NAME_LOOKUPS(hash, named_hashes)

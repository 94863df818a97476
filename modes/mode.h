/*
 * A mode: how one algorithm turns a permutation into a cipher or a hash.
 *
 *   AEAD   start;  feed the associated data, pad;  feed the message, pad;  tag
 *   hash   start;  feed, pad;  squeeze
 *
 * The caller runs the permutation after an AEAD's `start` and after each `pad`, so that a batch
 * can run it in lanes. modes/aead.h has the order of those steps, and lib/batch.c and perm/group.h
 * that for lanes.
 */
#ifndef AGLAR_MODES_MODE_H
#define AGLAR_MODES_MODE_H

#include "aglar.h"
#include "perm/backend.h"

enum { AGLAR_STATE_WORDS = 16, AGLAR_BLOCK_WORDS = 8, AGLAR_USUAL_HASH_RATE = 16 };

/* One computation in progress. */
typedef struct AGLAR_MAY_ALIAS aglar_sponge {
    uint32_t state[AGLAR_STATE_WORDS];
    /* Plaintext not yet mixed in, then zeros. A mode without `mix` may keep its key here instead.
     * Either way, the last `pad` leaves no secret in it. */
    uint32_t block[AGLAR_BLOCK_WORDS];
    size_t used; /* bytes of the current block fed, or squeezed */
    const aglar_backend *backend;
    aglar_permute_fn *permute; /* the back end's */
} aglar_sponge;

/* The state comes first. */
AGLAR_INLINE aglar_sponge *sponge_of(uint32_t *state)
{
    return (aglar_sponge *)state;
}

/* The one-shot calls, which return a public status: a mode's own (modes/whole.h), or those for an
 * application's permutation (lib/plug.c). Only Ascon takes a tag_len below its full size. */
typedef struct aglar_calls {
    int (*seal)(const struct aglar_handle *handle, const aglar_message *message, uint8_t *tag);
    union {
        int (*open)(const struct aglar_handle *handle, const aglar_message *message,
                    const uint8_t *tag, size_t tag_len);
        int (*digest)(const struct aglar_handle *handle, uint8_t *out, size_t out_len,
                      const uint8_t *in, size_t in_len);
    };
} aglar_calls;

typedef enum aglar_moment { AGLAR_AFTER_START, AGLAR_AFTER_AD } aglar_moment;

/*
 * A descriptor leads to its mode, so a linker keeps all that a mode names. In small firmware a mode
 * therefore names only its one-shot calls, and its parts stand in a table of their own. A weak
 * reference leads there. It takes no object from the archive, so it stays NULL, and the parts stay
 * out, unless the program needs lib/aead_incremental.c or lib/hash_incremental.c, which resolve it.
 * The same goes for both profiles where no one-shot call needs a part; see modes/whole.h.
 *
 * Arm's own linker drops what is only weakly named, even when the program holds it. And on Unix, a
 * descriptor may pass between a program and a shared library that were linked apart.
 */
#ifndef AGLAR_PARTS_APART
#if (defined(AGLAR_SMALL) || defined(AGLAR_SOLE_WHOLE)) && AGLAR_MAX_LANES == 1 && \
    defined(__GNUC__) && defined(__ELF__) && !defined(__ARMCC_VERSION) && !defined(__unix__)
#define AGLAR_PARTS_APART 1
#else
#define AGLAR_PARTS_APART 0
#endif
#endif

/* These come first, where the shortest instructions reach them. */
#define AGLAR_MODE_SIZES                                              \
    uint8_t permutation; /* AGLAR_PERMUTATION_SPARKLE256 and so on */ \
    uint8_t state_words;                                              \
    uint8_t slim_steps; /* between blocks */                          \
    uint8_t big_steps;                                                \
    uint8_t rate; /* also the size of the nonce */                    \
    uint8_t key_size;                                                 \
    uint8_t output_size; /* of the tag or the digest */               \
    union {                                                           \
        bool pads_empty_ad;                                           \
        bool is_xof;                                                  \
    }

typedef struct aglar_mode aglar_mode;

#if AGLAR_PARTS_APART
typedef struct aglar_parts aglar_parts;

struct aglar_mode {
    AGLAR_MODE_SIZES;
    aglar_calls calls;
    const aglar_parts *const *link;
};

struct aglar_parts {
    AGLAR_MODE_SIZES;
#else
typedef aglar_mode aglar_parts;

struct aglar_mode {
    AGLAR_MODE_SIZES;
    aglar_calls calls;
#endif
    const aglar_choice *backends;

    /* An AEAD's big steps follow. A hash needs this only if it does not start from zero; it gets
     * NULL for both, and is then ready for input. */
    void (*start)(aglar_sponge *sponge, const uint8_t *nonce, const uint8_t *key);
    /* Any number of bytes. Unless absorbing, writes as many to `out`. With AGLAR_PARTS_APART they
     * must start a block; see sponge_resume. */
    void (*feed)(aglar_sponge *sponge, uint8_t *out, const uint8_t *in, size_t len, aglar_op op);
    /* Moves `block` into the state. NULL if the mode feeds the state directly. */
    void (*mix)(aglar_sponge *sponge);
    /* Ends what was fed with `op`. Returns the steps that must follow: slim, big or 0. */
    unsigned (*pad)(aglar_sponge *sponge, aglar_op op);
    /* Optional: what an AEAD does to the state once the steps of a moment have run. */
    void (*after_steps)(aglar_sponge *sponge, aglar_moment moment);
    union {
        void (*tag)(const aglar_sponge *sponge, uint8_t *tag, const uint8_t *key);
        /* Only for a hash with another rate than the usual. */
        void (*squeeze)(aglar_sponge *sponge, uint8_t *out, size_t len);
    };
};

/*
 * For a mode's file. AGLAR_MODE takes two lists of initialisers in parentheses, and then those of
 * the parts. AGLAR_PARTS is for code that is compiled with the table's entries as constants.
 */
#define AGLAR_LIST(...) __VA_ARGS__
#if AGLAR_PARTS_APART
#define AGLAR_PARTS(mode) (&mode##_parts)
#define AGLAR_DECLARE_MODE(mode) extern const aglar_parts mode##_parts
#define AGLAR_MODE(mode, sizes, one_shot_calls, ...)                                  \
    AGLAR_INTERNAL __attribute__((weak)) extern const aglar_parts *const mode##_link; \
    const aglar_parts mode##_parts = {AGLAR_LIST sizes, __VA_ARGS__};                 \
    const aglar_mode mode = {AGLAR_LIST sizes, .calls = {AGLAR_LIST one_shot_calls},  \
                             .link = &mode##_link}

/* Each is defined beside the links of its kind, so that calling it resolves them. */
const aglar_parts *aglar_aead_parts(const aglar_mode *mode);
const aglar_parts *aglar_hash_parts(const aglar_mode *mode);

/* Defines a link, from a row of lib/algorithm_list.h. */
#define AGLAR_LINK_PARTS(name, descriptor, mode, ...) \
    AGLAR_DECLARE_MODE(mode);                         \
    AGLAR_INTERNAL const aglar_parts *const mode##_link = AGLAR_PARTS(mode);
#else
#define AGLAR_PARTS(mode) (&(mode))
#define AGLAR_DECLARE_MODE(mode) extern const aglar_mode mode
#define AGLAR_MODE(mode, sizes, one_shot_calls, ...) \
    const aglar_mode mode = {AGLAR_LIST sizes, .calls = {AGLAR_LIST one_shot_calls}, __VA_ARGS__}
#define aglar_aead_parts(mode) (mode)
#define aglar_hash_parts(mode) (mode)
#endif

/* The back end that a descriptor runs one state on. */
AGLAR_INLINE const aglar_backend *mode_backend(const aglar_parts *mode,
                                               const struct aglar_handle *handle)
{
    return handle->private_backend != NULL ? handle->private_backend : best_backend(mode->backends);
}

AGLAR_INLINE void sponge_bind(aglar_sponge *sponge, const aglar_backend *backend)
{
    sponge->backend = backend;
    sponge->permute = backend->permute;
}

#endif

/* Naming back ends, forcing one, and plugging in an application's permutation. */
#include "lib/handle.h"
#include "lib/name.h"

_Static_assert((int)AGLAR_ON_SPARKLE256 == AGLAR_PERMUTATION_SPARKLE256 &&
                   (int)AGLAR_ON_SPARKLE384 == AGLAR_PERMUTATION_SPARKLE384 &&
                   (int)AGLAR_ON_SPARKLE512 == AGLAR_PERMUTATION_SPARKLE512 &&
                   (int)AGLAR_ON_GIMLI == AGLAR_PERMUTATION_GIMLI,
               "a mode's family is the public kind of its permutation");

static const char backend_names[AGLAR_ID_COUNT + 1][7] = {
    [AGLAR_ID_C] = "c",         [AGLAR_ID_BMI2] = "bmi2",     [AGLAR_ID_AVX512] = "avx512",
    [AGLAR_ID_SSSE3] = "ssse3", [AGLAR_ID_AVX2] = "avx2",     [AGLAR_ID_A64] = "a64",
    [AGLAR_ID_NEON] = "neon",   [AGLAR_ID_THUMB2] = "thumb2", [AGLAR_ID_THUMB1] = "thumb1",
    [AGLAR_ID_AVR] = "avr",     [AGLAR_ID_COUNT] = "custom",
};

/* An application's permutation has no bulk loops and no lanes. */
static const aglar_backend custom_backend = {.id = AGLAR_ID_COUNT};

const char *aglar_backend_at(size_t index)
{
    for (unsigned id = 0; id < AGLAR_ID_COUNT; id++) {
        if ((AGLAR_BUILT_BACKENDS >> id) & 1 && cpu_runs(id) && index-- == 0) {
            return backend_names[id];
        }
    }
    return NULL;
}

static aglar_backend_info describe_backend(const struct aglar_handle *handle)
{
    const char *single = backend_names[handle_backend(handle)->id];

#if AGLAR_MAX_LANES > 1
    const aglar_backend *batch = handle_lanes(handle);
    if (batch != NULL) {
        return (aglar_backend_info){single, backend_names[batch->id], batch->lanes->count};
    }
#endif
    return (aglar_backend_info){single, single, 1};
}

static int force_backend(struct aglar_handle *out, const aglar_mode *mode, const char *name)
{
    for (const aglar_choice *choice = mode->backends; choice->backend != NULL; choice++) {
        if (name_matches(backend_names[choice->backend->id], name) &&
            cpu_runs(choice->backend->id)) {
            *out = (struct aglar_handle){.private_mode = mode, .private_backend = choice->backend};
            return AGLAR_OK;
        }
    }
    return AGLAR_ERR_UNSUPPORTED;
}

static int plug_in(struct aglar_handle *out, const aglar_mode *mode,
                   const aglar_permutation *permutation)
{
    if (permutation->version != AGLAR_PERMUTATION_VERSION) {
        return AGLAR_ERR_UNSUPPORTED;
    }
    if (permutation->kind != mode->family || permutation->permute == NULL) {
        return AGLAR_ERR_ARGUMENT;
    }
    *out = (struct aglar_handle){
        .private_mode = mode,
        .private_backend = &custom_backend,
        .private_permute = permutation->permute,
    };
    return AGLAR_OK;
}

aglar_backend_info aglar_aead_backend(const aglar_aead_algorithm *aead)
{
    return describe_backend(&aead->private_handle);
}

aglar_backend_info aglar_hash_backend(const aglar_hash_algorithm *hash)
{
    return describe_backend(&hash->private_handle);
}

int aglar_aead_with_backend(aglar_aead_algorithm *out, const aglar_aead_algorithm *aead,
                            const char *backend)
{
    return force_backend(&out->private_handle, aead->private_handle.private_mode, backend);
}

int aglar_hash_with_backend(aglar_hash_algorithm *out, const aglar_hash_algorithm *hash,
                            const char *backend)
{
    return force_backend(&out->private_handle, hash->private_handle.private_mode, backend);
}

int aglar_aead_with_permutation(aglar_aead_algorithm *out, const aglar_aead_algorithm *aead,
                                const aglar_permutation *permutation)
{
    return plug_in(&out->private_handle, aead->private_handle.private_mode, permutation);
}

int aglar_hash_with_permutation(aglar_hash_algorithm *out, const aglar_hash_algorithm *hash,
                                const aglar_permutation *permutation)
{
    return plug_in(&out->private_handle, hash->private_handle.private_mode, permutation);
}

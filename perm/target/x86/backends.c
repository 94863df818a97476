/* Each algorithm's back ends on x86. */
#include "aglar/perm.h"
#include "perm/gimli/gimli.h"
#include "perm/sparkle/sparkle.h"

#ifdef AGLAR_HAVE_X86

#ifdef AGLAR_HAVE_AVX2
#define IF_AVX2(...) __VA_ARGS__,
#else
#define IF_AVX2(...)
#endif

#define X86_CHOICES(list, avx2, ssse3, c)      \
    extern const aglar_backend avx2, ssse3, c; \
    const aglar_choice list[] = {              \
        IF_AVX2({&(avx2), 0, 0}){&(ssse3), 0, 0}, {&(c), 0, 0}, {NULL, 0, 0}}

X86_CHOICES(aglar_schwaemm128_128_backends, aglar_schwaemm128_128_avx2, aglar_schwaemm128_128_ssse3,
            aglar_schwaemm128_128_c);
X86_CHOICES(aglar_schwaemm192_192_backends, aglar_schwaemm192_192_avx2, aglar_schwaemm192_192_ssse3,
            aglar_schwaemm192_192_c);
X86_CHOICES(aglar_schwaemm256_128_backends, aglar_schwaemm256_128_avx2, aglar_schwaemm256_128_ssse3,
            aglar_schwaemm256_128_c);
X86_CHOICES(aglar_schwaemm256_256_backends, aglar_schwaemm256_256_avx2, aglar_schwaemm256_256_ssse3,
            aglar_schwaemm256_256_c);
X86_CHOICES(aglar_esch256_backends, aglar_esch256_avx2, aglar_esch256_ssse3, aglar_esch256_c);
X86_CHOICES(aglar_esch384_backends, aglar_esch384_avx2, aglar_esch384_ssse3, aglar_esch384_c);
X86_CHOICES(aglar_gimli_cipher_backends, aglar_gimli_cipher_avx2, aglar_gimli_cipher_ssse3,
            aglar_gimli_cipher_c);
X86_CHOICES(aglar_gimli_hash_backends, aglar_gimli_hash_avx2, aglar_gimli_hash_ssse3,
            aglar_gimli_hash_c);

void aglar_sparkle256(uint32_t state[8], unsigned steps)
{
    best_backend(aglar_schwaemm128_128_backends)->permute(state, steps);
}

void aglar_sparkle384(uint32_t state[12], unsigned steps)
{
    best_backend(aglar_schwaemm256_128_backends)->permute(state, steps);
}

void aglar_sparkle512(uint32_t state[16], unsigned steps)
{
    best_backend(aglar_schwaemm256_256_backends)->permute(state, steps);
}

void aglar_gimli(uint32_t state[12])
{
    best_backend(aglar_gimli_cipher_backends)->permute(state, GIMLI_ROUNDS);
}
#endif

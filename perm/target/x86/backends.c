/* Each algorithm's back ends on x86. */
#include "aglar/perm.h"
#include "perm/ascon/ascon.h"
#include "perm/gimli/gimli.h"
#include "perm/sparkle/sparkle.h"

#ifdef AGLAR_HAVE_X86
#include "perm/target/x86/features.h"

#ifdef AGLAR_HAVE_AVX512
#define IF_AVX512(table, loses_on) {&(table), loses_on, 0},
#else
#define IF_AVX512(table, loses_on)
#endif
#ifdef AGLAR_HAVE_AVX2
#define IF_AVX2(table, loses_on) {&(table), loses_on, 0},
#else
#define IF_AVX2(table, loses_on)
#endif

/* The families on which rows lose to scalar code. In 32-bit mode that has too few registers. */
#ifdef AGLAR_HAVE_BMI2
#define IF_BMI2(table) {&(table), 0, 0},
#define ON_ZEN5 X86_ZEN5
#else
#define IF_BMI2(table)
#define ON_ZEN5 0
#endif
#define NOWHERE 0

/* The widest lanes are always the fastest. For one state, `avx512_loses` has the families where
 * that is passed over, and `older_lose` those where AVX2 and SSSE3 are. */
#define X86_CHOICES(list, avx512, avx512_loses, avx2, ssse3, older_lose, bmi2, c)        \
    extern const aglar_backend avx512, avx2, ssse3, bmi2, c;                             \
    const aglar_choice list[] = {IF_AVX512(avx512, avx512_loses)                         \
                                     IF_AVX2(avx2, older_lose){&(ssse3), older_lose, 0}, \
                                 IF_BMI2(bmi2){&(c), 0, 0},                              \
                                 {NULL, 0, 0}}

X86_CHOICES(aglar_schwaemm128_128_backends, aglar_schwaemm128_128_avx512, ON_ZEN5,
            aglar_schwaemm128_128_avx2, aglar_schwaemm128_128_ssse3, ON_ZEN5,
            aglar_schwaemm128_128_bmi2, aglar_schwaemm128_128_c);
X86_CHOICES(aglar_schwaemm192_192_backends, aglar_schwaemm192_192_avx512, ON_ZEN5,
            aglar_schwaemm192_192_avx2, aglar_schwaemm192_192_ssse3, ON_ZEN5,
            aglar_schwaemm192_192_bmi2, aglar_schwaemm192_192_c);
X86_CHOICES(aglar_schwaemm256_128_backends, aglar_schwaemm256_128_avx512, ON_ZEN5,
            aglar_schwaemm256_128_avx2, aglar_schwaemm256_128_ssse3, ON_ZEN5,
            aglar_schwaemm256_128_bmi2, aglar_schwaemm256_128_c);
X86_CHOICES(aglar_schwaemm256_256_backends, aglar_schwaemm256_256_avx512, NOWHERE,
            aglar_schwaemm256_256_avx2, aglar_schwaemm256_256_ssse3, ON_ZEN5,
            aglar_schwaemm256_256_bmi2, aglar_schwaemm256_256_c);
X86_CHOICES(aglar_esch256_backends, aglar_esch256_avx512, ON_ZEN5, aglar_esch256_avx2,
            aglar_esch256_ssse3, ON_ZEN5, aglar_esch256_bmi2, aglar_esch256_c);
X86_CHOICES(aglar_esch384_backends, aglar_esch384_avx512, NOWHERE, aglar_esch384_avx2,
            aglar_esch384_ssse3, ON_ZEN5, aglar_esch384_bmi2, aglar_esch384_c);
X86_CHOICES(aglar_gimli_cipher_backends, aglar_gimli_cipher_avx512, NOWHERE,
            aglar_gimli_cipher_avx2, aglar_gimli_cipher_ssse3, NOWHERE, aglar_gimli_cipher_bmi2,
            aglar_gimli_cipher_c);
X86_CHOICES(aglar_gimli_hash_backends, aglar_gimli_hash_avx512, NOWHERE, aglar_gimli_hash_avx2,
            aglar_gimli_hash_ssse3, NOWHERE, aglar_gimli_hash_bmi2, aglar_gimli_hash_c);
X86_CHOICES(aglar_ascon_aead128_backends, aglar_ascon_aead128_avx512, ON_ZEN5,
            aglar_ascon_aead128_avx2, aglar_ascon_aead128_ssse3, X86_EVERY_FAMILY,
            aglar_ascon_aead128_bmi2, aglar_ascon_aead128_c);
X86_CHOICES(aglar_ascon_hash_backends, aglar_ascon_hash_avx512, ON_ZEN5, aglar_ascon_hash_avx2,
            aglar_ascon_hash_ssse3, X86_EVERY_FAMILY, aglar_ascon_hash_bmi2, aglar_ascon_hash_c);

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

void aglar_ascon(uint32_t state[10], unsigned rounds)
{
    best_backend(aglar_ascon_aead128_backends)->permute(state, rounds);
}
#endif

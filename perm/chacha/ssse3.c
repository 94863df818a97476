/* The ChaCha permutation on one state, with a row in each XMM register. */
#include "perm/chacha/chacha.h"
#include "perm/words.h"

#ifdef AGLAR_HAVE_X86
#include <immintrin.h>

#include "perm/target/x86/intrinsics.h"

#define CHACHA_SSSE3 __attribute__((target("ssse3")))

/* Word i takes word i + by. */
#define CHACHA_TURN(row, by) _mm_shuffle_epi32(row, 0xff & (0xe4e4 >> 2 * (by)))

AGLAR_INLINE CHACHA_SSSE3 __m128i chacha_rotate(__m128i row, int bits)
{
    if (bits % 8 == 0) {
        typedef uint32_t words __attribute__((vector_size(16)));
        const words order = rol32(0x03020100, (unsigned)bits) + (words){X86_WORD_STARTS};

        return _mm_shuffle_epi8(row, (__m128i)order);
    }
    return _mm_or_si128(_mm_slli_epi32(row, bits), _mm_srli_epi32(row, 32 - bits));
}

AGLAR_INLINE CHACHA_SSSE3 void chacha_step(__m128i *sum, __m128i addend, __m128i *mixed, int bits)
{
    *sum = _mm_add_epi32(*sum, addend);
    *mixed = chacha_rotate(_mm_xor_si128(*mixed, *sum), bits);
}

AGLAR_INLINE CHACHA_SSSE3 void chacha_round(__m128i *a, __m128i *b, __m128i *c, __m128i *d)
{
    chacha_step(a, *b, d, 16);
    chacha_step(c, *d, b, 12);
    chacha_step(a, *b, d, 8);
    chacha_step(c, *d, b, 7);
}

CHACHA_SSSE3 void aglar_chacha_ssse3(uint32_t *state, unsigned rounds)
{
    __m128i a = _mm_loadu_si128((const void *)state);
    __m128i b = _mm_loadu_si128((const void *)(state + 4));
    __m128i c = _mm_loadu_si128((const void *)(state + 8));
    __m128i d = _mm_loadu_si128((const void *)(state + 12));

    /* Row b ends a round and starts the next, so the other three turn while it is computed. */
    for (unsigned pairs = chacha_double_rounds(rounds); pairs > 0; pairs--) {
        chacha_round(&a, &b, &c, &d);
        a = CHACHA_TURN(a, 3);
        c = CHACHA_TURN(c, 1);
        d = CHACHA_TURN(d, 2);
        chacha_round(&a, &b, &c, &d);
        a = CHACHA_TURN(a, 1);
        c = CHACHA_TURN(c, 3);
        d = CHACHA_TURN(d, 2);
    }
    _mm_storeu_si128((void *)state, a);
    _mm_storeu_si128((void *)(state + 4), b);
    _mm_storeu_si128((void *)(state + 8), c);
    _mm_storeu_si128((void *)(state + 12), d);
}
#endif

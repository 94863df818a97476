/* 32-bit words: rotation, little-endian bytes at any alignment, wiping and comparing. */
#ifndef AGLAR_PERM_WORDS_H
#define AGLAR_PERM_WORDS_H

#include <stdbool.h>

#include "perm/compiler.h"

/* Whether a little-endian word is known to move at full speed at any address. Elsewhere a compiler
 * would expand each such access to bytes. AVR moves only bytes anyway. */
#if defined(__GNUC__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ &&                   \
    !defined(AGLAR_STRICT_ALIGN) &&                                                     \
    (defined(__x86_64__) || defined(__i386__) || defined(__ARM_FEATURE_UNALIGNED) ||    \
     defined(__powerpc64__) || defined(__riscv_misaligned_fast) || defined(__wasm__) || \
     defined(__AVR__))
#define AGLAR_NATIVE_WORDS 1
typedef struct __attribute__((packed, may_alias)) {
    uint32_t value;
} aglar_unaligned_word;
#else
#define AGLAR_NATIVE_WORDS 0
#endif

/* Before a short loop over such words. Where each is one instruction, unrolling costs few bytes. */
#if AGLAR_NATIVE_WORDS
#define AGLAR_UNROLL_WORDS AGLAR_UNROLL_ALWAYS
#else
#define AGLAR_UNROLL_WORDS AGLAR_UNROLL
#endif

/* SIMD back ends load a state four words at a time, and a load that spans narrower stores
 * stalls. So where the CPU has such registers, the modes write four at a time too. */
#if AGLAR_NATIVE_WORDS && (defined(__SSE2__) || defined(__ARM_NEON))
#define AGLAR_HAVE_QUADS 1
typedef uint32_t aglar_quad __attribute__((vector_size(16), aligned(1), may_alias));
#endif

AGLAR_INLINE uint32_t ror32(uint32_t word, unsigned bits)
{
    return (word >> bits) | (word << ((32 - bits) % 32));
}

AGLAR_INLINE uint32_t rol32(uint32_t word, unsigned bits)
{
    return ror32(word, (32 - bits) % 32);
}

AGLAR_INLINE uint32_t load32(const uint8_t *bytes)
{
#if AGLAR_NATIVE_WORDS
    return ((const aglar_unaligned_word *)bytes)->value;
#else
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
#endif
}

AGLAR_INLINE void store32(uint8_t *bytes, uint32_t word)
{
#if AGLAR_NATIVE_WORDS
    ((aglar_unaligned_word *)bytes)->value = word;
#else
    bytes[0] = (uint8_t)word;
    bytes[1] = (uint8_t)(word >> 8);
    bytes[2] = (uint8_t)(word >> 16);
    bytes[3] = (uint8_t)(word >> 24);
#endif
}

AGLAR_INLINE void load_words(uint32_t *words, const uint8_t *bytes, size_t count)
{
#ifdef AGLAR_HAVE_QUADS
    __builtin_memcpy(words, bytes, 4 * count);
#else
    AGLAR_UNROLL_WORDS
    for (size_t i = 0; i < count; i++) {
        words[i] = load32(bytes + (4 * i));
    }
#endif
}

AGLAR_INLINE void xor_word(uint32_t *words, size_t index, uint32_t value)
{
#ifdef AGLAR_HAVE_QUADS
    aglar_quad quad = {0};
    quad[index % 4] = value;
    ((aglar_quad *)words)[index / 4] ^= quad;
#else
    words[index] ^= value;
#endif
}

/* Byte `index` of words taken as little-endian. */
AGLAR_INLINE uint8_t *word_byte(uint32_t *words, size_t index)
{
    const union {
        uint32_t word;
        uint8_t first;
    } order = {0x03020100};
    return (uint8_t *)words + (index ^ order.first);
}

/* The compiler must assume that this reads the words. */
AGLAR_INLINE void keep_stores(const uint32_t *words)
{
#ifdef __GNUC__
    __asm__ volatile("" : : "r"(words) : "memory");
#else
    const uint32_t *volatile escaped = words;
    (void)escaped;
#endif
}

AGLAR_INLINE void wipe_words(uint32_t *words, size_t count)
{
#ifdef __GNUC__
    AGLAR_UNROLL_ALWAYS
    for (size_t i = 0; i < count; i++) {
        words[i] = 0;
    }
    keep_stores(words);
#else
    for (size_t i = 0; i < count; i++) {
        ((volatile uint32_t *)words)[i] = 0;
    }
#endif
}

/* The same word, of which the optimiser then knows nothing. */
AGLAR_INLINE uint32_t opaque_word(uint32_t word)
{
#ifdef __GNUC__
    __asm__ volatile("" : "+r"(word));
    return word;
#else
    volatile uint32_t copy = word;
    word = copy;
    copy = 0;
    return word;
#endif
}

/* A step of a comparison in constant time. Opaque, so that a loop cannot stop early. */
AGLAR_INLINE uint32_t add_difference(uint32_t difference, const uint8_t *a, const uint8_t *b)
{
    return opaque_word(difference | (load32(a) ^ load32(b)));
}

/* The whole of one, for any length. */
AGLAR_INLINE uint32_t bytes_difference(const uint8_t *a, const uint8_t *b, size_t len)
{
    uint32_t difference = 0;

    for (size_t i = 0; i < len; i++) {
        difference = opaque_word(difference | (uint32_t)(a[i] ^ b[i]));
    }
    return difference;
}

/* Its verdict, which alone is public. */
AGLAR_INLINE bool no_difference(uint32_t difference)
{
    uint32_t differs = opaque_word((difference | (0 - difference)) >> 31);

    AGLAR_DECLASSIFY(differs);
    return differs == 0;
}

#endif

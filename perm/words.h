/* 32-bit words: rotation, little-endian bytes at any alignment, and wiping. */
#ifndef AGLAR_PERM_WORDS_H
#define AGLAR_PERM_WORDS_H

#include "perm/compiler.h"

/* Whether one instruction moves a little-endian word at any address. */
#if defined(__GNUC__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ && \
    (!defined(__arm__) || defined(__ARM_FEATURE_UNALIGNED))
#define AGLAR_NATIVE_WORDS 1
typedef struct __attribute__((packed, may_alias)) {
    uint32_t value;
} aglar_unaligned_word;
#else
#define AGLAR_NATIVE_WORDS 0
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

/* Byte `index` of words taken as little-endian. */
AGLAR_INLINE uint8_t *word_byte(uint32_t *words, size_t index)
{
    const union {
        uint32_t word;
        uint8_t first;
    } order = {0x03020100};
    return (uint8_t *)words + (index ^ order.first);
}

AGLAR_INLINE void wipe_words(uint32_t *words, size_t count)
{
#ifdef __GNUC__
    AGLAR_UNROLL
    for (size_t i = 0; i < count; i++) {
        words[i] = 0;
    }
    /* The compiler must assume that this reads the zeros. */
    __asm__ volatile("" : : "r"(words) : "memory");
#else
    for (size_t i = 0; i < count; i++) {
        ((volatile uint32_t *)words)[i] = 0;
    }
#endif
}

#endif

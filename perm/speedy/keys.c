/* SPEEDY's key schedule, which every back end shares. */
#include "perm/speedy/speedy.h"
#include "perm/words.h"

/* AVR would copy an ordinary table to RAM. */
#ifdef __AVR__
#include <avr/pgmspace.h>
#define SPEEDY_IN_FLASH PROGMEM
#define SPEEDY_READ(word) pgm_read_dword(&(word))
#else
#define SPEEDY_IN_FLASH
#define SPEEDY_READ(word) (word)
#endif

_Static_assert(sizeof(aglar_speedy) == 208, "callers compile the size into their programs");

/* The round constants: the fraction of pi. */
static const uint32_t speedy_pi[6][SPEEDY_COLUMNS] SPEEDY_IN_FLASH = {
    {0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344, 0xa4093822, 0x299f31d0},
    {0x082efa98, 0xec4e6c89, 0x452821e6, 0x38d01377, 0xbe5466cf, 0x34e90c6c},
    {0xc0ac29b7, 0xc97c50dd, 0x3f84d5b5, 0xb5470917, 0x9216d5d9, 0x8979fb1b},
    {0xd1310ba6, 0x98dfb5ac, 0x2ffd72db, 0xd01adfb7, 0xb8e1afed, 0x6a267e96},
    {0xba7c9045, 0xf12c7f99, 0x24a19947, 0xb3916cf7, 0x0801f2e2, 0x858efc16},
    {0x636920d8, 0x71574e69, 0xa458fea3, 0xf4933d7e, 0x0d95748f, 0x728eb658},
};

static void speedy_add_constant(uint32_t *key, size_t index)
{
    uint8_t bytes[AGLAR_SPEEDY_BLOCK_SIZE];
    uint32_t constant[SPEEDY_COLUMNS];

    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (uint8_t)(SPEEDY_READ(speedy_pi[index][i / 4]) >> (24 - 8 * (i % 4)));
    }
    aglar_speedy_slice(constant, bytes);
    for (size_t column = 0; column < SPEEDY_COLUMNS; column++) {
        key[column] ^= constant[column];
    }
}

/* Bit p takes bit 7p mod 32. */
static uint32_t speedy_every_seventh_bit(uint32_t word)
{
    uint32_t result = 0;

    AGLAR_UNROLL
    for (unsigned p = 0; p < 16; p++) {
        result |= ror32(word, 6 * p % 32) & (UINT32_C(0x00010001) << p);
    }
    return result;
}

/* Bit n takes bit 7n + 1: row r of column c takes row 7r + (7c + 1) / 6 of the next column. */
static void speedy_next_key(uint32_t *next, const uint32_t *key)
{
    for (unsigned column = 0; column < SPEEDY_COLUMNS; column++) {
        const unsigned first = 7 * column + 1;

        next[column] = speedy_every_seventh_bit(
            ror32(key[first % SPEEDY_COLUMNS], SPEEDY_ROW_STRIDE * (first / SPEEDY_COLUMNS)));
    }
}

int aglar_speedy_init(aglar_speedy *ctx, const uint8_t key[24], unsigned rounds)
{
    if (rounds < 5 || rounds > 7) {
        return AGLAR_ERR_ARGUMENT;
    }
    ctx->private_rounds = rounds;
    aglar_speedy_slice(ctx->private_keys[0], key);
    /* All of them, so that nothing of an earlier key remains. */
    for (size_t round = 1; round < 8; round++) {
        speedy_next_key(ctx->private_keys[round], ctx->private_keys[round - 1]);
    }
    for (size_t round = 1; round < rounds; round++) {
        speedy_add_constant(ctx->private_keys[round], round - 1);
    }
    return AGLAR_OK;
}

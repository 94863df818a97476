/* SPEEDY's key schedule, which every back end shares. */
#include "perm/flash.h"
#include "perm/speedy/speedy.h"
#include "perm/stack.h"
#include "perm/words.h"

_Static_assert(sizeof(aglar_speedy) == 208, "callers compile the size into their programs");
_Static_assert(offsetof(aglar_speedy, private_rounds) == 0 &&
                   offsetof(aglar_speedy, private_keys) == 4 &&
                   sizeof(((aglar_speedy *)NULL)->private_keys[0]) == 4 * (size_t)SPEEDY_COLUMNS,
               "thumb2.S reads the count, and then the keys one after another");

/* The round constants: the fraction of pi. */
static const uint8_t speedy_pi[6][AGLAR_SPEEDY_BLOCK_SIZE] AGLAR_IN_FLASH = {
    {0x24, 0x3f, 0x6a, 0x88, 0x85, 0xa3, 0x08, 0xd3, 0x13, 0x19, 0x8a, 0x2e,
     0x03, 0x70, 0x73, 0x44, 0xa4, 0x09, 0x38, 0x22, 0x29, 0x9f, 0x31, 0xd0},
    {0x08, 0x2e, 0xfa, 0x98, 0xec, 0x4e, 0x6c, 0x89, 0x45, 0x28, 0x21, 0xe6,
     0x38, 0xd0, 0x13, 0x77, 0xbe, 0x54, 0x66, 0xcf, 0x34, 0xe9, 0x0c, 0x6c},
    {0xc0, 0xac, 0x29, 0xb7, 0xc9, 0x7c, 0x50, 0xdd, 0x3f, 0x84, 0xd5, 0xb5,
     0xb5, 0x47, 0x09, 0x17, 0x92, 0x16, 0xd5, 0xd9, 0x89, 0x79, 0xfb, 0x1b},
    {0xd1, 0x31, 0x0b, 0xa6, 0x98, 0xdf, 0xb5, 0xac, 0x2f, 0xfd, 0x72, 0xdb,
     0xd0, 0x1a, 0xdf, 0xb7, 0xb8, 0xe1, 0xaf, 0xed, 0x6a, 0x26, 0x7e, 0x96},
    {0xba, 0x7c, 0x90, 0x45, 0xf1, 0x2c, 0x7f, 0x99, 0x24, 0xa1, 0x99, 0x47,
     0xb3, 0x91, 0x6c, 0xf7, 0x08, 0x01, 0xf2, 0xe2, 0x85, 0x8e, 0xfc, 0x16},
    {0x63, 0x69, 0x20, 0xd8, 0x71, 0x57, 0x4e, 0x69, 0xa4, 0x58, 0xfe, 0xa3,
     0xf4, 0x93, 0x3d, 0x7e, 0x0d, 0x95, 0x74, 0x8f, 0x72, 0x8e, 0xb6, 0x58},
};

static void speedy_add_constant(uint32_t *key, size_t index)
{
    uint32_t constant[SPEEDY_COLUMNS];

#ifdef __AVR__
    uint8_t bytes[AGLAR_SPEEDY_BLOCK_SIZE];

    for (size_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = AGLAR_FLASH_BYTE(speedy_pi[index][i]);
    }
#else
    const uint8_t *bytes = speedy_pi[index];
#endif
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

static AGLAR_NOINLINE void speedy_init_spilling(aglar_speedy *ctx, const uint8_t *key,
                                                unsigned rounds)
{
    ctx->private_rounds = rounds;
    aglar_speedy_slice(ctx->private_keys[0], key);
    /* All of them, so that nothing of an earlier key remains. */
    for (size_t round = 1; round < 8; round++) {
        speedy_next_key(ctx->private_keys[round], ctx->private_keys[round - 1]);
    }
    for (size_t round = 1; round < rounds; round++) {
        speedy_add_constant(ctx->private_keys[round], round - 1);
    }
}

int aglar_speedy_init(aglar_speedy *ctx, const uint8_t key[24], unsigned rounds)
{
    if (rounds < 5 || rounds > 7) {
        return AGLAR_ERR_ARGUMENT;
    }
    speedy_init_spilling(ctx, key, rounds);
    wipe_many_spills();
    return AGLAR_OK;
}

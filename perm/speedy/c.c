/* Bit-sliced SPEEDY in portable C. Every other back end is tested against this one. */
#include "perm/speedy/boxes.h"
#include "perm/speedy/speedy.h"
#include "perm/stack.h"
#include "perm/words.h"

/* Row r takes row r + rows. */
SPEEDY_STEP uint32_t speedy_move_rows(uint32_t column, unsigned rows)
{
    return ror32(column, SPEEDY_ROW_STRIDE * rows % 32);
}

/* Exchanges the bits of `mask` in *low with those `distance` higher in *high. */
SPEEDY_STEP void speedy_swap_bits(uint32_t *high, uint32_t *low, unsigned distance, uint32_t mask)
{
    const uint32_t difference = ((*high >> distance) ^ *low) & mask;

    *low ^= difference;
    *high ^= difference << distance;
}

/* Eight bytes in two words become their odd bits and their even bits, each in order. One stage
 * changes sides, because a byte's first bit is its highest. */
AGLAR_INLINE void speedy_unzip(uint32_t *pair)
{
    speedy_swap_bits(&pair[0], &pair[1], 16, 0x0000ffff);
    speedy_swap_bits(&pair[0], &pair[1], 8, 0x00ff00ff);
    speedy_swap_bits(&pair[0], &pair[1], 4, 0x0f0f0f0f);
    speedy_swap_bits(&pair[1], &pair[0], 2, 0x33333333);
    speedy_swap_bits(&pair[0], &pair[1], 1, 0x55555555);
}

AGLAR_INLINE void speedy_zip(uint32_t *pair)
{
    speedy_swap_bits(&pair[0], &pair[1], 1, 0x55555555);
    speedy_swap_bits(&pair[1], &pair[0], 2, 0x33333333);
    speedy_swap_bits(&pair[0], &pair[1], 4, 0x0f0f0f0f);
    speedy_swap_bits(&pair[0], &pair[1], 8, 0x00ff00ff);
    speedy_swap_bits(&pair[0], &pair[1], 16, 0x0000ffff);
}

/* Deals the 96 bits of every other word out to three columns. It is its own inverse. */
SPEEDY_STEP void speedy_deal(uint32_t *words)
{
    const uint32_t thirds = SPEEDY_EVERY_THIRD_BIT;

    speedy_swap_bits(&words[2], &words[4], 0, thirds);
    speedy_swap_bits(&words[0], &words[2], 0, thirds << 1);
    speedy_swap_bits(&words[0], &words[4], 0, thirds << 2);
}

SPEEDY_STEP void speedy_slice(uint32_t *columns, const uint8_t *block)
{
    AGLAR_UNROLL
    for (size_t i = 0; i < SPEEDY_COLUMNS; i += 2) {
        uint32_t pair[2] = {load32(block + 4 * i), load32(block + 4 * i + 4)};

        speedy_unzip(pair);
        columns[i] = pair[1];
        columns[i + 1] = pair[0];
    }
    speedy_deal(columns);
    speedy_deal(columns + 1);
    AGLAR_UNROLL
    for (unsigned column = 0; column < SPEEDY_COLUMNS; column++) {
        columns[column] = ror32(columns[column], column / 2);
    }
}

SPEEDY_STEP void speedy_unslice(uint8_t *block, uint32_t *columns)
{
    AGLAR_UNROLL
    for (unsigned column = 0; column < SPEEDY_COLUMNS; column++) {
        columns[column] = rol32(columns[column], column / 2);
    }
    speedy_deal(columns);
    speedy_deal(columns + 1);
    AGLAR_UNROLL
    for (size_t i = 0; i < SPEEDY_COLUMNS; i += 2) {
        uint32_t pair[2] = {columns[i + 1], columns[i]};

        speedy_zip(pair);
        store32(block + 4 * i, pair[0]);
        store32(block + 4 * i + 4, pair[1]);
    }
}

void aglar_speedy_slice(uint32_t *columns, const uint8_t *block)
{
    speedy_slice(columns, block);
}

SPEEDY_STEP void speedy_add_key(uint32_t *columns, const uint32_t *key)
{
    AGLAR_UNROLL
    for (unsigned column = 0; column < SPEEDY_COLUMNS; column++) {
        columns[column] ^= key[column];
    }
}

/* ShiftColumns if direction is 1, and its inverse if it is 31. */
SPEEDY_STEP void speedy_shift(uint32_t *columns, unsigned direction)
{
    AGLAR_UNROLL
    for (unsigned column = 0; column < SPEEDY_COLUMNS; column++) {
        columns[column] = speedy_move_rows(columns[column], direction * column);
    }
}

/* MixColumns multiplies by 1 + z + z^5 + z^9 + z^15 + z^21 + z^26 modulo z^32 + 1, where z moves
 * a row. That is (1 + z + z^15 + z^27)(1 + z^26) + z^5, in five XORs. */
AGLAR_INLINE uint32_t speedy_mix(uint32_t x)
{
    const uint32_t sum =
        x ^ speedy_move_rows(x, 1) ^ speedy_move_rows(x, 15) ^ speedy_move_rows(x, 27);

    return sum ^ speedy_move_rows(sum, 26) ^ speedy_move_rows(x, 5);
}

/* The inverse has 19 terms, and takes seven XORs as
 * (((1 + z^22)(1 + z^2)(1 + z^17) + z^18)(1 + z^26)(1 + z^31) + z^6) z^29. */
AGLAR_INLINE uint32_t speedy_unmix(uint32_t x)
{
    uint32_t sum = x ^ speedy_move_rows(x, 22);

    sum ^= speedy_move_rows(sum, 2);
    sum ^= speedy_move_rows(sum, 17) ^ speedy_move_rows(x, 18);
    sum ^= speedy_move_rows(sum, 26);
    sum ^= speedy_move_rows(sum, 31) ^ speedy_move_rows(x, 6);
    return speedy_move_rows(sum, 29);
}

static AGLAR_NOINLINE void speedy_encrypt_spilling(const aglar_speedy *ctx, uint8_t *out,
                                                   const uint8_t *in)
{
    uint32_t columns[SPEEDY_COLUMNS];

    speedy_slice(columns, in);
    for (size_t round = 0; round < ctx->private_rounds; round++) {
        if (round > 0) {
            speedy_shift(columns, 1);
            AGLAR_UNROLL
            for (unsigned column = 0; column < SPEEDY_COLUMNS; column++) {
                columns[column] = speedy_mix(columns[column]);
            }
        }
        speedy_add_key(columns, ctx->private_keys[round]);
        speedy_sbox(columns);
        speedy_shift(columns, 1);
        speedy_sbox(columns);
    }
    speedy_add_key(columns, ctx->private_keys[ctx->private_rounds]);
    speedy_unslice(out, columns);
    wipe_words(columns, SPEEDY_COLUMNS);
}

static AGLAR_NOINLINE void speedy_decrypt_spilling(const aglar_speedy *ctx, uint8_t *out,
                                                   const uint8_t *in)
{
    uint32_t columns[SPEEDY_COLUMNS];

    speedy_slice(columns, in);
    speedy_add_key(columns, ctx->private_keys[ctx->private_rounds]);
    for (size_t round = (size_t)ctx->private_rounds; round-- > 0;) {
        speedy_inverse_sbox(columns);
        speedy_shift(columns, 31);
        speedy_inverse_sbox(columns);
        speedy_add_key(columns, ctx->private_keys[round]);
        if (round > 0) {
            AGLAR_UNROLL
            for (unsigned column = 0; column < SPEEDY_COLUMNS; column++) {
                columns[column] = speedy_unmix(columns[column]);
            }
            speedy_shift(columns, 31);
        }
    }
    speedy_unslice(out, columns);
    wipe_words(columns, SPEEDY_COLUMNS);
}

void aglar_speedy_encrypt_c(const aglar_speedy *ctx, uint8_t *out, const uint8_t *in)
{
    speedy_encrypt_spilling(ctx, out, in);
    wipe_many_spills();
}

void aglar_speedy_decrypt_c(const aglar_speedy *ctx, uint8_t *out, const uint8_t *in)
{
    speedy_decrypt_spilling(ctx, out, in);
    wipe_many_spills();
}

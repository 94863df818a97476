/*
 * SPEEDY's back ends and the sliced form that they share. Assembly includes this file too.
 *
 * A block is 32 rows of 6 bits. Sliced, it is one word for each column, with row r at bit
 * 3r mod 32. Moving rows is still a rotation, and this order is the cheapest to reach: bit n
 * of the block stays near bit n/2 mod 32 of a word.
 *
 * A context holds the round count, then one sliced key more than that. Each round's constant
 * is XORed into the key that follows it.
 */
#ifndef AGLAR_PERM_SPEEDY_SPEEDY_H
#define AGLAR_PERM_SPEEDY_SPEEDY_H

#include "perm/config.h"

#define SPEEDY_COLUMNS 6
#define SPEEDY_ROW_STRIDE 3
#define SPEEDY_EVERY_THIRD_BIT 0x49249249

#ifndef __ASSEMBLER__
#include "aglar/perm.h"

typedef void aglar_speedy_fn(const aglar_speedy *ctx, uint8_t *out, const uint8_t *in);

aglar_speedy_fn aglar_speedy_encrypt_c, aglar_speedy_decrypt_c;
aglar_speedy_fn aglar_speedy_encrypt_thumb2, aglar_speedy_decrypt_thumb2;

void aglar_speedy_slice(uint32_t *columns, const uint8_t *block);
#endif

#endif

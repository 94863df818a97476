/* The public SPEEDY calls. */
#include "perm/speedy/speedy.h"

void aglar_speedy_encrypt(const aglar_speedy *ctx, uint8_t out[24], const uint8_t in[24])
{
    aglar_speedy_encrypt_c(ctx, out, in);
}

void aglar_speedy_decrypt(const aglar_speedy *ctx, uint8_t out[24], const uint8_t in[24])
{
    aglar_speedy_decrypt_c(ctx, out, in);
}

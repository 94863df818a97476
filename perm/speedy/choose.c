/* The public SPEEDY calls, unless the assembly carries their names itself. */
#include "perm/speedy/speedy.h"

#ifndef AGLAR_HAVE_THUMB2
void aglar_speedy_encrypt(const aglar_speedy *ctx, uint8_t out[24], const uint8_t in[24])
{
    aglar_speedy_encrypt_c(ctx, out, in);
}

void aglar_speedy_decrypt(const aglar_speedy *ctx, uint8_t out[24], const uint8_t in[24])
{
    aglar_speedy_decrypt_c(ctx, out, in);
}
#endif

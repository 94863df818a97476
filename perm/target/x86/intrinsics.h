/* What both x86 vector types need. */
#ifndef AGLAR_PERM_TARGET_X86_INTRINSICS_H
#define AGLAR_PERM_TARGET_X86_INTRINSICS_H

#include <immintrin.h>

/* Added to one word's byte order, this gives PSHUFB the same order for all four. */
#define X86_WORD_STARTS 0x00000000, 0x04040404, 0x08080808, 0x0C0C0C0C

#endif

/*
 * A parent's `-include config.h` reaches our assembly too, and may hold C. So this header is forced
 * in before any other, and has the assembler skip everything up to perm/asm.h. The parent's macros
 * still apply, and so C and assembly agree on switches such as AGLAR_SMALL.
 */
/* clang-format off */
#ifdef __ASSEMBLER__
#define AGLAR_SKIPPING_INCLUDES
.if 0
#endif

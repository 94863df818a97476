/* 32-bit RISC-V but for RV32E. With one back end listed, no portable permutation is linked. */
#ifndef AGLAR_PERM_TARGET_RV32_CONFIG_H
#define AGLAR_PERM_TARGET_RV32_CONFIG_H

#define AGLAR_HAVE_RV32 1
#define AGLAR_BUILT_BACKENDS (1U << AGLAR_ID_RV32)
#define AGLAR_TUNED_SPARKLE 1
#define AGLAR_TUNED_GIMLI 1
#define AGLAR_TUNED_ASCON 1

/* Either extension brings RORI, ANDN and ORN. */
#if defined(__riscv_zbb) || defined(__riscv_zbkb)
#define AGLAR_RV32_ROTATES 1
#endif

/* The modes call these for one-shot messages, and need no such code of their own. C would have to
 * move every word as four bytes, and to load and store the state around each permutation. */
#define AGLAR_SOLE_WHOLE 1
#define AGLAR_SCHWAEMM128_128_SOLE_WHOLE aglar_schwaemm128_128_whole_rv32
#define AGLAR_SCHWAEMM192_192_SOLE_WHOLE aglar_schwaemm192_192_whole_rv32
#define AGLAR_SCHWAEMM256_128_SOLE_WHOLE aglar_schwaemm256_128_whole_rv32
#define AGLAR_SCHWAEMM256_256_SOLE_WHOLE aglar_schwaemm256_256_whole_rv32
#define AGLAR_ESCH256_SOLE_WHOLE aglar_esch256_whole_rv32
#define AGLAR_ESCH384_SOLE_WHOLE aglar_esch384_whole_rv32
#define AGLAR_GIMLI_CIPHER_SOLE_WHOLE aglar_gimli_cipher_whole_rv32
#define AGLAR_GIMLI_HASH_SOLE_WHOLE aglar_gimli_hash_whole_rv32
#define AGLAR_ASCON_SOLE_WHOLE_AEAD aglar_ascon_aead128_whole_rv32
#define AGLAR_ASCON_SOLE_WHOLE_HASH aglar_ascon_hash_whole_rv32

#endif

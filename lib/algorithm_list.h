/*
 * The one list of permutations and algorithms. The descriptors and look-ups come from it.
 * scripts/algorithms.py reads it for the benchmarks, the Python tests and the exports. It holds
 * only macros, so a client may include it for what no public call tells. Programs see this order,
 * so add at the end. tests/library/test_descriptors.c holds each row to its mode.
 */
#ifndef AGLAR_LIB_ALGORITHM_LIST_H
#define AGLAR_LIB_ALGORITHM_LIST_H

/* clang-format off */

/* Name, kind, its call, and its folder in perm/. The bytes of its state and of a word. The slim and
 * big counts that the modes use, the least and the most that it takes, and what they count. */
#define AGLAR_EACH_PERMUTATION(X) \
    X("sparkle256", AGLAR_PERMUTATION_SPARKLE256, aglar_sparkle256(state, steps), "sparkle", 32, 4, 7,  10, 1,  255, "steps") \
    X("sparkle384", AGLAR_PERMUTATION_SPARKLE384, aglar_sparkle384(state, steps), "sparkle", 48, 4, 7,  11, 1,  255, "steps") \
    X("sparkle512", AGLAR_PERMUTATION_SPARKLE512, aglar_sparkle512(state, steps), "sparkle", 64, 4, 8,  12, 1,  255, "steps") \
    X("gimli",      AGLAR_PERMUTATION_GIMLI,      aglar_gimli(state),             "gimli",   48, 4, 24, 24, 24, 24,  "rounds") \
    X("ascon",      AGLAR_PERMUTATION_ASCON,      aglar_ascon(state, steps),      "ascon",   40, 8, 8,  12, 1,  16,  "rounds")

/* Name, descriptor, mode, the name that NIST and SUPERCOP use, and its permutation. */
#define AGLAR_EACH_AEAD(X) \
    X("schwaemm128-128", aglar_schwaemm128_128, aglar_schwaemm128_128_mode, "schwaemm128128v2", "sparkle256") \
    X("schwaemm192-192", aglar_schwaemm192_192, aglar_schwaemm192_192_mode, "schwaemm192192v2", "sparkle384") \
    X("schwaemm256-128", aglar_schwaemm256_128, aglar_schwaemm256_128_mode, "schwaemm256128v2", "sparkle384") \
    X("schwaemm256-256", aglar_schwaemm256_256, aglar_schwaemm256_256_mode, "schwaemm256256v2", "sparkle512") \
    X("gimli-cipher",    aglar_gimli_cipher,    aglar_gimli_cipher_mode,    "gimli24v1",        "gimli") \
    X("ascon-aead128",   aglar_ascon_aead128,   aglar_ascon_aead128_mode,   "asconaead128",     "ascon")

/* The same. Then the bytes of a block and of a digest in its official known answers, and whether
 * its output is FIXED, or it is an XOF, or a CXOF, which takes a customization string too. */
#define AGLAR_EACH_HASH(X) \
    X("esch256",         aglar_esch256,         aglar_esch256_mode,         "esch256v2",     "sparkle384", 16, 32, FIXED) \
    X("esch384",         aglar_esch384,         aglar_esch384_mode,         "esch384v2",     "sparkle512", 16, 48, FIXED) \
    X("xoesch256",       aglar_xoesch256,       aglar_xoesch256_mode,       "xoesch256v2",   "sparkle384", 16, 32, XOF) \
    X("xoesch384",       aglar_xoesch384,       aglar_xoesch384_mode,       "xoesch384v2",   "sparkle512", 16, 48, XOF) \
    X("gimli-hash",      aglar_gimli_hash,      aglar_gimli_hash_mode,      "gimli24v1",     "gimli",      16, 32, FIXED) \
    X("gimli-hash-2017", aglar_gimli_hash_2017, aglar_gimli_hash_2017_mode, "gimlihash2017", "gimli",      16, 32, XOF) \
    X("ascon-hash256",   aglar_ascon_hash256,   aglar_ascon_hash256_mode,   "asconhash256",  "ascon",      8,  32, FIXED) \
    X("ascon-xof128",    aglar_ascon_xof128,    aglar_ascon_xof128_mode,    "asconxof128",   "ascon",      8,  64, XOF) \
    X("ascon-cxof128",   aglar_ascon_cxof128,   aglar_ascon_cxof128_mode,   "asconcxof128",  "ascon",      8,  64, CXOF)

/* The id in a file's header, descriptor, AEAD and XOF. The first is the default. */
#define AGLAR_EACH_STREAM_CIPHER(X) \
    X(1, aglar_stream_schwaemm256_128, aglar_schwaemm256_128, aglar_xoesch256) \
    X(2, aglar_stream_schwaemm256_256, aglar_schwaemm256_256, aglar_xoesch384) \
    X(3, aglar_stream_schwaemm192_192, aglar_schwaemm192_192, aglar_xoesch384) \
    X(4, aglar_stream_schwaemm128_128, aglar_schwaemm128_128, aglar_xoesch256) \
    X(5, aglar_stream_gimli_cipher,    aglar_gimli_cipher,    aglar_gimli_hash) \
    X(6, aglar_stream_ascon_aead128,   aglar_ascon_aead128,   aglar_ascon_xof128)

/* clang-format on */

#endif

/*
 * The one list of algorithms. The descriptors and look-ups come from it, and through them the
 * command and the C tests. scripts/algorithms.py reads it for the benchmarks, the Python tests and
 * the exports. Programs see this order, so add at the end.
 */
#ifndef AGLAR_LIB_ALGORITHM_LIST_H
#define AGLAR_LIB_ALGORITHM_LIST_H

/* clang-format off */

/* Name, descriptor, mode, and the name that NIST and SUPERCOP use. */
#define AGLAR_EACH_AEAD(X) \
    X("schwaemm128-128", aglar_schwaemm128_128, aglar_schwaemm128_128_mode, "schwaemm128128v2") \
    X("schwaemm192-192", aglar_schwaemm192_192, aglar_schwaemm192_192_mode, "schwaemm192192v2") \
    X("schwaemm256-128", aglar_schwaemm256_128, aglar_schwaemm256_128_mode, "schwaemm256128v2") \
    X("schwaemm256-256", aglar_schwaemm256_256, aglar_schwaemm256_256_mode, "schwaemm256256v2") \
    X("gimli-cipher",    aglar_gimli_cipher,    aglar_gimli_cipher_mode,    "gimli24v1") \
    X("ascon-aead128",   aglar_ascon_aead128,   aglar_ascon_aead128_mode,   "asconaead128")

#define AGLAR_EACH_HASH(X) \
    X("esch256",         aglar_esch256,         aglar_esch256_mode,         "esch256v2") \
    X("esch384",         aglar_esch384,         aglar_esch384_mode,         "esch384v2") \
    X("xoesch256",       aglar_xoesch256,       aglar_xoesch256_mode,       "xoesch256v2") \
    X("xoesch384",       aglar_xoesch384,       aglar_xoesch384_mode,       "xoesch384v2") \
    X("gimli-hash",      aglar_gimli_hash,      aglar_gimli_hash_mode,      "gimli24v1") \
    X("gimli-hash-2017", aglar_gimli_hash_2017, aglar_gimli_hash_2017_mode, "gimlihash2017") \
    X("ascon-hash256",   aglar_ascon_hash256,   aglar_ascon_hash256_mode,   "asconhash256") \
    X("ascon-xof128",    aglar_ascon_xof128,    aglar_ascon_xof128_mode,    "asconxof128") \
    X("ascon-cxof128",   aglar_ascon_cxof128,   aglar_ascon_cxof128_mode,   "asconcxof128")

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

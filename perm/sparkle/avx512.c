/* SPARKLE's x86 templates, compiled for AVX-512. */
#include "perm/sparkle/sparkle.h"

#ifdef AGLAR_HAVE_AVX512
#include "perm/target/x86/vector_avx512.h"

#include "perm/sparkle/lanes.h"
#include "perm/sparkle/x86.h"

#include "perm/sparkle/avx512_steps.h"

#include "perm/sparkle/x86_bulk.h"

/* Eight states or fewer go to AVX2, which does not lower the clock. */
extern const aglar_lanes aglar_schwaemm128_128_lanes_avx2, aglar_schwaemm192_192_lanes_avx2,
    aglar_schwaemm256_128_lanes_avx2, aglar_schwaemm256_256_lanes_avx2, aglar_esch256_lanes_avx2,
    aglar_esch384_lanes_avx2;

const aglar_lanes aglar_schwaemm128_128_lanes_avx512 =
    LANES_TABLE(lanes_sparkle256, lanes_schwaemm128_128, &aglar_schwaemm128_128_lanes_avx2);
const aglar_lanes aglar_schwaemm192_192_lanes_avx512 =
    LANES_TABLE(lanes_sparkle384, lanes_schwaemm192_192, &aglar_schwaemm192_192_lanes_avx2);
const aglar_lanes aglar_schwaemm256_128_lanes_avx512 =
    LANES_TABLE(lanes_sparkle384, lanes_schwaemm256_128, &aglar_schwaemm256_128_lanes_avx2);
const aglar_lanes aglar_schwaemm256_256_lanes_avx512 =
    LANES_TABLE(lanes_sparkle512, lanes_schwaemm256_256, &aglar_schwaemm256_256_lanes_avx2);
const aglar_lanes aglar_esch256_lanes_avx512 =
    LANES_TABLE(lanes_sparkle384, lanes_esch256, &aglar_esch256_lanes_avx2);
const aglar_lanes aglar_esch384_lanes_avx512 =
    LANES_TABLE(lanes_sparkle512, lanes_esch384, &aglar_esch384_lanes_avx2);

const aglar_backend aglar_schwaemm128_128_avx512 =
    ROW_CIPHER_TABLE(rows_sparkle256, rows_schwaemm128_128, aglar_schwaemm128_128_lanes_avx512);
const aglar_backend aglar_schwaemm192_192_avx512 =
    ROW_CIPHER_TABLE(rows_sparkle384, rows_schwaemm192_192, aglar_schwaemm192_192_lanes_avx512);
const aglar_backend aglar_schwaemm256_128_avx512 =
    ROW_CIPHER_TABLE(rows_sparkle384, rows_schwaemm256_128, aglar_schwaemm256_128_lanes_avx512);
const aglar_backend aglar_schwaemm256_256_avx512 =
    ROW_CIPHER_TABLE(rows_sparkle512, rows_schwaemm256_256, aglar_schwaemm256_256_lanes_avx512);
const aglar_backend aglar_esch256_avx512 =
    ROW_HASH_TABLE(rows_sparkle384, rows_esch256, aglar_esch256_lanes_avx512);
const aglar_backend aglar_esch384_avx512 =
    ROW_HASH_TABLE(rows_sparkle512, rows_esch384, aglar_esch384_lanes_avx512);
#endif

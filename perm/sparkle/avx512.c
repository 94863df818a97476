/* SPARKLE's x86 templates, compiled for AVX-512. */
#include "perm/sparkle/sparkle.h"

#ifdef AGLAR_HAVE_AVX512
#include "perm/target/x86/vector_avx512.h"

#include "perm/sparkle/lane_tables.h"
#include "perm/sparkle/x86.h"

#include "perm/sparkle/avx512_steps.h"

#include "perm/sparkle/x86_bulk.h"

/* Eight states or fewer go to AVX2, which does not lower the clock. */
extern const aglar_lanes aglar_schwaemm128_128_lanes_avx2, aglar_schwaemm192_192_lanes_avx2,
    aglar_schwaemm256_128_lanes_avx2, aglar_schwaemm256_256_lanes_avx2, aglar_esch256_lanes_avx2,
    aglar_esch384_lanes_avx2;

const aglar_lanes aglar_schwaemm128_128_lanes_avx512 =
    SCHWAEMM128_128_LANES(&aglar_schwaemm128_128_lanes_avx2);
const aglar_lanes aglar_schwaemm192_192_lanes_avx512 =
    SCHWAEMM192_192_LANES(&aglar_schwaemm192_192_lanes_avx2);
const aglar_lanes aglar_schwaemm256_128_lanes_avx512 =
    SCHWAEMM256_128_LANES(&aglar_schwaemm256_128_lanes_avx2);
const aglar_lanes aglar_schwaemm256_256_lanes_avx512 =
    SCHWAEMM256_256_LANES(&aglar_schwaemm256_256_lanes_avx2);
const aglar_lanes aglar_esch256_lanes_avx512 = ESCH256_LANES(&aglar_esch256_lanes_avx2);
const aglar_lanes aglar_esch384_lanes_avx512 = ESCH384_LANES(&aglar_esch384_lanes_avx2);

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

/* SPARKLE's x86 templates, compiled for SSSE3. */
#include "perm/sparkle/sparkle.h"

#ifdef AGLAR_HAVE_X86
#include "perm/target/x86/vector_ssse3.h"

#include "perm/sparkle/lane_tables.h"
#include "perm/sparkle/x86.h"

#include "perm/sparkle/ssse3_steps.h"

#include "perm/sparkle/x86_bulk.h"

const aglar_lanes aglar_schwaemm128_128_lanes_ssse3 = SCHWAEMM128_128_LANES(NULL);
const aglar_lanes aglar_schwaemm192_192_lanes_ssse3 = SCHWAEMM192_192_LANES(NULL);
const aglar_lanes aglar_schwaemm256_128_lanes_ssse3 = SCHWAEMM256_128_LANES(NULL);
const aglar_lanes aglar_schwaemm256_256_lanes_ssse3 = SCHWAEMM256_256_LANES(NULL);
const aglar_lanes aglar_esch256_lanes_ssse3 = ESCH256_LANES(NULL);
const aglar_lanes aglar_esch384_lanes_ssse3 = ESCH384_LANES(NULL);

const aglar_backend aglar_schwaemm128_128_ssse3 =
    ROW_CIPHER_TABLE(rows_sparkle256, rows_schwaemm128_128, aglar_schwaemm128_128_lanes_ssse3);
const aglar_backend aglar_schwaemm192_192_ssse3 =
    ROW_CIPHER_TABLE(rows_sparkle384, rows_schwaemm192_192, aglar_schwaemm192_192_lanes_ssse3);
const aglar_backend aglar_schwaemm256_128_ssse3 =
    ROW_CIPHER_TABLE(rows_sparkle384, rows_schwaemm256_128, aglar_schwaemm256_128_lanes_ssse3);
const aglar_backend aglar_schwaemm256_256_ssse3 =
    ROW_CIPHER_TABLE(rows_sparkle512, rows_schwaemm256_256, aglar_schwaemm256_256_lanes_ssse3);
const aglar_backend aglar_esch256_ssse3 =
    ROW_HASH_TABLE(rows_sparkle384, rows_esch256, aglar_esch256_lanes_ssse3);
const aglar_backend aglar_esch384_ssse3 =
    ROW_HASH_TABLE(rows_sparkle512, rows_esch384, aglar_esch384_lanes_ssse3);
#endif

/* SPARKLE in general registers: the lane template, one lane wide. */
#include "perm/sparkle/sparkle.h"

#ifdef AGLAR_HAVE_BMI2
#include "perm/target/x86/vector_bmi2.h"

#include "perm/sparkle/lanes.h"

SCALAR_PERMUTE(scalar_sparkle256, lanes_sparkle256)
SCALAR_PERMUTE(scalar_sparkle384, lanes_sparkle384)
SCALAR_PERMUTE(scalar_sparkle512, lanes_sparkle512)
SCALAR_BULK(scalar_schwaemm128_128, lanes_schwaemm128_128)
SCALAR_BULK(scalar_schwaemm192_192, lanes_schwaemm192_192)
SCALAR_BULK(scalar_schwaemm256_128, lanes_schwaemm256_128)
SCALAR_BULK(scalar_schwaemm256_256, lanes_schwaemm256_256)
SCALAR_BULK(scalar_esch256, lanes_esch256)
SCALAR_BULK(scalar_esch384, lanes_esch384)

const aglar_backend aglar_schwaemm128_128_bmi2 =
    SCALAR_CIPHER_TABLE(scalar_sparkle256, scalar_schwaemm128_128);
const aglar_backend aglar_schwaemm192_192_bmi2 =
    SCALAR_CIPHER_TABLE(scalar_sparkle384, scalar_schwaemm192_192);
const aglar_backend aglar_schwaemm256_128_bmi2 =
    SCALAR_CIPHER_TABLE(scalar_sparkle384, scalar_schwaemm256_128);
const aglar_backend aglar_schwaemm256_256_bmi2 =
    SCALAR_CIPHER_TABLE(scalar_sparkle512, scalar_schwaemm256_256);
const aglar_backend aglar_esch256_bmi2 = SCALAR_HASH_TABLE(scalar_sparkle384, scalar_esch256);
const aglar_backend aglar_esch384_bmi2 = SCALAR_HASH_TABLE(scalar_sparkle512, scalar_esch384);
#endif

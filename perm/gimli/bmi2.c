/* Gimli in general registers: the lane template, one lane wide. */
#include "perm/gimli/gimli.h"

#ifdef AGLAR_HAVE_BMI2
#include "perm/target/x86/vector_bmi2.h"

#include "perm/gimli/lanes.h"

SCALAR_PERMUTE(scalar_gimli, lanes_gimli_permute)
SCALAR_BULK(scalar_duplex, lanes_gimli_duplex)

const aglar_backend aglar_gimli_cipher_bmi2 = SCALAR_CIPHER_TABLE(scalar_gimli, scalar_duplex);
const aglar_backend aglar_gimli_hash_bmi2 = SCALAR_HASH_TABLE(scalar_gimli, scalar_duplex);
#endif

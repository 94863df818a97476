/* Each algorithm's list of back ends. */
#include "perm/backend.h"

#if AGLAR_DETECT_CPU
atomic_uint aglar_cpu_backends;
#endif

#define DECLARE_TABLE(algorithm, backend) extern const aglar_backend aglar_##algorithm##_##backend;
#define TABLE_ADDRESS(algorithm, backend) &aglar_##algorithm##_##backend,
#define BACKEND_LIST(algorithm, BACKENDS)                         \
    BACKENDS(DECLARE_TABLE, algorithm)                            \
    const aglar_backend *const aglar_##algorithm##_backends[] = { \
        BACKENDS(TABLE_ADDRESS, algorithm) NULL}

BACKEND_LIST(schwaemm128_128, AGLAR_SPARKLE_BACKENDS);
BACKEND_LIST(schwaemm192_192, AGLAR_SPARKLE_BACKENDS);
BACKEND_LIST(schwaemm256_128, AGLAR_SPARKLE_BACKENDS);
BACKEND_LIST(schwaemm256_256, AGLAR_SPARKLE_BACKENDS);
BACKEND_LIST(esch256, AGLAR_SPARKLE_BACKENDS);
BACKEND_LIST(esch384, AGLAR_SPARKLE_BACKENDS);
BACKEND_LIST(gimli_cipher, AGLAR_GIMLI_BACKENDS);
BACKEND_LIST(gimli_hash, AGLAR_GIMLI_BACKENDS);

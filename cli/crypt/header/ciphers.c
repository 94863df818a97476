#include "cli/crypt/header/ciphers.h"

#include "cli/args/algorithm.h"
#include "cli/console/report.h"

const aglar_stream_cipher *const file_ciphers[FILE_CIPHER_COUNT] = {
    &aglar_stream_schwaemm256_128, &aglar_stream_schwaemm256_256, &aglar_stream_schwaemm192_192,
    &aglar_stream_schwaemm128_128, &aglar_stream_gimli_cipher,
};

const aglar_stream_cipher *file_cipher_of(const aglar_aead_algorithm *aead)
{
    for (size_t i = 0; i < FILE_CIPHER_COUNT; i++) {
        if (file_ciphers[i]->aead == aead) {
            return file_ciphers[i];
        }
    }
    return NULL;
}

int bind_cipher(bound_cipher *bound, const aglar_stream_cipher *cipher, const char *backend)
{
    bound->cipher = (aglar_stream_cipher){&bound->aead, &bound->xof, cipher->id};

    const int status = cli_find_cipher(&bound->aead, aglar_aead_name(cipher->aead), backend);
    return status == CLI_OK ? cli_find_hash(&bound->xof, aglar_hash_name(cipher->xof), backend)
                            : status;
}

#include "host/handles.h"

int aglar_bind_cipher(aglar_bound_cipher *bound, const aglar_stream_cipher *cipher,
                      const char *backend, aglar_file_error *error)
{
    *bound =
        (aglar_bound_cipher){{&bound->aead, &bound->xof, cipher->id}, *cipher->aead, *cipher->xof};
    if (backend == NULL ||
        (aglar_aead_with_backend(&bound->aead, cipher->aead, backend) == AGLAR_OK &&
         aglar_hash_with_backend(&bound->xof, cipher->xof, backend) == AGLAR_OK)) {
        return AGLAR_OK;
    }
    return aglar_error_say(error, AGLAR_ERR_UNSUPPORTED, AGLAR_FILE_ABOUT_NEITHER,
                           "the chosen back end does not have %s", aglar_aead_name(cipher->aead));
}

/* Writing and opening the header of an encrypted file. These return an exit status. */
#ifndef AGLAR_CLI_CRYPT_HEADER_HEADER_H
#define AGLAR_CLI_CRYPT_HEADER_HEADER_H

#include "cli/crypt/files/output.h"
#include "cli/crypt/keys/key_file.h"
#include "cli/crypt/keys/passphrase.h"

#include <aglar/stream.h>

/* What may open a file. */
typedef struct credentials {
    key_list list;
    bool has_passphrase; /* from a file, or else to be asked for */
    passphrase passphrase;
} credentials;

/* A file cipher on the back end that the user chose. It points into itself, so do not move it. */
typedef struct bound_cipher {
    aglar_stream_cipher cipher;
    aglar_aead_algorithm aead;
    aglar_hash_algorithm xof;
} bound_cipher;

/* `backend` may be NULL, here and below. */
int bind_cipher(bound_cipher *bound, const aglar_stream_cipher *cipher, const char *backend);

typedef struct file_header {
    aglar_stream_header fields;
    aglar_stream_slot slots[AGLAR_STREAM_MAX_SLOTS];
    bound_cipher cipher;
} file_header;

/* Sees through armor, and leaves the input at the first chunk. */
int header_read(file_header *header, crypt_input *input, const char *backend);

/* The first slot of this type, or NULL. */
const aglar_stream_slot *header_slot(const file_header *header, unsigned type);

/* Sets *fits, and says nothing if it does not. The header has a passphrase slot. */
int header_try_passphrase(file_header *header, const passphrase *words, bool *fits);

/* Reads the header and opens it, asking for a passphrase if need be. `header` must outlive the
 * stream. */
int header_open(aglar_stream *stream, file_header *header, crypt_input *input, credentials *given,
                const cli_arguments *arguments);

enum { DEFAULT_CHUNK_SIZE = 65536, DEFAULT_WORK = 18 };

typedef struct header_plan {
    const aglar_stream_cipher *cipher;
    uint32_t chunk_size;
    unsigned work;
    const char *context;
    const char *passphrase_option; /* to suggest when there is no terminal */
} header_plan;

/* Takes --work and --context. Unless `options` is NULL, something must be named to open the file,
 * and it lists the ways to do so. */
int header_plan_from(header_plan *plan, const cli_arguments *arguments, const char *options);

/* Writes a slot for each credential, under a fresh salt and file key. */
int header_write(aglar_stream *stream, const header_plan *plan, credentials *readers,
                 crypt_output *output);

#endif

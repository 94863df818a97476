/* Writing and opening the header of an encrypted file. These return an exit status. */
#ifndef AGLAR_CLI_CRYPT_HEADER_HEADER_H
#define AGLAR_CLI_CRYPT_HEADER_HEADER_H

#include "cli/crypt/credentials/credentials.h"
#include "cli/crypt/files/output.h"
#include "cli/crypt/header/ciphers.h"

typedef struct file_header {
    aglar_stream_header fields;
    aglar_stream_slot slots[AGLAR_STREAM_MAX_SLOTS];
    bound_cipher cipher;
} file_header;

/* Leaves the input at the first chunk. `backend` may be NULL. */
int header_read(file_header *header, const crypt_input *input, const char *backend);

/* The first slot of this type, or NULL. */
const aglar_stream_slot *header_slot(const file_header *header, unsigned type);

/* Reads the header and opens it as the options say, asking for a passphrase if need be.
 * `header` must outlive the stream. */
int header_open(aglar_stream *stream, file_header *header, const crypt_input *input,
                const cli_arguments *arguments);

enum { DEFAULT_CHUNK_SIZE = 65536, DEFAULT_WORK = 18 };

typedef struct header_plan {
    const aglar_stream_cipher *cipher;
    uint32_t chunk_size;
    unsigned work;
    const char *context;
    const char *passphrase_option; /* to suggest when there is no terminal */
} header_plan;

/* Takes --work and --context, and checks that something is to open the file. `options` lists the
 * ways to say so. */
int header_plan_from(header_plan *plan, const cli_arguments *arguments, const char *options);

/* Writes a slot for each credential, under a fresh salt and file key. */
int header_write(aglar_stream *stream, const header_plan *plan, credentials *readers,
                 crypt_output *output);

#endif

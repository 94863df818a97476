/*
 * A reader and a writer of encrypted files (docs/push.md). You push bytes in pieces of any size,
 * and they hand back what is ready. They do no I/O and need no heap.
 *
 *     aglar_bytes in = {packet, packet_len}, ready;
 *     while ((status = aglar_reader_push(&reader, &in, &ready)) == AGLAR_READY) {
 *         store(ready.data, ready.len);
 *     }
 *
 * Call push, flush and finish again for as long as they return AGLAR_READY. `ready` points into
 * your buffer, and lasts until the next call. After a failure, every later call fails alike.
 */
#ifndef AGLAR_PUSH_H
#define AGLAR_PUSH_H

#include "platform.h"
#include "stream.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct aglar_bytes {
    const uint8_t *data;
    size_t len;
} aglar_bytes;

/* A buffer for so many chunks of any cipher. One is enough; 16 fill the widest SIMD lanes. */
#define AGLAR_BUFFER_SIZE(chunk_size, chunks) ((chunks) * ((chunk_size) + AGLAR_MAX_TAG_SIZE))

/* The private part of a reader or a writer that tracks the chunks in its buffer. */
struct aglar_chunk_buffer {
    uint64_t private_index;
    uint8_t *private_bytes;
    size_t private_size;
    size_t private_filled;
    size_t private_done;
    size_t private_ready;
    int8_t private_status;
    uint8_t private_phase;
    uint8_t private_flags;
};

/* ---- Reading ----------------------------------------------------------------------- */

/* The reader uses this, and all that it points to, until it has opened the header. */
typedef struct aglar_reader_setup {
    /* The ciphers to accept. Only these are linked; aglar_stream_ciphers lists them all. */
    const aglar_stream_cipher *const *ciphers;
    size_t cipher_count;

    /* For aglar_reader_start alone: room for AGLAR_STREAM_MAX_SLOTS slots. */
    aglar_stream_slot *slots;

    const uint8_t *context;
    size_t context_len;

    /* To resume a transfer: the input is the header, and then the chunks from this one on. */
    uint32_t first_chunk;
} aglar_reader_setup;

/* The public fields are for reading, and nothing in them is authenticated until it has opened. */
typedef struct aglar_reader {
    aglar_stream stream; /* for its cipher and chunk size alone */
    struct aglar_chunk_buffer private_chunks;
    const aglar_reader_setup *private_setup;
    uint32_t header_size;
    uint16_t private_wanted;
    uint8_t slot_count;
    uint8_t private_slots_read;
} aglar_reader;

/* Tries a copy of the key on each slot as it passes. The buffer must hold one chunk of the file
 * with its tag, and so at least 272 bytes; a file with larger chunks is AGLAR_ERR_CHUNK_SIZE. */
AGLAR_API void aglar_reader_start_with_key(aglar_reader *reader, const aglar_reader_setup *setup,
                                           const uint8_t key[AGLAR_STREAM_KEY_SIZE],
                                           uint8_t *buffer, size_t size);

/* For any other credentials. This reader keeps the slots, and after the header push returns
 * AGLAR_NEEDS_UNLOCK until aglar_reader_unlock has succeeded. */
AGLAR_API void aglar_reader_start(aglar_reader *reader, const aglar_reader_setup *setup,
                                  uint8_t *buffer, size_t size);

/* Takes bytes off the front of `in`, and returns AGLAR_OK once it has them all. Plaintext is ready
 * when the buffer is full, and has always been verified. */
AGLAR_API AGLAR_MUST_CHECK int aglar_reader_push(aglar_reader *reader, aglar_bytes *in,
                                                 aglar_bytes *ready);

/* Makes the whole chunks ready without waiting for the buffer to fill. */
AGLAR_API AGLAR_MUST_CHECK int aglar_reader_flush(aglar_reader *reader, aglar_bytes *ready);

/* Says that the input has ended. THE FILE IS WHOLE ONLY IF THIS RETURNS AGLAR_OK. */
AGLAR_API AGLAR_MUST_CHECK int aglar_reader_finish(aglar_reader *reader, aglar_bytes *ready);

/* After AGLAR_NEEDS_UNLOCK: tries the keys, then the identities, then the passphrase.
 * AGLAR_ERR_LOCKED if none fits, and AGLAR_ERR_AUTH for a wrong context or an altered header.
 * After AGLAR_ERR_LOCKED, AGLAR_ERR_PLATFORM or AGLAR_ERR_UNSUPPORTED you may try again. */
AGLAR_API AGLAR_MUST_CHECK int aglar_reader_unlock(aglar_reader *reader,
                                                   const aglar_credentials *credentials,
                                                   const aglar_platform *platform);

/* Right after aglar_reader_unlock has succeeded: moves to a buffer that suits the chunk size. */
AGLAR_API AGLAR_MUST_CHECK int aglar_reader_set_buffer(aglar_reader *reader, uint8_t *buffer,
                                                       size_t size);

/* Wipes the reader and its buffer. Call it whatever the result. */
AGLAR_API void aglar_reader_wipe(aglar_reader *reader);

/* ---- Writing ----------------------------------------------------------------------- */

#define AGLAR_DEFAULT_CHUNK_SIZE 65536
#define AGLAR_DEFAULT_WORK 18

typedef struct aglar_writer_setup {
    const aglar_stream_cipher *cipher;
    uint32_t chunk_size; /* a power of two, from 256 to 16 MiB */
    unsigned work;       /* scrypt's log2 N, if there is a passphrase */
    aglar_credentials readers;
    const uint8_t *context;
    size_t context_len;
} aglar_writer_setup;

/* Never copy one: both would encrypt under the same nonces. */
typedef struct aglar_writer {
    aglar_stream stream;
    struct aglar_chunk_buffer private_chunks;
} aglar_writer;

/* Makes a header with a slot for each of the readers, under a fresh salt and file key. It is the
 * first thing to be ready. The buffer must hold it (AGLAR_STREAM_HEADER_BOUND), and one chunk with
 * its tag. AGLAR_ERR_RECIPIENT for a recipient that nobody, or anybody, could open it as. */
AGLAR_API AGLAR_MUST_CHECK int aglar_writer_start(aglar_writer *writer,
                                                  const aglar_writer_setup *setup,
                                                  const aglar_platform *platform, uint8_t *buffer,
                                                  size_t size);

/* As the reader's. Flush hands out only whole chunks, and finish adds the last. */
AGLAR_API AGLAR_MUST_CHECK int aglar_writer_push(aglar_writer *writer, aglar_bytes *in,
                                                 aglar_bytes *ready);
AGLAR_API AGLAR_MUST_CHECK int aglar_writer_flush(aglar_writer *writer, aglar_bytes *ready);
AGLAR_API AGLAR_MUST_CHECK int aglar_writer_finish(aglar_writer *writer, aglar_bytes *ready);
AGLAR_API void aglar_writer_wipe(aglar_writer *writer);

/* The recipient of an identity. */
AGLAR_API AGLAR_MUST_CHECK int aglar_key_recipient(aglar_key *recipient, const aglar_key *identity,
                                                   const aglar_platform *platform);

#ifdef __cplusplus
}
#endif

#endif

/* The private parts of the reader and the writer of <aglar/push.h>. */
#ifndef AGLAR_LIB_PUSH_STATE_H
#define AGLAR_LIB_PUSH_STATE_H

#include "aglar/push.h"
#include "lib/stream_format.h"

typedef struct aglar_chunk_buffer chunk_buffer;

/* Zero refuses every call, so a wiped reader or writer does. */
enum push_phase {
    PUSH_WIPED,
    PUSH_PREAMBLE,
    PUSH_SLOT_HEAD,
    PUSH_SLOT_BODY,
    PUSH_HEADER_TAG,
    PUSH_LOCKED,
    PUSH_CHUNKS,
    PUSH_ENDED /* the last chunk has been sealed, or tried */
};

/* A reader's private_flags. */
enum { READER_HAS_PASSPHRASE = 1, READER_HAS_KEY = 2, READER_HAS_FILE_KEY = 4 };

/* Until the chunks start, a reader keeps the header's state in its buffer, so that a device needs
 * RAM for one or the other. The file key waits in the first half of the stream's keys, and the
 * caller's key in the second. */
enum {
    READER_HEAD_AT = STREAM_PREAMBLE_SIZE,                   /* the latest slot's */
    READER_BODY_AT = READER_HEAD_AT + STREAM_SLOT_HEAD_SIZE, /* its body; at last, the tag */
    READER_BODY_ROOM = STREAM_X25519_SIZE + STREAM_SEALED_SIZE,
    READER_DIGEST_AT = READER_BODY_AT + READER_BODY_ROOM,
    READER_LEAST_BUFFER = (1 << AGLAR_STREAM_MIN_CHUNK_LOG2) + 16 /* the shortest stride */
};

_Static_assert(READER_DIGEST_AT + sizeof(sponge_context) <= READER_LEAST_BUFFER,
               "the header's state must fit in the smallest buffer");

/* Even a freestanding library may call memcpy, but it has no header to declare it. */
static inline void copy_bytes(void *out, const void *in, size_t len)
{
#ifdef __GNUC__
    __builtin_memcpy(out, in, len);
#else
    stream_copy(out, in, len);
#endif
}

static inline void drop_bytes(aglar_bytes *bytes, size_t len)
{
    bytes->data += len;
    bytes->len -= len;
}

/* Moves up to `most` bytes off the front of `in`, and returns how many. */
static inline size_t take_bytes(uint8_t *out, aglar_bytes *in, size_t most)
{
    const size_t len = in->len < most ? in->len : most;

    if (len > 0) {
        copy_bytes(out, in->data, len);
        drop_bytes(in, len);
    }
    return len;
}

/* Where the header's present field ends in the reader's buffer. */
size_t aglar_reader_field_end(const aglar_reader *reader);

/* Moves *slot, from NULL, to the next kept slot of this type. */
bool aglar_reader_next_slot(const aglar_reader *reader, uint8_t type,
                            const aglar_stream_slot **slot);

/* Checks the header's tag, once a slot has given the file key. */
int aglar_reader_open_header(aglar_reader *reader);

/* Hands out the next verified chunk, or else gives the reader's status. */
int aglar_reader_next_chunk(aglar_reader *reader, aglar_bytes *ready);

/* Opens the buffer's whole chunks, and if `last` the rest. `out` is the buffer itself, whose chunks
 * then become ready, or other memory. Returns how many bytes verified. */
size_t aglar_reader_open_chunks(aglar_reader *reader, uint8_t *out, bool last);

/* All that a writer refuses before it calls the platform, but for the size of its buffer. */
int aglar_writer_check(const aglar_writer_setup *setup);

#endif

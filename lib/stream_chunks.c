/* The chunks of an encrypted file, a batch at a time. */
#include "lib/stream_format.h"
#include "perm/config.h"

/* Two rounds of lanes; without lanes, a microcontroller's stack counts for more. */
enum { CHUNKS_PER_BATCH = AGLAR_MAX_LANES > 1 ? 2 * AGLAR_MAX_LANES : 1 };

/* A run of chunks. Offsets are computed only for chunks that the caller's buffers hold,
 * so they fit a size_t even where the chunk size does not. */
typedef struct chunk_run {
    uint8_t *out;
    const uint8_t *in;
    size_t in_len;    /* without any gaps */
    uint32_t in_size; /* of a full chunk */
    uint64_t index;
    size_t count;
    uint32_t in_stride;
    uint32_t out_stride;
} chunk_run;

AGLAR_INLINE void describe_chunk(aglar_aead_message *message, uint8_t *nonce,
                                 const aglar_stream *stream, const chunk_run *run, size_t chunk)
{
    const aglar_aead_algorithm *aead = stream->cipher->aead;
    const size_t rest = run->in_len - (size_t)(chunk * run->in_size);
    uint64_t index = run->index + chunk;

    stream_copy(nonce, stream->private_keys + aglar_aead_key_size(aead),
                aglar_aead_nonce_size(aead));
    for (size_t i = 0; i < sizeof index; i++, index >>= 8) {
        /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): no nonce is under 16 bytes */
        nonce[i] ^= (uint8_t)index;
    }
    *message = (aglar_aead_message){
        /* An empty buffer may be NULL, which takes no arithmetic. */
        .out = chunk == 0 ? run->out : run->out + (size_t)(chunk * run->out_stride),
        .in = chunk == 0 ? run->in : run->in + (size_t)(chunk * run->in_stride),
        .in_len = rest < run->in_size ? rest : (size_t)run->in_size,
        .nonce = nonce,
        .key = stream->private_keys,
    };
}

/* Without lanes, a batch call would cost a microcontroller stack and flash for nothing. */
AGLAR_INLINE int process_batch(const aglar_aead_algorithm *aead, bool seals, aglar_aead_message *m,
                               size_t count)
{
    if (CHUNKS_PER_BATCH > 1) {
        return (seals ? aglar_aead_encrypt_batch : aglar_aead_decrypt_batch)(aead, m, count);
    }
    m->status = (seals ? aglar_aead_encrypt : aglar_aead_decrypt)(aead, m->out, m->in, m->in_len,
                                                                  NULL, 0, m->nonce, m->key);
    return m->status;
}

/* Counts in *done the chunks before the first failure, and wipes the output of forged ones and
 * those after them. An engine's failure ends it at once. */
AGLAR_INLINE int process_chunks(const aglar_stream *stream, const chunk_run *run, bool seals,
                                size_t *done)
{
    const aglar_aead_algorithm *aead = stream->cipher->aead;
    aglar_aead_message messages[CHUNKS_PER_BATCH];
    uint8_t nonces[CHUNKS_PER_BATCH][AGLAR_MAX_NONCE_SIZE];
    int status = AGLAR_OK;

    while (*done < run->count && status == AGLAR_OK) {
        const size_t left = run->count - *done;
        const size_t count =
            CHUNKS_PER_BATCH > 1 && left < CHUNKS_PER_BATCH ? left : CHUNKS_PER_BATCH;
        bool forged = false;

        for (size_t i = 0; i < count; i++) {
            describe_chunk(&messages[i], nonces[i], stream, run, *done + i);
        }
        status = process_batch(aead, seals, messages, count);
        for (size_t i = 0; i < count && status != AGLAR_ERR_ENGINE; i++) {
            forged = forged || messages[i].status != AGLAR_OK;
            if (forged) {
                aglar_wipe(messages[i].out, messages[i].in_len - aglar_aead_tag_size(aead));
            } else {
                ++*done;
            }
        }
    }
    aglar_wipe(nonces, sizeof nonces);
    return status;
}

int aglar_stream_seal_chunks(const aglar_stream *stream, uint8_t *out, size_t *written,
                             const uint8_t *in, size_t in_len, uint64_t index, bool last)
{
    const uint32_t stride = stream_stride(stream);
    const size_t count = (size_t)(in_len / stream->chunk_size) + last;
    const size_t out_len = in_len + (size_t)(count * (stride - stream->chunk_size));
    const chunk_run run = {out,
                           in,
                           in_len,
                           stream->chunk_size,
                           index,
                           count,
                           out == in ? stride : stream->chunk_size,
                           stride};
    size_t done = 0;

    *written = 0;
    if (process_chunks(stream, &run, true, &done) != AGLAR_OK) {
        aglar_wipe(out, out_len);
        return AGLAR_ERR_ENGINE;
    }
    *written = out_len;
    return AGLAR_OK;
}

int aglar_stream_open_chunks(const aglar_stream *stream, uint8_t *out, size_t *written,
                             const uint8_t *in, size_t in_len, uint64_t index, bool last)
{
    const uint32_t stride = stream_stride(stream);
    const uint32_t tag_size = stride - stream->chunk_size;
    const size_t rest = (size_t)(in_len % stride);
    const bool has_last_chunk = rest >= tag_size;
    const size_t count = (size_t)(in_len / stride) + has_last_chunk;
    const size_t out_len = in_len - (size_t)(count * tag_size) - (has_last_chunk ? 0 : rest);
    const chunk_run run = {out,   in,    in_len, stride,
                           index, count, stride, out == in ? stride : stream->chunk_size};
    size_t verified = 0;

    *written = 0;
    if (process_chunks(stream, &run, false, &verified) == AGLAR_ERR_ENGINE) {
        aglar_wipe(out, out == in && count > 1 ? in_len : out_len);
        return AGLAR_ERR_ENGINE;
    }
    if (verified < count || (last && !has_last_chunk)) {
        *written = (size_t)(verified * stream->chunk_size);
        return verified < count ? AGLAR_ERR_AUTH : AGLAR_ERR_TRUNCATED;
    }
    *written = out_len;
    return AGLAR_OK;
}

int aglar_stream_encrypt(const aglar_stream *stream, uint8_t *out, size_t *written,
                         const uint8_t *in, size_t in_len, uint64_t index, bool last)
{
    *written = 0;
    if (stream->cipher == NULL) {
        return AGLAR_ERR_STATE;
    }
    if ((!last && in_len % stream->chunk_size != 0) || (out == in && in_len > stream->chunk_size)) {
        return AGLAR_ERR_ARGUMENT;
    }
    return aglar_stream_seal_chunks(stream, out, written, in, in_len, index, last);
}

int aglar_stream_decrypt(const aglar_stream *stream, uint8_t *out, size_t *written,
                         const uint8_t *in, size_t in_len, uint64_t index, bool last)
{
    *written = 0;
    if (stream->cipher == NULL) {
        return AGLAR_ERR_STATE;
    }
    const uint32_t stride = stream_stride(stream);
    const uint32_t one_chunk_and_a_tag = (2 * stride) - stream->chunk_size;

    if ((!last && in_len % stride != 0) || (out == in && in_len >= one_chunk_and_a_tag)) {
        return AGLAR_ERR_ARGUMENT;
    }
    return aglar_stream_open_chunks(stream, out, written, in, in_len, index, last);
}

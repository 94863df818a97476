/* An input's plaintext, from any position. The source fills the reader's buffer directly. */
#include "lib/files/input.h"

#include "lib/files/diagnose.h"
#include "lib/files/runs.h"
#include "lib/push_state.h"

/* Moves the source and the reader to the chunk that `position` needs, unless that comes next. */
static int jump_to_position(aglar_input *input)
{
    const aglar_stream *stream = &input->reader.stream;
    chunk_buffer *buffer = &input->reader.private_chunks;
    const uint64_t opened_to = input->next_at + buffer->private_ready;
    const uint64_t chunk_start = input->position - (input->position % stream->chunk_size);
    const bool goes_back = input->position < input->next_at;
    uint64_t sealed_size = 0;

    if (!goes_back && (chunk_start <= opened_to || !input->can_seek)) {
        return AGLAR_OK;
    }
    const int status = aglar_input_sealed_size(input, &sealed_size);
    const uint64_t index = aglar_chunk_to_read(stream, input->position, sealed_size);
    if (status != AGLAR_OK || (!goes_back && index * stream->chunk_size <= opened_to)) {
        return status;
    }
    if (!input->source.seek(input->source.user,
                            input->reader.header_size + (index * aglar_stride(stream)))) {
        return aglar_problem_from_status(&input->problem, AGLAR_ERR_IO);
    }
    *buffer = (chunk_buffer){.private_index = index,
                             .private_bytes = buffer->private_bytes,
                             .private_size = buffer->private_size,
                             .private_phase = PUSH_CHUNKS};
    input->next_at = index * stream->chunk_size;
    input->has_jumped = true;
    return AGLAR_OK;
}

/* After a jump, what was asked for may be all that is wanted. */
static size_t bytes_to_gather(const aglar_input *input, size_t len)
{
    const aglar_stream *stream = &input->reader.stream;
    const size_t most = input->reader.private_chunks.private_size / aglar_stride(stream);
    const size_t begun = (size_t)(input->position % stream->chunk_size);
    const size_t whole = (len - 1) / stream->chunk_size;
    const size_t asked =
        whole + 1 + ((begun + ((len - 1) % stream->chunk_size)) / stream->chunk_size);

    return (input->has_jumped && asked < most ? asked : most) * aglar_stride(stream);
}

/* A stored file fills the buffer, and so the lanes. A stream may keep us waiting, so a whole chunk
 * of it is enough. */
static int gather_chunks(aglar_input *input, size_t len, bool *last)
{
    chunk_buffer *buffer = &input->reader.private_chunks;
    const size_t stride = aglar_stride(&input->reader.stream);
    const size_t most = bytes_to_gather(input, len);
    const size_t enough = input->source.seek != NULL ? most : stride;
    int status = AGLAR_OK;

    while (status == AGLAR_OK && !*last && buffer->private_filled < enough) {
        size_t got = 0;

        status = aglar_input_read_sealed(input, buffer->private_bytes + buffer->private_filled,
                                         most - buffer->private_filled, &got);
        buffer->private_filled += got;
        *last = status == AGLAR_OK && got == 0;
    }
    if (buffer->private_filled > input->buffer_used) {
        input->buffer_used = buffer->private_filled;
    }
    /* Damaged armor fails again when the chunks before the damage have been read. */
    return status == AGLAR_ERR_ARMOR && buffer->private_filled >= stride ? AGLAR_OK : status;
}

/* Into `out` if it is all wanted there, which spares a copy; else the chunks become ready. */
static int open_more(aglar_input *input, uint8_t *out, size_t len, size_t *got)
{
    aglar_reader *reader = &input->reader;
    bool last = false;
    const int status = gather_chunks(input, len, &last);

    if (status != AGLAR_OK) {
        return status;
    }
    const size_t stride = aglar_stride(&reader->stream);
    const size_t filled = reader->private_chunks.private_filled;
    const size_t room =
        (filled / stride * reader->stream.chunk_size) + (last ? filled % stride : 0);

    input->has_jumped = false;
    if (input->position == input->next_at && len >= room) {
        *got = aglar_reader_open_chunks(reader, out, last);
        input->next_at += *got;
        input->position += *got;
    } else {
        aglar_reader_open_chunks(reader, reader->private_chunks.private_bytes, last);
    }
    return AGLAR_OK;
}

static int take_next_chunk(aglar_input *input, uint8_t *out, size_t len, size_t *got)
{
    aglar_reader *reader = &input->reader;
    const bool has_ended = reader->private_chunks.private_phase == PUSH_ENDED;
    const int status = aglar_reader_next_chunk(reader, &input->chunk);
    const uint64_t index = input->next_at / reader->stream.chunk_size;

    input->chunk_at = input->next_at;
    input->next_at += input->chunk.len;
    if (status == AGLAR_READY) {
        return AGLAR_OK;
    }
    if (status != AGLAR_OK) {
        return aglar_diagnose_chunk(&input->problem, status, &reader->stream, index,
                                    has_ended && index == reader->private_chunks.private_index);
    }
    if (has_ended) {
        input->size = input->next_at;
        return AGLAR_OK;
    }
    return open_more(input, out, len, got);
}

static bool has_position_in_chunk(const aglar_input *input)
{
    return input->position >= input->chunk_at &&
           input->position - input->chunk_at < input->chunk.len;
}

int aglar_input_read(aglar_input *input, uint8_t *out, size_t len, size_t *got)
{
    const chunk_buffer *buffer = &input->reader.private_chunks;
    int status = AGLAR_OK;

    *got = 0;
    if (buffer->private_phase < PUSH_CHUNKS) {
        return aglar_problem_from_status(&input->problem, AGLAR_ERR_STATE);
    }
    while (status == AGLAR_OK && *got < len &&
           (input->position < input->size || input->size == UINT64_MAX)) {
        if (has_position_in_chunk(input)) {
            aglar_bytes rest = input->chunk;

            drop_bytes(&rest, (size_t)(input->position - input->chunk_at));
            const size_t count = take_bytes(out + *got, &rest, len - *got);
            *got += count;
            input->position += count;
        } else if (*got > 0 && buffer->private_ready == 0) {
            break;
        } else {
            status = jump_to_position(input);
            status = status == AGLAR_OK ? take_next_chunk(input, out, len, got) : status;
        }
    }
    return status;
}

int aglar_input_size(aglar_input *input, uint64_t *size)
{
    const uint64_t position = input->position;
    uint8_t none = 0;
    size_t got = 0;
    int status = aglar_input_sealed_size(input, size);

    if (status == AGLAR_OK) {
        input->position = UINT64_MAX;
        status = aglar_input_read(input, &none, 1, &got);
        input->position = position;
    }
    *size = status == AGLAR_OK ? input->size : 0;
    return status;
}

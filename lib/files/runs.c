#include "lib/files/runs.h"

#include "lib/files/diagnose.h"
#include "lib/stream_format.h"

static uint64_t lesser(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

/* ---- Sizes --------------------------------------------------------------------------- */

size_t aglar_stride(const aglar_stream *stream)
{
    return stream_stride(stream);
}

size_t aglar_ideal_run_chunks(const aglar_stream *stream)
{
    /* Enough to make system calls and locks cheap, and little enough to stay in cache. */
    enum { LEAST_BYTES = 256 << 10 };
    const size_t lanes = aglar_aead_backend(stream->cipher->aead).lane_count;
    const size_t round = lanes * stream->chunk_size;

    return lanes * ((LEAST_BYTES + round - 1) / round);
}

size_t aglar_buffer_size(const aglar_stream *stream)
{
    enum { MOST_BYTES = 4 << 20 };
    const size_t chunks =
        (size_t)lesser(aglar_ideal_run_chunks(stream), MOST_BYTES / stream->chunk_size);

    return (chunks > 0 ? chunks : 1) * aglar_stride(stream);
}

bool aglar_plaintext_size(uint64_t *size, const aglar_stream *stream, uint64_t sealed_size)
{
    const uint64_t stride = aglar_stride(stream);
    const uint64_t tag_size = stride - stream->chunk_size;

    if (sealed_size % stride < tag_size) {
        return false;
    }
    *size = sealed_size - (((sealed_size / stride) + 1) * tag_size);
    return true;
}

uint64_t aglar_chunk_to_read(const aglar_stream *stream, uint64_t offset, uint64_t sealed_size)
{
    return lesser(offset / stream->chunk_size, sealed_size / aglar_stride(stream));
}

/* How far a range makes a reader go, from the first chunk. One that ends between chunks looks a
 * little further, to learn whether the empty last chunk, or nothing at all, follows. */
static uint64_t sealed_extent(const aglar_stream *stream, uint64_t end)
{
    const uint64_t stride = aglar_stride(stream);
    const uint64_t whole = end / stream->chunk_size;

    if (whole >= (UINT64_MAX / stride) - 1) {
        return UINT64_MAX;
    }
    return (whole * stride) +
           (end % stream->chunk_size != 0 ? stride : stride - stream->chunk_size + 1);
}

/* ---- Cutting ------------------------------------------------------------------------- */

void aglar_runs_to_seal(aglar_runs *runs, const aglar_stream *stream)
{
    *runs = (aglar_runs){.in_stride = stream->chunk_size, .wanted = UINT64_MAX, .stream = stream};
}

uint64_t aglar_runs_to_open(aglar_runs *runs, const aglar_stream *stream, aglar_range range,
                            uint64_t sealed_size)
{
    const uint64_t index = aglar_chunk_to_read(stream, range.start, sealed_size);
    const uint64_t skipped = index * aglar_stride(stream);

    range.end = range.end > range.start ? range.end : range.start;
    *runs = (aglar_runs){
        .in_stride = aglar_stride(stream),
        .wanted = sealed_extent(stream, range.end) - skipped,
        .stream = stream,
        .range = range,
        .index = index,
    };
    return skipped;
}

aglar_run aglar_runs_next(aglar_runs *runs, size_t available, bool at_end)
{
    const bool has_enough = available >= runs->wanted;
    const size_t usable = (size_t)lesser(available, runs->wanted);
    aglar_run run = {.last = at_end && !has_enough, .index = runs->index};

    run.in_len = run.last ? usable : usable - (usable % runs->in_stride);
    runs->index += run.in_len / runs->in_stride;
    runs->wanted -= run.in_len;
    runs->has_ended = has_enough || at_end;
    return run;
}

/* ---- Working ------------------------------------------------------------------------- */

static void seal_under(const aglar_stream *stream, aglar_run *run, uint8_t *out, const uint8_t *in,
                       size_t len)
{
    run->out = out;
    run->out_from = 0;
    run->is_spaced = false;
    run->status =
        aglar_stream_seal_chunks(stream, out, &run->out_to, in, len, run->index, run->last);
}

void aglar_run_seal(aglar_run *run, const aglar_runs *runs, uint8_t *out, const uint8_t *in)
{
    seal_under(runs->stream, run, out, in, run->in_len);
}

void aglar_run_open(aglar_run *run, const aglar_runs *runs, uint8_t *out, const uint8_t *in)
{
    const aglar_range range = runs->range;
    const uint32_t chunk_size = runs->stream->chunk_size;
    const size_t whole = run->in_len / runs->in_stride;

    /* Chunks before the range come only from a stream, and are not verified. */
    const uint64_t first = range.start / chunk_size;
    const size_t dropped = (size_t)lesser(first - lesser(first, run->index), whole);
    const size_t dropped_len = dropped * runs->in_stride;
    const uint64_t offset = (run->index + dropped) * chunk_size;
    size_t len = 0;

    run->is_spaced = out == in;
    out += run->is_spaced ? dropped_len : 0;
    run->status =
        aglar_stream_open_chunks(runs->stream, out, &len, in + dropped_len,
                                 run->in_len - dropped_len, run->index + dropped, run->last);
    run->verified = dropped + (len / chunk_size);
    run->out = out;
    run->out_from = (size_t)lesser(range.start - lesser(range.start, offset), len);
    run->out_to = (size_t)lesser(range.end - lesser(range.end, offset), len);
}

void aglar_run_rekey(aglar_run *run, const aglar_runs *runs, const aglar_stream *to, uint8_t *bytes)
{
    aglar_run_open(run, runs, bytes, bytes);
    if (run->status == AGLAR_OK) {
        seal_under(to, run, bytes, bytes, run->out_to);
    } else {
        run->out_to = 0; /* it is plaintext */
    }
}

/* ---- Delivering ---------------------------------------------------------------------- */

aglar_bytes aglar_run_take(aglar_run *run, const aglar_runs *runs)
{
    const size_t chunk_size = runs->stream->chunk_size;
    const size_t from = run->out_from;
    aglar_bytes piece = {run->out + from, run->out_to - from};

    if (run->is_spaced && piece.len > 0) {
        piece.data += from / chunk_size * (runs->in_stride - chunk_size);
        piece.len = (size_t)lesser(piece.len, chunk_size - (from % chunk_size));
    }
    run->out_from += piece.len;
    return piece;
}

int aglar_run_verdict(const aglar_run *run, const aglar_runs *runs, aglar_problem *problem)
{
    return aglar_diagnose_chunk(problem, run->status, runs->stream, run->index + run->verified,
                                run->verified == run->in_len / runs->in_stride);
}

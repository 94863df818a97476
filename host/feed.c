#include "host/feed.h"

#include "host/os/clock.h"

#include <string.h>

/* How long a whole chunk waits for others to fill the lanes: enough for a fast writer to be
 * scheduled, and too little for a reader to notice. */
#define LINGER_SECONDS 0.01

static bool seek_to_range(aglar_feed *feed, const aglar_pipeline_job *job)
{
    aglar_input *input = &job->reader->input;
    const uint32_t header_size = input->reader.header_size;
    uint64_t size = 0;

    if (input->can_seek && aglar_input_sealed_size(input, &size) != AGLAR_OK) {
        return false;
    }

    const uint64_t skipped =
        aglar_runs_to_open(&feed->runs, &input->reader.stream, job->range, size);
    feed->size = size - skipped < feed->runs.wanted ? size - skipped : feed->runs.wanted;
    return !input->can_seek || aglar_origin_seek(feed->origin, header_size + skipped);
}

int aglar_feed_start(aglar_feed *feed, const aglar_pipeline_job *job, aglar_file_error *error)
{
    aglar_file_reader *reader = job->reader;
    bool started = true;

    *feed = (aglar_feed){
        .origin = reader != NULL ? &reader->origin : job->plaintext_in,
        .armor = reader != NULL && reader->input.is_armored ? reader : NULL,
    };
    if (reader != NULL) {
        started = seek_to_range(feed, job);
    } else {
        aglar_runs_to_seal(&feed->runs, &job->writer->output.writer.stream);
        started = !feed->origin->can_seek || aglar_origin_measure(feed->origin, &feed->size);
    }
    feed->may_wait = feed->origin->file >= 0 && !feed->origin->can_seek && feed->armor == NULL;
    if (feed->may_wait) {
        aglar_os_widen_pipe(feed->origin->file);
    }
    return started ? AGLAR_OK : aglar_error_copy(error, &feed->origin->failure);
}

static bool read_into(aglar_feed *feed, uint8_t *out, size_t len, size_t *got)
{
    if (feed->armor != NULL) {
        const int status = aglar_input_read_sealed(&feed->armor->input, out, len, got);
        return aglar_reader_explain(feed->armor, status, &feed->failure) == AGLAR_OK;
    }
    if (aglar_origin_read(feed->origin, out, len, got)) {
        return true;
    }
    feed->failure = feed->origin->failure;
    return false;
}

aglar_run aglar_feed_next(aglar_feed *feed, uint8_t *buffer, size_t chunks)
{
    const size_t stride = feed->runs.in_stride;
    const size_t room =
        chunks * stride < feed->runs.wanted ? chunks * stride : (size_t)feed->runs.wanted;
    size_t filled = feed->carry_len;
    bool at_end = false;
    double deadline = 0;

    if (filled > 0) {
        memmove(buffer, feed->carry, filled);
    }
    while (filled < room && !feed->has_ended) {
        size_t got = 0;

        if (feed->may_wait) {
            if (deadline == 0 && filled >= stride) {
                deadline = aglar_os_seconds() + LINGER_SECONDS;
            }
            const aglar_os_waited waited =
                aglar_os_wait_for_input(feed->origin->file, deadline, feed->alarm);
            feed->has_ended = waited == AGLAR_OS_ALARMED;
            if (waited != AGLAR_OS_READY) {
                break;
            }
        }
        const bool succeeded = read_into(feed, buffer + filled, room - filled, &got);
        filled += succeeded ? got : 0;
        at_end = succeeded && got == 0;
        feed->has_ended = at_end || !succeeded;
    }

    const aglar_run run = aglar_runs_next(&feed->runs, filled, at_end);
    feed->has_ended |= feed->runs.has_ended;
    feed->carry = buffer + run.in_len;
    feed->carry_len = filled - run.in_len;
    feed->is_exhausted = at_end;
    return run;
}

int aglar_feed_drain(aglar_feed *feed, uint8_t *buffer, size_t size, aglar_file_error *error)
{
    size_t got = feed->is_exhausted || feed->origin->can_seek ? 0 : 1;

    while (got > 0) {
        if (!read_into(feed, buffer, size, &got)) {
            return aglar_error_copy(error, &feed->failure);
        }
    }
    return AGLAR_OK;
}

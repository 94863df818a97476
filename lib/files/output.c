#include "lib/files/output.h"

#include "lib/files/passphrase.h"
#include "lib/files/runs.h"
#include "lib/push_state.h"

static int explain_setup(aglar_problem *problem, int status, const aglar_writer_setup *setup)
{
    switch (status) {
    case AGLAR_ERR_CHUNK_SIZE:
        return aglar_problem_say(problem, status,
                                 "the chunk size is a power of two, from 256 bytes to 16 MiB");
    case AGLAR_ERR_SLOT:
        return setup->readers.key_count == 0
                   ? aglar_problem_say(problem, status,
                                       "give a key, a recipient or a passphrase to open the file")
                   : aglar_problem_say(problem, status,
                                       "too many keys and recipients: a file has at most %u slots",
                                       (unsigned)AGLAR_STREAM_MAX_SLOTS);
    case AGLAR_ERR_WORK:
        return aglar_problem_say(problem, status, "the work factor is 1 to %u, not %u",
                                 (unsigned)AGLAR_STREAM_MAX_WORK, setup->work);
    case AGLAR_ERR_RECIPIENT:
        return aglar_problem_say(problem, status,
                                 "an unusable recipient was given: no identity has it");
    default:
        return aglar_problem_from_status(problem, status);
    }
}

int aglar_output_plan(size_t *buffer_size, const aglar_writer_setup *setup, aglar_problem *problem)
{
    const aglar_credentials *readers = &setup->readers;
    const int status = aglar_writer_check(setup);

    if (status == AGLAR_ERR_ARGUMENT) {
        return aglar_problem_say(problem, status,
                                 "an identity is a private key; encrypt to its recipient, which "
                                 "'aglar keygen --recipient-of FILE' prints");
    }
    if (status != AGLAR_OK) {
        return explain_setup(problem, status, setup);
    }
    /* Even the longest header is far shorter than this. */
    *buffer_size = aglar_buffer_size(
        &(aglar_stream){.cipher = setup->cipher, .chunk_size = setup->chunk_size});
    return readers->passphrase_len == 0
               ? AGLAR_OK
               : aglar_passphrase_judge((aglar_bytes){readers->passphrase, readers->passphrase_len},
                                        problem);
}

int aglar_output_start(aglar_output *output, const aglar_writer_setup *setup, bool armor,
                       const aglar_sink *sink, const aglar_platform *platform, uint8_t *buffer,
                       size_t size)
{
    aglar_wipe(output, sizeof *output);
    output->sink = *sink;
    output->is_armored = armor;
    output->armor.platform = platform;
    output->status = aglar_writer_start(&output->writer, setup, platform, buffer, size);
    return explain_setup(&output->problem, output->status, setup);
}

static int write_to_sink(aglar_output *output, aglar_bytes bytes)
{
    return bytes.len == 0 || output->sink.write(output->sink.user, bytes.data, bytes.len)
               ? AGLAR_OK
               : AGLAR_ERR_IO;
}

/* Through the armor, if there is any. */
static int write_ready(aglar_output *output, aglar_bytes sealed)
{
    aglar_bytes text;
    int status = AGLAR_OK;

    if (!output->is_armored) {
        return write_to_sink(output, sealed);
    }
    while (status == AGLAR_OK &&
           (status = aglar_armor_write(&output->armor, &sealed, &text)) == AGLAR_READY) {
        status = write_to_sink(output, text);
    }
    return status;
}

static int end_armor(aglar_output *output)
{
    aglar_bytes text;
    int status = AGLAR_OK;

    while (output->is_armored && status == AGLAR_OK &&
           (status = aglar_armor_write_finish(&output->armor, &text)) == AGLAR_READY) {
        status = write_to_sink(output, text);
    }
    return status;
}

/* A failure stays, and so do its words. */
static int record(aglar_output *output, int status)
{
    if (output->status == AGLAR_OK) {
        output->status = aglar_problem_from_status(&output->problem, status);
    }
    return output->status;
}

static int write_all_ready(aglar_output *output, int (*step)(aglar_writer *, aglar_bytes *))
{
    aglar_bytes ready;
    int status = output->status;

    while (status == AGLAR_OK && (status = step(&output->writer, &ready)) == AGLAR_READY) {
        status = write_ready(output, ready);
    }
    return status;
}

int aglar_output_write(aglar_output *output, const uint8_t *data, size_t len)
{
    const size_t size = output->writer.private_chunks.private_size;
    aglar_bytes in = {data, len};
    aglar_bytes ready;
    int status = output->status;

    /* Twice the plaintext is more than it spans with its gaps. */
    output->buffer_used =
        len < (size - output->buffer_used) / 2 ? output->buffer_used + (2 * len) : size;
    while (status == AGLAR_OK &&
           (status = aglar_writer_push(&output->writer, &in, &ready)) == AGLAR_READY) {
        status = write_ready(output, ready);
    }
    return record(output, status);
}

int aglar_output_flush(aglar_output *output)
{
    return record(output, write_all_ready(output, aglar_writer_flush));
}

int aglar_output_finish(aglar_output *output)
{
    const int status = write_all_ready(output, aglar_writer_finish);

    return record(output, status == AGLAR_OK ? end_armor(output) : status);
}

int aglar_output_write_sealed(aglar_output *output, const uint8_t *data, size_t len, bool last)
{
    int status = write_all_ready(output, aglar_writer_flush); /* the header */

    /* The runs have taken the chunks' numbers, so the writer must never use them again. */
    output->writer.private_chunks.private_phase = PUSH_ENDED;
    if (status == AGLAR_OK) {
        status = write_ready(output, (aglar_bytes){data, len});
    }
    return record(output, status == AGLAR_OK && last ? end_armor(output) : status);
}

void aglar_output_wipe(aglar_output *output)
{
    aglar_wipe(output->writer.private_chunks.private_bytes, output->buffer_used);
    aglar_wipe(output, sizeof *output);
}

#include "host/handles.h"
#include "host/keys.h"
#include "host/pipeline.h"

#include <stdlib.h>
#include <string.h>

int aglar_reader_explain(const aglar_file_reader *reader, int status, aglar_file_error *error)
{
    return status == AGLAR_ERR_IO
               ? aglar_error_copy(error, &reader->origin.failure)
               : aglar_host_platform_explain(error, status, AGLAR_FILE_ABOUT_INPUT,
                                             &reader->input.problem, &reader->platform);
}

static int read_header(aglar_file_reader *reader, aglar_file_error *error)
{
    const bool can_seek = reader->origin.can_seek;
    const aglar_source source = {&reader->origin, aglar_origin_read,
                                 can_seek ? aglar_origin_seek : NULL,
                                 can_seek ? aglar_origin_measure : NULL};

    return aglar_reader_explain(
        reader, aglar_input_start(&reader->input, &source, &reader->platform.table), error);
}

int aglar_file_open_locked(aglar_file_reader **reader, aglar_file_place from,
                           aglar_file_error *error)
{
    const char *path = from.private_path != NULL ? from.private_path : "";
    aglar_file_reader *made = calloc(1, sizeof *made + strlen(path) + 1);

    *reader = NULL;
    if (made == NULL) {
        return aglar_error_memory(error);
    }
    memcpy(made->path, path, strlen(path) + 1);
    aglar_host_platform_open(&made->platform);

    int status = aglar_origin_open(&made->origin, from, error);
    if (status == AGLAR_OK) {
        status = read_header(made, error);
    }
    if (status == AGLAR_OK) {
        *reader = made;
    } else {
        aglar_file_close(made);
    }
    return status;
}

int aglar_file_unlock(aglar_file_reader *reader, const aglar_file_keys *keys,
                      const aglar_file_options *options, aglar_file_error *error)
{
    const aglar_credentials credentials = aglar_keys_credentials(keys);
    aglar_stream *stream = &reader->input.reader.stream;

    if (reader->stage != AGLAR_READER_LOCKED) {
        return aglar_error_misuse(error, "the reader is already unlocked");
    }
    reader->options = options != NULL ? *options : (aglar_file_options){0};

    int status = aglar_bind_cipher(&reader->cipher, stream->cipher, reader->options.backend, error);
    if (status == AGLAR_OK) {
        status = aglar_secret_copy(&reader->context, reader->options.context,
                                   reader->options.context_len, error);
        reader->options.context = reader->context.data;
    }
    if (status == AGLAR_OK) {
        const aglar_bytes context = aglar_secret_bytes(&reader->context);
        status = aglar_reader_explain(
            reader, aglar_input_unlock(&reader->input, &credentials, context), error);
    }
    aglar_host_platform_close(&reader->platform);
    if (status == AGLAR_OK) {
        stream->cipher = &reader->cipher.cipher;
        reader->stage = AGLAR_READER_OPEN;
    }
    return status;
}

int aglar_file_open(aglar_file_reader **reader, aglar_file_place from, const aglar_file_keys *keys,
                    const aglar_file_options *options, aglar_file_error *error)
{
    const int status = aglar_file_open_locked(reader, from, error);
    const int result = *reader != NULL ? aglar_file_unlock(*reader, keys, options, error) : status;

    if (result != AGLAR_OK) {
        aglar_file_close(*reader);
        *reader = NULL;
    }
    return result;
}

static int require_open(const aglar_file_reader *reader, aglar_file_error *error)
{
    if (reader->stage == AGLAR_READER_OPEN) {
        return AGLAR_OK;
    }
    return aglar_error_misuse(error, reader->stage == AGLAR_READER_LOCKED
                                         ? "the reader is still locked"
                                         : "the reader has been used up, and can only be closed");
}

static int prepare_to_read(aglar_file_reader *reader, aglar_file_error *error)
{
    const int status = require_open(reader, error);

    if (status != AGLAR_OK || reader->buffer != NULL) {
        return status;
    }
    const size_t size = aglar_buffer_size(&reader->input.reader.stream);
    reader->buffer = malloc(size);
    if (reader->buffer == NULL) {
        return aglar_error_memory(error);
    }
    return aglar_reader_explain(
        reader, aglar_input_set_buffer(&reader->input, reader->buffer, size), error);
}

int aglar_file_read(aglar_file_reader *reader, void *out, size_t len, size_t *got,
                    aglar_file_error *error)
{
    *got = 0;
    if (len == 0) {
        return aglar_error_say(error, AGLAR_ERR_ARGUMENT, AGLAR_FILE_ABOUT_NEITHER,
                               "a read of no bytes would pass for the end of the file");
    }
    const int status = prepare_to_read(reader, error);
    return status == AGLAR_OK ? aglar_reader_explain(
                                    reader, aglar_input_read(&reader->input, out, len, got), error)
                              : status;
}

int aglar_file_seek(aglar_file_reader *reader, uint64_t offset, aglar_file_error *error)
{
    const int status = require_open(reader, error);

    if (status != AGLAR_OK) {
        return status;
    }
    if (!reader->input.can_seek && offset < reader->input.position) {
        return aglar_error_say(error, AGLAR_ERR_UNSUPPORTED, AGLAR_FILE_ABOUT_INPUT,
                               "is a stream or armor, so it can only be read forwards");
    }
    reader->input.position = offset;
    return AGLAR_OK;
}

int aglar_file_size(aglar_file_reader *reader, uint64_t *size, aglar_file_error *error)
{
    *size = 0;
    if (!reader->input.can_seek) {
        return aglar_error_say(error, AGLAR_ERR_UNSUPPORTED, AGLAR_FILE_ABOUT_INPUT,
                               "is a stream or armor, so its size is known only at its end");
    }
    const int status = prepare_to_read(reader, error);
    return status == AGLAR_OK
               ? aglar_reader_explain(reader, aglar_input_size(&reader->input, size), error)
               : status;
}

int aglar_reader_spend(aglar_file_reader *reader, aglar_file_error *error)
{
    const int status = require_open(reader, error);

    if (status != AGLAR_OK) {
        return status;
    }
    if (reader->buffer != NULL && !reader->input.can_seek) {
        return aglar_error_misuse(error, "the reader has been read from, and cannot go back");
    }
    reader->stage = AGLAR_READER_SPENT;
    return AGLAR_OK;
}

/* Else the plaintext would take the place of its own ciphertext, or be added to it. */
static bool is_the_input(const aglar_file_reader *reader, aglar_file_place to)
{
    aglar_os_status target;

    return reader->origin.status.kind == AGLAR_OS_REGULAR &&
           (to.private_path != NULL ? aglar_os_status_at(to.private_path, &target)
                                    : aglar_os_status_of(to.private_descriptor, &target)) &&
           aglar_os_same_file(&target, &reader->origin.status);
}

int aglar_file_decrypt(aglar_file_reader *reader, aglar_file_place to, uint64_t length,
                       aglar_file_error *error)
{
    const uint64_t start = reader->input.position;
    const aglar_range range = {start, length < UINT64_MAX - start ? start + length : UINT64_MAX};
    const aglar_destination_rules rules = {true, .may_replace = reader->options.replace};
    aglar_destination plaintext;

    if (is_the_input(reader, to)) {
        return aglar_error_say(error, AGLAR_ERR_ARGUMENT, AGLAR_FILE_ABOUT_OUTPUT,
                               "is the same file as the input");
    }
    int status = aglar_destination_open(&plaintext, to, rules, error);
    if (status == AGLAR_OK) {
        status = aglar_reader_spend(reader, error);
    }
    if (status == AGLAR_OK) {
        status = aglar_pipeline_run(
            &(aglar_pipeline_job){.reader = reader, .range = range, .plaintext_out = &plaintext},
            error);
    }
    if (status == AGLAR_OK && !aglar_destination_commit(&plaintext)) {
        status = aglar_error_copy(error, &plaintext.failure);
    }
    aglar_destination_close(&plaintext);
    return status;
}

int aglar_file_verify(aglar_file_reader *reader, aglar_file_error *error)
{
    const int status = aglar_reader_spend(reader, error);

    return status == AGLAR_OK
               ? aglar_pipeline_run(
                     &(aglar_pipeline_job){.reader = reader, .range = AGLAR_WHOLE_FILE}, error)
               : status;
}

void aglar_file_close(aglar_file_reader *reader)
{
    if (reader != NULL) {
        aglar_input_wipe(&reader->input);
        aglar_origin_close(&reader->origin);
        aglar_secret_forget(&reader->context);
        free(reader->buffer);
        free(reader);
    }
}

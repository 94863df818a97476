#include "host/handles.h"
#include "host/keys.h"
#include "host/os/fork.h"
#include "host/pipeline.h"

#include <stdlib.h>

int aglar_writer_explain(const aglar_file_writer *writer, int status, aglar_file_error *error)
{
    return status == AGLAR_ERR_IO
               ? aglar_error_copy(error, &writer->destination.failure)
               : aglar_host_platform_explain(error, status, AGLAR_FILE_ABOUT_NEITHER,
                                             &writer->output.problem, &writer->platform);
}

static int choose_cipher(aglar_file_writer *writer, aglar_file_error *error)
{
    const char *name = writer->options.cipher;
    size_t count = 0;
    const aglar_stream_cipher *const *ciphers = aglar_stream_ciphers(&count);

    for (size_t i = 0; i < count; i++) {
        if (name == NULL || ciphers[i]->aead == aglar_aead_find(name)) {
            return aglar_bind_cipher(&writer->cipher, ciphers[i], writer->options.backend, error);
        }
    }
    return aglar_error_say(error, AGLAR_ERR_CIPHER, AGLAR_FILE_ABOUT_NEITHER, "unknown cipher");
}

static int make_header(aglar_file_writer *writer, const aglar_file_keys *keys,
                       aglar_file_error *error)
{
    const aglar_file_options *options = &writer->options;
    const aglar_sink sink = {&writer->destination, aglar_destination_write};
    const aglar_writer_setup setup = {
        .cipher = &writer->cipher.cipher,
        .chunk_size = options->chunk_size != 0 ? options->chunk_size : AGLAR_DEFAULT_CHUNK_SIZE,
        .work = options->work != 0 ? options->work : AGLAR_DEFAULT_WORK,
        .readers = aglar_keys_credentials(keys),
        .context = options->context,
        .context_len = options->context_len,
    };
    size_t size = 0;
    int status = aglar_output_plan(&size, &setup, &writer->output.problem);

    if (status == AGLAR_OK) {
        writer->buffer = malloc(size);
        if (writer->buffer == NULL) {
            return aglar_error_memory(error);
        }
        status = aglar_output_start(&writer->output, &setup, options->armor, &sink,
                                    &writer->platform.table, writer->buffer, size);
    }
    aglar_host_platform_close(&writer->platform);
    return aglar_writer_explain(writer, status, error);
}

int aglar_writer_create(aglar_file_writer **writer, aglar_file_place to,
                        aglar_destination_rules rules, const aglar_stream_cipher *cipher,
                        const aglar_file_keys *keys, const aglar_file_options *options,
                        aglar_file_error *error)
{
    aglar_file_writer *made = calloc(1, sizeof *made);

    *writer = NULL;
    if (made == NULL) {
        return aglar_error_memory(error);
    }
    made->owner = aglar_os_process_id();
    made->options = options != NULL ? *options : (aglar_file_options){0};
    aglar_host_platform_open(&made->platform);

    int status = aglar_destination_open(&made->destination, to, rules, error);
    if (status == AGLAR_OK) {
        status = cipher != NULL ? aglar_bind_cipher(&made->cipher, cipher, NULL, error)
                                : choose_cipher(made, error);
    }
    if (status == AGLAR_OK) {
        status = make_header(made, keys, error);
    }
    if (status == AGLAR_OK) {
        *writer = made;
    } else {
        aglar_file_abandon(made);
    }
    return status;
}

int aglar_file_create(aglar_file_writer **writer, aglar_file_place to, const aglar_file_keys *keys,
                      const aglar_file_options *options, aglar_file_error *error)
{
    const aglar_destination_rules rules = {.may_replace = options != NULL && options->replace};

    return aglar_writer_create(writer, to, rules, NULL, keys, options, error);
}

/* The calls below put any failure in writer->failure, where it stays. */
static bool is_usable(aglar_file_writer *writer)
{
    /* Both copies would encrypt under the same nonces. */
    if (writer->owner != aglar_os_process_id()) {
        aglar_error_misuse(&writer->failure, "the writer belongs to the process that made it");
    }
    return writer->failure.status == AGLAR_OK;
}

static int outcome(const aglar_file_writer *writer, aglar_file_error *error)
{
    return writer->failure.status == AGLAR_OK ? AGLAR_OK
                                              : aglar_error_copy(error, &writer->failure);
}

int aglar_file_write(aglar_file_writer *writer, const void *data, size_t len,
                     aglar_file_error *error)
{
    if (writer->stage == AGLAR_WRITER_COMPLETE && is_usable(writer)) {
        aglar_error_misuse(&writer->failure, "nothing can be written after aglar_file_encrypt");
    } else if (is_usable(writer)) {
        writer->stage = AGLAR_WRITER_WRITING;
        aglar_writer_explain(writer, aglar_output_write(&writer->output, data, len),
                             &writer->failure);
    }
    return outcome(writer, error);
}

int aglar_file_flush(aglar_file_writer *writer, aglar_file_error *error)
{
    if (is_usable(writer) && writer->stage == AGLAR_WRITER_WRITING) {
        aglar_writer_explain(writer, aglar_output_flush(&writer->output), &writer->failure);
    }
    return outcome(writer, error);
}

/* Else it would read its own output for ever. */
static bool is_the_output(const aglar_file_writer *writer, const aglar_origin *plaintext)
{
    aglar_os_status output;

    return plaintext->status.kind == AGLAR_OS_REGULAR &&
           aglar_os_status_of(writer->destination.file, &output) &&
           aglar_os_same_file(&output, &plaintext->status);
}

static void encrypt_all(aglar_file_writer *writer, aglar_origin *plaintext)
{
    if (writer->stage != AGLAR_WRITER_FRESH) {
        aglar_error_misuse(&writer->failure, "aglar_file_encrypt takes a new writer");
    } else if (is_the_output(writer, plaintext)) {
        aglar_error_say(&writer->failure, AGLAR_ERR_ARGUMENT, AGLAR_FILE_ABOUT_INPUT,
                        "is the same file as the output");
    } else {
        plaintext->must_not_shrink = true;
        (void)aglar_pipeline_run(&(aglar_pipeline_job){.plaintext_in = plaintext, .writer = writer},
                                 &writer->failure);
    }
}

int aglar_file_encrypt(aglar_file_writer *writer, aglar_file_place from, aglar_file_error *error)
{
    aglar_origin plaintext;

    if (is_usable(writer)) {
        if (aglar_origin_open(&plaintext, from, &writer->failure) == AGLAR_OK) {
            encrypt_all(writer, &plaintext);
        }
        aglar_origin_close(&plaintext);
    }
    return outcome(writer, error);
}

int aglar_file_finish(aglar_file_writer *writer, aglar_file_error *error)
{
    if (is_usable(writer)) {
        int status = writer->stage == AGLAR_WRITER_COMPLETE
                         ? aglar_output_write_sealed(&writer->output, writer->tail,
                                                     sizeof writer->tail, true)
                         : aglar_output_finish(&writer->output);

        if (status == AGLAR_OK && !aglar_destination_commit(&writer->destination)) {
            status = AGLAR_ERR_IO;
        }
        aglar_writer_explain(writer, status, &writer->failure);
    }
    const int result = outcome(writer, error);
    aglar_file_abandon(writer);
    return result;
}

void aglar_file_abandon(aglar_file_writer *writer)
{
    if (writer != NULL) {
        aglar_output_wipe(&writer->output);
        aglar_destination_close(&writer->destination);
        free(writer->buffer);
        free(writer);
    }
}

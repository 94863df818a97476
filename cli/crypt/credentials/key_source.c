#include "cli/crypt/credentials/key_source.h"

#include "cli/console/report.h"
#include "cli/crypt/credentials/names.h"
#include "cli/crypt/header/header.h"
#include "cli/crypt/keys/primitives.h"
#include "cli/crypt/options.h"
#include "host/os/argument.h"
#include "host/os/io.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

/* The limit, in UTF-16 with its byte-order mark. */
enum { MAX_WIDE_SIZE = (2 * MAX_KEY_FILE_SIZE) + 2 };

static passphrase key_passphrase;

void key_passphrase_forget(void)
{
    passphrase_forget(&key_passphrase);
}

int load_passphrase_file(passphrase *out, const cli_given_option *given, bool is_new)
{
    const int fd = aglar_os_open_argument(given->value);

    if (fd < 0) {
        return report_unopened(given, errno);
    }
    const int status = passphrase_read(out, fd, input_display_name(given->value), is_new);
    aglar_os_close_argument(fd);
    return status;
}

/* One passphrase serves every key file that it fits; for another, a person is asked again. */
static int unlock(file_header *header, const char *name, const cli_arguments *arguments)
{
    const cli_given_option *file = cli_given(arguments, OPTION_KEY_PASSPHRASE_FILE);
    bool fits = false;

    if (header_slot(header, AGLAR_SLOT_PASSPHRASE) == NULL) {
        return cli_file_error(name,
                              "not a key file, but an encrypted file that no passphrase opens");
    }
    int status = require_scrypt();
    if (status == CLI_OK && file != NULL && key_passphrase.bytes == NULL) {
        status = load_passphrase_file(&key_passphrase, file, false);
    }
    if (status == CLI_OK && key_passphrase.bytes != NULL) {
        status = header_try_passphrase(header, &key_passphrase, &fits);
    }
    if (status == CLI_OK && !fits && (file == NULL || key_passphrase.bytes == NULL)) {
        char prompt[CLI_QUOTED_SIZE + 32];

        snprintf(prompt, sizeof prompt, "Passphrase for %s: ", cli_quote(name).text);
        status = passphrase_ask(&key_passphrase, prompt, "--key-passphrase-file");
        if (status == CLI_OK) {
            status = header_try_passphrase(header, &key_passphrase, &fits);
        }
    }
    return status != CLI_OK || fits
               ? status
               : cli_file_error(name, "wrong passphrase for this key file, or a damaged header");
}

/* `input` reads source->bytes, which the plaintext then replaces. */
static int decrypt_source(key_source *source, crypt_input *input, const cli_arguments *arguments)
{
    file_header header;
    aglar_stream stream;
    uint8_t *chunks = malloc(MAX_WIDE_SIZE);
    size_t plain_len = 0;
    ssize_t len = 0;
    int status = chunks != NULL ? header_read(&header, input, NULL) : cli_out_of_memory();

    if (status == CLI_OK) {
        len = input_read_full(input, chunks, source->len);
        status = len >= 0 ? unlock(&header, source->name, arguments) : input_error(input, errno);
    }
    if (status == CLI_OK && (aglar_stream_open(&stream, &header.fields, NULL, 0) != AGLAR_OK ||
                             aglar_stream_decrypt(&stream, source->bytes, &plain_len, chunks,
                                                  (size_t)len, 0, true) != AGLAR_OK)) {
        status = cli_file_error(source->name, "the passphrase fits, but this key file is damaged "
                                              "or truncated, or was made with a --context");
    }
    source->len = plain_len;
    aglar_wipe(&stream, sizeof stream);
    free(chunks);
    return status;
}

static int read_whole(key_source *source, const cli_given_option *given)
{
    const int fd = aglar_os_open_argument(given->value);

    if (fd < 0) {
        return report_unopened(given, errno);
    }
    const ssize_t got = aglar_os_read_full(fd, source->bytes, MAX_WIDE_SIZE + 1);
    const int status = got >= 0 ? CLI_OK : cli_system_error(source->name, errno);

    aglar_os_close_argument(fd);
    source->len = got >= 0 ? (size_t)got : MAX_WIDE_SIZE; /* to be wiped */
    if (got > MAX_WIDE_SIZE || (got > MAX_KEY_FILE_SIZE && source->bytes[0] < 0xFE)) {
        return cli_file_error(source->name, "not a key file: it is longer than the limit of 1 MiB");
    }
    return status;
}

int key_source_read(key_source *source, const cli_given_option *given,
                    const cli_arguments *arguments)
{
    *source = (key_source){input_display_name(given->value), malloc(MAX_WIDE_SIZE + 1), 0};
    if (source->bytes == NULL) {
        return cli_out_of_memory();
    }
    int status = read_whole(source, given);
    crypt_input input = {-1, source->name, .pending = source->bytes, .pending_len = source->len};

    if (status == CLI_OK) {
        status = input_detect_armor(&input);
    }
    if (status == CLI_OK && (input.armor != NULL || has_magic(source->bytes, source->len))) {
        status = decrypt_source(source, &input, arguments);
    }
    input_close(&input);
    return status;
}

void key_source_close(key_source *source)
{
    aglar_wipe(source->bytes, source->len);
    free(source->bytes);
}

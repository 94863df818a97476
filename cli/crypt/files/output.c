#include "cli/crypt/files/output.h"

#include "cli/console/report.h"
#include "cli/crypt/files/input.h"
#include "cli/crypt/files/interrupt.h"
#include "cli/crypt/files/replace.h"
#include "cli/crypt/options.h"
#include "cli/text/hex.h"
#include "host/least.h"
#include "host/os/argument.h"
#include "host/os/io.h"

#include <aglar.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PRIVATE_MODE = 0600, USUAL_MODE = 0666, WRITEBACK_STEP = 8 << 20 };

static void start_output(crypt_output *output, const char *name)
{
    *output = (crypt_output){.fd = -1, .name = name};
    forbid_core_dumps();
}

static int refuse_input_as_output(const struct stat *target, const char *name,
                                  const struct stat *source, bool redirected)
{
    /* A terminal, a socket or /dev/null serves both ways at once. */
    if (!same_file(target, source) || !(is_stored(target) || S_ISFIFO(target->st_mode))) {
        return CLI_OK;
    }
    if (redirected && S_ISREG(source->st_mode) && source->st_size == 0) {
        return cli_file_error(name, "this input is also the output, and the shell has already "
                                    "emptied it with '>'; restore it from a backup");
    }
    return cli_file_error(name, "this input is the same file as the output; write elsewhere");
}

static int refuse_inputs_as_output(const struct stat *target, const cli_arguments *arguments,
                                   const crypt_input *input, bool redirected)
{
    int status = input == NULL
                     ? CLI_OK
                     : refuse_input_as_output(target, input->name, &input->facts, redirected);

    for (size_t i = 0; status == CLI_OK && i < arguments->option_count; i++) {
        const cli_given_option *given = &arguments->options[i];
        struct stat source;

        if (option_names_input(given) && input_stat(given->value, &source)) {
            status = refuse_input_as_output(target, input_display_name(given->value), &source,
                                            redirected);
        }
    }
    return status;
}

static int open_device(crypt_output *output, const struct stat *target)
{
    struct stat opened;

    output->fd = open_retrying(output->name, O_WRONLY | O_NOCTTY, 0);
    if (output->fd < 0) {
        return cli_system_error(output->name, errno);
    }
    if (fstat(output->fd, &opened) != 0 || S_ISREG(opened.st_mode) || !same_file(&opened, target)) {
        close(output->fd);
        output->fd = -1;
        return cli_file_error(output->name, "was replaced while it was being opened");
    }
    return CLI_OK;
}

static int stage(crypt_output *output, const char *path, mode_t mode)
{
    if (!staged_create(&output->file, path, mode)) {
        return cli_file_error(output->name, "cannot create a file in its folder: %s",
                              strerror(errno));
    }
    output->staged = true;
    output->fd = output->file.fd;
    return CLI_OK;
}

/* A symbolic link stays, and the file that it leads to is replaced. */
static int stage_replacement(crypt_output *output, const struct stat *target)
{
    char path[PATH_MAX];
    struct stat resolved;

    if (realpath(output->name, path) == NULL || lstat(path, &resolved) != 0) {
        return cli_system_error(output->name, errno);
    }
    if (!same_file(&resolved, target)) {
        return cli_file_error(output->name, "was replaced while it was being opened");
    }
    output->replaces = true;
    return stage(output, path, PRIVATE_MODE);
}

static int open_by_name(crypt_output *output, const cli_arguments *arguments,
                        const crypt_input *input)
{
    struct stat target;

    if (stat(output->name, &target) != 0) {
        if (errno != ENOENT || output->name[0] == '\0') {
            return cli_system_error(output->name, errno);
        }
        if (lstat(output->name, &target) == 0) {
            return cli_file_error(output->name, "is a symbolic link that leads nowhere");
        }
        return stage(output, output->name, output->secret ? PRIVATE_MODE : USUAL_MODE);
    }
    if (refuse_inputs_as_output(&target, arguments, input, false) != CLI_OK) {
        return CLI_FAILURE;
    }
    if (!S_ISREG(target.st_mode)) {
        return open_device(output, &target); /* a directory fails here */
    }
    if (cli_given(arguments, OPTION_FORCE) == NULL) {
        return cli_file_error(output->name, "exists already; -f replaces it");
    }
    return stage_replacement(output, &target);
}

static int open_by_descriptor(crypt_output *output, int fd, const cli_arguments *arguments,
                              const crypt_input *input)
{
    struct stat target;

    if (fstat(fd, &target) != 0) {
        return cli_system_error(output->name, errno);
    }
    if (refuse_inputs_as_output(&target, arguments, input, true) != CLI_OK) {
        return CLI_FAILURE;
    }
    output->fd = dup(fd);
    return output->fd >= 0 ? CLI_OK : cli_system_error(output->name, errno);
}

int output_open(crypt_output *output, const cli_arguments *arguments, const crypt_input *input,
                unsigned content)
{
    const char *name = cli_value(arguments, OPTION_OUTPUT, "-");
    const int fd = aglar_os_descriptor_named(name, STDOUT_FILENO);

    start_output(output, fd == STDOUT_FILENO ? "stdout" : name);
    output->secret = (content & OUTPUT_SECRET) != 0;

    const int status = fd >= 0 ? open_by_descriptor(output, fd, arguments, input)
                               : open_by_name(output, arguments, input);
    if (output->fd < 0 || !isatty(output->fd)) {
        return status;
    }
    if ((content & OUTPUT_BINARY) != 0) {
        return output_finish(
            output, cli_error("will not write binary data to a terminal; use -o OUT, or a pipe"));
    }
    output->text_only = strcmp(cli_value(arguments, OPTION_OUTPUT, ""), "-") != 0;
    return CLI_OK;
}

int output_open_over(crypt_output *output, const cli_arguments *arguments, const crypt_input *input)
{
    start_output(output, input->name);
    output->original = &input->facts;
    if (refuse_inputs_as_output(&input->facts, arguments, NULL, false) != CLI_OK) {
        return CLI_FAILURE;
    }
    return stage_replacement(output, &input->facts);
}

static int report_write_error(const crypt_output *output)
{
    return cli_file_error(output->name, "cannot write: %s", strerror(errno));
}

int output_armor(crypt_output *output)
{
    return armor_writer_open(&output->armor, output->fd);
}

static int refuse_binary(void)
{
    return cli_error("the plaintext is not all text, and could upset the terminal; redirect it "
                     "with -o OUT, '>' or a pipe, or force it with '-o -'");
}

static int write_text(crypt_output *output, const uint8_t *data, size_t len)
{
    const partial_character before = output->partial;

    if (!continues_as_text(&output->partial, data, len)) {
        return refuse_binary();
    }
    return output->partial.len >= len ||
                   (aglar_os_write_all(output->fd, before.bytes, before.len) &&
                    aglar_os_write_all(output->fd, data, len - output->partial.len))
               ? CLI_OK
               : report_write_error(output);
}

int output_write(crypt_output *output, const void *data, size_t len)
{
    if (output->fd < 0) {
        return CLI_OK;
    }
    if (output->text_only && output->armor == NULL) {
        return write_text(output, data, len);
    }
    if (output->armor != NULL ? !armor_write(output->armor, data, len)
                              : !aglar_os_write_all(output->fd, data, len)) {
        return report_write_error(output);
    }
#ifdef SYNC_FILE_RANGE_WRITE
    /* Let the disk work beside the cipher, not after it. Errors wait for the final sync. */
    output->unflushed += len;
    if (output->staged && output->unflushed >= WRITEBACK_STEP) {
        output->unflushed = 0;
        (void)sync_file_range(output->fd, 0, 0, SYNC_FILE_RANGE_WRITE);
    }
#endif
    return CLI_OK;
}

int output_write_hex(crypt_output *output, const void *data, size_t len)
{
    enum { STEP = 4096 };
    char digits[2 * STEP];
    int status = CLI_OK;

    for (size_t at = 0; status == CLI_OK && at < len; at += STEP) {
        const size_t count = aglar_least(len - at, STEP);

        cli_hex_encode(digits, (const uint8_t *)data + at, count, CLI_HEX_LOWER);
        status = output_write(output, digits, 2 * count);
    }
    aglar_wipe(digits, sizeof digits);
    return status == CLI_OK ? output_write(output, "\n", 1) : status;
}

int output_sync(crypt_output *output)
{
    struct stat facts;

    if (!output->synced) {
        output->synced = output->staged
                             ? staged_sync(&output->file)
                             : fstat(output->fd, &facts) != 0 || !S_ISBLK(facts.st_mode) ||
                                   sync_descriptor(output->fd);
    }
    return output->synced ? CLI_OK : report_write_error(output);
}

static int commit(crypt_output *output)
{
    staged_file *file = &output->file;
    const replace_result result = output->replaces
                                      ? replace_target(file, output->original, !output->secret)
                                  : staged_publish(file) ? REPLACE_DONE
                                                         : REPLACE_FAILED;

    if (result == REPLACE_CHANGED) {
        return cli_file_error(output->name, "another program has changed it, so it is left alone");
    }
    if (result == REPLACE_LOCKED) {
        return cli_file_error(output->name,
                              "another program has kept it locked for %d s, so it is left alone",
                              LOCK_PATIENCE);
    }
    if (result == REPLACE_FAILED) {
        return errno == EEXIST
                   ? cli_file_error(output->name, "exists now, made by another program meanwhile")
                   : report_write_error(output);
    }
    if (staged_sync_folder(file)) {
        return CLI_OK;
    }
    if (output->replaces) {
        return cli_file_error(output->name,
                              "was replaced, but a crash could undo that, since its folder "
                              "cannot be synced: %s",
                              strerror(errno));
    }
    cli_file_error(output->name, "cannot sync its folder: %s", strerror(errno));
    unlink(file->target);
    return CLI_FAILURE;
}

int output_finish(crypt_output *output, int status)
{
    if (output->armor != NULL && !armor_writer_close(output->armor, status == CLI_OK)) {
        status = report_write_error(output);
    }
    if (status == CLI_OK && output->partial.len > 0 && output->partial.bytes[0] != '\r') {
        status = refuse_binary();
    }
    if (status == CLI_OK) {
        status = output_sync(output);
    }
    if (output->staged) {
        status = status == CLI_OK ? commit(output) : status;
        staged_close(&output->file);
        return status;
    }
    if (close(output->fd) != 0 && errno != EINTR && status == CLI_OK) {
        status = report_write_error(output);
    }
    return status;
}

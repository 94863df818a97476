#include "cli/crypt/files/output.h"

#include "cli/console/report.h"
#include "cli/crypt/options.h"
#include "cli/os/io.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

enum { PRIVATE_MODE = 0600, USUAL_MODE = 0666, WRITEBACK_STEP = 8 << 20 };

static void start_output(crypt_output *output, const char *name)
{
    *output = (crypt_output){.fd = -1, .name = name};
    /* A core dump would put keys and plaintext on disk. */
    (void)setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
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

    do {
        output->fd = open(output->name, O_WRONLY | O_NOCTTY | O_CLOEXEC);
    } while (output->fd < 0 && errno == EINTR);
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
static int stage_replacement(crypt_output *output, const struct stat *target,
                             output_content content)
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

    const int status = stage(output, path, PRIVATE_MODE);
    if (status == CLI_OK && content != OUTPUT_SECRET) {
        staged_imitate(&output->file, target);
    }
    return status;
}

static int open_by_name(crypt_output *output, const cli_arguments *arguments,
                        const crypt_input *input, output_content content)
{
    struct stat target;

    if (stat(output->name, &target) != 0) {
        if (errno != ENOENT || output->name[0] == '\0') {
            return cli_system_error(output->name, errno);
        }
        if (lstat(output->name, &target) == 0) {
            return cli_file_error(output->name, "is a symbolic link that leads nowhere");
        }
        return stage(output, output->name, content == OUTPUT_SECRET ? PRIVATE_MODE : USUAL_MODE);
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
    return stage_replacement(output, &target, content);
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
                output_content content)
{
    const char *name = cli_value(arguments, OPTION_OUTPUT, "-");
    const int fd = cli_descriptor_named(name, STDOUT_FILENO);

    start_output(output, fd == STDOUT_FILENO ? "stdout" : name);
    const int status = fd >= 0 ? open_by_descriptor(output, fd, arguments, input)
                               : open_by_name(output, arguments, input, content);
    if (output->fd >= 0 && content == OUTPUT_CIPHERTEXT && isatty(output->fd)) {
        return output_finish(
            output, cli_error("will not write ciphertext to a terminal; use -o OUT, or a pipe"));
    }
    return status;
}

int output_open_over(crypt_output *output, const cli_arguments *arguments, const crypt_input *input)
{
    start_output(output, input->name);
    output->original = &input->facts;
    if (refuse_inputs_as_output(&input->facts, arguments, NULL, false) != CLI_OK) {
        return CLI_FAILURE;
    }
    return stage_replacement(output, &input->facts, OUTPUT_CIPHERTEXT);
}

static int report_write_error(const crypt_output *output)
{
    return cli_file_error(output->name, "cannot write: %s", strerror(errno));
}

int output_write(crypt_output *output, const void *data, size_t len)
{
    if (!cli_write_all(output->fd, data, len)) {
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

static bool is_unchanged(const char *path, const struct stat *then)
{
    struct stat now;

    return lstat(path, &now) == 0 && same_file(&now, then) && now.st_size == then->st_size &&
           now.st_mtim.tv_sec == then->st_mtim.tv_sec &&
           now.st_mtim.tv_nsec == then->st_mtim.tv_nsec;
}

static int commit(crypt_output *output)
{
    staged_file *file = &output->file;

    if (!staged_sync(file)) {
        return report_write_error(output);
    }
    if (output->original != NULL && !is_unchanged(file->target, output->original)) {
        return cli_file_error(output->name, "another program has changed it, so it is left alone");
    }
    if (!staged_publish(file, output->replaces)) {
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
    struct stat facts;

    if (output->staged) {
        status = status == CLI_OK ? commit(output) : status;
        staged_close(&output->file);
        return status;
    }
    if (status == CLI_OK && fstat(output->fd, &facts) == 0 && S_ISBLK(facts.st_mode) &&
        !sync_descriptor(output->fd)) {
        status = report_write_error(output);
    }
    if (close(output->fd) != 0 && errno != EINTR && status == CLI_OK) {
        status = report_write_error(output);
    }
    return status;
}

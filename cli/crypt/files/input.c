#include "cli/crypt/files/input.h"

#include "cli/console/report.h"
#include "host/least.h"
#include "host/os/argument.h"
#include "host/os/io.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

const char *input_display_name(const char *name)
{
    return strcmp(name, "-") == 0 ? "stdin" : name;
}

bool input_stat(const char *name, struct stat *facts)
{
    return (strcmp(name, "-") == 0 ? fstat(STDIN_FILENO, facts) : stat(name, facts)) == 0;
}

int input_open(crypt_input *input, const char *name)
{
    *input = (crypt_input){.name = input_display_name(name)};
    input->fd = aglar_os_open_argument(name);
    if (input->fd < 0 || fstat(input->fd, &input->facts) != 0) {
        cli_system_error(input->name, errno);
        input_close(input);
        return CLI_FAILURE;
    }
    return CLI_OK;
}

void input_close(const crypt_input *input)
{
    armor_reader_close(input->armor);
    aglar_os_close_argument(input->fd);
}

bool has_magic(const void *data, size_t len)
{
    static const char magic[] = "\211AGLAR";

    return len >= strlen(magic) && memcmp(data, magic, strlen(magic)) == 0;
}

int input_detect_armor(crypt_input *input)
{
    if (input->fd >= 0) {
        const ssize_t got = aglar_os_read_full(input->fd, input->start, sizeof input->start);
        if (got < 0) {
            return cli_system_error(input->name, errno);
        }
        input->pending = input->start;
        input->pending_len = (size_t)got;
    }
    /* Text that is not armor has then lost all but `pending`, which is enough to tell it so. */
    return input->armor != NULL || has_magic(input->pending, input->pending_len)
               ? CLI_OK
               : armor_reader_open(&input->armor, input->name, input->fd, input->pending,
                                   input->pending_len);
}

ssize_t input_read(crypt_input *input, uint8_t *out, size_t len)
{
    const size_t count = aglar_least(len, input->pending_len);

    if (input->armor != NULL) {
        return armor_read(input->armor, out, len);
    }
    if (count == 0) {
        return input->fd >= 0 ? aglar_os_read_some(input->fd, out, len) : 0;
    }
    memcpy(out, input->pending, count);
    input->pending += count;
    input->pending_len -= count;
    return (ssize_t)count;
}

ssize_t input_read_full(crypt_input *input, uint8_t *out, size_t len)
{
    size_t done = 0;
    ssize_t got = 0;

    while (done < len && (got = input_read(input, out + done, len - done)) > 0) {
        done += (size_t)got;
    }
    return got < 0 ? got : (ssize_t)done;
}

int input_error(const crypt_input *input, int error)
{
    return input->armor != NULL ? armor_report(input->armor, input->name)
                                : cli_system_error(input->name, error);
}

#include "cli/crypt/files/input.h"

#include "cli/console/report.h"
#include "cli/os/io.h"

#include <errno.h>
#include <fcntl.h>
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
    input->fd = cli_open_input(name);
    if (input->fd < 0 || fstat(input->fd, &input->facts) != 0) {
        cli_system_error(input->name, errno);
        input_close(input);
        return CLI_FAILURE;
    }
    return CLI_OK;
}

void input_close(const crypt_input *input)
{
    cli_close_input(input->fd);
}

ssize_t input_read(crypt_input *input, uint8_t *out, size_t len)
{
    return cli_read_some(input->fd, out, len);
}

int input_error(const crypt_input *input, int error)
{
    return cli_system_error(input->name, error);
}

void widen_pipe(int fd)
{
#ifdef F_SETPIPE_SZ
    enum { WIDE = 1 << 20 };
    const int size = fcntl(fd, F_GETPIPE_SZ);

    if (size >= 0 && size < WIDE) {
        (void)fcntl(fd, F_SETPIPE_SZ, WIDE);
    }
#else
    (void)fd;
#endif
}

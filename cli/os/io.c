#include "cli/os/io.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

_Static_assert(sizeof(off_t) >= 8, "files above 2 GiB need _FILE_OFFSET_BITS=64");

/* macOS refuses a transfer of 2 GiB or more. */
static size_t one_transfer(size_t len)
{
    const size_t most = (size_t)1 << 30;

    return len < most ? len : most;
}

static bool worth_retrying(int fd, short event)
{
    if (errno == EAGAIN) {
        return poll(&(struct pollfd){.fd = fd, .events = event}, 1, -1) >= 0 || errno == EINTR;
    }
    return errno == EINTR;
}

/* From the file's position if offset is negative. */
static ssize_t read_once(int fd, void *buffer, size_t len, off_t offset)
{
    ssize_t got = 0;

    do {
        got = offset < 0 ? read(fd, buffer, one_transfer(len))
                         : pread(fd, buffer, one_transfer(len), offset);
    } while (got < 0 && worth_retrying(fd, POLLIN));
    return got;
}

static ssize_t read_until_full(int fd, uint8_t *buffer, size_t len, off_t offset)
{
    size_t done = 0;

    while (done < len) {
        const ssize_t got =
            read_once(fd, buffer + done, len - done, offset < 0 ? -1 : offset + (off_t)done);
        if (got < 0) {
            return -1;
        }
        if (got == 0) {
            break;
        }
        done += (size_t)got;
    }
    return (ssize_t)done;
}

ssize_t cli_read_some(int fd, void *buffer, size_t len)
{
    return read_once(fd, buffer, len, -1);
}

ssize_t cli_read_full(int fd, void *buffer, size_t len)
{
    return read_until_full(fd, buffer, len, -1);
}

ssize_t cli_read_full_at(int fd, void *buffer, size_t len, uint64_t offset)
{
    if (offset > (uint64_t)INT64_MAX - len) {
        errno = EOVERFLOW;
        return -1;
    }
    return read_until_full(fd, buffer, len, (off_t)offset);
}

bool cli_write_all(int fd, const void *buffer, size_t len)
{
    for (size_t done = 0; done < len;) {
        const ssize_t put = write(fd, (const uint8_t *)buffer + done, one_transfer(len - done));
        if (put > 0) {
            done += (size_t)put;
        } else if (put == 0) {
            errno = ENOSPC;
            return false;
        } else if (!worth_retrying(fd, POLLOUT)) {
            return false;
        }
    }
    return true;
}

void cli_widen_pipe(int fd)
{
#ifdef F_SETPIPE_SZ
    enum { PIPE_SIZE = 1 << 20 };
    const int size = fcntl(fd, F_GETPIPE_SZ);

    if (size >= 0 && size < PIPE_SIZE) {
        (void)fcntl(fd, F_SETPIPE_SZ, PIPE_SIZE);
    }
#else
    (void)fd;
#endif
}

int cli_descriptor_named(const char *name, int dash)
{
    static const char *const standard[] = {"/dev/stdin", "/dev/stdout", "/dev/stderr"};
    static const char *const folders[] = {"/dev/fd/", "/proc/self/fd/"};

    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
        if (strcmp(name, standard[fd]) == 0) {
            return fd;
        }
    }
    for (size_t i = 0; i < sizeof folders / sizeof folders[0]; i++) {
        const size_t len = strlen(folders[i]);
        char *end = NULL;
        if (strncmp(name, folders[i], len) == 0 && isdigit((unsigned char)name[len])) {
            const long long number = strtoll(name + len, &end, 10);
            return *end == '\0' && number <= INT_MAX ? (int)number : -1;
        }
    }
    return strcmp(name, "-") == 0 ? dash : -1;
}

int cli_open_name(const char *name)
{
    int fd = cli_descriptor_named(name, -1);
    struct stat facts;

    /* What closes on exec was not handed down, so it is one of our own files. */
    if (fd > STDERR_FILENO && fcntl(fd, F_GETFD) == FD_CLOEXEC) {
        errno = ENOENT;
        return -1;
    }
    /* Linux cannot open a socket again, and would wait on a FIFO whose writer has left. */
    if (fd >= 0 && fstat(fd, &facts) == 0 && !S_ISREG(facts.st_mode)) {
        return fcntl(fd, F_DUPFD_CLOEXEC, 0);
    }
    do {
        fd = open(name, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    } while (fd < 0 && errno == EINTR);
    return fd;
}

int cli_open_input(const char *name)
{
    const int fd = strcmp(name, "-") == 0 ? STDIN_FILENO : cli_open_name(name);
    struct stat facts;

    if (fd >= 0 && fstat(fd, &facts) == 0 && S_ISDIR(facts.st_mode)) {
        cli_close_input(fd);
        errno = EISDIR;
        return -1;
    }
    return fd;
}

void cli_close_input(int fd)
{
    if (fd > STDIN_FILENO) {
        close(fd);
    }
}

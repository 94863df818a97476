#include "host/os/argument.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

aglar_os_file aglar_os_descriptor_named(const char *name, aglar_os_file dash)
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

bool aglar_os_argument_status(const char *name, aglar_os_status *status)
{
    return strcmp(name, "-") == 0 ? aglar_os_status_of(AGLAR_OS_STDIN, status)
                                  : aglar_os_status_at(name, status);
}

aglar_os_file aglar_os_open_named(const char *name)
{
    const int fd = aglar_os_descriptor_named(name, -1);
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
    return aglar_os_open(name);
}

aglar_os_file aglar_os_open_argument(const char *name)
{
    const int fd = strcmp(name, "-") == 0 ? STDIN_FILENO : aglar_os_open_named(name);
    struct stat facts;

    if (fd >= 0 && fstat(fd, &facts) == 0 && S_ISDIR(facts.st_mode)) {
        aglar_os_close_argument(fd);
        errno = EISDIR;
        return -1;
    }
    return fd;
}

void aglar_os_close_argument(aglar_os_file file)
{
    if (file > STDIN_FILENO) {
        close(file);
    }
}

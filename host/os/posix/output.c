#include "host/os/output.h"

#include "host/os/posix/staged_steps.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

int aglar_os_posix_open(const char *path, int flags, mode_t mode)
{
    int fd = -1;

    do {
        fd = open(path, flags | O_CLOEXEC, mode);
    } while (fd < 0 && errno == EINTR);
    return fd;
}

void aglar_os_posix_close_quietly(int fd)
{
    const int error = errno;

    close(fd);
    errno = error;
}

aglar_os_file aglar_os_open_existing(const char *path)
{
    return aglar_os_posix_open(path, O_WRONLY | O_NOCTTY, 0);
}

aglar_os_file aglar_os_duplicate(aglar_os_file file)
{
    return fcntl(file, F_DUPFD_CLOEXEC, 0);
}

bool aglar_os_sync(aglar_os_file file)
{
    int result = 0;

#ifdef F_FULLFSYNC
    if (fcntl(file, F_FULLFSYNC) == 0) {
        return true;
    }
#endif
    do {
        result = fsync(file);
    } while (result != 0 && errno == EINTR);
    return result == 0 || errno == EINVAL || errno == ENOTSUP;
}

bool aglar_os_make_private(aglar_os_file file)
{
    struct stat facts;

    return fstat(file, &facts) != 0 || !S_ISREG(facts.st_mode) ||
           (facts.st_mode & (S_IRWXG | S_IRWXO)) == 0 ||
           (facts.st_size == 0 && fchmod(file, S_IRUSR | S_IWUSR) == 0);
}

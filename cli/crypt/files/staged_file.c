#include "cli/crypt/files/staged_file.h"

#include "cli/crypt/files/interrupt.h"
#include "host/os/io.h"

#include <aglar.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { NAME_ATTEMPTS = 100 };

bool sync_descriptor(int fd)
{
    int result = 0;

#ifdef F_FULLFSYNC
    if (fcntl(fd, F_FULLFSYNC) == 0) {
        return true;
    }
#endif
    do {
        result = fsync(fd);
    } while (result != 0 && errno == EINTR);
    return result == 0 || errno == EINVAL || errno == ENOTSUP;
}

int open_retrying(const char *path, int flags, mode_t mode)
{
    int fd = -1;

    do {
        fd = open(path, flags | O_CLOEXEC, mode);
    } while (fd < 0 && errno == EINTR);
    return fd;
}

void close_quietly(int fd)
{
    const int error = errno;

    close(fd);
    errno = error;
}

static bool path_fits(int len)
{
    errno = ENAMETOOLONG;
    return len >= 0 && len < PATH_MAX;
}

typedef struct descriptor_path {
    char text[32];
} descriptor_path;

static descriptor_path path_of(int fd)
{
    descriptor_path path;

    snprintf(path.text, sizeof path.text, "/proc/self/fd/%d", fd);
    return path;
}

/* Not even SIGKILL or a power cut leaves one of these behind. */
static bool create_unnamed(staged_file *file)
{
#ifdef O_TMPFILE
    file->fd = open_retrying(file->folder, O_TMPFILE | O_RDWR, file->mode);
    if (file->fd >= 0 && access(path_of(file->fd).text, F_OK) != 0) {
        close(file->fd); /* without /proc it could never get a name */
        file->fd = -1;
    }
#endif
    return file->fd >= 0;
}

static bool link_unnamed(const staged_file *file, const char *name)
{
    return linkat(AT_FDCWD, path_of(file->fd).text, AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
}

/* Names the open file, or else creates one. Not mkstemp, which does neither the first nor
 * honours the mode. Call it with signals held. */
static bool take_temporary_name(staged_file *file)
{
    for (unsigned attempt = 0; attempt < NAME_ATTEMPTS; attempt++) {
        struct timespec now;

        clock_gettime(CLOCK_REALTIME, &now);
        if (!path_fits(snprintf(file->temporary, PATH_MAX, "%s.aglar-%lx-%lx.tmp", file->folder,
                                (unsigned long)getpid(), (unsigned long)now.tv_nsec + attempt))) {
            break;
        }
        if (file->fd >= 0) {
            if (link_unnamed(file, file->temporary)) {
                return true;
            }
        } else {
            file->fd = open_retrying(file->temporary, O_WRONLY | O_CREAT | O_EXCL, file->mode);
            if (file->fd >= 0) {
                return true;
            }
        }
        if (errno != EEXIST) {
            break;
        }
    }
    file->temporary[0] = '\0';
    return false;
}

bool staged_create(staged_file *file, const char *target, mode_t mode)
{
    const char *slash = strrchr(target, '/');

    file->fd = -1;
    file->mode = mode;
    file->temporary[0] = '\0';
    if (!path_fits(snprintf(file->target, PATH_MAX, "%s", target))) {
        return false;
    }
    snprintf(file->folder, PATH_MAX, "%.*s", slash != NULL ? (int)(slash - target) + 1 : 2,
             slash != NULL ? target : "./");

    interrupts_hold();
    const bool created = create_unnamed(file) || take_temporary_name(file);
    if (created) {
        interrupts_guard_output(file->temporary[0] != '\0' ? file->temporary : NULL);
    }
    interrupts_release();
    return created;
}

bool staged_sync(const staged_file *file)
{
    if (!sync_descriptor(file->fd)) {
        return false;
    }
    /* Some file systems report errors only on close, and a file with no name must stay open. */
    const int copy = dup(file->fd);
    return copy >= 0 && (close(copy) == 0 || errno == EINTR);
}

static bool copy_from(const staged_file *file, int source)
{
    uint8_t block[65536];
    uint64_t offset = 0;
    ssize_t got = 0;

    while ((got = aglar_os_read_full_at(source, block, sizeof block, offset)) > 0 &&
           aglar_os_write_all(file->fd, block, (size_t)got)) {
        offset += (uint64_t)got;
    }
    aglar_wipe(block, sizeof block);
    return got == 0 && staged_sync(file);
}

/* A sandbox may allow unnamed files and deny links, which shows only now: then it takes a copy. */
bool staged_name(staged_file *file)
{
    const int unnamed = file->fd;

    if (file->temporary[0] != '\0') {
        return true;
    }
    interrupts_hold();
    bool named = take_temporary_name(file);
    if (!named) {
        file->fd = -1;
        named = take_temporary_name(file);
    }
    interrupts_guard_output(named ? file->temporary : NULL);
    interrupts_release();
    if (file->fd != unnamed) {
        named = named && copy_from(file, unnamed);
        close_quietly(unnamed);
    }
    return named;
}

bool staged_rename(staged_file *file)
{
    interrupts_hold();
    if (rename(file->temporary, file->target) != 0) {
        return false;
    }
    file->temporary[0] = '\0';
    return true;
}

static bool rename_without_replacing(staged_file *file)
{
    if (linkat(AT_FDCWD, file->temporary, AT_FDCWD, file->target, 0) == 0) {
        unlink(file->temporary);
        file->temporary[0] = '\0';
        return true;
    }

    /* Without hard links, claim the name with an empty file, and replace that. */
    const int claim = open_retrying(file->target, O_WRONLY | O_CREAT | O_EXCL, S_IRUSR | S_IWUSR);
    if (claim < 0) {
        return false;
    }
    close(claim);
    if (staged_rename(file)) {
        return true;
    }
    const int error = errno;
    unlink(file->target);
    errno = error;
    return false;
}

bool staged_publish(staged_file *file)
{
    interrupts_hold();
    if (file->temporary[0] == '\0') {
        if (link_unnamed(file, file->target)) {
            return true;
        }
        if (errno == EEXIST || !staged_name(file)) {
            return false;
        }
        interrupts_hold();
    }
    return rename_without_replacing(file);
}

bool staged_sync_folder(const staged_file *file)
{
    const int folder = open_retrying(file->folder, O_RDONLY | O_DIRECTORY, 0);

    if (folder < 0) {
        return errno == EACCES; /* a drop box, which can be written but not read */
    }
    const bool synced = sync_descriptor(folder);
    close_quietly(folder);
    return synced;
}

void staged_close(staged_file *file)
{
    if (file->temporary[0] != '\0') {
        unlink(file->temporary);
    }
    interrupts_forget_output();
    close(file->fd);
}

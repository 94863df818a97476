#include "cli/crypt/files/replace.h"

#include "cli/crypt/files/input.h"
#include "host/os/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <time.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/xattr.h>
#endif
#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

/* Each contender takes a shared lock, and has won if it then sees no other. An exclusive lock
 * would need the right to write, and flock would wait on the `flock FILE aglar ...` that started
 * us. Where the file system has no locks, all win. */
static bool locks_alone(int fd)
{
    struct flock ours = {.l_type = F_RDLCK, .l_start = INT32_MAX, .l_len = 1};
    struct flock other = {.l_type = F_WRLCK, .l_start = INT32_MAX, .l_len = 1};

    if (fcntl(fd, F_SETLK, &ours) != 0) {
        return errno != EAGAIN && errno != EACCES;
    }
    return fcntl(fd, F_GETLK, &other) != 0 || other.l_type == F_UNLCK;
}

/* Locks the file that has this name, which the lock's last holder may have just replaced.
 * *lock is -1 if it cannot be read; then we cannot be rekeying it. */
static replace_result lock_target(int *lock, struct stat *facts, const char *path)
{
    const double deadline = aglar_os_seconds() + (double)LOCK_PATIENCE;

    do {
        struct stat locked;
        struct timespec now;

        *lock = open_retrying(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY, 0);
        if (*lock < 0) {
            return (errno == EACCES || errno == ELOOP) && lstat(path, facts) == 0 ? REPLACE_DONE
                                                                                  : REPLACE_FAILED;
        }
        if (locks_alone(*lock) && fstat(*lock, &locked) == 0 && lstat(path, facts) == 0 &&
            same_file(&locked, facts)) {
            return REPLACE_DONE;
        }
        close(*lock);
        /* Up to 5 ms, and uneven, so that two contenders part. */
        clock_gettime(CLOCK_MONOTONIC, &now);
        nanosleep(&(struct timespec){.tv_nsec = (now.tv_nsec + getpid()) % 4999 * 1000}, NULL);
    } while (aglar_os_seconds() < deadline);
    return REPLACE_LOCKED;
}

static bool is_unchanged(const struct stat *now, const struct stat *then)
{
    return same_file(now, then) && now->st_size == then->st_size &&
           now->st_mtim.tv_sec == then->st_mtim.tv_sec &&
           now->st_mtim.tv_nsec == then->st_mtim.tv_nsec;
}

/* With an access list, a mode's group bits are a limit on everyone whom the list names. False if
 * they would mean something else on the new file than on the target. */
static bool imitate_access_list(const staged_file *file, bool same_group)
{
#ifdef __linux__
    static const char attribute[] = "system.posix_acl_access";
    static char list[1 << 16]; /* the most that an attribute holds */
    const ssize_t len = getxattr(file->target, attribute, list, sizeof list);

    if (len >= 0) {
        return same_group && fsetxattr(file->fd, attribute, list, (size_t)len, 0) == 0;
    }
    if (errno != ENODATA) {
        return errno == ENOTSUP;
    }
    /* The folder may have handed one down. */
    return fremovexattr(file->fd, attribute) == 0 || errno == ENODATA || errno == ENOTSUP;
#else
    (void)file;
    (void)same_group;
    return true;
#endif
}

/* Returns the mode that it gave. */
static mode_t imitate_permissions(const staged_file *file, const struct stat *model)
{
    mode_t mode = model->st_mode & 0777;
    const bool same_group = fchown(file->fd, model->st_uid, model->st_gid) == 0 ||
                            fchown(file->fd, (uid_t)-1, model->st_gid) == 0;

    /* Another group must not inherit this one's rights. */
    if (!same_group) {
        mode &= (mode_t)~S_IRWXG | (mode & S_IRWXO) << 3;
    }
    if (!imitate_access_list(file, same_group)) {
        mode &= (mode_t)~S_IRWXG;
    }
    (void)fchmod(file->fd, mode); /* FAT has no modes */
    return mode;
}

static bool rename_as_imitation(staged_file *file, int lock, struct stat *model)
{
    const mode_t mode = imitate_permissions(file, model);

    if (!staged_rename(file)) {
        return false;
    }
    /* chmod heeds no lock, and may have taken rights from the old file in its last instant. */
    if (lock >= 0 && fstat(lock, model) == 0 && (mode & ~model->st_mode) != 0) {
        (void)fchmod(file->fd, mode & model->st_mode);
    }
    return true;
}

replace_result replace_target(staged_file *file, const struct stat *original, bool imitate)
{
    struct stat facts;
    int lock = -1;

    if (!staged_name(file)) {
        return REPLACE_FAILED;
    }
    replace_result result = lock_target(&lock, &facts, file->target);
    if (result == REPLACE_FAILED && errno == ENOENT) {
        /* It has been removed, and there is nothing to lock. */
        if (original != NULL) {
            return REPLACE_CHANGED;
        }
        return staged_publish(file) ? REPLACE_DONE : REPLACE_FAILED;
    }
    if (result != REPLACE_DONE) {
        return result;
    }
    if (original != NULL && !is_unchanged(&facts, original)) {
        result = REPLACE_CHANGED;
    } else if (imitate && S_ISREG(facts.st_mode) ? !rename_as_imitation(file, lock, &facts)
                                                 : !staged_rename(file)) {
        result = REPLACE_FAILED;
    }
    if (lock >= 0) {
        close_quietly(lock);
    }
    return result;
}

/*
 * An LD_PRELOAD library that makes calls of the C library fail (glibc only).
 *
 * FAULTS holds rules, "CALL ACTION VALUE FIRST PERIOD" each. A rule strikes call number FIRST,
 * from 1, and every PERIOD calls after it; with a PERIOD of 0, only once. ACTION is `error`
 * (VALUE is the errno), `short` (transfer at most VALUE bytes) or `signal` (send signal VALUE).
 * The first strike of each rule appends CALL to the file that FAULT_LOG names, so that a test
 * can tell a fault that was survived from one that never came.
 */
#undef _FILE_OFFSET_BITS
#undef _FORTIFY_SOURCE
#define _GNU_SOURCE

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The C library's allocator under its other names: dlsym itself allocates. */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *old, size_t size);
void *__libc_memalign(size_t alignment, size_t size);

enum { MAX_RULES = 8 };

typedef struct rule {
    char call[16];
    char action[16];
    int value;
    int first;
    int period;
    atomic_int seen;
} rule;

static rule rules[MAX_RULES];
static int rule_count;

__attribute__((constructor)) static void read_rules(void)
{
    const char *text = getenv("FAULTS");
    int used = 0;

    for (; text != NULL && rule_count < MAX_RULES; text += used, rule_count++) {
        rule *next = &rules[rule_count];
        if (sscanf(text, "%15s %15s %d %d %d%n", next->call, next->action, &next->value,
                   &next->first, &next->period, &used) != 5) {
            break;
        }
    }
}

static void log_strike(const char *call)
{
    const long log =
        syscall(SYS_openat, AT_FDCWD, getenv("FAULT_LOG"), O_WRONLY | O_CREAT | O_APPEND, 0600);

    syscall(SYS_write, log, call, strlen(call));
    syscall(SYS_write, log, "\n", 1);
    syscall(SYS_close, log);
}

/* Counts a call. True if it is to fail, with errno set; `len` may shrink instead. */
static bool fails(const char *call, size_t *len)
{
    for (rule *r = rules; r < rules + rule_count; r++) {
        const int since = strcmp(r->call, call) == 0 ? ++r->seen - r->first : -1;

        if (since < 0 || (r->period == 0 ? since : since % r->period) != 0) {
            continue;
        }
        if (since == 0) {
            log_strike(call);
        }
        if (strcmp(r->action, "error") == 0) {
            errno = r->value;
            return true;
        }
        if (strcmp(r->action, "signal") == 0) {
            kill(getpid(), r->value);
        } else if (len != NULL && *len > (size_t)r->value) {
            *len = (size_t)r->value;
        }
    }
    return false;
}

#define NEXT(name) (__extension__(__typeof__(&(name))) dlsym(RTLD_NEXT, #name))

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved */

ssize_t read(int fd, void *out, size_t len)
{
    return fails("read", &len) ? -1 : syscall(SYS_read, fd, out, len);
}

ssize_t pread64(int fd, void *out, size_t len, off64_t offset)
{
    return fails("read", &len) ? -1 : NEXT(pread64)(fd, out, len, offset);
}

ssize_t write(int fd, const void *in, size_t len)
{
    if (fd != STDERR_FILENO && fails("write", &len)) {
        return -1;
    }
    return syscall(SYS_write, fd, in, len);
}

int fsync(int fd)
{
    return fails("fsync", NULL) ? -1 : NEXT(fsync)(fd);
}

/* Only descriptors open for writing count. Like the real one, it closes even when it fails. */
int close(int fd)
{
    const bool writes = (fcntl(fd, F_GETFL) & O_ACCMODE) != O_RDONLY;
    const int result = (int)syscall(SYS_close, fd);

    return writes && fails("close", NULL) ? -1 : result;
}

int open64(const char *path, int flags, ...)
{
    const bool unnamed = (flags & O_TMPFILE) == O_TMPFILE;
    va_list rest;

    va_start(rest, flags);
    const mode_t mode = unnamed || (flags & O_CREAT) ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    return fails(unnamed ? "tmpfile" : "open", NULL) ? -1 : NEXT(open64)(path, flags, mode);
}

int linkat(int from_folder, const char *from, int to_folder, const char *to, int flags)
{
    return fails("link", NULL) ? -1 : NEXT(linkat)(from_folder, from, to_folder, to, flags);
}

int rename(const char *from, const char *to)
{
    return fails("rename", NULL) ? -1 : NEXT(rename)(from, to);
}

int getentropy(void *out, size_t len)
{
    return fails("random", NULL) ? -1 : NEXT(getentropy)(out, len);
}

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                   void *argument)
{
    return fails("thread", NULL) ? errno : NEXT(pthread_create)(thread, attributes, run, argument);
}

void *malloc(size_t size)
{
    return fails("alloc", NULL) ? NULL : __libc_malloc(size);
}

void *calloc(size_t count, size_t size)
{
    return fails("alloc", NULL) ? NULL : __libc_calloc(count, size);
}

void *realloc(void *old, size_t size)
{
    return fails("alloc", NULL) ? NULL : __libc_realloc(old, size);
}

void *aligned_alloc(size_t alignment, size_t size)
{
    return fails("alloc", NULL) ? NULL : __libc_memalign(alignment, size);
}

int posix_memalign(void **out, size_t alignment, size_t size)
{
    *out = aligned_alloc(alignment, size);
    return *out == NULL ? ENOMEM : 0;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

/* read and write, carried on through EINTR, short counts and descriptors that someone else left
 * non-blocking. A failure leaves its cause in errno. */
#ifndef AGLAR_CLI_OS_IO_H
#define AGLAR_CLI_OS_IO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/stat.h>
#include <sys/types.h>

/* Whatever has arrived: at least one byte, 0 at the end, or -1. */
ssize_t cli_read_some(int fd, void *buffer, size_t len);

/* Fewer than len bytes only at the end; or -1. */
ssize_t cli_read_full(int fd, void *buffer, size_t len);
ssize_t cli_read_full_at(int fd, void *buffer, size_t len, uint64_t offset);

bool cli_write_all(int fd, const void *buffer, size_t len);

/* Asks for a pipe buffer that can fill the lanes, where the system allows. */
void cli_widen_pipe(int fd);

/* The descriptor that a name such as /dev/fd/3 or /dev/stdin means, or `dash` for "-"; else -1. */
int cli_descriptor_named(const char *name, int dash);

/* Opens a file to read, or gives stdin for "-". -1 on failure; a directory is EISDIR. */
int cli_open_input(const char *name);

/* The same for what is known to be a file, and not "-": one system call less. */
int cli_open_name(const char *name);

/* Leaves stdin open. */
void cli_close_input(int fd);

static inline size_t cli_least(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline bool same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

#endif

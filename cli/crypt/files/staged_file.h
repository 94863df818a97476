/* A file that is written beside its target, and takes the name only when whole and on disk.
 * One at a time. A call that fails returns false with errno set. */
#ifndef AGLAR_CLI_CRYPT_FILES_STAGED_FILE_H
#define AGLAR_CLI_CRYPT_FILES_STAGED_FILE_H

#include <limits.h>
#include <stdbool.h>
#include <sys/stat.h>

typedef struct staged_file {
    int fd;
    mode_t mode;
    char target[PATH_MAX];
    char folder[PATH_MAX];    /* ends in a slash */
    char temporary[PATH_MAX]; /* empty while the file has no name */
} staged_file;

/* The umask applies to `mode`. On success, end with staged_close. */
bool staged_create(staged_file *file, const char *target, mode_t mode);

/* Brings out every delayed write error. */
bool staged_sync(const staged_file *file);

/* Gives it a temporary name, if it has none. This may change `fd`. */
bool staged_name(staged_file *file);

/* The first fails with EEXIST if the target's name has been taken; the second, for a file with a
 * temporary name, replaces the target. Signals stay held from here until interrupts_release, so
 * that the exit status tells what happened to the file. */
bool staged_publish(staged_file *file);
bool staged_rename(staged_file *file);

bool staged_sync_folder(const staged_file *file);

/* Removes a file that was not published. */
void staged_close(staged_file *file);

/* fsync, as far as the medium; true too for what cannot be synced. */
bool sync_descriptor(int fd);

/* open, carried on through EINTR; and close, leaving errno alone. */
int open_retrying(const char *path, int flags, mode_t mode);
void close_quietly(int fd);

#endif

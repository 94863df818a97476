/* A file that is written beside its target, and takes the name only when whole and on disk.
 * One at a time. A call that fails returns false with errno set. */
#ifndef AGLAR_CLI_CRYPT_FILES_STAGED_FILE_H
#define AGLAR_CLI_CRYPT_FILES_STAGED_FILE_H

#include <limits.h>
#include <stdbool.h>
#include <sys/stat.h>

typedef struct staged_file {
    int fd;
    char target[PATH_MAX];
    char folder[PATH_MAX];    /* ends in a slash */
    char temporary[PATH_MAX]; /* empty while the file has no name */
} staged_file;

/* The umask applies to `mode`. On success, end with staged_close. */
bool staged_create(staged_file *file, const char *target, mode_t mode);

/* Takes the owner, group and permissions of the target, which `model` describes, as far as is
 * allowed. */
void staged_imitate(const staged_file *file, const struct stat *model);

/* Brings out every delayed write error. */
bool staged_sync(const staged_file *file);

/* Without `replace`, fails with EEXIST if the name has been taken meanwhile. Signals stay held
 * from here on, so that the exit status tells what happened to the file. */
bool staged_publish(staged_file *file, bool replace);

bool staged_sync_folder(const staged_file *file);

/* Removes a file that was not published. */
void staged_close(staged_file *file);

/* fsync, as far as the medium; true too for what cannot be synced. */
bool sync_descriptor(int fd);

#endif

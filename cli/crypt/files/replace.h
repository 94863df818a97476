/* Putting a staged file in the place of another. */
#ifndef AGLAR_CLI_CRYPT_FILES_REPLACE_H
#define AGLAR_CLI_CRYPT_FILES_REPLACE_H

#include "cli/crypt/files/staged_file.h"

typedef enum replace_result {
    REPLACE_DONE,
    REPLACE_FAILED,  /* see errno */
    REPLACE_CHANGED, /* the target is no longer `original` */
    REPLACE_LOCKED,  /* another program has held a lock on it for LOCK_PATIENCE seconds */
} replace_result;

enum { LOCK_PATIENCE = 10 };

/* Checks and renames under a lock, so that one aglar never undoes another's success. `original`
 * may be NULL. With `imitate`, the file takes the owner and permissions that the target has by
 * now, as far as is allowed. */
replace_result replace_target(staged_file *file, const struct stat *original, bool imitate);

#endif

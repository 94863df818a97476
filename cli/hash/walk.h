/* The regular files below a folder, in the byte order of their paths. Symbolic links and special
 * files are passed over. Memory follows the names of one folder and its parents. */
#ifndef AGLAR_CLI_HASH_WALK_H
#define AGLAR_CLI_HASH_WALK_H

#include <stdbool.h>
#include <sys/stat.h>

/* Gets a file with its status, or a file or folder with an errno value and no status.
 * Returns false to end the walk. No descriptor is open during the call. */
typedef bool walk_visitor(void *user, const char *path, const struct stat *status, int error);

void walk_folder(const char *path, walk_visitor *visit, void *user);

#endif

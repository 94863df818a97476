#include "host/os/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_folder(DIR *folder, const struct dirent *entry)
{
    struct stat status;

#ifdef DT_UNKNOWN
    if (entry->d_type != DT_UNKNOWN) {
        return entry->d_type == DT_DIR;
    }
#endif
    const int fd = dirfd(folder);
    return fd >= 0 && fstatat(fd, entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
           S_ISDIR(status.st_mode);
}

bool aglar_os_list_folder(const char *path, aglar_os_name_visitor *visit, void *user)
{
    DIR *folder = opendir(path);
    const struct dirent *entry = NULL;

    if (folder == NULL) {
        return false;
    }
    do {
        errno = 0;
        entry = readdir(folder);
    } while (entry != NULL &&
             (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0 ||
              visit(user, entry->d_name, is_folder(folder, entry))));

    const int error = errno;
    (void)closedir(folder);
    errno = error;
    return error == 0;
}

aglar_os_file aglar_os_open_scratch(void)
{
    const char *folder = getenv("TMPDIR");
    char path[PATH_MAX];

    if (snprintf(path, sizeof path, "%s/aglar-XXXXXX",
                 folder != NULL && *folder != '\0' ? folder : "/tmp") >= (int)sizeof path) {
        errno = ENAMETOOLONG;
        return AGLAR_OS_NO_FILE;
    }
    const aglar_os_file file = mkostemp(path, O_CLOEXEC);
    if (file >= 0) {
        (void)unlink(path);
    }
    return file;
}

#include "cli/hash/walk.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

typedef struct walker {
    walk_visitor *visit;
    void *user;
    bool has_ended;
} walker;

/* A folder's name ends in '/', so that names sort as paths do. */
typedef struct name_list {
    char **names;
    size_t count;
    size_t capacity;
} name_list;

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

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

static char *join(const char *first, const char *second, const char *third)
{
    char *joined = malloc(strlen(first) + strlen(second) + strlen(third) + 1);

    if (joined != NULL) {
        (void)stpcpy(stpcpy(stpcpy(joined, first), second), third);
    }
    return joined;
}

/* False if memory ran out. */
static bool add_name(name_list *list, const char *name, const char *suffix)
{
    if (list->count == list->capacity) {
        const size_t capacity = 2 * list->capacity + 16;
        char **names = (char **)realloc((void *)list->names, capacity * sizeof *names);
        if (names == NULL) {
            return false;
        }
        list->names = names;
        list->capacity = capacity;
    }
    char *joined = join(name, suffix, "");
    if (joined != NULL) {
        list->names[list->count++] = joined;
    }
    return joined != NULL;
}

/* Returns 0 or an errno value. */
static int read_names(name_list *list, const char *path)
{
    DIR *folder = opendir(path);
    int error = folder == NULL ? errno : 0;

    while (folder != NULL && error == 0) {
        errno = 0;
        const struct dirent *entry = readdir(folder);
        if (entry == NULL) {
            error = errno;
            break;
        }
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0 &&
            !add_name(list, entry->d_name, is_folder(folder, entry) ? "/" : "")) {
            error = ENOMEM;
        }
    }
    if (folder != NULL) {
        (void)closedir(folder);
    }
    return error;
}

static void report(walker *walk, const char *path, const struct stat *status, int error)
{
    walk->has_ended = walk->has_ended || !walk->visit(walk->user, path, status, error);
}

static void walk_below(walker *walk, const char *path);

/* The system's limit on the length of a path bounds the recursion. */
static void visit_name(walker *walk, const char *folder, const char *name)
{
    char *path = join(folder, folder[strlen(folder) - 1] == '/' ? "" : "/", name);
    struct stat status;

    if (path == NULL) {
        report(walk, folder, NULL, ENOMEM);
        return;
    }
    char *last = path + strlen(path) - 1;
    if (*last == '/') {
        *last = '\0';
    }
    if (lstat(path, &status) != 0) {
        report(walk, path, NULL, errno);
    } else if (S_ISDIR(status.st_mode)) {
        walk_below(walk, path);
    } else if (S_ISREG(status.st_mode)) {
        report(walk, path, &status, 0);
    }
    free(path);
}

static void walk_below(walker *walk, const char *path)
{
    name_list list = {0};
    const int error = read_names(&list, path);

    if (list.count > 1) {
        qsort((void *)list.names, list.count, sizeof *list.names, compare_names);
    }
    for (size_t i = 0; i < list.count; i++) {
        if (!walk->has_ended) {
            visit_name(walk, path, list.names[i]);
        }
        free(list.names[i]);
    }
    if (error != 0) {
        report(walk, path, NULL, error);
    }
    free((void *)list.names);
}

void walk_folder(const char *path, walk_visitor *visit, void *user)
{
    walk_below(&(walker){.visit = visit, .user = user}, path);
}

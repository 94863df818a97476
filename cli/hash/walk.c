/* A folder too large for the budget is read several times, each time for the next names. */
#include "cli/hash/walk.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

enum {
    WALK_BUDGET = 10 << 20, /* for the names of a folder and all its parents */
    LEAST_BUDGET = 2 << 10,
    NAME_OVERHEAD = 4 * sizeof(char *) + 16 /* the index, the sort and the allocator */
};

typedef struct walker {
    walk_visitor *visit;
    void *user;
    bool has_ended;
} walker;

/* The first names above `floor`. A folder's ends in '/', so that names sort as paths do. */
typedef struct name_batch {
    char **names;
    size_t count;
    size_t capacity;
    size_t cost;
    char *floor;   /* the last name already visited, or NULL */
    char *ceiling; /* the first name left for a later batch, or NULL */
} name_batch;

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void sort_batch(name_batch *batch)
{
    if (batch->count > 1) {
        qsort((void *)batch->names, batch->count, sizeof *batch->names, compare_names);
    }
}

/* The caller frees the name. */
static char *pop_name(name_batch *batch)
{
    char *name = batch->names[--batch->count];

    batch->cost -= strlen(name) + NAME_OVERHEAD;
    return name;
}

static void shrink_batch(name_batch *batch, size_t cost)
{
    sort_batch(batch);
    while (batch->cost > cost && batch->count > 1) {
        free(batch->ceiling);
        batch->ceiling = pop_name(batch);
    }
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
static bool offer_name(name_batch *batch, const char *bare_name, const char *suffix)
{
    if (batch->count == batch->capacity) {
        const size_t capacity = 2 * batch->capacity + 16;
        char **names = (char **)realloc((void *)batch->names, capacity * sizeof *names);
        if (names == NULL) {
            return false;
        }
        batch->names = names;
        batch->capacity = capacity;
    }
    char *name = join(bare_name, suffix, "");
    if (name == NULL) {
        return false;
    }
    if ((batch->floor != NULL && strcmp(name, batch->floor) <= 0) ||
        (batch->ceiling != NULL && strcmp(name, batch->ceiling) >= 0)) {
        free(name);
    } else {
        batch->names[batch->count++] = name;
        batch->cost += strlen(name) + NAME_OVERHEAD;
    }
    return true;
}

/* Returns 0 or an errno value. */
static int fill_batch(name_batch *batch, const char *path, size_t budget)
{
    DIR *folder = opendir(path);
    int error = folder == NULL ? errno : 0;

    free(batch->ceiling);
    batch->ceiling = NULL;
    while (folder != NULL && error == 0) {
        errno = 0;
        const struct dirent *entry = readdir(folder);
        if (entry == NULL) {
            error = errno;
            break;
        }
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0) {
            continue;
        }
        if (!offer_name(batch, entry->d_name, is_folder(folder, entry) ? "/" : "")) {
            error = ENOMEM;
        } else if (batch->cost > budget) {
            shrink_batch(batch, budget / 4 * 3);
        }
    }
    if (folder != NULL) {
        (void)closedir(folder);
    }
    sort_batch(batch);
    return error;
}

static void report(walker *walk, const char *path, const struct stat *status, int error)
{
    walk->has_ended = walk->has_ended || !walk->visit(walk->user, path, status, error);
}

static void walk_below(walker *walk, const char *path, size_t budget);

/* The system's limit on the length of a path bounds the recursion. */
static void visit_name(walker *walk, const char *folder, const char *name, size_t budget)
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
        walk_below(walk, path, budget);
    } else if (S_ISREG(status.st_mode)) {
        report(walk, path, &status, 0);
    }
    free(path);
}

static void walk_below(walker *walk, const char *path, size_t budget)
{
    const size_t own_budget = LEAST_BUDGET + budget / 4 * 3;
    name_batch batch = {0};
    int error = 0;

    do {
        error = fill_batch(&batch, path, own_budget);
        const size_t spare = batch.cost < budget ? budget - batch.cost : 0;

        for (size_t i = 0; i < batch.count && !walk->has_ended; i++) {
            visit_name(walk, path, batch.names[i], spare);
        }
        if (batch.count > 0) {
            free(batch.floor);
            batch.floor = pop_name(&batch);
        }
        while (batch.count > 0) {
            free(pop_name(&batch));
        }
    } while (batch.ceiling != NULL && error == 0 && !walk->has_ended);

    if (error != 0) {
        report(walk, path, NULL, error);
    }
    free((void *)batch.names);
    free(batch.floor);
    free(batch.ceiling);
}

void walk_folder(const char *path, walk_visitor *visit, void *user)
{
    walk_below(&(walker){.visit = visit, .user = user}, path, WALK_BUDGET);
}

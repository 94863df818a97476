#include "host/hash/walk.h"

#include "host/os/folder.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct walk_name {
    size_t folder_len; /* how much of the walker's path comes before it, with the slash */
    char text[];       /* a folder's ends in '/', so that names sort as paths do */
} walk_name;

static bool push_name(void *user, const char *text, bool is_folder)
{
    walker *walk = user;
    const size_t len = strlen(text);

    if (walk->count == walk->capacity) {
        const size_t capacity = (2 * walk->capacity) + 16;
        walk_name **larger =
            (walk_name **)realloc((void *)walk->waiting, capacity * sizeof *larger);
        if (larger == NULL) {
            return false;
        }
        walk->waiting = larger;
        walk->capacity = capacity;
    }
    walk_name *name = calloc(1, sizeof *name + len + sizeof "/");
    if (name != NULL) {
        memcpy(name->text, text, len + 1);
        name->text[len] = is_folder ? '/' : '\0';
        walk->waiting[walk->count++] = name;
    }
    return name != NULL;
}

static int last_first(const void *a, const void *b)
{
    return strcmp((*(walk_name *const *)b)->text, (*(walk_name *const *)a)->text);
}

/* Pushes the names in the folder at the walker's path. Returns 0 or an errno value. */
static int push_folder(walker *walk, size_t len)
{
    const size_t first = walk->count;
    const int error = aglar_os_list_folder(walk->path, push_name, walk) ? 0 : errno;

    for (size_t i = first; i < walk->count; i++) {
        walk->waiting[i]->folder_len = len + (walk->path[len - 1] != '/');
    }
    qsort((void *)(walk->waiting + first), walk->count - first, sizeof *walk->waiting, last_first);
    return error;
}

/* Returns the length of the new path, or 0 if there is no memory for it. */
static size_t pop_path(walker *walk)
{
    walk_name *name = walk->waiting[--walk->count];
    const size_t at = name->folder_len;
    const size_t len = at > 0 ? strcspn(name->text, "/") : strlen(name->text);
    char *path = realloc(walk->path, at + len + 1);

    if (path != NULL) {
        if (at > 0) {
            path[at - 1] = '/';
        }
        memcpy(path + at, name->text, len);
        path[at + len] = '\0';
        walk->path = path;
    }
    free(name);
    return path != NULL ? at + len : 0;
}

bool walk_begin(walker *walk, const char *top)
{
    walk->top = top;
    return push_name(walk, top, false);
}

const char *walk_next(walker *walk, aglar_os_status *status, int *error)
{
    while (walk->count > 0) {
        const bool is_top = walk->waiting[walk->count - 1]->folder_len == 0;
        const size_t len = pop_path(walk);

        if (len == 0) {
            *error = ENOMEM;
            return walk->top;
        }
        *error = is_top || aglar_os_link_status_at(walk->path, status) ? 0 : errno;
        if (*error == 0 && (is_top || status->kind == AGLAR_OS_FOLDER)) {
            *error = push_folder(walk, len);
        }
        if (*error != 0 || (!is_top && status->kind == AGLAR_OS_REGULAR)) {
            return walk->path;
        }
    }
    return NULL;
}

void walk_free(walker *walk)
{
    while (walk->count > 0) {
        free(walk->waiting[--walk->count]);
    }
    free((void *)walk->waiting);
    free(walk->path);
}

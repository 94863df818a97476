#include "host/origin.h"

#include <errno.h>

static bool holds(aglar_origin *origin, bool succeeded)
{
    if (!succeeded) {
        aglar_error_system(&origin->failure, AGLAR_FILE_ABOUT_INPUT, "", errno);
    }
    return succeeded;
}

static bool open_file(aglar_origin *origin, aglar_file_place place)
{
    origin->owns_file = place.private_path != NULL;
    origin->file = origin->owns_file ? aglar_os_open(place.private_path) : place.private_descriptor;
    if ((origin->owns_file && origin->file < 0) ||
        !aglar_os_status_of(origin->file, &origin->status)) {
        return false;
    }
    const aglar_os_kind kind = origin->status.kind;
    const int64_t start = kind == AGLAR_OS_REGULAR || kind == AGLAR_OS_BLOCK_DEVICE
                              ? aglar_os_seek(origin->file, 0, AGLAR_OS_FROM_HERE)
                              : -1;

    origin->can_seek = start >= 0;
    origin->start = (uint64_t)start;
    origin->largest_size = origin->status.size;
    errno = EISDIR;
    return kind != AGLAR_OS_FOLDER;
}

int aglar_origin_open(aglar_origin *origin, aglar_file_place place, aglar_file_error *error)
{
    *origin = (aglar_origin){.file = AGLAR_OS_NO_FILE, .status.kind = AGLAR_OS_OTHER_KIND};
    if (place.private_callbacks == NULL) {
        return holds(origin, open_file(origin, place)) ? AGLAR_OK
                                                       : aglar_error_copy(error, &origin->failure);
    }
    origin->callbacks = *place.private_callbacks;
    origin->can_seek = origin->callbacks.seek != NULL && origin->callbacks.measure != NULL;
    return origin->callbacks.read != NULL
               ? AGLAR_OK
               : aglar_error_say(error, AGLAR_ERR_ARGUMENT, AGLAR_FILE_ABOUT_INPUT,
                                 "has no read callback");
}

void aglar_origin_close(aglar_origin *origin)
{
    if (origin->owns_file && origin->file >= 0) {
        (void)aglar_os_close(origin->file);
    }
    origin->file = AGLAR_OS_NO_FILE;
}

/* The size is compared with itself and not with what was read, since files in /proc and /sys hold
 * more or less than they claim. It is checked at every read, since a file may grow again. */
static bool has_kept_its_size(aglar_origin *origin)
{
    aglar_os_status now;

    if (!holds(origin, aglar_os_status_of(origin->file, &now))) {
        return false;
    }
    if (now.size < origin->largest_size) {
        aglar_error_say(&origin->failure, AGLAR_ERR_TRUNCATED, AGLAR_FILE_ABOUT_INPUT,
                        "shrank from %llu to %llu bytes while it was being read",
                        (unsigned long long)origin->largest_size, (unsigned long long)now.size);
        return false;
    }
    origin->largest_size = now.size;
    return true;
}

static bool accept_read(aglar_origin *origin, ptrdiff_t result, size_t *got)
{
    const bool is_sound = holds(origin, result >= 0) &&
                          (!origin->must_not_shrink || origin->status.kind != AGLAR_OS_REGULAR ||
                           has_kept_its_size(origin));

    *got = is_sound ? (size_t)result : 0;
    return is_sound;
}

bool aglar_origin_read(void *origin, uint8_t *out, size_t len, size_t *got)
{
    aglar_origin *self = origin;

    if (self->file >= 0) {
        return accept_read(self, aglar_os_read_some(self->file, out, len), got);
    }
    errno = 0;
    *got = 0;
    const bool succeeded = self->callbacks.read(self->callbacks.user, out, len, got) && *got <= len;
    return accept_read(self, succeeded ? (ptrdiff_t)*got : -1, got);
}

bool aglar_origin_read_full(aglar_origin *origin, uint8_t *out, size_t len, size_t *got)
{
    size_t piece = 1;

    for (*got = 0; *got < len && piece > 0; *got += piece) {
        if (!aglar_origin_read(origin, out + *got, len - *got, &piece)) {
            return false;
        }
    }
    return true;
}

bool aglar_origin_seek(void *origin, uint64_t offset)
{
    aglar_origin *self = origin;

    errno = 0;
    return holds(self, self->file < 0 ? self->callbacks.seek(self->callbacks.user, offset)
                                      : aglar_os_seek(self->file, (int64_t)(self->start + offset),
                                                      AGLAR_OS_FROM_START) >= 0);
}

/* A disk tells its size only to a seek. */
static int64_t end_of(const aglar_origin *origin)
{
    aglar_os_status now;

    if (origin->status.kind == AGLAR_OS_REGULAR) {
        return aglar_os_status_of(origin->file, &now) ? (int64_t)now.size : -1;
    }
    const int64_t here = aglar_os_seek(origin->file, 0, AGLAR_OS_FROM_HERE);
    const int64_t end = aglar_os_seek(origin->file, 0, AGLAR_OS_FROM_END);

    return aglar_os_seek(origin->file, here, AGLAR_OS_FROM_START) >= 0 ? end : -1;
}

bool aglar_origin_measure(void *origin, uint64_t *size)
{
    aglar_origin *self = origin;

    errno = 0;
    if (self->file < 0) {
        return holds(self, self->callbacks.measure(self->callbacks.user, size));
    }
    const int64_t end = end_of(self);

    *size = end > (int64_t)self->start ? (uint64_t)end - self->start : 0;
    return holds(self, end >= 0);
}

/* From a public descriptor to the mode and back end that it stands for. */
#ifndef AGLAR_LIB_HANDLE_H
#define AGLAR_LIB_HANDLE_H

#include "aglar.h"
#include "modes/sponge.h"

AGLAR_INLINE const aglar_backend *handle_backend(const struct aglar_handle *handle)
{
    return handle->private_backend != NULL ? handle->private_backend
                                           : best_backend(handle->private_mode->backends);
}

/* Gives a sponge the code that it will run. */
AGLAR_INLINE const aglar_mode *handle_bind(const struct aglar_handle *handle, aglar_sponge *sponge)
{
    sponge->backend = handle_backend(handle);
    sponge->permute =
        handle->private_permute != NULL ? handle->private_permute : sponge->backend->permute;
    return handle->private_mode;
}

#if AGLAR_MAX_LANES > 1
/* The back end whose lanes serve batches, or NULL. It need not be the best on one state. */
static inline const aglar_backend *handle_lanes(const struct aglar_handle *handle)
{
    if (handle->private_backend != NULL) {
        return handle->private_backend->lanes != NULL ? handle->private_backend : NULL;
    }
    return best_lanes(handle->private_mode->backends);
}
#endif

#endif

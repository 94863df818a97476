/* The format's table of what a platform has, filled from the system and from OpenSSL. */
#ifndef AGLAR_HOST_PLATFORM_H
#define AGLAR_HOST_PLATFORM_H

#include "host/error.h"

/* It points into itself, so do not move it. One thread at a time. */
typedef struct aglar_host_platform {
    aglar_platform table;
    aglar_file_error failure; /* of the entry that failed last */

    /* The latest private key: setting one up costs as much as an agreement. */
    uint8_t scalar[32];
    void *exchange;
} aglar_host_platform;

void aglar_host_platform_open(aglar_host_platform *platform);

/* Forgets the private key. The table may still be used, and closed again. */
void aglar_host_platform_close(aglar_host_platform *platform);

/* AGLAR_ERR_UNSUPPORTED, and what this build lacks. */
int aglar_host_platform_lacks(aglar_file_error *error);

/* As aglar_error_from_problem, but where the platform failed, it says why. */
int aglar_host_platform_explain(aglar_file_error *error, int status, int about,
                                const aglar_problem *problem, const aglar_host_platform *platform);

#endif

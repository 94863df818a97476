/* For the files in this folder that need more of a struct stat than a status keeps. */
#ifndef AGLAR_HOST_OS_POSIX_FROM_STAT_H
#define AGLAR_HOST_OS_POSIX_FROM_STAT_H

#include "host/os/status.h"

#include <sys/stat.h>

aglar_os_status aglar_os_status_from_stat(const struct stat *facts);

#endif

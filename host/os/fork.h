/* Telling a process from its forked copies, which hold the same keys and counters. */
#ifndef AGLAR_HOST_OS_FORK_H
#define AGLAR_HOST_OS_FORK_H

#include <stdint.h>

uint64_t aglar_os_process_id(void);

#endif

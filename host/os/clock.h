/* Time. */
#ifndef AGLAR_HOST_OS_CLOCK_H
#define AGLAR_HOST_OS_CLOCK_H

/* A monotonic clock. */
double aglar_os_seconds(void);

#endif

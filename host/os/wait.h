/* Waiting for input, in a way that another thread can cut short. */
#ifndef AGLAR_HOST_OS_WAIT_H
#define AGLAR_HOST_OS_WAIT_H

#include "host/os/io.h"

typedef struct aglar_os_alarm {
    aglar_os_file ends[2];
} aglar_os_alarm;

bool aglar_os_alarm_open(aglar_os_alarm *alarm);
void aglar_os_alarm_raise(aglar_os_alarm *alarm); /* for good */
void aglar_os_alarm_close(aglar_os_alarm *alarm);

typedef enum aglar_os_waited {
    AGLAR_OS_READY, /* or the system cannot tell, and a read will */
    AGLAR_OS_TIME_IS_UP,
    AGLAR_OS_ALARMED,
} aglar_os_waited;

/* The deadline is by aglar_os_seconds, or 0 for none. `alarm` may be NULL. */
aglar_os_waited aglar_os_wait_for_input(aglar_os_file file, double deadline,
                                        const aglar_os_alarm *alarm);

#endif

/* Threads, and what they wait on. */
#ifndef AGLAR_HOST_OS_THREAD_H
#define AGLAR_HOST_OS_THREAD_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

/* Room for the system's own object, which is set up at its first use. */
typedef struct aglar_os_native {
    atomic_int stage;
    _Alignas(8) uint64_t bytes[8];
} aglar_os_native;

/* All zeros is a mutex that is ready for use, and likewise a condition. Do not move either. */
typedef struct aglar_os_mutex {
    aglar_os_native native;
} aglar_os_mutex;

typedef struct aglar_os_condition {
    aglar_os_native native;
} aglar_os_condition;

typedef struct aglar_os_thread {
    uint64_t native;
} aglar_os_thread;

void aglar_os_mutex_lock(aglar_os_mutex *mutex);
void aglar_os_mutex_unlock(aglar_os_mutex *mutex);
void aglar_os_mutex_destroy(aglar_os_mutex *mutex);

/* A wait may end for no reason. */
void aglar_os_condition_wait(aglar_os_condition *condition, aglar_os_mutex *mutex);
void aglar_os_condition_signal(aglar_os_condition *condition);
void aglar_os_condition_broadcast(aglar_os_condition *condition);
void aglar_os_condition_destroy(aglar_os_condition *condition);

/* With a stack of 256 KiB: one of megabytes may be backed by huge pages, and count as memory in
 * use. What `run` returns is ignored. */
bool aglar_os_thread_start(aglar_os_thread *thread, void *(*run)(void *), void *argument);
void aglar_os_thread_join(aglar_os_thread *thread);

/* How many CPUs this process may run on. */
unsigned aglar_os_cpu_count(void);

#endif

#include "host/os/thread.h"

#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <string.h>
#include <unistd.h>

enum { STACK_SIZE = 256 << 10 };
enum { UNUSED, BEING_SET_UP, READY };

_Static_assert(sizeof(pthread_t) <= sizeof(aglar_os_thread), "a thread needs more room");
_Static_assert(sizeof(pthread_mutex_t) <= sizeof((aglar_os_native){0}.bytes) &&
                   sizeof(pthread_cond_t) <= sizeof((aglar_os_native){0}.bytes),
               "a mutex or a condition needs more room");

/* The initializers are not all zeros everywhere: macOS's begin with a signature. */
static void *set_up(aglar_os_native *native, const void *initial, size_t size)
{
    while (atomic_load_explicit(&native->stage, memory_order_acquire) != READY) {
        int expected = UNUSED;
        if (atomic_compare_exchange_strong(&native->stage, &expected, BEING_SET_UP)) {
            memcpy(native->bytes, initial, size);
            atomic_store_explicit(&native->stage, READY, memory_order_release);
        } else {
            sched_yield();
        }
    }
    return native->bytes;
}

static pthread_mutex_t *native_mutex(aglar_os_mutex *mutex)
{
    static const pthread_mutex_t initial = PTHREAD_MUTEX_INITIALIZER;

    return set_up(&mutex->native, (const void *)&initial, sizeof initial);
}

static pthread_cond_t *native_condition(aglar_os_condition *condition)
{
    static const pthread_cond_t initial = PTHREAD_COND_INITIALIZER;

    return set_up(&condition->native, (const void *)&initial, sizeof initial);
}

void aglar_os_mutex_lock(aglar_os_mutex *mutex)
{
    pthread_mutex_lock(native_mutex(mutex));
}

void aglar_os_mutex_unlock(aglar_os_mutex *mutex)
{
    pthread_mutex_unlock(native_mutex(mutex));
}

void aglar_os_mutex_destroy(aglar_os_mutex *mutex)
{
    pthread_mutex_destroy(native_mutex(mutex));
}

void aglar_os_condition_wait(aglar_os_condition *condition, aglar_os_mutex *mutex)
{
    pthread_cond_wait(native_condition(condition), native_mutex(mutex));
}

void aglar_os_condition_signal(aglar_os_condition *condition)
{
    pthread_cond_signal(native_condition(condition));
}

void aglar_os_condition_broadcast(aglar_os_condition *condition)
{
    pthread_cond_broadcast(native_condition(condition));
}

void aglar_os_condition_destroy(aglar_os_condition *condition)
{
    pthread_cond_destroy(native_condition(condition));
}

bool aglar_os_thread_start(aglar_os_thread *thread, void *(*run)(void *), void *argument)
{
    pthread_attr_t attributes;
    int error = pthread_attr_init(&attributes);

    if (error == 0) {
        pthread_t started;

        (void)pthread_attr_setstacksize(&attributes, STACK_SIZE);
        error = pthread_create(&started, &attributes, run, argument);
        pthread_attr_destroy(&attributes);
        if (error == 0) {
            memcpy(&thread->native, (const void *)&started, sizeof started);
            return true;
        }
    }
    errno = error;
    return false;
}

void aglar_os_thread_join(aglar_os_thread *thread)
{
    pthread_t started;

    memcpy((void *)&started, &thread->native, sizeof started);
    pthread_join(started, NULL);
}

unsigned aglar_os_cpu_count(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return (unsigned)CPU_COUNT(&allowed);
    }
#endif
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (unsigned)online : 1;
}

/* The lock of an object that changes while the GIL is released, or where there is none. */
#ifndef AGLAR_PYTHON_LOCK_H
#define AGLAR_PYTHON_LOCK_H

#include "module.h"

typedef struct object_lock {
    PyThread_type_lock mutex;
    volatile unsigned long holder; /* a thread compares it only with its own id */
} object_lock;

static inline bool lock_create(object_lock *lock)
{
    *lock = (object_lock){PyThread_allocate_lock(), 0};
    if (lock->mutex == NULL) {
        PyErr_NoMemory();
    }
    return lock->mutex != NULL;
}

static inline void lock_destroy(object_lock *lock)
{
    if (lock->mutex != NULL) {
        PyThread_free_lock(lock->mutex);
    }
}

/* False if this thread has it already, as a signal handler's may. */
static inline bool lock_take(object_lock *lock)
{
    const unsigned long thread = PyThread_get_thread_ident();

    if (!PyThread_acquire_lock(lock->mutex, NOWAIT_LOCK)) {
        if (lock->holder == thread) {
            return false;
        }
        PyThreadState *released = PyEval_SaveThread();
        PyThread_acquire_lock(lock->mutex, WAIT_LOCK);
        PyEval_RestoreThread(released);
    }
    lock->holder = thread;
    return true;
}

static inline void lock_give(object_lock *lock)
{
    lock->holder = 0;
    PyThread_release_lock(lock->mutex);
}

#endif

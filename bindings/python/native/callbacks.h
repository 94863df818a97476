/* How the library's code for files calls Python, and how its failures become exceptions. */
#ifndef AGLAR_PYTHON_CALLBACKS_H
#define AGLAR_PYTHON_CALLBACKS_H

#include "module.h"

#include "lib/files/problem.h"

/* A callback that fails leaves its exception set, and no later one runs. */
typedef struct python_callbacks {
    aglar_platform platform; /* the functions of aglar/_platform.py */
    PyThreadState *released; /* while the library works without the GIL */
} python_callbacks;

void callbacks_start(python_callbacks *callbacks);

/* Around a call of the library. */
static inline void library_enter(python_callbacks *callbacks, size_t work)
{
    callbacks->released = release_gil_for(work);
}

static inline void library_leave(python_callbacks *callbacks)
{
    retake_gil(callbacks->released);
    callbacks->released = NULL;
}

/* Around a callback's use of Python. Each returns whether no exception is set. */
static inline bool python_enter(const python_callbacks *callbacks)
{
    retake_gil(callbacks->released);
    return PyErr_Occurred() == NULL;
}

static inline bool python_leave(const python_callbacks *callbacks)
{
    const bool sound = PyErr_Occurred() == NULL;

    if (callbacks->released != NULL) {
        PyEval_SaveThread();
    }
    return sound;
}

/* Calls function(view), with a view of the library's memory. The function must not keep it. */
PyObject *call_with_view(PyObject *function, const uint8_t *bytes, size_t len, int access);

/* For a file that gave None, as one in non-blocking mode does. */
void refuse_non_blocking(void);

/* True for AGLAR_OK. Else the exception is a callback's, or gives `subject` and the problem's
 * words: a ValueError for the caller's mistake, or else InvalidFile. */
bool succeeded(int status, const char *subject, const aglar_problem *problem);

/* Copies a tuple of Key objects, and points at a passphrase. Free it even after a failure. */
bool credentials_take(aglar_credentials *credentials, PyObject *keys, aglar_bytes passphrase);
void credentials_free(aglar_credentials *credentials);

/* A converter for "O&" that points an aglar_bytes into a bytes object. */
int to_bytes(PyObject *object, void *bytes);

#endif

/* Where a writer's bytes go: to a Python file, or to a file that is to replace another. */
#ifndef AGLAR_PYTHON_SINK_H
#define AGLAR_PYTHON_SINK_H

#include "module.h"

#include "host/os/staged.h"

/* Zeros are a sink that is not open yet. */
typedef struct python_sink {
    PyObject *write;
    PyObject *flush; /* or None */
    int takes_views; /* the file keeps nothing that it is given */
    int is_raw;      /* None from its write means "nothing", not "everything" */
    bool needs_flush;

    aglar_os_staged *replacement;
    PyObject *path; /* of the file to replace */
} python_sink;

/* Each returns false with an exception set. The first takes the arguments of Output.write_to. */
bool sink_open_file(python_sink *sink, PyObject *args);
bool sink_open_replacement(python_sink *sink, PyObject *path);
bool sink_write(python_sink *sink, const uint8_t *data, size_t len);
bool sink_flush(python_sink *sink);
bool sink_commit(python_sink *sink);

/* A replacement that was not committed leaves no trace. */
void sink_close(python_sink *sink);

#endif

/* What a path or a descriptor may turn out to be. */
#include "callbacks.h"

#include "host/os/io.h"
#include "lib/files/key_guess.h"

static PyObject *may_hold_secret(PyObject *Py_UNUSED(module), PyObject *path)
{
    aglar_bytes text;

    return to_bytes(path, &text) ? PyBool_FromLong(aglar_may_hold_secret(text)) : NULL;
}

static PyObject *descriptor_named(PyObject *Py_UNUSED(module), PyObject *path)
{
    const char *name = PyBytes_AsString(path);

    return name != NULL ? PyLong_FromLong(aglar_os_descriptor_named(name, AGLAR_OS_NO_FILE)) : NULL;
}

static PyObject *widen_pipe(PyObject *Py_UNUSED(module), PyObject *args)
{
    int descriptor = AGLAR_OS_NO_FILE;

    if (!PyArg_ParseTuple(args, "i", &descriptor)) {
        return NULL;
    }
    aglar_os_widen_pipe(descriptor);
    return Py_NewRef(Py_None);
}

bool add_paths(PyObject *module)
{
    static PyMethodDef functions[] = {
        {"may_hold_secret", may_hold_secret, METH_O, NULL},
        {"descriptor_named", descriptor_named, METH_O, NULL},
        {"widen_pipe", widen_pipe, METH_VARARGS, NULL},
        {0},
    };

    return PyModule_AddFunctions(module, functions) == 0;
}

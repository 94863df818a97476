/* aglar._native.Input: the library's reader, on the methods of a Python file. */
#include "callbacks.h"
#include "lock.h"

#include "lib/files/key_file.h"
#include "lib/files/runs.h"

#include <string.h>

/* A caller who asks for this much is not waiting for one chunk. */
enum { BULK_READ = 1 << 18 };

typedef struct input_object {
    PyObject base;
    object_lock lock;
    python_callbacks callbacks;
    PyObject *read;    /* see aglar/_sources.py */
    PyObject *seek;    /* or None */
    PyObject *measure; /* likewise */
    int reads_into;
    int waits_for_all;
    bool by_chunk;     /* ask the file for no more than completes a chunk */
    uint64_t consumed; /* of the file */
    uint8_t *buffer;   /* NULL once closed */
    aglar_input input;
} input_object;

static PyTypeObject *input_type;

/* ---- The source ---------------------------------------------------------------------------- */

static size_t read_from_file(const input_object *self, uint8_t *out, size_t len)
{
    PyObject *result = self->reads_into ? call_with_view(self->read, out, len, PyBUF_WRITE)
                                        : PyObject_CallFunction(self->read, "n", (Py_ssize_t)len);
    size_t got = 0;
    Py_buffer data;

    if (result == Py_None) {
        refuse_non_blocking();
    } else if (result != NULL && self->reads_into) {
        got = PyLong_AsSize_t(result);
    } else if (result != NULL && PyUnicode_Check(result)) {
        PyErr_SetString(PyExc_TypeError, "the file must be open in binary mode");
    } else if (result != NULL && to_buffer(result, &data)) {
        got = size_of(&data);
        memcpy(out, data.buf, got < len ? got : len);
        PyBuffer_Release(&data);
    }
    if (got > len && !PyErr_Occurred()) {
        PyErr_SetString(PyExc_OSError, "the file gave more bytes than it was asked for");
    }
    Py_XDECREF(result);
    return PyErr_Occurred() ? 0 : got;
}

static bool source_read(void *user, uint8_t *out, size_t len, size_t *got)
{
    input_object *self = user;

    if (self->by_chunk) {
        const size_t stride = aglar_stride(&self->input.reader.stream);
        const size_t missing =
            stride - (size_t)((self->consumed - self->input.reader.header_size) % stride);

        len = missing < len ? missing : len;
    }
    *got = python_enter(&self->callbacks) ? read_from_file(self, out, len) : 0;
    self->consumed += *got;
    return python_leave(&self->callbacks);
}

static bool source_seek(void *user, uint64_t offset)
{
    const input_object *self = user;

    if (python_enter(&self->callbacks)) {
        Py_XDECREF(PyObject_CallFunction(self->seek, "K", (unsigned long long)offset));
    }
    return python_leave(&self->callbacks);
}

static bool source_measure(void *user, uint64_t *size)
{
    const input_object *self = user;
    PyObject *result = python_enter(&self->callbacks) ? PyObject_CallNoArgs(self->measure) : NULL;

    if (result != NULL) {
        *size = PyLong_AsUnsignedLongLong(result);
        Py_DECREF(result);
    }
    return python_leave(&self->callbacks);
}

/* ---- Opening and closing ------------------------------------------------------------------- */

static bool input_succeeded(const input_object *self, int status)
{
    return succeeded(status, "encrypted file", &self->input.problem);
}

/* The list judges their kinds. It holds one at a time, since its limit is for key files. */
static bool keys_can_open(input_object *self, const aglar_credentials *credentials)
{
    aglar_key_list *list = PyMem_Malloc(sizeof *list);
    int status = AGLAR_OK;

    if (list == NULL) {
        PyErr_NoMemory();
        return false;
    }
    for (size_t i = 0; status == AGLAR_OK && i < credentials->key_count; i++) {
        list->count = 0;
        status = aglar_key_list_add(list, &credentials->keys[i], AGLAR_USE_TO_OPEN,
                                    &self->input.problem);
    }
    aglar_wipe(list->keys, sizeof list->keys[0]);
    PyMem_Free(list);
    return succeeded(status, "key", &self->input.problem);
}

static bool input_start(input_object *self, const aglar_credentials *credentials,
                        aglar_bytes context)
{
    aglar_input *input = &self->input;
    const bool can_seek = self->seek != Py_None;
    const aglar_source source = {self, source_read, can_seek ? source_seek : NULL,
                                 can_seek ? source_measure : NULL};

    callbacks_start(&self->callbacks);
    if (!lock_create(&self->lock) || !keys_can_open(self, credentials) ||
        !input_succeeded(self, aglar_input_start(input, &source, &self->callbacks.platform)) ||
        !input_succeeded(self, aglar_input_unlock(input, credentials, context))) {
        return false;
    }
    const size_t size = aglar_buffer_size(&input->reader.stream);
    self->buffer = PyMem_Malloc(size);
    if (self->buffer == NULL) {
        PyErr_NoMemory();
        return false;
    }
    return input_succeeded(self, aglar_input_set_buffer(input, self->buffer, size));
}

static PyObject *open_input(PyObject *Py_UNUSED(module), PyObject *args)
{
    PyObject *keys = NULL;
    PyObject *read = NULL;
    PyObject *seek = NULL;
    PyObject *measure = NULL;
    int reads_into = 0;
    int waits_for_all = 0;
    aglar_bytes passphrase;
    aglar_bytes context;
    aglar_credentials credentials;

    if (!PyArg_ParseTuple(args, "(OppOO)O!O&O&", &read, &reads_into, &waits_for_all, &seek,
                          &measure, &PyTuple_Type, &keys, to_bytes, &passphrase, to_bytes,
                          &context)) {
        return NULL;
    }
    input_object *self = credentials_take(&credentials, keys, passphrase)
                             ? (input_object *)PyType_GenericAlloc(input_type, 0)
                             : NULL;
    if (self != NULL) {
        self->read = Py_NewRef(read);
        self->seek = Py_NewRef(seek);
        self->measure = Py_NewRef(measure);
        self->reads_into = reads_into;
        self->waits_for_all = waits_for_all;
        if (!input_start(self, &credentials, context)) {
            Py_CLEAR(self);
        }
    }
    credentials_free(&credentials);
    return (PyObject *)self;
}

static void input_forget(input_object *self)
{
    aglar_input_wipe(&self->input);
    PyMem_Free(self->buffer);
    self->buffer = NULL;
}

static int input_traverse(PyObject *object, visitproc visit, void *arg)
{
    const input_object *self = (input_object *)object;
    PyObject *const held[] = {(PyObject *)Py_TYPE(object), self->read, self->seek, self->measure};

    return visit_each(held, sizeof held / sizeof held[0], visit, arg);
}

static void input_free(PyObject *object)
{
    input_object *self = (input_object *)object;

    PyObject_GC_UnTrack(object);
    input_forget(self);
    lock_destroy(&self->lock);
    Py_XDECREF(self->read);
    Py_XDECREF(self->seek);
    Py_XDECREF(self->measure);
    PyObject_GC_Del(object);
    Py_DECREF((PyObject *)input_type);
}

static PyObject *input_close(PyObject *object, PyObject *Py_UNUSED(args))
{
    input_object *self = (input_object *)object;

    if (lock_take(&self->lock)) {
        input_forget(self);
        lock_give(&self->lock);
    }
    return Py_NewRef(Py_None);
}

/* ---- Reading ------------------------------------------------------------------------------- */

static bool input_take(input_object *self)
{
    if (!lock_take(&self->lock)) {
        PyErr_SetString(PyExc_RuntimeError, "a read of this file is under way in this thread");
        return false;
    }
    if (self->buffer == NULL) {
        lock_give(&self->lock);
        PyErr_SetString(PyExc_ValueError, "I/O operation on closed file");
        return false;
    }
    return true;
}

static PyObject *input_readinto(PyObject *object, PyObject *target)
{
    input_object *self = (input_object *)object;
    size_t got = 0;
    Py_buffer out;

    if (PyObject_GetBuffer(target, &out, PyBUF_WRITABLE) != 0) {
        return NULL;
    }
    bool sound = input_take(self);
    if (sound) {
        self->by_chunk = self->waits_for_all && !self->input.is_armored && out.len < BULK_READ;
        library_enter(&self->callbacks, size_of(&out));
        const int status = aglar_input_read(&self->input, out.buf, size_of(&out), &got);
        library_leave(&self->callbacks);
        sound = input_succeeded(self, status);
        lock_give(&self->lock);
    }
    PyBuffer_Release(&out);
    return sound ? PyLong_FromSize_t(got) : NULL;
}

/* With no argument, it only tells. */
static PyObject *input_position(PyObject *object, PyObject *args)
{
    input_object *self = (input_object *)object;
    long long position = -1;

    if (!PyArg_ParseTuple(args, "|L", &position) || !input_take(self)) {
        return NULL;
    }
    if (position >= 0) {
        self->input.position = (uint64_t)position;
    }
    PyObject *result = PyLong_FromUnsignedLongLong(self->input.position);
    lock_give(&self->lock);
    return result;
}

static PyObject *input_size(PyObject *object, PyObject *Py_UNUSED(args))
{
    input_object *self = (input_object *)object;
    uint64_t size = 0;

    if (!input_take(self)) {
        return NULL;
    }
    const bool sound = input_succeeded(self, aglar_input_size(&self->input, &size));
    lock_give(&self->lock);
    return sound ? PyLong_FromUnsignedLongLong(size) : NULL;
}

static PyObject *input_can_seek(PyObject *object, PyObject *Py_UNUSED(args))
{
    return PyBool_FromLong(((input_object *)object)->input.can_seek);
}

static PyObject *input_chunk_size(PyObject *object, PyObject *Py_UNUSED(args))
{
    return PyLong_FromSize_t(((input_object *)object)->input.reader.stream.chunk_size);
}

bool add_input(PyObject *module)
{
    static PyMethodDef methods[] = {
        {"readinto", input_readinto, METH_O, NULL},
        {"position", input_position, METH_VARARGS, NULL},
        {"size", input_size, METH_NOARGS, NULL},
        {"can_seek", input_can_seek, METH_NOARGS, NULL},
        {"chunk_size", input_chunk_size, METH_NOARGS, NULL},
        {"close", input_close, METH_NOARGS, NULL},
        {0},
    };
    static PyType_Slot slots[] = {
        {Py_tp_dealloc, input_free},
        {Py_tp_traverse, input_traverse},
        {Py_tp_methods, methods},
        {0},
    };
    static PyType_Spec spec = {"aglar._native.Input", sizeof(input_object), 0,
                               SEALED_TYPE | Py_TPFLAGS_HAVE_GC, slots};
    static PyMethodDef functions[] = {{"open_input", open_input, METH_VARARGS, NULL}, {0}};

    return add_type(module, &input_type, &spec) && PyModule_AddFunctions(module, functions) == 0;
}

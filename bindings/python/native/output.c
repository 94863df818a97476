/* aglar._native.Output: the library's writer.
 *
 * A text or buffered layer forgets its bytes before it calls write(). If that were Python code,
 * KeyboardInterrupt could strike before its first line, and leave a gap in a valid file. Here a
 * write takes all its bytes, or spoils the output. */
#include "callbacks.h"
#include "lock.h"
#include "sink.h"

#include "host/os/fork.h"
#include "lib/files/output.h"

/* A longer write looks for Ctrl-C after each such piece. */
enum { PIECE_SIZE = 16 << 20 };

typedef enum output_state { WRITING, SPOILED, FINISHED, DISCARDED } output_state;

typedef struct output_object {
    PyObject base;
    object_lock lock;
    python_callbacks callbacks;
    python_sink sink;
    output_state state;
    uint64_t position;
    uint64_t process_id;
    unsigned long generation;
    uint8_t *buffer;
    aglar_output output;
} output_object;

static PyTypeObject *output_type;

/* How many calls of os.fork() led to this process. Unlike a process id, it costs no system call,
 * and a descendant never has its ancestor's. */
static unsigned long generation;

static PyObject *note_fork(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args))
{
    generation++;
    return Py_NewRef(Py_None);
}

/* The id shows a fork that a C program made without telling Python. */
static bool is_ours(const output_object *self)
{
    return self->generation == generation && self->process_id == aglar_os_process_id();
}

static bool refuse_foreign(void)
{
    PyErr_SetString(PyExc_OSError, "this writer belongs to the process that opened it; "
                                   "after a fork, open a file for each process");
    return false;
}

static bool pass_to_sink(void *user, const uint8_t *data, size_t len)
{
    output_object *self = user;

    if (python_enter(&self->callbacks) && (is_ours(self) || refuse_foreign())) {
        sink_write(&self->sink, data, len);
    }
    return python_leave(&self->callbacks);
}

/* ---- Creating and freeing ------------------------------------------------------------------ */

static int to_file_cipher(PyObject *name, void *cipher)
{
    const aglar_aead_algorithm *aead = NULL;
    size_t count = 0;
    const aglar_stream_cipher *const *ciphers = aglar_stream_ciphers(&count);

    if (!to_aead(name, (void *)&aead)) {
        return 0;
    }
    for (size_t i = 0; i < count; i++) {
        if (ciphers[i]->aead == aead) {
            *(const aglar_stream_cipher **)cipher = ciphers[i];
            return 1;
        }
    }
    PyErr_Format(PyExc_ValueError, "%R is not a cipher for files", name);
    return 0;
}

/* A number that does not fit becomes one that the library refuses. */
static int to_uint32(PyObject *object, void *number)
{
    const Py_ssize_t value = PyNumber_AsSsize_t(object, NULL);

    *(uint32_t *)number = value < 0 || value > INT32_MAX ? 0 : (uint32_t)value;
    return PyErr_Occurred() == NULL;
}

/* Here no failure means an invalid file. */
static bool output_succeeded(const output_object *self, int status)
{
    return succeeded(status == AGLAR_OK ? AGLAR_OK : AGLAR_ERR_ARGUMENT, "cannot encrypt",
                     &self->output.problem);
}

static bool output_start(output_object *self, const aglar_writer_setup *setup, bool armor)
{
    aglar_output *output = &self->output;
    const aglar_sink sink = {self, pass_to_sink};
    size_t size = 0;

    self->process_id = aglar_os_process_id();
    self->generation = generation;
    callbacks_start(&self->callbacks);
    if (!lock_create(&self->lock) ||
        !output_succeeded(self, aglar_output_plan(&size, setup, &output->problem))) {
        return false;
    }
    self->buffer = PyMem_Malloc(size);
    if (self->buffer == NULL) {
        PyErr_NoMemory();
        return false;
    }
    return output_succeeded(self,
                            aglar_output_start(output, setup, armor, &sink,
                                               &self->callbacks.platform, self->buffer, size));
}

static PyObject *create_output(PyObject *Py_UNUSED(module), PyObject *args)
{
    aglar_writer_setup setup = {0};
    PyObject *keys = NULL;
    aglar_bytes passphrase;
    aglar_bytes context;
    uint32_t work = 0;
    int armor = 0;

    if (!PyArg_ParseTuple(args, "O!O&O&O&O&O&p", &PyTuple_Type, &keys, to_bytes, &passphrase,
                          to_bytes, &context, to_file_cipher, &setup.cipher, to_uint32,
                          &setup.chunk_size, to_uint32, &work, &armor)) {
        return NULL;
    }
    setup.work = work;
    setup.context = context.data;
    setup.context_len = context.len;

    output_object *self = credentials_take(&setup.readers, keys, passphrase)
                              ? (output_object *)PyType_GenericAlloc(output_type, 0)
                              : NULL;
    if (self != NULL && !output_start(self, &setup, armor)) {
        Py_CLEAR(self);
    }
    credentials_free(&setup.readers);
    return (PyObject *)self;
}

static void output_forget(output_object *self)
{
    if (self->buffer != NULL) {
        aglar_output_wipe(&self->output);
        PyMem_Free(self->buffer);
        self->buffer = NULL;
    }
    sink_close(&self->sink);
}

static int output_traverse(PyObject *object, visitproc visit, void *arg)
{
    const python_sink *sink = &((output_object *)object)->sink;
    PyObject *const held[] = {(PyObject *)Py_TYPE(object), sink->write, sink->flush};

    return visit_each(held, sizeof held / sizeof held[0], visit, arg);
}

static void output_free(PyObject *object)
{
    output_object *self = (output_object *)object;

    PyObject_GC_UnTrack(object);
    output_forget(self);
    lock_destroy(&self->lock);
    PyObject_GC_Del(object);
    Py_DECREF((PyObject *)output_type);
}

static PyObject *output_discard(PyObject *object, PyObject *Py_UNUSED(args))
{
    output_object *self = (output_object *)object;
    /* After a fork, the lock's holder may be a thread that this process does not have. */
    const bool locked = is_ours(self) && lock_take(&self->lock);

    self->state = self->state == FINISHED ? FINISHED : DISCARDED;
    if (locked) {
        output_forget(self);
        lock_give(&self->lock);
    }
    return Py_NewRef(Py_None);
}

/* ---- Writing ------------------------------------------------------------------------------- */

static void spoil(output_object *self)
{
    self->state = self->state == WRITING ? SPOILED : self->state;
}

static bool output_take(output_object *self)
{
    if (self->generation != generation) {
        return refuse_foreign();
    }
    if (!lock_take(&self->lock)) {
        spoil(self); /* the bytes of this call are lost */
        PyErr_SetString(PyExc_RuntimeError, "a write to this file is under way in this thread");
        return false;
    }
    return true;
}

static bool is_writing(const output_object *self)
{
    if (self->state == SPOILED) {
        PyErr_SetString(PyExc_OSError, "an earlier write failed, so the file cannot be finished");
    } else if (self->state != WRITING) {
        PyErr_SetString(PyExc_ValueError, "I/O operation on closed file");
    }
    return self->state == WRITING;
}

/* Nothing may stay in the file's own buffer, which a forked child would write out again. */
static bool settle(output_object *self, int status)
{
    return output_succeeded(self, status) && sink_flush(&self->sink);
}

static bool output_give(output_object *self, bool sound)
{
    if (!sound) {
        spoil(self);
    }
    lock_give(&self->lock);
    return sound;
}

static bool write_piece(output_object *self, const uint8_t *data, size_t len)
{
    /* The short write that completes a chunk may do the work of all those before it. */
    const size_t gathered = (size_t)(self->position % AGLAR_DEFAULT_CHUNK_SIZE) + len;

    library_enter(&self->callbacks, gathered >= AGLAR_DEFAULT_CHUNK_SIZE ? gathered : len);
    const int status = aglar_output_write(&self->output, data, len);
    library_leave(&self->callbacks);
    self->position += len;
    return settle(self, status);
}

static bool write_all(output_object *self, const uint8_t *data, size_t len)
{
    for (; len > PIECE_SIZE; data += PIECE_SIZE, len -= PIECE_SIZE) {
        if (!write_piece(self, data, PIECE_SIZE) || PyErr_CheckSignals() != 0) {
            return false;
        }
    }
    return write_piece(self, data, len);
}

static PyObject *output_write(PyObject *object, PyObject *given)
{
    output_object *self = (output_object *)object;
    Py_buffer data;

    if (!to_buffer(given, &data)) {
        return NULL;
    }
    const Py_ssize_t len = data.len;
    const bool sound =
        output_take(self) &&
        output_give(self, is_writing(self) && write_all(self, data.buf, (size_t)len));
    PyBuffer_Release(&data);
    return sound ? PyLong_FromSsize_t(len) : NULL;
}

/* Flushes or finishes. */
static bool drain(output_object *self, int (*step)(aglar_output *output))
{
    if (!is_writing(self) || !(is_ours(self) || refuse_foreign())) {
        return false;
    }
    library_enter(&self->callbacks, SIZE_MAX);
    const int status = step(&self->output);
    library_leave(&self->callbacks);
    return settle(self, status);
}

static PyObject *none_if(bool sound)
{
    return sound ? Py_NewRef(Py_None) : NULL;
}

static PyObject *output_flush(PyObject *object, PyObject *Py_UNUSED(args))
{
    output_object *self = (output_object *)object;

    return none_if(output_take(self) && output_give(self, drain(self, aglar_output_flush)));
}

/* The whole chunks go first, since a signal handler may spoil the output while they do. */
static bool finish(output_object *self)
{
    if (self->state != FINISHED && drain(self, aglar_output_flush) &&
        drain(self, aglar_output_finish) && sink_commit(&self->sink)) {
        self->state = FINISHED;
    }
    return self->state == FINISHED;
}

static PyObject *output_finish(PyObject *object, PyObject *Py_UNUSED(args))
{
    output_object *self = (output_object *)object;

    return none_if(output_take(self) && output_give(self, finish(self)));
}

static PyObject *output_tell(PyObject *object, PyObject *Py_UNUSED(args))
{
    output_object *self = (output_object *)object;

    if (!output_take(self)) {
        return NULL;
    }
    const uint64_t position = self->position;
    return output_give(self, is_writing(self)) ? PyLong_FromUnsignedLongLong(position) : NULL;
}

static PyObject *output_write_to(PyObject *object, PyObject *args)
{
    return none_if(sink_open_file(&((output_object *)object)->sink, args));
}

static PyObject *output_replace(PyObject *object, PyObject *path)
{
    return none_if(sink_open_replacement(&((output_object *)object)->sink, path));
}

static PyObject *output_is_ours(PyObject *object, PyObject *Py_UNUSED(args))
{
    return PyBool_FromLong(is_ours((output_object *)object));
}

bool add_output(PyObject *module)
{
    static PyMethodDef methods[] = {
        {"write_to", output_write_to, METH_VARARGS, NULL},
        {"replace", output_replace, METH_O, NULL},
        {"write", output_write, METH_O, NULL},
        {"flush", output_flush, METH_NOARGS, NULL},
        {"finish", output_finish, METH_NOARGS, NULL},
        {"discard", output_discard, METH_NOARGS, NULL},
        {"tell", output_tell, METH_NOARGS, NULL},
        {"is_ours", output_is_ours, METH_NOARGS, NULL},
        {0},
    };
    static PyType_Slot slots[] = {
        {Py_tp_dealloc, output_free},
        {Py_tp_traverse, output_traverse},
        {Py_tp_methods, methods},
        {0},
    };
    static PyType_Spec spec = {"aglar._native.Output", sizeof(output_object), 0,
                               SEALED_TYPE | Py_TPFLAGS_HAVE_GC, slots};
    static PyMethodDef functions[] = {
        {"create_output", create_output, METH_VARARGS, NULL},
        {"note_fork", note_fork, METH_NOARGS, NULL},
        {0},
    };

    return add_type(module, &output_type, &spec) && PyModule_AddFunctions(module, functions) == 0;
}

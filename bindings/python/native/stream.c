/* The header and chunks of <aglar/stream.h>. Files, scrypt and X25519 are left to Python. */
#include "module.h"

#include <aglar/stream.h>
#include <string.h>
#include <structmember.h>

enum { RECIPIENT_SECRET_SIZE = 96 };

typedef struct stream_object {
    PyObject base;
    aglar_stream stream;
    size_t tag_size;
} stream_object;

static PyTypeObject *stream_type;
static PyObject *invalid_file;

static void stream_free(PyObject *self)
{
    wipe_and_free(self, sizeof(stream_object));
}

/* Moves an open stream into a new object. */
static PyObject *stream_adopt(aglar_stream *stream)
{
    stream_object *self = PyObject_New(stream_object, stream_type);

    if (self != NULL) {
        self->stream = *stream;
        self->tag_size = aglar_aead_tag_size(stream->cipher->aead);
    }
    aglar_wipe(stream, sizeof *stream);
    return (PyObject *)self;
}

/* ---- Writing a header ---------------------------------------------------------------------- */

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

/* The secrets stay alive, and in place, for as long as the tuple does. */
static bool parse_secrets(aglar_stream_secret *slots, PyObject *tuple)
{
    if (PyTuple_Size(tuple) > AGLAR_STREAM_MAX_SLOTS) {
        PyErr_Format(PyExc_ValueError, "a file has at most %d slots", AGLAR_STREAM_MAX_SLOTS);
        return false;
    }
    for (Py_ssize_t i = 0; i < PyTuple_Size(tuple); i++) {
        aglar_stream_secret *slot = &slots[i];
        Py_ssize_t len = 0;

        if (!PyArg_ParseTuple(PyTuple_GetItem(tuple, i), "bby#", &slot->type, &slot->work,
                              &slot->secret, &len)) {
            return false;
        }
        if (len !=
            (slot->type == AGLAR_SLOT_RECIPIENT ? RECIPIENT_SECRET_SIZE : AGLAR_STREAM_KEY_SIZE)) {
            PyErr_SetString(PyExc_ValueError, "a slot's secret has the wrong size");
            return false;
        }
    }
    return true;
}

static PyObject *create_stream(PyObject *Py_UNUSED(module), PyObject *args)
{
    aglar_stream_secret slots[AGLAR_STREAM_MAX_SLOTS];
    uint8_t header[AGLAR_STREAM_HEADER_BOUND(AGLAR_STREAM_MAX_SLOTS)];
    size_t header_len = sizeof header;
    aglar_stream_params params = {.slots = slots};
    aglar_stream stream;
    PyObject *secrets = NULL;
    Py_ssize_t salt_len = 0;
    Py_ssize_t file_key_len = 0;
    Py_ssize_t context_len = 0;

    if (!PyArg_ParseTuple(args, "O&Iy#y#O!y#", to_file_cipher, &params.cipher, &params.chunk_log2,
                          &params.salt, &salt_len, &params.file_key, &file_key_len, &PyTuple_Type,
                          &secrets, &params.context, &context_len) ||
        !parse_secrets(slots, secrets)) {
        return NULL;
    }
    params.slot_count = (size_t)PyTuple_Size(secrets);
    params.context_len = (size_t)context_len;

    const int status = salt_len == AGLAR_STREAM_SALT_SIZE && file_key_len == AGLAR_STREAM_KEY_SIZE
                           ? aglar_stream_create(&stream, header, &header_len, &params)
                           : AGLAR_ERR_ARGUMENT;
    if (status != AGLAR_OK) {
        return PyErr_Format(PyExc_ValueError, "%s", aglar_status_text(status));
    }
    return Py_BuildValue("Ny#", stream_adopt(&stream), header, (Py_ssize_t)header_len);
}

/* ---- Reading a header ---------------------------------------------------------------------- */

typedef struct header_reader {
    aglar_stream_header header;
    aglar_stream_slot slots[AGLAR_STREAM_MAX_SLOTS];
} header_reader;

/* An exception reads as the end of the input, and stays set. */
static size_t call_read(void *read, uint8_t *out, size_t len)
{
    PyObject *data = PyObject_CallFunction(read, "n", (Py_ssize_t)len);
    char *content = NULL;
    Py_ssize_t size = 0;
    size_t got = 0;

    if (data != NULL && PyBytes_AsStringAndSize(data, &content, &size) == 0) {
        got = (size_t)size < len ? (size_t)size : len;
        memcpy(out, content, got);
    }
    Py_XDECREF(data);
    return got;
}

static int read_header(header_reader *reader, PyObject *read)
{
    aglar_stream_source source = {.read = call_read, .user = read};

    source.ciphers = aglar_stream_ciphers(&source.cipher_count);
    int status = aglar_stream_read_preamble(&reader->header, &source);
    for (size_t i = 0; status == AGLAR_OK && i < reader->header.slot_count; i++) {
        status = aglar_stream_read_slot(&reader->header, &reader->slots[i], &source);
    }
    return status;
}

/* Tries every secret that secrets_for(type, work, ephemeral, salt) gives for one slot. */
static int unlock_slot(aglar_stream_header *header, const aglar_stream_slot *slot,
                       PyObject *secrets_for)
{
    PyObject *secrets = PyObject_CallFunction(secrets_for, "iiy#y#", slot->type, slot->work,
                                              slot->ephemeral, (Py_ssize_t)sizeof slot->ephemeral,
                                              header->salt, (Py_ssize_t)sizeof header->salt);
    int status = AGLAR_ERR_LOCKED;

    for (Py_ssize_t i = 0; secrets != NULL && i < PyList_Size(secrets); i++) {
        char *secret = NULL;
        Py_ssize_t len = 0;

        if (PyBytes_AsStringAndSize(PyList_GetItem(secrets, i), &secret, &len) != 0) {
            break;
        }
        status = aglar_stream_unlock(header, slot, (uint8_t *)secret, (size_t)len);
        if (status != AGLAR_ERR_LOCKED) {
            break;
        }
    }
    Py_XDECREF(secrets);
    return status;
}

static int unlock_header(header_reader *reader, PyObject *secrets_for)
{
    static const uint8_t cheapest_first[] = {AGLAR_SLOT_KEY, AGLAR_SLOT_RECIPIENT,
                                             AGLAR_SLOT_PASSPHRASE};
    int status = AGLAR_ERR_LOCKED;

    for (size_t turn = 0; turn < sizeof cheapest_first; turn++) {
        for (size_t i = 0; i < reader->header.slot_count; i++) {
            if (status == AGLAR_ERR_LOCKED && reader->slots[i].type == cheapest_first[turn] &&
                !PyErr_Occurred()) {
                status = unlock_slot(&reader->header, &reader->slots[i], secrets_for);
            }
        }
    }
    return status;
}

static PyObject *refuse_header(int status)
{
    const char *cause = aglar_status_text(status);

    if (status == AGLAR_ERR_LOCKED) {
        cause = "wrong key or passphrase, or a damaged header";
    } else if (status == AGLAR_ERR_AUTH) {
        cause = "the key or passphrase fits, but the context is wrong or the header is damaged";
    }
    return PyErr_Occurred() ? NULL : PyErr_Format(invalid_file, "%s", cause);
}

static PyObject *open_stream(PyObject *Py_UNUSED(module), PyObject *args)
{
    header_reader reader;
    aglar_stream stream;
    PyObject *read = NULL;
    PyObject *secrets_for = NULL;
    const uint8_t *context = NULL;
    Py_ssize_t context_len = 0;

    if (!PyArg_ParseTuple(args, "OOy#", &read, &secrets_for, &context, &context_len)) {
        return NULL;
    }
    int status = read_header(&reader, read);
    if (status == AGLAR_OK) {
        status = unlock_header(&reader, secrets_for);
    }
    if (status == AGLAR_OK) {
        status = aglar_stream_open(&stream, &reader.header, context, (size_t)context_len);
    }
    return status == AGLAR_OK ? stream_adopt(&stream) : refuse_header(status);
}

/* ---- Chunks -------------------------------------------------------------------------------- */

static size_t output_size(const stream_object *self, size_t len, bool last, bool decrypt)
{
    const size_t chunk_size = self->stream.chunk_size;
    const size_t stride = chunk_size + self->tag_size;

    if (!decrypt) {
        return len + (((len / chunk_size) + last) * self->tag_size);
    }
    const size_t last_len = len % stride > self->tag_size ? (len % stride) - self->tag_size : 0;
    return (len / stride * chunk_size) + last_len;
}

/* Takes (out, data, index, last). Returns the bytes written, and whether the data was sound. */
static PyObject *stream_run(const stream_object *self, PyObject *args, bool decrypt)
{
    unsigned long long index = 0;
    int last = 0;
    int status = AGLAR_ERR_ARGUMENT;
    size_t written = 0;
    Py_buffer out;
    Py_buffer data;

    if (!PyArg_ParseTuple(args, "w*y*Kp", &out, &data, &index, &last)) {
        return NULL;
    }
    const size_t len = size_of(&data);
    if (size_of(&out) >= output_size(self, len, last, decrypt)) {
        PyThreadState *released = release_gil_for(len);
        status = (decrypt ? aglar_stream_decrypt : aglar_stream_encrypt)(
            &self->stream, out.buf, &written, data.buf, len, index, last);
        retake_gil(released);
    }
    PyBuffer_Release(&out);
    PyBuffer_Release(&data);
    if (status != AGLAR_OK && status != AGLAR_ERR_AUTH && status != AGLAR_ERR_TRUNCATED) {
        return PyErr_Format(PyExc_ValueError, "%s", aglar_status_text(status));
    }
    return Py_BuildValue("nN", (Py_ssize_t)written, PyBool_FromLong(status == AGLAR_OK));
}

static PyObject *stream_encrypt_into(PyObject *self, PyObject *args)
{
    return stream_run((stream_object *)self, args, false);
}

static PyObject *stream_decrypt_into(PyObject *self, PyObject *args)
{
    return stream_run((stream_object *)self, args, true);
}

static bool add_invalid_file(PyObject *module)
{
    static const char doc[] = "A file is damaged, cut short, not Aglar's, or not for this key.";
    PyObject *bases = PyTuple_Pack(2, invalid_tag, PyExc_ValueError);

    if (bases != NULL) {
        invalid_file = PyErr_NewExceptionWithDoc("aglar.InvalidFile", doc, bases, NULL);
        Py_DECREF(bases);
    }
    return PyModule_AddObjectRef(module, "InvalidFile", invalid_file) == 0;
}

bool add_stream(PyObject *module)
{
    static PyMethodDef methods[] = {
        {"encrypt_into", stream_encrypt_into, METH_VARARGS, NULL},
        {"decrypt_into", stream_decrypt_into, METH_VARARGS, NULL},
        {0},
    };
    static PyMemberDef members[] = {
        {"chunk_size", T_UINT, offsetof(stream_object, stream.chunk_size), READONLY, NULL},
        {"tag_size", T_PYSSIZET, offsetof(stream_object, tag_size), READONLY, NULL},
        {0},
    };
    static PyType_Slot slots[] = {
        {Py_tp_dealloc, stream_free},
        {Py_tp_methods, methods},
        {Py_tp_members, members},
        {0},
    };
    static PyType_Spec spec = {"aglar._native.Stream", sizeof(stream_object), 0, SEALED_TYPE,
                               slots};
    static PyMethodDef functions[] = {
        {"create_stream", create_stream, METH_VARARGS, NULL},
        {"open_stream", open_stream, METH_VARARGS, NULL},
        {0},
    };

    return add_invalid_file(module) && add_type(module, &stream_type, &spec) &&
           PyModule_AddFunctions(module, functions) == 0;
}

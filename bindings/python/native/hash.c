/* aglar.new: a hash in progress, as hashlib has them. */
#include "lock.h"

#include <structmember.h>

typedef struct hash_object {
    PyObject base;
    const aglar_hash_algorithm *hash;
    const char *name;
    size_t digest_size;
    size_t block_size;
    object_lock lock; /* guards ctx, which an update changes without the GIL */
    aglar_hash_ctx ctx;
} hash_object;

/* What `hmac` pads its key to. A sponge's rate will not do, since HMAC needs a block that holds a
 * digest. This is a multiple of every rate, and what `hmac` assumes of a hash that does not say. */
enum { HMAC_BLOCK_SIZE = 64 };

static PyTypeObject *hash_type;

static hash_object *hash_allocate(const aglar_hash_algorithm *hash)
{
    hash_object *self = PyObject_New(hash_object, hash_type);

    if (self == NULL) {
        return NULL;
    }
    self->hash = hash;
    self->name = aglar_hash_name(hash);
    self->digest_size = aglar_hash_digest_size(hash);
    self->block_size = HMAC_BLOCK_SIZE;
    if (!lock_create(&self->lock)) {
        Py_CLEAR(self);
    }
    return self;
}

static void hash_free(PyObject *object)
{
    hash_object *self = (hash_object *)object;

    lock_destroy(&self->lock);
    wipe_and_free(object, sizeof *self);
}

static void hash_absorb(hash_object *self, const Py_buffer *data)
{
    lock_take(&self->lock);
    PyThreadState *released = release_gil_for(size_of(data));
    /* Only copies of the context are ever finished. */
    const int always_ok = aglar_hash_update(&self->ctx, data->buf, size_of(data));
    (void)always_ok;
    lock_give(&self->lock);
    retake_gil(released);
}

static void hash_snapshot(hash_object *self, aglar_hash_ctx *copy)
{
    lock_take(&self->lock);
    *copy = self->ctx;
    lock_give(&self->lock);
}

static bool hash_start(hash_object *self, const Py_buffer *custom)
{
    if (custom->len == 0) {
        aglar_hash_init(&self->ctx, self->hash);
        return true;
    }
    const int status =
        aglar_hash_init_customized(&self->ctx, self->hash, custom->buf, size_of(custom));
    if (status != AGLAR_OK) {
        PyErr_Format(PyExc_ValueError,
                     "%s takes no customization string of %zd bytes; "
                     "ascon-cxof128 takes up to 256",
                     self->name, custom->len);
    }
    return status == AGLAR_OK;
}

static PyObject *hash_create(PyObject *Py_UNUSED(module), PyObject *args, PyObject *keywords)
{
    static char *names[] = {"name", "data", "customization", NULL};
    const aglar_hash_algorithm *hash = NULL;
    Py_buffer data = {0};
    Py_buffer custom = {0};

    if (!PyArg_ParseTupleAndKeywords(args, keywords, "O&|O&$O&:new", names, to_hash, &hash,
                                     to_buffer, &data, to_buffer, &custom)) {
        return NULL;
    }
    hash_object *self = hash_allocate(hash);
    if (self != NULL && hash_start(self, &custom)) {
        hash_absorb(self, &data);
    } else {
        Py_CLEAR(self);
    }
    PyBuffer_Release(&data);
    PyBuffer_Release(&custom);
    return (PyObject *)self;
}

static PyObject *hash_update(PyObject *self, PyObject *object)
{
    Py_buffer data;

    if (!to_buffer(object, &data)) {
        return NULL;
    }
    hash_absorb((hash_object *)self, &data);
    PyBuffer_Release(&data);
    return Py_NewRef(Py_None);
}

static PyObject *hash_copy(PyObject *object, PyObject *Py_UNUSED(args))
{
    hash_object *self = (hash_object *)object;
    hash_object *copy = hash_allocate(self->hash);

    if (copy != NULL) {
        hash_snapshot(self, &copy->ctx);
    }
    return (PyObject *)copy;
}

static PyObject *hash_digest(PyObject *object, PyObject *args, PyObject *keywords)
{
    static char *names[] = {"length", NULL};
    hash_object *self = (hash_object *)object;
    PyObject *given = Py_None;
    aglar_hash_ctx ctx;
    uint8_t *out = NULL;

    if (!PyArg_ParseTupleAndKeywords(args, keywords, "|O:digest", names, &given)) {
        return NULL;
    }
    const Py_ssize_t length = given == Py_None ? (Py_ssize_t)self->digest_size
                                               : PyNumber_AsSsize_t(given, PyExc_ValueError);
    if (length == -1 && PyErr_Occurred()) {
        return NULL;
    }
    if (length < 0 || (!aglar_hash_is_xof(self->hash) && (size_t)length != self->digest_size)) {
        return PyErr_Format(PyExc_ValueError, "%s cannot give %zd bytes", self->name, length);
    }
    PyObject *digest = new_bytes((size_t)length, &out);
    if (digest != NULL) {
        hash_snapshot(self, &ctx);
        PyThreadState *released = release_gil_for((size_t)length);
        const int always_ok = aglar_hash_final(&ctx, out, (size_t)length);
        (void)always_ok;
        retake_gil(released);
    }
    return digest;
}

static PyObject *hash_hexdigest(PyObject *self, PyObject *args, PyObject *keywords)
{
    PyObject *digest = hash_digest(self, args, keywords);
    PyObject *text = digest != NULL ? PyObject_CallMethod(digest, "hex", NULL) : NULL;

    Py_XDECREF(digest);
    return text;
}

static PyMethodDef hash_methods[] = {
    {"update", hash_update, METH_O, "update($self, data, /)\n--\n\nHash more data."},
    {"copy", hash_copy, METH_NOARGS, "copy($self, /)\n--\n\nReturn a hash in the same state."},
    {"digest", WITH_KEYWORDS(hash_digest),
     "digest($self, length=None)\n--\n\n"
     "Return the digest of the data so far. An XOF gives any length."},
    {"hexdigest", WITH_KEYWORDS(hash_hexdigest),
     "hexdigest($self, length=None)\n--\n\nReturn the digest as hex digits."},
    COPY_METHODS(hash_copy),
    {0},
};

static PyMemberDef hash_members[] = {
    {"name", T_STRING, offsetof(hash_object, name), READONLY, NULL},
    {"digest_size", T_PYSSIZET, offsetof(hash_object, digest_size), READONLY, NULL},
    {"block_size", T_PYSSIZET, offsetof(hash_object, block_size), READONLY, NULL},
    {0},
};

bool add_hash(PyObject *module)
{
    static PyType_Slot slots[] = {
        {Py_tp_doc, "A hash in progress, as aglar.new returns it."},
        {Py_tp_dealloc, hash_free},
        {Py_tp_methods, hash_methods},
        {Py_tp_members, hash_members},
        {0},
    };
    static PyType_Spec spec = {"aglar.Hash", sizeof(hash_object), 0, SEALED_TYPE, slots};
    static PyMethodDef functions[] = {
        {"new", WITH_KEYWORDS(hash_create),
         "new(name, data=b'', *, customization=b'')\n--\n\n"
         "Start the hash of that name, one of HASHES."},
        {0},
    };

    return add_type(module, &hash_type, &spec) && PyModule_AddFunctions(module, functions) == 0;
}

/* aglar.Key: 32 bytes that know their kind, and stay out of logs and tracebacks. */
#include "module.h"

#include <string.h>

typedef struct key_object {
    PyObject base;
    aglar_key key;
} key_object;

static PyTypeObject *key_type;

static const struct {
    int kind;
    const char *name;
} kinds[] = {
    {AGLAR_KEY_SYMMETRIC, "key"},
    {AGLAR_KEY_IDENTITY, "identity"},
    {AGLAR_KEY_RECIPIENT, "recipient"},
};
enum { KIND_COUNT = sizeof kinds / sizeof kinds[0] };

bool is_key(PyObject *object)
{
    return Py_TYPE(object) == key_type;
}

aglar_key *key_of(PyObject *self)
{
    return &((key_object *)self)->key;
}

PyObject *key_from(const aglar_key *key)
{
    key_object *self = PyObject_New(key_object, key_type);

    if (self != NULL) {
        self->key = *key;
    }
    return (PyObject *)self;
}

static const char *kind_name(PyObject *self)
{
    size_t i = 0;

    while (i < KIND_COUNT - 1 && kinds[i].kind != key_of(self)->kind) {
        i++;
    }
    return kinds[i].name;
}

static PyObject *key_new(PyTypeObject *type, PyObject *args, PyObject *keywords)
{
    static char *names[] = {"data", "kind", NULL};
    const char *name = "key";
    key_object *self = NULL;
    Py_buffer data;
    size_t i = 0;

    if (!PyArg_ParseTupleAndKeywords(args, keywords, "O&|s:Key", names, to_buffer, &data, &name)) {
        return NULL;
    }
    while (i < KIND_COUNT && strcmp(kinds[i].name, name) != 0) {
        i++;
    }
    if (i == KIND_COUNT) {
        PyErr_SetString(PyExc_ValueError, "the kind is 'key', 'identity' or 'recipient'");
    } else if (has_size(size_of(&data), sizeof self->key.bytes, "a file", "key")) {
        self = PyObject_New(key_object, type);
    }
    if (self != NULL) {
        self->key.kind = kinds[i].kind;
        memcpy(self->key.bytes, data.buf, sizeof self->key.bytes);
    }
    PyBuffer_Release(&data);
    return (PyObject *)self;
}

static void key_free(PyObject *self)
{
    wipe_and_free(self, sizeof(key_object));
}

static PyObject *key_from_text(PyObject *Py_UNUSED(type), PyObject *argument)
{
    const char *text = NULL;
    Py_ssize_t len = 0;

    if (!PyArg_Parse(argument, "s#", &text, &len)) {
        if (PyErr_ExceptionMatches(PyExc_UnicodeError)) { /* which would hold the whole text */
            PyErr_Clear();
            PyErr_SetString(PyExc_ValueError, aglar_status_text(AGLAR_ERR_KEY_DIGITS));
        }
        return NULL;
    }
    key_object *self = PyObject_New(key_object, key_type);
    if (self == NULL) {
        return NULL;
    }
    const int status = aglar_key_parse(&self->key, text, (size_t)len);
    if (status != AGLAR_OK) {
        Py_CLEAR(self);
        PyErr_SetString(PyExc_ValueError, aglar_status_text(status));
    } else if (self->key.kind == AGLAR_KEY_BARE) {
        self->key.kind = AGLAR_KEY_SYMMETRIC;
    }
    return (PyObject *)self;
}

static PyObject *key_to_text(PyObject *self, PyObject *Py_UNUSED(args))
{
    char text[AGLAR_KEY_TEXT_SIZE];
    const size_t len = aglar_key_format(text, key_of(self));
    PyObject *result = PyUnicode_FromStringAndSize(text, (Py_ssize_t)len);

    aglar_wipe(text, sizeof text);
    return result;
}

static PyObject *key_bytes(PyObject *self)
{
    return PyBytes_FromStringAndSize((char *)key_of(self)->bytes, sizeof key_of(self)->bytes);
}

static PyObject *key_secret_bytes(PyObject *self, PyObject *Py_UNUSED(args))
{
    if (key_of(self)->kind == AGLAR_KEY_RECIPIENT) {
        return PyErr_Format(PyExc_TypeError, "a recipient is public, so it cannot serve as a "
                                             "secret key; public_bytes() gives its bytes");
    }
    return key_bytes(self);
}

static PyObject *key_public_bytes(PyObject *self, PyObject *Py_UNUSED(args))
{
    if (key_of(self)->kind != AGLAR_KEY_RECIPIENT) {
        return PyErr_Format(PyExc_TypeError, "this %s is secret; only a recipient is public",
                            kind_name(self));
    }
    return key_bytes(self);
}

/* A public key taken for a secret one would protect nothing, so only that kind is a buffer. */
static int key_get_buffer(PyObject *self, Py_buffer *view, int flags)
{
    aglar_key *key = key_of(self);

    if (key->kind != AGLAR_KEY_SYMMETRIC) {
        view->obj = NULL;
        PyErr_Format(PyExc_TypeError, "this %s is not a symmetric key", kind_name(self));
        return -1;
    }
    return PyBuffer_FillInfo(view, self, key->bytes, sizeof key->bytes, 1, flags);
}

static PyObject *key_compare(PyObject *self, PyObject *other, int operation)
{
    if (!is_key(other) || (operation != Py_EQ && operation != Py_NE)) {
        return Py_NewRef(Py_NotImplemented);
    }
    const aglar_key *a = key_of(self);
    const aglar_key *b = key_of(other);
    const bool equal = a->kind == b->kind && aglar_equal(a->bytes, b->bytes, sizeof a->bytes);
    return PyBool_FromLong(equal == (operation == Py_EQ));
}

static PyObject *key_repr(PyObject *self)
{
    return PyUnicode_FromFormat("<aglar.Key of kind '%s'>", kind_name(self));
}

static PyObject *key_get_kind(PyObject *self, void *Py_UNUSED(closure))
{
    return PyUnicode_FromString(kind_name(self));
}

static PyMethodDef key_methods[] = {
    {"from_text", key_from_text, METH_O | METH_CLASS,
     "from_text($type, text, /)\n--\n\nRead a key as 'aglar keygen' writes it, or 64 hex digits."},
    {"to_text", key_to_text, METH_NOARGS,
     "to_text($self, /)\n--\n\nReturn the key as 'aglar keygen' writes it."},
    {"public_bytes", key_public_bytes, METH_NOARGS,
     "public_bytes($self, /)\n--\n\nReturn the 32 bytes of a recipient, which are no secret."},
    {"__bytes__", key_secret_bytes, METH_NOARGS, NULL},
    COPY_METHODS(copy_is_self),
    {0},
};

bool add_key(PyObject *module)
{
    static PyGetSetDef attributes[] = {{"kind", key_get_kind, NULL, NULL, NULL}, {0}};
    static PyType_Slot slots[] = {
        {Py_tp_doc, "Key(data, kind='key')\n--\n\n"
                    "A symmetric key, an X25519 identity or its recipient: 32 bytes."},
        {Py_tp_new, key_new},
        {Py_tp_dealloc, key_free},
        {Py_tp_repr, key_repr},
        {Py_tp_richcompare, key_compare},
        {Py_tp_methods, key_methods},
        {Py_tp_getset, attributes},
        {Py_bf_getbuffer, key_get_buffer},
        {0},
    };
    static PyType_Spec spec = {"aglar.Key", sizeof(key_object), 0,
                               Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE, slots};

    return add_type(module, &key_type, &spec);
}

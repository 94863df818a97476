/* aglar.aead: one cipher under one key. The object never changes, so threads may share it. */
#include "module.h"

#include <string.h>
#include <structmember.h>

typedef struct aead_object {
    PyObject base;
    const aglar_aead_algorithm *aead;
    const char *name;
    size_t key_size;
    size_t nonce_size;
    size_t tag_size;
    uint8_t key[AGLAR_MAX_KEY_SIZE];
} aead_object;

static PyTypeObject *aead_type;

static PyObject *aead_create(PyObject *Py_UNUSED(module), PyObject *args, PyObject *keywords)
{
    static char *names[] = {"name", "key", NULL};
    const aglar_aead_algorithm *aead = NULL;
    aead_object *self = NULL;
    Py_buffer key;

    if (!PyArg_ParseTupleAndKeywords(args, keywords, "O&O&:aead", names, to_aead, &aead, to_buffer,
                                     &key)) {
        return NULL;
    }
    if (has_size(&key, aglar_aead_key_size(aead), aglar_aead_name(aead), "key")) {
        self = PyObject_New(aead_object, aead_type);
    }
    if (self != NULL) {
        self->aead = aead;
        self->name = aglar_aead_name(aead);
        self->key_size = size_of(&key);
        self->nonce_size = aglar_aead_nonce_size(aead);
        self->tag_size = aglar_aead_tag_size(aead);
        memcpy(self->key, key.buf, self->key_size);
    }
    PyBuffer_Release(&key);
    return (PyObject *)self;
}

static void aead_free(PyObject *self)
{
    wipe_and_free(self, sizeof(aead_object));
}

static PyObject *aead_apply(const aead_object *self, const Py_buffer *nonce, const Py_buffer *data,
                            const Py_buffer *ad, bool decrypt)
{
    const size_t len = size_of(data);
    uint8_t *out = NULL;

    if (!has_size(nonce, self->nonce_size, self->name, "nonce")) {
        return NULL;
    }
    if (decrypt && len < self->tag_size) {
        return PyErr_Format(invalid_tag, "the message is shorter than a tag");
    }
    PyObject *result = new_bytes(decrypt ? len - self->tag_size : len + self->tag_size, &out);
    if (result == NULL) {
        return NULL;
    }
    PyThreadState *released = release_gil_for(len + size_of(ad));
    const int status = (decrypt ? aglar_aead_decrypt : aglar_aead_encrypt)(
        self->aead, out, data->buf, len, ad->buf, size_of(ad), nonce->buf, self->key);
    retake_gil(released);
    if (status != AGLAR_OK) {
        Py_CLEAR(result);
        PyErr_SetString(invalid_tag, "wrong key, nonce or associated data, or an altered message");
    }
    return result;
}

static PyObject *aead_call(PyObject *self, PyObject *args, PyObject *keywords, bool decrypt)
{
    static char *names[] = {"nonce", "data", "associated_data", NULL};
    Py_buffer nonce;
    Py_buffer data;
    Py_buffer ad = {0};

    if (!PyArg_ParseTupleAndKeywords(
            args, keywords, decrypt ? "O&O&|O&:decrypt" : "O&O&|O&:encrypt", names, to_buffer,
            &nonce, to_buffer, &data, to_optional_buffer, &ad)) {
        return NULL;
    }
    PyObject *result = aead_apply((aead_object *)self, &nonce, &data, &ad, decrypt);
    PyBuffer_Release(&nonce);
    PyBuffer_Release(&data);
    PyBuffer_Release(&ad);
    return result;
}

static PyObject *aead_encrypt(PyObject *self, PyObject *args, PyObject *keywords)
{
    return aead_call(self, args, keywords, false);
}

static PyObject *aead_decrypt(PyObject *self, PyObject *args, PyObject *keywords)
{
    return aead_call(self, args, keywords, true);
}

static PyMethodDef aead_methods[] = {
    {"encrypt", WITH_KEYWORDS(aead_encrypt),
     "encrypt($self, nonce, data, associated_data=None)\n--\n\n"
     "Return the ciphertext and then the tag. A nonce must never repeat under one key."},
    {"decrypt", WITH_KEYWORDS(aead_decrypt),
     "decrypt($self, nonce, data, associated_data=None)\n--\n\n"
     "Return the plaintext, or raise InvalidTag."},
    {0},
};

static PyMemberDef aead_members[] = {
    {"name", T_STRING, offsetof(aead_object, name), READONLY, NULL},
    {"key_size", T_PYSSIZET, offsetof(aead_object, key_size), READONLY, NULL},
    {"nonce_size", T_PYSSIZET, offsetof(aead_object, nonce_size), READONLY, NULL},
    {"tag_size", T_PYSSIZET, offsetof(aead_object, tag_size), READONLY, NULL},
    {0},
};

bool add_aead(PyObject *module)
{
    static PyType_Slot slots[] = {
        {Py_tp_doc, "A cipher and its key, as aglar.aead returns them."},
        {Py_tp_dealloc, aead_free},
        {Py_tp_methods, aead_methods},
        {Py_tp_members, aead_members},
        {0},
    };
    static PyType_Spec spec = {"aglar.AEAD", sizeof(aead_object), 0, SEALED_TYPE, slots};
    static PyMethodDef functions[] = {
        {"aead", WITH_KEYWORDS(aead_create),
         "aead(name, key)\n--\n\nReturn the cipher of that name, one of AEADS, under that key."},
        {0},
    };

    return add_type(module, &aead_type, &spec) && PyModule_AddFunctions(module, functions) == 0;
}

/* aglar.aead: one cipher under one key. The object never changes, so threads may share it. */
#include "module.h"

#include <string.h>
#include <structmember.h>

typedef struct aead_object {
    PyObject base;
    cipher_choice cipher;
    uint8_t key[AGLAR_MAX_KEY_SIZE];
} aead_object;

static PyTypeObject *aead_type;

bool choose_cipher(cipher_choice *cipher, const aglar_aead_algorithm *aead, PyObject *tag_size)
{
    const Py_ssize_t whole = (Py_ssize_t)aglar_aead_tag_size(aead);
    const Py_ssize_t least =
        aead == &aglar_ascon_aead128 ? AGLAR_ASCON_AEAD128_MIN_TAG_SIZE : whole;
    const Py_ssize_t size = tag_size == Py_None ? whole : PyNumber_AsSsize_t(tag_size, NULL);

    *cipher = (cipher_choice){.aead = aead,
                              .name = aglar_aead_name(aead),
                              .key_size = aglar_aead_key_size(aead),
                              .nonce_size = aglar_aead_nonce_size(aead),
                              .tag_size = (size_t)size,
                              .truncated = size < whole};
    if (size >= least && size <= whole) {
        return true;
    }
    if (PyErr_Occurred()) {
        return false;
    }
    if (least == whole) {
        PyErr_Format(PyExc_ValueError,
                     "%s has a tag of %zd bytes, not %S; only ascon-aead128 may truncate its tag",
                     cipher->name, whole, tag_size);
    } else {
        PyErr_Format(PyExc_ValueError, "%s has a tag of %zd to %zd bytes, not %S", cipher->name,
                     least, whole, tag_size);
    }
    return false;
}

static PyObject *aead_create(PyObject *Py_UNUSED(module), PyObject *args, PyObject *keywords)
{
    static char *names[] = {"name", "key", "tag_size", NULL};
    const aglar_aead_algorithm *aead = NULL;
    PyObject *tag_size = Py_None;
    aead_object *self = NULL;
    cipher_choice cipher;
    Py_buffer key;

    if (!PyArg_ParseTupleAndKeywords(args, keywords, "O&O&|$O:aead", names, to_aead, &aead,
                                     to_buffer, &key, &tag_size)) {
        return NULL;
    }
    if (choose_cipher(&cipher, aead, tag_size) &&
        has_size(size_of(&key), cipher.key_size, cipher.name, "key")) {
        self = PyObject_New(aead_object, aead_type);
    }
    if (self != NULL) {
        self->cipher = cipher;
        memcpy(self->key, key.buf, cipher.key_size);
    }
    PyBuffer_Release(&key);
    return (PyObject *)self;
}

static void aead_free(PyObject *self)
{
    wipe_and_free(self, sizeof(aead_object));
}

/* In both, `len` is that of the plaintext. */
static int seal_message(const aead_object *self, uint8_t *out, const uint8_t *in, size_t len,
                        const Py_buffer *ad, const uint8_t *nonce)
{
    uint8_t tag[AGLAR_MAX_TAG_SIZE];
    const int status = aglar_aead_encrypt_detached(self->cipher.aead, out, tag, in, len, ad->buf,
                                                   size_of(ad), nonce, self->key);

    memcpy(out + len, tag, self->cipher.tag_size);
    return status;
}

static int open_message(const aead_object *self, uint8_t *out, const uint8_t *in, size_t len,
                        const Py_buffer *ad, const uint8_t *nonce)
{
    const cipher_choice *cipher = &self->cipher;

    if (cipher->truncated) {
        return aglar_aead_decrypt_truncated(cipher->aead, out, in, len, in + len, cipher->tag_size,
                                            ad->buf, size_of(ad), nonce, self->key);
    }
    return aglar_aead_decrypt_detached(cipher->aead, out, in, len, in + len, ad->buf, size_of(ad),
                                       nonce, self->key);
}

static PyObject *aead_apply(const aead_object *self, const Py_buffer *nonce, const Py_buffer *data,
                            const Py_buffer *ad, bool decrypt)
{
    const size_t tag_size = self->cipher.tag_size;
    uint8_t *out = NULL;

    if (!has_size(size_of(nonce), self->cipher.nonce_size, self->cipher.name, "nonce")) {
        return NULL;
    }
    if (decrypt && size_of(data) < tag_size) {
        return PyErr_Format(invalid_tag, "the message is shorter than a tag");
    }
    const size_t len = size_of(data) - (decrypt ? tag_size : 0);
    PyObject *result = new_bytes(decrypt ? len : len + tag_size, &out);
    if (result == NULL) {
        return NULL;
    }
    PyThreadState *released = release_gil_for(len + size_of(ad));
    const int status =
        (decrypt ? open_message : seal_message)(self, out, data->buf, len, ad, nonce->buf);
    retake_gil(released);
    if (status != AGLAR_OK) {
        Py_CLEAR(result);
        PyErr_SetString(invalid_tag, "wrong key, nonce or associated data, or an altered message");
    }
    return result;
}

/* The usual call, by position, is parsed by hand: that saves a tenth of a short packet's time. */
static bool parse_message(PyObject *args, PyObject *keywords, const char *format, Py_buffer *nonce,
                          Py_buffer *data, Py_buffer *ad)
{
    static char *names[] = {"nonce", "data", "associated_data", NULL};
    const Py_ssize_t count = Py_SIZE(args);

    if (keywords == NULL && (count == 2 || count == 3)) {
        return to_buffer(PyTuple_GetItem(args, 0), nonce) &&
               to_buffer(PyTuple_GetItem(args, 1), data) &&
               (count == 2 || to_optional_buffer(PyTuple_GetItem(args, 2), ad));
    }
    return PyArg_ParseTupleAndKeywords(args, keywords, format, names, to_buffer, nonce, to_buffer,
                                       data, to_optional_buffer, ad);
}

static PyObject *aead_call(PyObject *self, PyObject *args, PyObject *keywords, bool decrypt)
{
    const char *format = decrypt ? "O&O&|O&:decrypt" : "O&O&|O&:encrypt";
    Py_buffer nonce = {0};
    Py_buffer data = {0};
    Py_buffer ad = {0};
    PyObject *result = parse_message(args, keywords, format, &nonce, &data, &ad)
                           ? aead_apply((aead_object *)self, &nonce, &data, &ad, decrypt)
                           : NULL;

    /* Releasing a view that is empty, or was released before, does nothing. */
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
    COPY_METHODS(copy_is_self),
    {0},
};

static PyMemberDef aead_members[] = {
    {"name", T_STRING, offsetof(aead_object, cipher.name), READONLY, NULL},
    {"key_size", T_PYSSIZET, offsetof(aead_object, cipher.key_size), READONLY, NULL},
    {"nonce_size", T_PYSSIZET, offsetof(aead_object, cipher.nonce_size), READONLY, NULL},
    {"tag_size", T_PYSSIZET, offsetof(aead_object, cipher.tag_size), READONLY, NULL},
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
         "aead(name, key, *, tag_size=None)\n--\n\n"
         "Return the cipher of that name, one of AEADS, under that key."},
        {0},
    };

    return add_type(module, &aead_type, &spec) && PyModule_AddFunctions(module, functions) == 0;
}

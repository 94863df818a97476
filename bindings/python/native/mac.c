/* aglar.mac, aglar.mac_verify and aglar.derive_key. */
#include "module.h"

typedef int keyed_fn(const aglar_hash_algorithm *xof, uint8_t *out, size_t out_len,
                     const uint8_t *in, size_t in_len, const uint8_t *key, size_t key_len);

enum { DEFAULT_SIZE = 32, MAX_SIZE = 65535 };

static const char tag_sizes[] = "a tag 8 to 64";

/* A converter for "O&" that leaves the size as it is for None. */
static int to_size(PyObject *object, void *size)
{
    if (object == Py_None) {
        return 1;
    }
    /* A huge value is clipped, and then refused like any other that is out of range. */
    *(Py_ssize_t *)size = PyNumber_AsSsize_t(object, NULL);
    return PyErr_Occurred() == NULL;
}

static PyObject *refuse_keyed(int status, const aglar_hash_algorithm *xof, const char *sizes,
                              const Py_buffer *key, Py_ssize_t size)
{
    if (status == AGLAR_ERR_AUTH) {
        return PyErr_Format(invalid_tag, "wrong key, or an altered message or tag");
    }
    if (status == AGLAR_ERR_UNSUPPORTED) {
        return PyErr_Format(PyExc_ValueError, "%s is not an XOF, as xoesch256 and ascon-xof128 are",
                            aglar_hash_name(xof));
    }
    return PyErr_Format(PyExc_ValueError, "a key has 16 to 255 bytes and %s, not %zd and %zd",
                        sizes, key->len, size);
}

static PyObject *keyed_call(keyed_fn *compute, const char *sizes, const char *format, char **names,
                            PyObject *args, PyObject *keywords)
{
    const aglar_hash_algorithm *xof = &aglar_xoesch256;
    Py_ssize_t size = DEFAULT_SIZE;
    Py_buffer key;
    Py_buffer data;
    uint8_t *out = NULL;

    if (!PyArg_ParseTupleAndKeywords(args, keywords, format, names, to_buffer, &key, to_buffer,
                                     &data, to_size, &size, to_hash, &xof)) {
        return NULL;
    }
    /* The library refuses a length of 0, which stands in for those not worth allocating. */
    const size_t len = size < 0 || size > MAX_SIZE ? 0 : (size_t)size;
    PyObject *result = new_bytes(len, &out);
    if (result != NULL) {
        PyThreadState *released = release_gil_for(size_of(&data) + len);
        const int status = compute(xof, out, len, data.buf, size_of(&data), key.buf, size_of(&key));
        retake_gil(released);
        if (status != AGLAR_OK) {
            Py_DECREF(result);
            result = refuse_keyed(status, xof, sizes, &key, size);
        }
    }
    PyBuffer_Release(&key);
    PyBuffer_Release(&data);
    return result;
}

static PyObject *mac(PyObject *Py_UNUSED(module), PyObject *args, PyObject *keywords)
{
    static char *names[] = {"key", "data", "size", "algorithm", NULL};

    return keyed_call(aglar_mac, tag_sizes, "O&O&|O&O&:mac", names, args, keywords);
}

static PyObject *derive_key(PyObject *Py_UNUSED(module), PyObject *args, PyObject *keywords)
{
    static char *names[] = {"key", "info", "size", "algorithm", NULL};

    return keyed_call(aglar_derive_key, "a derived key 1 to 65535", "O&O&|O&O&:derive_key", names,
                      args, keywords);
}

static PyObject *mac_verify(PyObject *Py_UNUSED(module), PyObject *args, PyObject *keywords)
{
    static char *names[] = {"key", "data", "tag", "size", "algorithm", NULL};
    const aglar_hash_algorithm *xof = &aglar_xoesch256;
    PyObject *expected = Py_None;
    PyObject *result = NULL;
    Py_buffer key;
    Py_buffer data;
    Py_buffer tag;

    if (!PyArg_ParseTupleAndKeywords(args, keywords, "O&O&O&|OO&:mac_verify", names, to_buffer,
                                     &key, to_buffer, &data, to_buffer, &tag, &expected, to_hash,
                                     &xof)) {
        return NULL;
    }
    Py_ssize_t size = tag.len;
    if (to_size(expected, &size)) {
        PyThreadState *released = release_gil_for(size_of(&data));
        const int status = size != tag.len
                               ? AGLAR_ERR_AUTH
                               : aglar_mac_verify(xof, tag.buf, size_of(&tag), data.buf,
                                                  size_of(&data), key.buf, size_of(&key));
        retake_gil(released);
        result = status == AGLAR_OK ? Py_NewRef(Py_None)
                                    : refuse_keyed(status, xof, tag_sizes, &key, size);
    }
    PyBuffer_Release(&key);
    PyBuffer_Release(&data);
    PyBuffer_Release(&tag);
    return result;
}

bool add_mac(PyObject *module)
{
    static PyMethodDef functions[] = {
        {"mac", WITH_KEYWORDS(mac),
         "mac(key, data, size=32, algorithm='xoesch256')\n--\n\n"
         "Return a tag of 8 to 64 bytes under a key of 16 to 255."},
        {"mac_verify", WITH_KEYWORDS(mac_verify),
         "mac_verify(key, data, tag, size=None, algorithm='xoesch256')\n--\n\n"
         "Raise InvalidTag unless the tag is right and, if a size is given, has that size."},
        {"derive_key", WITH_KEYWORDS(derive_key),
         "derive_key(key, info, size=32, algorithm='xoesch256')\n--\n\n"
         "Return the key for the purpose that info names. This is not for passwords."},
        {0},
    };

    return PyModule_AddFunctions(module, functions) == 0;
}

#include "callbacks.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

static PyObject *platform_module;
static PyObject *invalid_file;

/* Calls a function of aglar/_platform.py that gives at most *len bytes, or None for SIZE_MAX. */
static bool ask_platform(void *user, void *out, size_t *len, const char *name, const char *format,
                         ...)
{
    PyObject *function = python_enter(user) ? PyObject_GetAttrString(platform_module, name) : NULL;
    va_list values;

    va_start(values, format);
    PyObject *arguments = function != NULL ? Py_VaBuildValue(format, values) : NULL;
    va_end(values);
    PyObject *result = arguments != NULL ? PyObject_CallObject(function, arguments) : NULL;
    const size_t room = *len;
    aglar_bytes given;

    *len = SIZE_MAX;
    if (result != NULL && result != Py_None && to_bytes(result, &given) && given.len <= room) {
        memcpy(out, given.data, given.len);
        *len = given.len;
    }
    Py_XDECREF(result);
    Py_XDECREF(arguments);
    Py_XDECREF(function);
    return python_leave(user);
}

static bool platform_random(void *user, uint8_t *out, size_t len)
{
    size_t got = len;

    return ask_platform(user, out, &got, "random", "(n)", (Py_ssize_t)len) && got == len;
}

static bool platform_scrypt(void *user, uint8_t out[32], const uint8_t *passphrase,
                            size_t passphrase_len, const uint8_t *salt, size_t salt_len,
                            unsigned work)
{
    size_t got = 32;

    return ask_platform(user, out, &got, "scrypt", "y#y#I", passphrase, (Py_ssize_t)passphrase_len,
                        salt, (Py_ssize_t)salt_len, work) &&
           got == 32;
}

static bool platform_x25519(void *user, uint8_t out[32], const uint8_t scalar[32],
                            const uint8_t point[32])
{
    size_t got = 32;

    return ask_platform(user, out, &got, "x25519", "y#y#", scalar, (Py_ssize_t)32, point,
                        (Py_ssize_t)32) &&
           got == 32;
}

static bool platform_base64_encode(void *user, char *text, const uint8_t *bytes, size_t len)
{
    size_t got = (len + 2) / 3 * 4;

    return ask_platform(user, text, &got, "base64_encode", "(y#)", bytes, (Py_ssize_t)len) &&
           got != SIZE_MAX;
}

static bool platform_base64_decode(void *user, uint8_t *bytes, const char *text, size_t len)
{
    size_t got = len / 4 * 3;

    return ask_platform(user, bytes, &got, "base64_decode", "(y#)", text, (Py_ssize_t)len) &&
           got != SIZE_MAX;
}

static bool platform_decode_utf16(void *user, char *out, size_t *out_len, const uint8_t *in,
                                  size_t len, bool big_endian)
{
    *out_len = 2 * len;
    return ask_platform(user, out, out_len, "recode", "y#s", in, (Py_ssize_t)len,
                        big_endian ? "utf-16-be" : "utf-16-le");
}

void callbacks_start(python_callbacks *callbacks)
{
    *callbacks = (python_callbacks){.platform = {.user = callbacks,
                                                 .random = platform_random,
                                                 .scrypt = platform_scrypt,
                                                 .x25519 = platform_x25519,
                                                 .base64_encode = platform_base64_encode,
                                                 .base64_decode = platform_base64_decode,
                                                 .decode_utf16 = platform_decode_utf16}};
}

PyObject *call_with_view(PyObject *function, const uint8_t *bytes, size_t len, int access)
{
    PyObject *view = PyMemoryView_FromMemory((char *)bytes, (Py_ssize_t)len, access);
    PyObject *result = view != NULL ? PyObject_CallFunctionObjArgs(function, view, NULL) : NULL;

    Py_XDECREF(view);
    return result;
}

void refuse_non_blocking(void)
{
    PyObject *arguments = Py_BuildValue("is", EAGAIN, "the file must be in blocking mode");

    if (arguments != NULL) {
        PyErr_SetObject(PyExc_BlockingIOError, arguments);
        Py_DECREF(arguments);
    }
}

static const char *advice_in_python(aglar_advice advice)
{
    switch (advice) {
    case AGLAR_ADVICE_GIVE_PASSPHRASE:
        return "; give passphrase=";
    case AGLAR_ADVICE_USE_AS_PASSPHRASE:
        return "; aglar.load_passphrase reads a passphrase file";
    default:
        return "";
    }
}

bool succeeded(int status, const char *subject, const aglar_problem *problem)
{
    const bool is_mistake = status == AGLAR_ERR_ARGUMENT || status == AGLAR_ERR_KEY_FILE;

    if (status != AGLAR_OK && !PyErr_Occurred()) {
        PyErr_Format(is_mistake ? PyExc_ValueError : invalid_file, "%s: %s%s", subject,
                     problem->text, advice_in_python(problem->advice));
    }
    return !PyErr_Occurred();
}

bool credentials_take(aglar_credentials *credentials, PyObject *keys, aglar_bytes passphrase)
{
    const size_t count = (size_t)PyTuple_Size(keys);
    aglar_key *copies = PyMem_Calloc(count, sizeof *copies);

    *credentials = (aglar_credentials){copies, 0, passphrase.data, passphrase.len};
    if (copies == NULL) {
        PyErr_NoMemory();
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        PyObject *key = PyTuple_GetItem(keys, (Py_ssize_t)i);

        if (!is_key(key)) {
            PyErr_SetString(PyExc_TypeError, "a Key is required");
            return false;
        }
        copies[credentials->key_count++] = *key_of(key);
    }
    return true;
}

void credentials_free(aglar_credentials *credentials)
{
    aglar_key *copies = (aglar_key *)credentials->keys;

    aglar_wipe(copies, credentials->key_count * sizeof *copies);
    PyMem_Free(copies);
}

int to_bytes(PyObject *object, void *bytes)
{
    char *data = NULL;
    Py_ssize_t len = 0;
    const bool taken = PyBytes_AsStringAndSize(object, &data, &len) == 0;

    *(aglar_bytes *)bytes = (aglar_bytes){(uint8_t *)data, (size_t)len};
    return taken;
}

bool add_callbacks(PyObject *module)
{
    static const char doc[] = "A file is damaged, cut short, not Aglar's, or not for this key.";
    PyObject *bases = PyTuple_Pack(2, invalid_tag, PyExc_ValueError);

    if (bases != NULL) {
        invalid_file = PyErr_NewExceptionWithDoc("aglar.InvalidFile", doc, bases, NULL);
        Py_DECREF(bases);
    }
    if (PyModule_AddObjectRef(module, "InvalidFile", invalid_file) != 0) {
        return false;
    }
    platform_module = PyImport_ImportModule("aglar._platform");
    return platform_module != NULL;
}

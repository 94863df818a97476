/* MACs and derived keys, one at a time and in batches. */
#include "groups.h"

enum { KEY, DATA, TAG };
enum { DEFAULT_SIZE = 32 };

/* What differs between a MAC and a derived key. */
typedef struct keyed_use {
    const char *output;
    Py_ssize_t min_size, max_size;
    int (*single)(const aglar_hash_algorithm *xof, uint8_t *out, size_t out_len, const uint8_t *in,
                  size_t in_len, const uint8_t *key, size_t key_len);
    int (*batch)(const aglar_hash_algorithm *xof, const aglar_keyed_message *messages,
                 size_t count);
} keyed_use;

static const keyed_use for_tags = {"tag", AGLAR_MAC_MIN_TAG_SIZE, AGLAR_MAC_MAX_TAG_SIZE, aglar_mac,
                                   aglar_mac_batch};
static const keyed_use for_keys = {"derived key", 1, AGLAR_DERIVE_KEY_MAX_SIZE, aglar_derive_key,
                                   aglar_derive_key_batch};

typedef struct keyed_settings {
    const keyed_use *use;
    const aglar_hash_algorithm *xof;
    size_t size;
} keyed_settings;

static keyed_settings defaults(const keyed_use *use)
{
    return (keyed_settings){use, &aglar_xoesch256, DEFAULT_SIZE};
}

/* A converter for "O&" that leaves the size as it is for None. */
static int to_size(PyObject *object, void *address)
{
    keyed_settings *settings = address;
    const keyed_use *use = settings->use;

    if (object == Py_None) {
        return 1;
    }
    /* A huge value is clipped, and then refused like any other that is out of range. */
    const Py_ssize_t size = PyNumber_AsSsize_t(object, NULL);
    if (PyErr_Occurred() == NULL && (size < use->min_size || size > use->max_size)) {
        PyErr_Format(PyExc_ValueError, "a %s has %zd to %zd bytes, not %S", use->output,
                     use->min_size, use->max_size, object);
    }
    settings->size = (size_t)size;
    return PyErr_Occurred() == NULL;
}

/* False, with a ValueError, if the library refused its arguments. */
static bool accepted(int status, const keyed_settings *settings)
{
    if (status == AGLAR_ERR_UNSUPPORTED) {
        PyErr_Format(PyExc_ValueError, "%s is not an XOF, as xoesch256 and ascon-xof128 are",
                     aglar_hash_name(settings->xof));
    } else if (status == AGLAR_ERR_ARGUMENT) {
        PyErr_Format(PyExc_ValueError, "a key has %d to %d bytes", AGLAR_MAC_MIN_KEY_SIZE,
                     AGLAR_MAC_MAX_KEY_SIZE);
    }
    return status == AGLAR_OK || status == AGLAR_ERR_AUTH;
}

/* A sender must not choose the size, so a tag of another size is as wrong as any. It takes this
 * one's place in the library's call, which then still judges the key and the algorithm. */
static const uint8_t misfit_tag[AGLAR_MAC_MAX_TAG_SIZE];

/* ---- One at a time ------------------------------------------------------------------------- */

static PyObject *keyed_call(const keyed_use *use, const char *format, char **names, PyObject *args,
                            PyObject *keywords)
{
    keyed_settings settings = defaults(use);
    Py_buffer key;
    Py_buffer data;
    uint8_t *out = NULL;

    if (!PyArg_ParseTupleAndKeywords(args, keywords, format, names, to_buffer, &key, to_buffer,
                                     &data, to_size, &settings, to_hash, &settings.xof)) {
        return NULL;
    }
    PyObject *result = new_bytes(settings.size, &out);
    if (result != NULL) {
        PyThreadState *released = release_gil_for(size_of(&data) + settings.size);
        const int status = use->single(settings.xof, out, settings.size, data.buf, size_of(&data),
                                       key.buf, size_of(&key));
        retake_gil(released);
        if (!accepted(status, &settings)) {
            Py_CLEAR(result);
        }
    }
    PyBuffer_Release(&key);
    PyBuffer_Release(&data);
    return result;
}

static PyObject *mac(PyObject *Py_UNUSED(module), PyObject *args, PyObject *keywords)
{
    static char *names[] = {"key", "data", "size", "algorithm", NULL};

    return keyed_call(&for_tags, "O&O&|O&O&:mac", names, args, keywords);
}

static PyObject *derive_key(PyObject *Py_UNUSED(module), PyObject *args, PyObject *keywords)
{
    static char *names[] = {"key", "info", "size", "algorithm", NULL};

    return keyed_call(&for_keys, "O&O&|O&O&:derive_key", names, args, keywords);
}

static PyObject *mac_verify(PyObject *Py_UNUSED(module), PyObject *args, PyObject *keywords)
{
    static char *names[] = {"key", "data", "tag", "size", "algorithm", NULL};
    keyed_settings settings = defaults(&for_tags);
    Py_buffer key;
    Py_buffer data;
    Py_buffer tag;

    if (!PyArg_ParseTupleAndKeywords(args, keywords, "O&O&O&|O&O&:mac_verify", names, to_buffer,
                                     &key, to_buffer, &data, to_buffer, &tag, to_size, &settings,
                                     to_hash, &settings.xof)) {
        return NULL;
    }
    const size_t given = size_of(&tag);
    PyThreadState *released = release_gil_for(size_of(&data));
    const int status =
        aglar_mac_verify(settings.xof, given == settings.size ? tag.buf : misfit_tag, settings.size,
                         data.buf, size_of(&data), key.buf, size_of(&key));
    retake_gil(released);
    PyBuffer_Release(&key);
    PyBuffer_Release(&data);
    PyBuffer_Release(&tag);

    if (!accepted(status, &settings)) {
        return NULL;
    }
    if (given != settings.size) {
        return PyErr_Format(invalid_tag, "the tag has %zu bytes, but size is %zu", given,
                            settings.size);
    }
    return status == AGLAR_OK
               ? Py_NewRef(Py_None)
               : PyErr_Format(invalid_tag, "wrong key, or an altered message or tag");
}

/* ---- In batches ---------------------------------------------------------------------------- */

static bool compute_group(const void *address, const item_group *group, PyObject **results)
{
    const keyed_settings *settings = address;
    aglar_keyed_message messages[GROUP_SIZE];

    for (size_t i = 0; i < group->count; i++) {
        const item_field *item = group->items[i];

        messages[i] = (aglar_keyed_message){.out_len = settings->size,
                                            .in = item[DATA].bytes,
                                            .in_len = item[DATA].len,
                                            .key = item[KEY].bytes,
                                            .key_len = item[KEY].len};
        results[i] = new_bytes(settings->size, &messages[i].out);
        if (results[i] == NULL) {
            return false;
        }
    }
    PyThreadState *released = release_gil_for(group->work + (group->count * settings->size));
    const int status = settings->use->batch(settings->xof, messages, group->count);
    retake_gil(released);
    return accepted(status, settings);
}

static bool verify_group(const void *address, const item_group *group, PyObject **results)
{
    const keyed_settings *settings = address;
    aglar_mac_check checks[GROUP_SIZE];

    for (size_t i = 0; i < group->count; i++) {
        const item_field *item = group->items[i];

        checks[i] =
            (aglar_mac_check){.tag = item[TAG].len == settings->size ? item[TAG].bytes : misfit_tag,
                              .tag_len = settings->size,
                              .in = item[DATA].bytes,
                              .in_len = item[DATA].len,
                              .key = item[KEY].bytes,
                              .key_len = item[KEY].len};
    }
    PyThreadState *released = release_gil_for(group->work);
    const int status = aglar_mac_verify_batch(settings->xof, checks, group->count);
    retake_gil(released);

    for (size_t i = 0; i < group->count; i++) {
        results[i] = PyBool_FromLong(checks[i].status == AGLAR_OK && checks[i].tag != misfit_tag);
    }
    return accepted(status, settings);
}

static PyObject *keyed_many(const keyed_use *use, const batch_call *call, const char *format,
                            PyObject *args, PyObject *keywords)
{
    static char *names[] = {"items", "size", "algorithm", NULL};
    keyed_settings settings = defaults(use);
    PyObject *items = NULL;

    if (!PyArg_ParseTupleAndKeywords(args, keywords, format, names, &items, to_size, &settings,
                                     to_hash, &settings.xof)) {
        return NULL;
    }
    return run_in_groups(call, &settings, items);
}

static PyObject *mac_many(PyObject *Py_UNUSED(module), PyObject *args, PyObject *keywords)
{
    static const batch_call call = {"an item is (key, data)", 2, 2, compute_group};

    return keyed_many(&for_tags, &call, "O|O&O&:mac_many", args, keywords);
}

static PyObject *mac_verify_many(PyObject *Py_UNUSED(module), PyObject *args, PyObject *keywords)
{
    static const batch_call call = {"an item is (key, data, tag)", 3, 3, verify_group};

    return keyed_many(&for_tags, &call, "O|O&O&:mac_verify_many", args, keywords);
}

static PyObject *derive_key_many(PyObject *Py_UNUSED(module), PyObject *args, PyObject *keywords)
{
    static const batch_call call = {"an item is (key, info)", 2, 2, compute_group};

    return keyed_many(&for_keys, &call, "O|O&O&:derive_key_many", args, keywords);
}

bool add_mac(PyObject *module)
{
    static PyMethodDef functions[] = {
        {"mac", WITH_KEYWORDS(mac),
         "mac(key, data, size=32, algorithm='xoesch256')\n--\n\n"
         "Return a tag of 8 to 64 bytes under a key of 16 to 255."},
        {"mac_verify", WITH_KEYWORDS(mac_verify),
         "mac_verify(key, data, tag, size=32, algorithm='xoesch256')\n--\n\n"
         "Raise InvalidTag unless the tag has that size and is right."},
        {"derive_key", WITH_KEYWORDS(derive_key),
         "derive_key(key, info, size=32, algorithm='xoesch256')\n--\n\n"
         "Return the key for the purpose that info names. This is not for passwords."},
        {"mac_many", WITH_KEYWORDS(mac_many),
         "mac_many(items, size=32, algorithm='xoesch256')\n--\n\n"
         "Return a list of the tag of each (key, data)."},
        {"mac_verify_many", WITH_KEYWORDS(mac_verify_many),
         "mac_verify_many(items, size=32, algorithm='xoesch256')\n--\n\n"
         "Return a list that says of each (key, data, tag) whether the tag is right."},
        {"derive_key_many", WITH_KEYWORDS(derive_key_many),
         "derive_key_many(items, size=32, algorithm='xoesch256')\n--\n\n"
         "Return a list of the derived key of each (key, info)."},
        {0},
    };

    return PyModule_AddFunctions(module, functions) == 0;
}

/* aglar.encrypt_many and aglar.decrypt_many: packets under different keys, in SIMD lanes. */
#include "module.h"

/* Packets to a library call: enough to keep the lanes full, and few enough to stay in cache. */
enum { GROUP_SIZE = 256 };

typedef struct packet_views {
    Py_buffer key;
    Py_buffer nonce;
    Py_buffer data;
    Py_buffer ad;
} packet_views;

typedef struct packet_group {
    const aglar_aead_algorithm *aead;
    const char *name;
    bool decrypt;
    PyObject *results; /* a list; it owns the messages' outputs */
    size_t count;
    size_t bytes;
    packet_views views[GROUP_SIZE];
    aglar_aead_message messages[GROUP_SIZE];
} packet_group;

/* By hand, since PyArg_ParseTuple would take as long as the cipher. The caller releases the views,
 * on failure too. */
static bool parse_packet(PyObject *packet, packet_views *views)
{
    PyObject *fields = PySequence_Tuple(packet);
    const Py_ssize_t count = fields != NULL ? PyTuple_Size(fields) : 0;
    bool parsed = false;

    views->key.obj = views->nonce.obj = views->data.obj = views->ad.obj = NULL;
    if (count == 3 || count == 4) {
        parsed = to_buffer(PyTuple_GetItem(fields, 0), &views->key) &&
                 to_buffer(PyTuple_GetItem(fields, 1), &views->nonce) &&
                 to_buffer(PyTuple_GetItem(fields, 2), &views->data) &&
                 to_optional_buffer(count == 4 ? PyTuple_GetItem(fields, 3) : Py_None, &views->ad);
    } else if (fields != NULL) {
        PyErr_SetString(PyExc_TypeError, "a packet is (key, nonce, data, associated_data)");
    }
    Py_XDECREF(fields);
    return parsed;
}

static bool add_packet(packet_group *group, PyObject *packet)
{
    const aglar_aead_algorithm *aead = group->aead;
    packet_views *views = &group->views[group->count];
    aglar_aead_message *message = &group->messages[group->count];

    group->count++;
    if (!parse_packet(packet, views) ||
        !has_size(&views->key, aglar_aead_key_size(aead), group->name, "key") ||
        !has_size(&views->nonce, aglar_aead_nonce_size(aead), group->name, "nonce")) {
        return false;
    }
    const size_t len = size_of(&views->data);
    const size_t tag_size = aglar_aead_tag_size(aead);
    const size_t opened_len = len < tag_size ? 0 : len - tag_size;

    *message = (aglar_aead_message){.in = views->data.buf,
                                    .in_len = len,
                                    .ad = views->ad.buf,
                                    .ad_len = size_of(&views->ad),
                                    .nonce = views->nonce.buf,
                                    .key = views->key.buf};
    /* Even an empty packet costs a few permutations. */
    group->bytes += 64 + len + message->ad_len;

    PyObject *result = new_bytes(group->decrypt ? opened_len : len + tag_size, &message->out);
    const bool added = result != NULL && PyList_Append(group->results, result) == 0;
    Py_XDECREF(result);
    return added;
}

static void empty_group(packet_group *group)
{
    for (packet_views *views = group->views; views < group->views + group->count; views++) {
        PyBuffer_Release(&views->key);
        PyBuffer_Release(&views->nonce);
        PyBuffer_Release(&views->data);
        PyBuffer_Release(&views->ad);
    }
    group->count = 0;
    group->bytes = 0;
}

static void run_group(packet_group *group)
{
    const Py_ssize_t first = PyList_Size(group->results) - (Py_ssize_t)group->count;
    PyThreadState *released = release_gil_for(group->bytes);
    const int status = (group->decrypt ? aglar_aead_decrypt_batch : aglar_aead_encrypt_batch)(
        group->aead, group->messages, group->count);

    retake_gil(released);
    for (size_t i = 0; status != AGLAR_OK && i < group->count; i++) {
        if (group->messages[i].status != AGLAR_OK) {
            PyList_SetItem(group->results, first + (Py_ssize_t)i, Py_NewRef(Py_None));
        }
    }
    empty_group(group);
}

static bool run_packets(packet_group *group, PyObject *packets)
{
    const Py_ssize_t count = PyTuple_Size(packets);

    for (Py_ssize_t i = 0; i < count; i++) {
        if (!add_packet(group, PyTuple_GetItem(packets, i))) {
            empty_group(group);
            return false;
        }
        if (group->count == GROUP_SIZE || i == count - 1) {
            run_group(group);
        }
    }
    return true;
}

static PyObject *batch_call(PyObject *args, PyObject *keywords, bool decrypt)
{
    static char *names[] = {"name", "packets", NULL};
    const aglar_aead_algorithm *aead = NULL;
    PyObject *iterable = NULL;

    if (!PyArg_ParseTupleAndKeywords(args, keywords,
                                     decrypt ? "O&O:decrypt_many" : "O&O:encrypt_many", names,
                                     to_aead, &aead, &iterable)) {
        return NULL;
    }
    packet_group *group = PyMem_Malloc(sizeof *group);
    if (group == NULL) {
        return PyErr_NoMemory();
    }
    /* A tuple, which no other thread can change. */
    PyObject *packets = PySequence_Tuple(iterable);
    PyObject *results = packets != NULL ? PyList_New(0) : NULL;

    group->aead = aead;
    group->name = aglar_aead_name(aead);
    group->decrypt = decrypt;
    group->results = results;
    group->count = 0;
    group->bytes = 0;
    if (results != NULL && !run_packets(group, packets)) {
        Py_CLEAR(results);
    }
    Py_XDECREF(packets);
    PyMem_Free(group);
    return results;
}

static PyObject *encrypt_many(PyObject *Py_UNUSED(module), PyObject *args, PyObject *keywords)
{
    return batch_call(args, keywords, false);
}

static PyObject *decrypt_many(PyObject *Py_UNUSED(module), PyObject *args, PyObject *keywords)
{
    return batch_call(args, keywords, true);
}

bool add_batch(PyObject *module)
{
    static PyMethodDef functions[] = {
        {"encrypt_many", WITH_KEYWORDS(encrypt_many),
         "encrypt_many(name, packets)\n--\n\n"
         "Encrypt each (key, nonce, data, associated_data), and return a list of the results."},
        {"decrypt_many", WITH_KEYWORDS(decrypt_many),
         "decrypt_many(name, packets)\n--\n\n"
         "Decrypt each (key, nonce, data, associated_data), and return a list of the plaintexts\n"
         "with None for each packet that is not authentic."},
        {0},
    };

    return PyModule_AddFunctions(module, functions) == 0;
}

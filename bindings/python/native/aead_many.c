/* aglar.encrypt_many and aglar.decrypt_many: packets under different keys, in SIMD lanes. */
#include "groups.h"

enum { KEY, NONCE, DATA, ASSOCIATED_DATA, FIELD_COUNT };

/* Each output is as long as its input, plus `added` bytes and less `removed`. */
static bool to_messages(const cipher_choice *cipher, const item_group *group, size_t added,
                        size_t removed, aglar_aead_message *messages, PyObject **results)
{
    for (size_t i = 0; i < group->count; i++) {
        const item_field *packet = group->items[i];
        const size_t len = packet[DATA].len;

        if (!has_size(packet[KEY].len, cipher->key_size, cipher->name, "key") ||
            !has_size(packet[NONCE].len, cipher->nonce_size, cipher->name, "nonce")) {
            return false;
        }
        messages[i] = (aglar_aead_message){.in = packet[DATA].bytes,
                                           .in_len = len,
                                           .ad = packet[ASSOCIATED_DATA].bytes,
                                           .ad_len = packet[ASSOCIATED_DATA].len,
                                           .nonce = packet[NONCE].bytes,
                                           .key = packet[KEY].bytes};
        results[i] = new_bytes(len < removed ? 0 : len + added - removed, &messages[i].out);
        if (results[i] == NULL) {
            return false;
        }
    }
    return true;
}

static bool encrypt_group(const void *settings, const item_group *group, PyObject **results)
{
    const cipher_choice *cipher = settings;
    aglar_aead_message messages[GROUP_SIZE];

    if (!to_messages(cipher, group, aglar_aead_tag_size(cipher->aead), 0, messages, results)) {
        return false;
    }
    PyThreadState *released = release_gil_for(group->work);
    aglar_aead_encrypt_batch(cipher->aead, messages, group->count);
    retake_gil(released);

    for (size_t i = 0; cipher->truncated && i < group->count; i++) {
        PyObject *whole = results[i];

        results[i] = PyBytes_FromStringAndSize((char *)messages[i].out,
                                               (Py_ssize_t)(messages[i].in_len + cipher->tag_size));
        Py_DECREF(whole);
        if (results[i] == NULL) {
            return false;
        }
    }
    return true;
}

/* One by one, since the library's batches take only whole tags. */
static int decrypt_truncated(const cipher_choice *cipher, aglar_aead_message *messages,
                             size_t count)
{
    int status = AGLAR_OK;

    for (aglar_aead_message *each = messages; each < messages + count; each++) {
        const size_t len = each->in_len - cipher->tag_size;

        each->status = each->in_len < cipher->tag_size
                           ? AGLAR_ERR_AUTH
                           : aglar_aead_decrypt_truncated(
                                 cipher->aead, each->out, each->in, len, each->in + len,
                                 cipher->tag_size, each->ad, each->ad_len, each->nonce, each->key);
        status = each->status != AGLAR_OK ? AGLAR_ERR_AUTH : status;
    }
    return status;
}

static bool decrypt_group(const void *settings, const item_group *group, PyObject **results)
{
    const cipher_choice *cipher = settings;
    aglar_aead_message messages[GROUP_SIZE];

    if (!to_messages(cipher, group, 0, cipher->tag_size, messages, results)) {
        return false;
    }
    PyThreadState *released = release_gil_for(group->work);
    const int status = cipher->truncated
                           ? decrypt_truncated(cipher, messages, group->count)
                           : aglar_aead_decrypt_batch(cipher->aead, messages, group->count);
    retake_gil(released);

    for (size_t i = 0; status != AGLAR_OK && i < group->count; i++) {
        if (status != AGLAR_ERR_AUTH || messages[i].status != AGLAR_OK) {
            Py_DECREF(results[i]);
            results[i] = Py_NewRef(Py_None);
        }
    }
    return true;
}

static PyObject *packets_call(PyObject *args, PyObject *keywords, bool decrypt)
{
    static char *names[] = {"name", "packets", "tag_size", NULL};
    const batch_call call = {"a packet is (key, nonce, data, associated_data)", ASSOCIATED_DATA,
                             FIELD_COUNT, decrypt ? decrypt_group : encrypt_group};
    const aglar_aead_algorithm *aead = NULL;
    PyObject *packets = NULL;
    PyObject *tag_size = Py_None;
    cipher_choice cipher;

    if (!PyArg_ParseTupleAndKeywords(args, keywords,
                                     decrypt ? "O&O|$O:decrypt_many" : "O&O|$O:encrypt_many", names,
                                     to_aead, &aead, &packets, &tag_size) ||
        !choose_cipher(&cipher, aead, tag_size)) {
        return NULL;
    }
    return run_in_groups(&call, &cipher, packets);
}

static PyObject *encrypt_many(PyObject *Py_UNUSED(module), PyObject *args, PyObject *keywords)
{
    return packets_call(args, keywords, false);
}

static PyObject *decrypt_many(PyObject *Py_UNUSED(module), PyObject *args, PyObject *keywords)
{
    return packets_call(args, keywords, true);
}

bool add_aead_many(PyObject *module)
{
    static PyMethodDef functions[] = {
        {"encrypt_many", WITH_KEYWORDS(encrypt_many),
         "encrypt_many(name, packets, *, tag_size=None)\n--\n\n"
         "Encrypt each (key, nonce, data, associated_data), and return a list of the results."},
        {"decrypt_many", WITH_KEYWORDS(decrypt_many),
         "decrypt_many(name, packets, *, tag_size=None)\n--\n\n"
         "Decrypt each (key, nonce, data, associated_data), and return a list of the plaintexts\n"
         "with None for each packet that is not authentic."},
        {0},
    };

    return PyModule_AddFunctions(module, functions) == 0;
}

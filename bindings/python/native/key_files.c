/* The library's key files and passphrase files. */
#include "callbacks.h"

#include "lib/files/key_file.h"
#include "lib/files/passphrase.h"

#include <string.h>

/* A key file's bytes, which become its plaintext if it is protected, and its keys. */
typedef struct key_file_room {
    aglar_key_list list;
    size_t len;
    uint8_t bytes[];
} key_file_room;

static PyObject *list_keys(const aglar_key_list *list)
{
    PyObject *keys = PyList_New((Py_ssize_t)list->count);

    for (size_t i = 0; keys != NULL && i < list->count; i++) {
        PyObject *key = key_from(&list->keys[i]);

        if (key == NULL || PyList_SetItem(keys, (Py_ssize_t)i, key) != 0) {
            Py_CLEAR(keys);
        }
    }
    return keys;
}

static PyObject *read_keys(key_file_room *room, void *work, aglar_bytes passphrase)
{
    python_callbacks callbacks;
    aglar_problem problem;

    callbacks_start(&callbacks);
    int status = aglar_key_file_unprotect(room->bytes, &room->len, passphrase, work,
                                          &callbacks.platform, &problem);
    if (status == AGLAR_OK) {
        status = aglar_key_file_parse(&room->list, (aglar_bytes){room->bytes, room->len},
                                      AGLAR_USE_ANY, &callbacks.platform, &problem);
    }
    return succeeded(status, "key file", &problem) ? list_keys(&room->list) : NULL;
}

static PyObject *parse_keys(PyObject *Py_UNUSED(module), PyObject *args)
{
    aglar_bytes file;
    aglar_bytes passphrase;
    PyObject *keys = NULL;

    if (!PyArg_ParseTuple(args, "O&O&", to_bytes, &file, to_bytes, &passphrase)) {
        return NULL;
    }
    key_file_room *room = PyMem_Calloc(1, sizeof *room + file.len);
    void *work = PyMem_Malloc(AGLAR_KEY_FILE_WORK_SIZE(file.len));

    if (room != NULL && work != NULL) {
        room->len = file.len;
        memcpy(room->bytes, file.data, file.len);
        keys = read_keys(room, work, passphrase);
        aglar_wipe(room, sizeof *room + file.len);
    } else {
        PyErr_NoMemory();
    }
    PyMem_Free(work);
    PyMem_Free(room);
    return keys;
}

/* Takes (what has been read, whether that is all). None while the first line is incomplete. */
static PyObject *parse_passphrase(PyObject *Py_UNUSED(module), PyObject *args)
{
    python_callbacks callbacks;
    aglar_problem problem;
    aglar_bytes file;
    int at_end = 0;
    size_t len = 0;
    bool has_more_lines = false;

    if (!PyArg_ParseTuple(args, "O&p", to_bytes, &file, &at_end)) {
        return NULL;
    }
    uint8_t *line = PyMem_Malloc(2 * file.len);
    if (line == NULL) {
        return PyErr_NoMemory();
    }
    callbacks_start(&callbacks);
    int status = aglar_passphrase_parse(line, &len, file, at_end, &callbacks.platform, &problem);
    if (status == AGLAR_OK && at_end) {
        status = aglar_passphrase_judge_file(&has_more_lines, file, &callbacks.platform, &problem);
    }
    PyObject *passphrase = NULL;
    if (status == AGLAR_ERR_TRUNCATED) {
        passphrase = Py_NewRef(Py_None);
    } else if (succeeded(status, "passphrase file", &problem)) {
        passphrase = PyBytes_FromStringAndSize((char *)line, (Py_ssize_t)len);
    }
    aglar_wipe(line, 2 * file.len);
    PyMem_Free(line);
    return passphrase;
}

bool add_key_files(PyObject *module)
{
    static PyMethodDef functions[] = {
        {"parse_keys", parse_keys, METH_VARARGS, NULL},
        {"parse_passphrase", parse_passphrase, METH_VARARGS, NULL},
        {0},
    };

    return PyModule_AddFunctions(module, functions) == 0 &&
           PyModule_AddIntConstant(module, "KEY_FILE_READ_SIZE", AGLAR_KEY_FILE_READ_SIZE) == 0 &&
           PyModule_AddIntConstant(module, "PASSPHRASE_READ_SIZE", AGLAR_PASSPHRASE_READ_SIZE) == 0;
}

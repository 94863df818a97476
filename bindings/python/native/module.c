/* The extension module, and the handling of arguments that its parts share. */
#include "module.h"

/* A longer one may be a key in the wrong place. */
enum { LONGEST_NAME_SHOWN = 20 };

PyObject *invalid_tag;

static PyObject *aead_names;
static PyObject *hash_names;

bool add_type(PyObject *module, PyTypeObject **type, PyType_Spec *spec)
{
    *type = (PyTypeObject *)PyType_FromSpec(spec);
    return *type != NULL && PyModule_AddType(module, *type) == 0;
}

void wipe_and_free(PyObject *self, size_t size)
{
    PyTypeObject *type = Py_TYPE(self);

    aglar_wipe(self + 1, size - sizeof *self);
    PyObject_Free(self);
    Py_DECREF((PyObject *)type);
}

int visit_each(PyObject *const *objects, size_t count, visitproc visit, void *arg)
{
    for (size_t i = 0; i < count; i++) {
        Py_VISIT(objects[i]);
    }
    return 0;
}

PyObject *copy_is_self(PyObject *self, PyObject *Py_UNUSED(memo))
{
    return Py_NewRef(self);
}

/* Under its oldest protocols, pickle would write an empty shell without a word. */
PyObject *refuse_pickling(PyObject *self, PyObject *Py_UNUSED(args))
{
    return PyErr_Format(PyExc_TypeError, "cannot pickle %R, which may hold a secret",
                        (PyObject *)Py_TYPE(self));
}

int to_buffer(PyObject *object, void *view)
{
    if (object == NULL) { /* a later argument was refused */
        PyBuffer_Release(view);
        return 1;
    }
    if (PyObject_GetBuffer(object, view, PyBUF_SIMPLE) == 0) {
        return Py_CLEANUP_SUPPORTED;
    }
    if (!PyObject_CheckBuffer(object)) {
        return 0;
    }
    /* A strided view or array, which only a copy makes contiguous. */
    PyErr_Clear();
    PyObject *copy = PyBytes_FromObject(object);
    const bool copied = copy != NULL && PyObject_GetBuffer(copy, view, PyBUF_SIMPLE) == 0;
    Py_XDECREF(copy);
    return copied ? Py_CLEANUP_SUPPORTED : 0;
}

int to_optional_buffer(PyObject *object, void *view)
{
    if (object == Py_None) {
        *(Py_buffer *)view = (Py_buffer){0};
        return 1;
    }
    return to_buffer(object, view);
}

static int refuse_name(PyObject *name, const char *kind, PyObject *names)
{
    if (PyUnicode_GetLength(name) <= LONGEST_NAME_SHOWN) {
        PyErr_Format(PyExc_ValueError, "unknown %s %R; there are %R", kind, name, names);
    } else {
        PyErr_Format(PyExc_ValueError, "unknown %s; there are %R", kind, names);
    }
    return 0;
}

int to_aead(PyObject *name, void *aead)
{
    const aglar_aead_algorithm **found = (const aglar_aead_algorithm **)aead;
    const char *text = NULL;

    if (!PyArg_Parse(name, "s", &text)) {
        return 0;
    }
    *found = aglar_aead_find(text);
    return *found != NULL ? 1 : refuse_name(name, "AEAD", aead_names);
}

int to_hash(PyObject *name, void *hash)
{
    const aglar_hash_algorithm **found = (const aglar_hash_algorithm **)hash;
    const char *text = NULL;

    if (!PyArg_Parse(name, "s", &text)) {
        return 0;
    }
    *found = aglar_hash_find(text);
    return *found != NULL ? 1 : refuse_name(name, "hash", hash_names);
}

static const char *aead_name_at(size_t index)
{
    return aglar_aead_at(index) != NULL ? aglar_aead_name(aglar_aead_at(index)) : NULL;
}

static const char *hash_name_at(size_t index)
{
    return aglar_hash_at(index) != NULL ? aglar_hash_name(aglar_hash_at(index)) : NULL;
}

static PyObject *list_names(const char *(*name_at)(size_t))
{
    size_t count = 0;

    while (name_at(count) != NULL) {
        count++;
    }
    PyObject *names = PyTuple_New((Py_ssize_t)count);
    for (size_t i = 0; names != NULL && i < count; i++) {
        PyObject *name = PyUnicode_FromString(name_at(i));
        if (name == NULL || PyTuple_SetItem(names, (Py_ssize_t)i, name) != 0) {
            Py_CLEAR(names);
        }
    }
    return names;
}

static bool add_object(PyObject *module, const char *name, PyObject **kept, PyObject *object)
{
    *kept = object;
    return PyModule_AddObjectRef(module, name, object) == 0;
}

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "aglar._native", .m_size = -1};

PyMODINIT_FUNC PyInit__native(void)
{
    static const char invalid_tag_doc[] = "The key, nonce or associated data is wrong, or the "
                                          "data was altered.";
    PyObject *module = PyModule_Create(&definition);
    const bool ready =
        module != NULL &&
        add_object(module, "InvalidTag", &invalid_tag,
                   PyErr_NewExceptionWithDoc("aglar.InvalidTag", invalid_tag_doc, NULL, NULL)) &&
        add_object(module, "AEADS", &aead_names, list_names(aead_name_at)) &&
        add_object(module, "HASHES", &hash_names, list_names(hash_name_at)) &&
        PyModule_AddStringConstant(module, "VERSION", aglar_version()) == 0 && add_aead(module) &&
        add_aead_many(module) && add_hash(module) && add_key(module) && add_mac(module) &&
        add_callbacks(module) && add_input(module) && add_output(module) && add_key_files(module) &&
        add_paths(module);

    if (!ready) {
        Py_CLEAR(module);
    }
#ifdef Py_GIL_DISABLED
    /* The globals are set once, here, and each object that changes has a lock. */
    if (module != NULL && PyUnstable_Module_SetGIL(module, Py_MOD_GIL_NOT_USED) != 0) {
        Py_CLEAR(module);
    }
#endif
    return module;
}

/* Takes the items of a batch call. The library sees an item only when its group is full, and by
 * then a generator may have used its buffers again. So whatever can change is copied at once. */
#include "groups.h"

#include <string.h>

typedef struct field_copy {
    uint8_t *bytes;
    size_t len;
} field_copy;

typedef struct held_group {
    item_group group;
    PyObject *tuples[GROUP_SIZE]; /* they keep alive the fields that are not copied */
    PyObject *results[GROUP_SIZE];
    field_copy copies[GROUP_SIZE * MAX_FIELDS];
    size_t copy_count;
} held_group;

static bool take_buffer(held_group *held, PyObject *object, item_field *field)
{
    Py_buffer view;

    if (!to_buffer(object, &view)) {
        return false;
    }
    *field = (item_field){view.buf, size_of(&view)};
    bool taken = field->len == 0 || is_key(object);
    if (!taken) {
        uint8_t *copy = PyMem_Malloc(field->len);

        taken = copy != NULL;
        if (taken) {
            field->bytes = memcpy(copy, view.buf, field->len);
            held->copies[held->copy_count++] = (field_copy){copy, field->len};
        } else {
            PyErr_NoMemory();
        }
    }
    PyBuffer_Release(&view);
    return taken;
}

/* Takes over the reference. By hand, since PyArg_ParseTuple would take as long as the cipher. */
static bool take_item(held_group *held, const batch_call *call, PyObject *item)
{
    item_group *group = &held->group;
    item_field *fields = group->items[group->count];
    PyObject *tuple = item;

    if (!PyTuple_CheckExact(item)) {
        tuple = PySequence_Tuple(item);
        Py_DECREF(item);
        if (tuple == NULL) {
            return false;
        }
    }
    held->results[group->count] = NULL;
    held->tuples[group->count++] = tuple;

    const Py_ssize_t given = Py_SIZE(tuple);
    const Py_ssize_t field_count = call->field_count;
    if (given < call->required || given > field_count) {
        PyErr_SetString(PyExc_TypeError, call->shape);
        return false;
    }
    size_t work = 64; /* even an empty item costs a few permutations */
    for (Py_ssize_t i = 0; i < field_count; i++) {
        PyObject *object = i < given ? PyTuple_GetItem(tuple, i) : Py_None;

        if (PyBytes_CheckExact(object)) {
            fields[i] = (item_field){(uint8_t *)PyBytes_AsString(object), (size_t)Py_SIZE(object)};
        } else if (object == Py_None && i >= call->required) {
            fields[i] = (item_field){NULL, 0};
        } else if (!take_buffer(held, object, &fields[i])) {
            return false;
        }
        work += fields[i].len;
    }
    group->work += work;
    return true;
}

/* False with an exception set. The group is less than full only at the end of the items. */
static bool fill_group(held_group *held, const batch_call *call, PyObject *iterator)
{
    held->group.count = held->group.work = held->copy_count = 0;
    while (held->group.count < GROUP_SIZE) {
        PyObject *item = PyIter_Next(iterator);

        if (item == NULL) {
            return PyErr_Occurred() == NULL;
        }
        if (!take_item(held, call, item)) {
            return false;
        }
    }
    return true;
}

static void release_group(held_group *held)
{
    for (size_t i = 0; i < held->group.count; i++) {
        Py_DECREF(held->tuples[i]);
        Py_XDECREF(held->results[i]);
    }
    for (size_t i = 0; i < held->copy_count; i++) {
        aglar_wipe(held->copies[i].bytes, held->copies[i].len);
        PyMem_Free(held->copies[i].bytes);
    }
}

static bool run_groups(held_group *held, const batch_call *call, const void *settings,
                       PyObject *iterator, PyObject *list)
{
    bool sound = true;

    do {
        sound = fill_group(held, call, iterator) &&
                call->run(settings, &held->group, held->results) && PyErr_CheckSignals() == 0;
        for (size_t i = 0; sound && i < held->group.count; i++) {
            sound = PyList_Append(list, held->results[i]) == 0;
        }
        release_group(held);
    } while (sound && held->group.count == GROUP_SIZE);
    return sound;
}

PyObject *run_in_groups(const batch_call *call, const void *settings, PyObject *iterable)
{
    held_group *held = PyMem_Malloc(sizeof *held);
    PyObject *iterator = held != NULL ? PyObject_GetIter(iterable) : PyErr_NoMemory();
    PyObject *list = iterator != NULL ? PyList_New(0) : NULL;

    if (held != NULL && list != NULL && !run_groups(held, call, settings, iterator, list)) {
        Py_CLEAR(list);
    }
    Py_XDECREF(iterator);
    PyMem_Free(held);
    return list;
}

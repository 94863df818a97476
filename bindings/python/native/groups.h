/* What the batch calls share: they take an iterable's items a group at a time. */
#ifndef AGLAR_PYTHON_GROUPS_H
#define AGLAR_PYTHON_GROUPS_H

#include "module.h"

/* Items to a library call: enough to keep the lanes full, and few enough to stay in cache. */
enum { GROUP_SIZE = 256, MAX_FIELDS = 4 };

/* The bytes of one buffer as they were when its item was yielded. Nothing can change them. */
typedef struct item_field {
    const uint8_t *bytes;
    size_t len;
} item_field;

typedef struct item_group {
    size_t count;
    size_t work; /* about how many bytes the library will process */
    item_field items[GROUP_SIZE][MAX_FIELDS];
} item_group;

typedef struct batch_call {
    const char *shape;   /* the message for an item with too few or too many fields */
    Py_ssize_t required; /* the fields after these may be None or left out, and are then empty */
    Py_ssize_t field_count;
    /* Stores a new reference for each item, or returns false with an exception set. */
    bool (*run)(const void *settings, const item_group *group, PyObject **results);
} batch_call;

/* The list of every item's result. */
PyObject *run_in_groups(const batch_call *call, const void *settings, PyObject *iterable);

#endif

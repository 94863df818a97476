/* What the tests of both primitives share. */
#ifndef AGLAR_TESTS_PRIMITIVES_COMMON_H
#define AGLAR_TESTS_PRIMITIVES_COMMON_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "aglar/perm.h"
#include "perm/cpu.h"
#include "primitive_vectors.h"

#define COUNT_OF(array) (sizeof(array) / sizeof(array)[0])

/* The same bytes on every run. */
static inline void fill_randomly(void *buffer, size_t len)
{
    static uint64_t seed;

    for (size_t i = 0; i < len; i++) {
        seed = seed * 6364136223846793005U + 1442695040888963407U;
        ((uint8_t *)buffer)[i] = (uint8_t)(seed >> 56);
    }
}

/* Runs the tests, with `subject` as their state, if this CPU can. Returns how many failed. */
static inline int test_backend(const char *name, unsigned id, void *subject,
                               struct CMUnitTest *tests, size_t count)
{
    if (!cpu_runs(id)) {
        print_message("This CPU does not run %s.\n", name);
        return 0;
    }
    for (size_t i = 0; i < count; i++) {
        tests[i].initial_state = subject;
    }
    print_message("Back end: %s\n", name);
    return _cmocka_run_group_tests(name, tests, count, NULL, NULL);
}

#endif

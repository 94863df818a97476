/* A fuzzer's bytes, for the read callback of <aglar/file.h>. */
#ifndef AGLAR_TESTS_FUZZ_MEMORY_INPUT_H
#define AGLAR_TESTS_FUZZ_MEMORY_INPUT_H

#include "host/least.h"

#include <aglar/file.h>
#include <string.h>

typedef struct memory_input {
    const uint8_t *at;
    size_t len;
    size_t most_at_once;
} memory_input;

static inline bool read_memory(void *user, uint8_t *out, size_t len, size_t *got)
{
    memory_input *input = user;

    *got = aglar_least(aglar_least(len, input->len), input->most_at_once);
    memcpy(out, input->at, *got);
    input->at += *got;
    input->len -= *got;
    return true;
}

#endif

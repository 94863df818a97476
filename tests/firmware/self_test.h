/* The parts of the self-test image. */
#ifndef AGLAR_TESTS_FIRMWARE_SELF_TEST_H
#define AGLAR_TESTS_FIRMWARE_SELF_TEST_H

#include <aglar.h>

#include "examples/cortex-m/board.h"

typedef enum field_id { KEY, NONCE, TEXT, AD, ANSWER, FIELD_COUNT } field_id;

/* A known answer. A hash has TEXT, ANSWER and, in AD, any customization string. The fields' bytes
 * lie one after another in a shared buffer, so that they fall on every alignment. */
typedef struct record {
    const aglar_aead_algorithm *aead; /* or NULL, and then */
    const aglar_hash_algorithm *hash;
    uint32_t count;
    struct {
        uint8_t *bytes;
        size_t len;
    } field[FIELD_COUNT];
} record;

const char *algorithm_name(const record *algorithm);
bool has_field(const record *algorithm, size_t id);

/* Ends the program with a message unless `passed`. */
void require(bool passed, const char *what, uint32_t number);

/* Opens <folder><the algorithm's name>.txt. */
int open_answer_file(const char *folder, const record *algorithm, bool write);

/* Room for the fields of one record, and for what is computed from them. */
void scratch_reset(size_t offset);
uint8_t *scratch_take(size_t len);

void compute_answer(const record *known, uint8_t *out);
/* Every way to the answer, and back: one shot, in place, in pieces, forged. */
void check_record(const record *known);

/* Writes the official known-answer file, for the host to compare. */
void write_official_answers(record algorithm);
void check_long_vectors(record algorithm);
void check_primitives(void);

#endif

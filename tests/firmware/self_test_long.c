/* Checks an algorithm's file from vectors/long. It knows only that folder's own layout. */
#include "self_test.h"

enum { END_OF_FILE = -1 };

static struct {
    int file;
    size_t next;
    size_t len;
    uint8_t bytes[128];
} input;

static int next_character(void)
{
    if (input.next == input.len) {
        input.next = 0;
        input.len = board_read(input.file, input.bytes, sizeof input.bytes);
    }
    return input.len == 0 ? END_OF_FILE : input.bytes[input.next++];
}

/* Moves past the next "= ". False at the end of the file. */
static bool find_value(void)
{
    int character = 0;

    while (character != '=' && character != END_OF_FILE) {
        character = next_character();
    }
    return next_character() == ' ';
}

static int hex_value(int digit)
{
    return digit <= '9' ? digit - '0' : digit - 'A' + 10;
}

static void read_field(record *known, size_t id)
{
    require(find_value(), "a field is missing from record", known->count);
    known->field[id].bytes = scratch_take(0);
    known->field[id].len = 0;
    for (int high = next_character(); high != '\n'; high = next_character()) {
        *scratch_take(1) = (uint8_t)((16 * hex_value(high)) + hex_value(next_character()));
        known->field[id].len++;
    }
}

void check_long_vectors(record algorithm)
{
    for (size_t offset = 0; offset < 4; offset++) {
        input.file = open_answer_file("long/", &algorithm, false);
        for (algorithm.count = 1; find_value(); algorithm.count++) {
            scratch_reset(offset);
            for (size_t id = 0; id < FIELD_COUNT; id++) {
                if (has_field(&algorithm, id)) {
                    read_field(&algorithm, id);
                }
            }
            check_record(&algorithm);
        }
        require(algorithm.count > 10, "too few records:", algorithm.count - 1);
        board_close(input.file);
    }
}

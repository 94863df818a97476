/* Checks <aglar/perm.h> against the portable back end, and against primitives.bin. */
#include <aglar/perm.h>
#include <string.h>

#include "perm/ascon/ascon.h"
#include "perm/gimli/gimli.h"
#include "perm/sparkle/sparkle.h"
#include "self_test.h"

/* One case of primitives.bin, which the host computes with the reference model. */
typedef struct primitive_case {
    uint32_t chacha_rounds;
    uint32_t chacha_in[16];
    uint32_t chacha_out[16];
    uint32_t speedy_rounds;
    uint8_t misalignment;
    uint8_t key[AGLAR_SPEEDY_KEY_SIZE];
    uint8_t plaintext[AGLAR_SPEEDY_BLOCK_SIZE];
    uint8_t ciphertext[AGLAR_SPEEDY_BLOCK_SIZE];
} primitive_case;

static void gimli(uint32_t *state, unsigned steps)
{
    (void)steps;
    aglar_gimli(state);
}

/* The words past a narrow state must come through untouched too. */
static void compare_with_portable(aglar_permute_fn *tuned, aglar_permute_fn *portable,
                                  unsigned most_steps, const char *what)
{
    uint32_t got[17] = {1, 2, 3};
    uint32_t expected[17] = {1, 2, 3};

    for (unsigned steps = 0; steps <= most_steps; steps += steps < 40 ? 1 : 13) {
        tuned(got, steps);
        portable(expected, steps);
        require(memcmp(got, expected, sizeof got) == 0, what, steps);
    }
}

static void check_case(primitive_case *known, uint32_t number)
{
    aglar_speedy keys;

    aglar_chacha(known->chacha_in, known->chacha_rounds);
    require(memcmp(known->chacha_in, known->chacha_out, sizeof known->chacha_in) == 0,
            "ChaCha case", number);

    scratch_reset(number % 4);
    uint8_t *block = scratch_take(AGLAR_SPEEDY_BLOCK_SIZE);
    require(aglar_speedy_init(&keys, known->key, known->speedy_rounds) == AGLAR_OK, "SPEEDY rounds",
            number);
    aglar_speedy_encrypt(&keys, block, known->plaintext);
    require(memcmp(block, known->ciphertext, AGLAR_SPEEDY_BLOCK_SIZE) == 0, "SPEEDY encryption",
            number);
    aglar_speedy_decrypt(&keys, block, block);
    require(memcmp(block, known->plaintext, AGLAR_SPEEDY_BLOCK_SIZE) == 0, "SPEEDY decryption",
            number);
}

void check_primitives(void)
{
    compare_with_portable(aglar_sparkle256, aglar_sparkle256_c, 300, "SPARKLE256, steps");
    compare_with_portable(aglar_sparkle384, aglar_sparkle384_c, 300, "SPARKLE384, steps");
    compare_with_portable(aglar_sparkle512, aglar_sparkle512_c, 300, "SPARKLE512, steps");
    compare_with_portable(gimli, aglar_gimli_c, 300, "Gimli, call");
    compare_with_portable(aglar_ascon, aglar_ascon_c, 16, "Ascon, rounds");

    const int file = board_open("primitives.bin", false);
    primitive_case known;
    uint32_t cases = 0;
    while (board_read(file, &known, sizeof known) == sizeof known) {
        check_case(&known, cases++);
    }
    require(cases > 0, "cases in primitives.bin:", cases);
    board_close(file);
}

/*
 * Measures cycles on a real Cortex-M3 or M4 with the DWT counter, and prints them through
 * semihosting. It leaves the clock as reset does, which on most parts means no wait states.
 */
#include <aglar.h>
#include <aglar/perm.h>

#include "examples/cortex-m/board.h"

/* From image.ld. */
extern volatile struct {
    uint32_t control, cycles;
} dwt;
extern volatile uint32_t demcr;

static uint32_t state[16];
static uint8_t message[1024 + AGLAR_MAX_TAG_SIZE];
static uint8_t key[32];
static int status;

static void report(const char *name, uint32_t number, const char *unit, uint32_t cycles)
{
    board_print(name);
    board_print(", ");
    board_print_number(number);
    board_print(unit);
    board_print_number(cycles);
    board_print(" cycles\n");
}

/* The figure includes setting up the arguments, and one read of the counter. */
#define MEASURE(name, number, unit, call)                        \
    do {                                                         \
        const uint32_t start = dwt.cycles;                       \
        call;                                                    \
        report(name, number, " " unit ": ", dwt.cycles - start); \
    } while (0)

static void measure_primitives(void)
{
    for (unsigned big = 0; big < 2; big++) {
        MEASURE("sparkle256", 7 + (3 * big), "steps", aglar_sparkle256(state, 7 + (3 * big)));
        MEASURE("sparkle384", 7 + (4 * big), "steps", aglar_sparkle384(state, 7 + (4 * big)));
        MEASURE("sparkle512", 8 + (4 * big), "steps", aglar_sparkle512(state, 8 + (4 * big)));
    }
    MEASURE("gimli", 24, "rounds", aglar_gimli(state));
    for (unsigned rounds = 8; rounds <= 12; rounds += 4) {
        MEASURE("ascon", rounds, "rounds", aglar_ascon(state, rounds));
    }
    for (unsigned rounds = 8; rounds <= 20; rounds += rounds - 4) {
        MEASURE("chacha", rounds, "rounds", aglar_chacha(state, rounds));
    }
    for (unsigned rounds = 5; rounds <= 7; rounds++) {
        aglar_speedy keys;
        status |= aglar_speedy_init(&keys, key, rounds);
        MEASURE("speedy encrypt", rounds, "rounds", aglar_speedy_encrypt(&keys, message, message));
        MEASURE("speedy decrypt", rounds, "rounds", aglar_speedy_decrypt(&keys, message, message));
    }
}

static void measure_algorithms(size_t len)
{
    for (size_t i = 0; aglar_aead_at(i) != NULL; i++) {
        const aglar_aead_algorithm *aead = aglar_aead_at(i);
        const char *name = aglar_aead_name(aead);
        const size_t sealed_len = len + aglar_aead_tag_size(aead);
        MEASURE(name, len, "bytes, encrypt",
                aglar_aead_encrypt(aead, message, message, len, NULL, 0, key, key));
        MEASURE(name, len, "bytes, decrypt",
                status |=
                aglar_aead_decrypt(aead, message, message, sealed_len, NULL, 0, key, key));
    }
    for (size_t i = 0; aglar_hash_at(i) != NULL; i++) {
        const aglar_hash_algorithm *hash = aglar_hash_at(i);
        const char *name = aglar_hash_name(hash);
        const size_t digest_size = aglar_hash_digest_size(hash);
        MEASURE(name, len, "bytes", status |= aglar_hash(hash, message, digest_size, message, len));
    }
}

int main(void)
{
    enum { TRACE_ENABLE = 1 << 24, COUNTER_ENABLE = 1 };

    demcr |= TRACE_ENABLE;
    dwt.control |= COUNTER_ENABLE;
    measure_primitives();
    measure_algorithms(16);
    measure_algorithms(1024);
    if (dwt.cycles == 0) {
        board_print("this core has no cycle counter, so the figures above mean nothing\n");
        return 1;
    }
    return status;
}

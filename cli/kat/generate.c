/* aglar kat generate */
#include "cli/args/command.h"
#include "cli/console/report.h"
#include "cli/kat/compute.h"

#include <stdlib.h>

enum { OPTION_LONG = 1 };

enum {
    NIST_CIPHER_LEN = 32,
    NIST_HASH_LEN = 1024,
    EVERY_LEN_UP_TO = 130, /* past four blocks at the widest rate */
    SHUFFLE = 37,          /* coprime to EVERY_LEN_UP_TO + 1 */
    LONGEST = 65537,
};

/* Either side of where counters of 8 and 16 bits wrap, counting bytes or blocks. */
static const size_t long_lengths[] = {255, 256, 257, 1024, 4097, 8193, LONGEST};

/* Nothing, a part of a block, and 96 bytes, which are whole blocks at every rate. */
static const size_t edge_lengths[] = {0, 1, 95, 96, 97};

#define COUNT_OF(array) (sizeof(array) / sizeof(array)[0])

typedef enum filling { COUNTING, UNRELATED, ZEROS, ONES } filling;

typedef struct generator {
    kat_subject subject;
    kat_record record;
    filling filling;
    uint32_t random;
    unsigned count;
    uint8_t values[KAT_COUNT][LONGEST + (2 * AGLAR_MAX_TAG_SIZE)];
} generator;

/* Marsaglia's xorshift32: the inputs owe nothing to the code that they test. */
static uint8_t random_byte(generator *g)
{
    g->random ^= g->random << 13;
    g->random ^= g->random >> 17;
    g->random ^= g->random << 5;
    return (uint8_t)(g->random >> 24);
}

/* Ascon's official files count up from another byte in each field. */
static size_t first_byte(const generator *g, kat_field field)
{
    static const uint8_t ascon[KAT_COUNT] = {
        [KAT_NONCE] = 0x10, [KAT_PT] = 0x20, [KAT_AD] = 0x30, [KAT_Z] = 0x10};

    return kat_is_ascon(&g->subject) ? ascon[field] : 0;
}

static void make_input(generator *g, kat_field field, size_t len)
{
    uint8_t *bytes = g->values[field];

    for (size_t i = 0; i < len; i++) {
        const uint8_t choices[] = {
            [COUNTING] = (uint8_t)(first_byte(g, field) + i), [ZEROS] = 0x00, [ONES] = 0xFF};
        bytes[i] = g->filling == UNRELATED ? random_byte(g) : choices[g->filling];
    }
    g->record.fields[field] = (kat_value){.line = 1, .bytes = bytes, .len = len};
    kat_print_field(kat_field_names[field], bytes, len);
}

/* `side_len` is that of AD or Z, or a permutation's steps. An answer_len of 0 is the usual one. */
static void write_record(generator *g, size_t len, size_t side_len, size_t answer_len)
{
    const kat_field answer = kat_answer_field(g->subject.kind);

    cli_print("Count = %u\n", ++g->count);
    if (g->subject.kind == KAT_CIPHER) {
        make_input(g, KAT_KEY, aglar_aead_key_size(&g->subject.cipher));
        make_input(g, KAT_NONCE, aglar_aead_nonce_size(&g->subject.cipher));
    } else if (g->subject.kind == KAT_PERMUTATION) {
        g->record.fields[KAT_STEPS] = (kat_value){.line = 1, .number = side_len};
        cli_print("%s = %zu\n", kat_field_names[KAT_STEPS], side_len);
    }
    make_input(g, kat_message_field(g->subject.kind), len);
    if (g->subject.kind == KAT_CIPHER) {
        make_input(g, KAT_AD, side_len);
    } else if (g->subject.is_customized) {
        make_input(g, KAT_Z, side_len % (AGLAR_ASCON_CXOF128_MAX_CUSTOM_SIZE + 1));
    }
    g->record.asked_len = answer_len;
    kat_compute(&g->subject, NULL, &g->record, g->values[answer]);
    kat_print_field(kat_field_names[answer], g->values[answer],
                    kat_answer_len(&g->subject, &g->record));
    cli_print("\n");
}

static bool has_side_input(const generator *g)
{
    return g->subject.kind == KAT_CIPHER || g->subject.is_customized;
}

static void write_nist_set(generator *g)
{
    const size_t longest = has_side_input(g) ? NIST_CIPHER_LEN : NIST_HASH_LEN;
    const size_t longest_side = has_side_input(g) ? NIST_CIPHER_LEN : 0;

    g->filling = COUNTING;
    for (size_t len = 0; len <= longest; len++) {
        for (size_t side_len = 0; side_len <= longest_side; side_len++) {
            write_record(g, len, side_len, g->subject.official_size);
        }
    }
}

static void write_edge_lengths(generator *g, filling inputs)
{
    g->filling = inputs;
    for (size_t i = 0; i < COUNT_OF(edge_lengths); i++) {
        for (size_t j = 0; j < (has_side_input(g) ? COUNT_OF(edge_lengths) : 1); j++) {
            write_record(g, edge_lengths[i], edge_lengths[j], 0);
        }
    }
}

static void write_long_set(generator *g)
{
    g->filling = UNRELATED;
    for (size_t len = 0; len <= EVERY_LEN_UP_TO; len++) {
        write_record(g, len, len * SHUFFLE % (EVERY_LEN_UP_TO + 1), 0);
    }
    for (size_t len = 1; g->subject.is_xof && len <= EVERY_LEN_UP_TO; len++) {
        write_record(g, len * SHUFFLE % (EVERY_LEN_UP_TO + 1), len, len);
    }
    write_edge_lengths(g, ZEROS);
    write_edge_lengths(g, ONES);
    write_edge_lengths(g, UNRELATED);
    for (size_t i = 0; i < COUNT_OF(long_lengths); i++) {
        write_record(g, long_lengths[i], long_lengths[i], 0);
        if (g->subject.is_xof) {
            write_record(g, i, i, long_lengths[i]);
        }
    }
}

/* The fewest steps and the plainest states first, where a port's first fault is easiest to see. */
static void write_permutation_set(generator *g, bool is_long)
{
    static const filling plain[] = {ZEROS, COUNTING, ONES};
    const kat_permutation *permutation = g->subject.permutation;

    for (unsigned steps = permutation->least_steps; steps <= permutation->big_steps; steps++) {
        for (size_t i = 0; i < COUNT_OF(plain) + (is_long ? 64 : 4); i++) {
            g->filling = i < COUNT_OF(plain) ? plain[i] : UNRELATED;
            write_record(g, permutation->size, steps, 0);
        }
    }
}

static int run_generate(const cli_arguments *arguments)
{
    const bool is_long = cli_given(arguments, OPTION_LONG) != NULL;
    kat_subject subject;
    const int status = kat_find_subject(&subject, arguments->operands[0], arguments->backend);
    if (status != CLI_OK) {
        return status;
    }

    generator *g = calloc(1, sizeof *g);
    if (g == NULL) {
        return cli_out_of_memory();
    }
    g->subject = subject;
    g->record.kind = subject.kind;
    g->random = 0x9E3779B9;
    if (subject.kind == KAT_PERMUTATION) {
        write_permutation_set(g, is_long);
    } else {
        (is_long ? write_long_set : write_nist_set)(g);
    }
    free(g);
    return CLI_OK;
}

const cli_command cli_kat_generate_command = {
    .name = "kat generate",
    .summary = "write a known-answer file",
    .usage = "[--long] ALGORITHM",
    .description =
        "Writes an algorithm's known answers to standard output, byte for byte as NIST's "
        "generator does.\n"
        "NIST's inputs are short and count up from 00, so they miss a swapped key and nonce, and "
        "faults in a loop over blocks. --long covers those, in the same format.\n"
        "ALGORITHM may also be a bare permutation, such as sparkle384, where a port can start.",
    .options =
        (const cli_option[]){
            {OPTION_LONG, 0, "long", NULL,
             "use unrelated inputs of up to 65537 bytes, and many output lengths for an XOF",
             CLI_TEXT, NULL},
            {0},
        },
    .examples =
        (const cli_example[]){
            {"Write the official file", "aglar kat generate esch256 > LWC_HASH_KAT_256.txt"},
            {"Write harder vectors for your own implementation",
             "aglar kat generate --long schwaemm256-128 > long.txt"},
            {0},
        },
    .min_operands = 1,
    .max_operands = 1,
    .operand_kind = CLI_ALGORITHM,
    .more_operand_names = kat_permutation_names,
    .run = run_generate,
};

/* aglar kat generate */
#include "cli/args/algorithm.h"
#include "cli/console/print.h"
#include "cli/console/report.h"
#include "cli/kat/reader.h"
#include "cli/text/hex.h"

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
    const aglar_aead_algorithm *cipher;
    const aglar_hash_algorithm *hash;
    filling filling;
    uint32_t random;
    unsigned count;
    uint8_t values[KAT_COUNT][LONGEST + AGLAR_MAX_TAG_SIZE];
} generator;

/* Marsaglia's xorshift32: the inputs owe nothing to the code that they test. */
static uint8_t random_byte(generator *g)
{
    g->random ^= g->random << 13;
    g->random ^= g->random >> 17;
    g->random ^= g->random << 5;
    return (uint8_t)(g->random >> 24);
}

static void print_field(const generator *g, kat_field field, size_t len)
{
    char digits[1024];

    cli_print("%s = ", kat_field_names[field]);
    for (size_t at = 0; at < len; at += sizeof digits / 2) {
        const size_t piece = len - at < sizeof digits / 2 ? len - at : sizeof digits / 2;
        cli_hex_encode(digits, g->values[field] + at, piece, CLI_HEX_UPPER);
        cli_print_bytes(digits, 2 * piece);
    }
    cli_print("\n");
}

static const uint8_t *make_input(generator *g, kat_field field, size_t len)
{
    uint8_t *bytes = g->values[field];

    for (size_t i = 0; i < len; i++) {
        const uint8_t choices[] = {[COUNTING] = (uint8_t)i, [ZEROS] = 0x00, [ONES] = 0xFF};
        bytes[i] = g->filling == UNRELATED ? random_byte(g) : choices[g->filling];
    }
    print_field(g, field, len);
    return bytes;
}

static void cipher_record(generator *g, size_t len, size_t ad_len)
{
    cli_print("Count = %u\n", ++g->count);
    const uint8_t *key = make_input(g, KAT_KEY, aglar_aead_key_size(g->cipher));
    const uint8_t *nonce = make_input(g, KAT_NONCE, aglar_aead_nonce_size(g->cipher));
    const uint8_t *plaintext = make_input(g, KAT_PT, len);
    const uint8_t *ad = make_input(g, KAT_AD, ad_len);

    aglar_aead_encrypt(g->cipher, g->values[KAT_CT], plaintext, len, ad, ad_len, nonce, key);
    print_field(g, KAT_CT, len + aglar_aead_tag_size(g->cipher));
    cli_print("\n");
}

static void hash_record(generator *g, size_t len, size_t digest_len)
{
    cli_print("Count = %u\n", ++g->count);
    const uint8_t *message = make_input(g, KAT_MSG, len);

    if (aglar_hash(g->hash, g->values[KAT_MD], digest_len, message, len) != AGLAR_OK) {
        abort(); /* Only an XOF is asked for an unusual length. */
    }
    print_field(g, KAT_MD, digest_len);
    cli_print("\n");
}

/* A hash has no associated data. */
static void record(generator *g, size_t len, size_t ad_len)
{
    if (g->cipher != NULL) {
        cipher_record(g, len, ad_len);
    } else {
        hash_record(g, len, aglar_hash_digest_size(g->hash));
    }
}

static void write_nist_set(generator *g)
{
    const size_t longest = g->cipher != NULL ? NIST_CIPHER_LEN : NIST_HASH_LEN;
    const size_t longest_ad = g->cipher != NULL ? NIST_CIPHER_LEN : 0;

    g->filling = COUNTING;
    for (size_t len = 0; len <= longest; len++) {
        for (size_t ad_len = 0; ad_len <= longest_ad; ad_len++) {
            record(g, len, ad_len);
        }
    }
}

static void write_edge_lengths(generator *g, filling inputs)
{
    g->filling = inputs;
    for (size_t i = 0; i < COUNT_OF(edge_lengths); i++) {
        for (size_t j = 0; j < (g->cipher != NULL ? COUNT_OF(edge_lengths) : 1); j++) {
            record(g, edge_lengths[i], edge_lengths[j]);
        }
    }
}

static void write_long_set(generator *g)
{
    const bool xof = g->hash != NULL && aglar_hash_is_xof(g->hash);

    g->filling = UNRELATED;
    for (size_t len = 0; len <= EVERY_LEN_UP_TO; len++) {
        record(g, len, len * SHUFFLE % (EVERY_LEN_UP_TO + 1));
    }
    for (size_t len = 1; xof && len <= EVERY_LEN_UP_TO; len++) {
        hash_record(g, len * SHUFFLE % (EVERY_LEN_UP_TO + 1), len);
    }
    write_edge_lengths(g, ZEROS);
    write_edge_lengths(g, ONES);
    write_edge_lengths(g, UNRELATED);
    for (size_t i = 0; i < COUNT_OF(long_lengths); i++) {
        record(g, long_lengths[i], long_lengths[i]);
        if (xof) {
            hash_record(g, i, long_lengths[i]);
        }
    }
}

static int run_generate(const cli_arguments *arguments)
{
    const char *name = cli_find_name(CLI_ALGORITHM, NULL, arguments->operands[0]);
    if (name == NULL) {
        return CLI_USAGE;
    }

    aglar_aead_algorithm cipher;
    aglar_hash_algorithm hash;
    const bool is_cipher = aglar_aead_find(name) != NULL;
    if ((is_cipher ? cli_find_cipher(&cipher, name, arguments->backend)
                   : cli_find_hash(&hash, name, arguments->backend)) != CLI_OK) {
        return CLI_FAILURE;
    }

    generator *g = calloc(1, sizeof *g);
    if (g == NULL) {
        return cli_out_of_memory();
    }
    g->cipher = is_cipher ? &cipher : NULL;
    g->hash = is_cipher ? NULL : &hash;
    g->random = 0x9E3779B9;
    (cli_given(arguments, OPTION_LONG) != NULL ? write_long_set : write_nist_set)(g);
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
        "faults in a loop over blocks. --long covers those, in the same format.",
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
    .run = run_generate,
};

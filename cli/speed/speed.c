/* aglar speed */
#include "cli/args/algorithm.h"
#include "cli/args/command.h"
#include "cli/console/print.h"
#include "cli/console/report.h"
#include "cli/kat/subject.h"
#include "host/hash/method.h"
#include "host/os/clock.h"
#include "host/os/letters.h"
#include "lib/algorithm_list.h"

#include <aglar/perm.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SAMPLE_SECONDS 0.002
enum { SAMPLES = 10, SHORT_LEN = 64, LONG_LEN = 64 << 10, BATCH = 16 };

typedef struct workload {
    aglar_aead_algorithm cipher;
    aglar_hash_algorithm hash;
    aglar_aead_message to_encrypt[BATCH];
    aglar_hash_message to_hash[BATCH];
    void (*permute)(uint32_t *state, unsigned rounds);
    unsigned rounds;
    uint32_t state[16];
    aglar_speedy speedy;
    size_t algorithms_shown, primitives_shown;
    int status; /* stays AGLAR_OK unless a call fails */
    uint8_t key_and_nonce[AGLAR_MAX_KEY_SIZE];
    uint8_t digests[BATCH][AGLAR_MAX_DIGEST_SIZE];
    /* Not a multiple of the page size, which would put every lane in one cache set. */
    uint8_t messages[BATCH][LONG_LEN + 64];
} workload;

typedef void operation(workload *w);

static void encrypt_one(workload *w)
{
    const aglar_aead_message *m = w->to_encrypt;

    w->status |=
        aglar_aead_encrypt(&w->cipher, m->out, m->in, m->in_len, NULL, 0, m->nonce, m->key);
}

static void encrypt_batch(workload *w)
{
    w->status |= aglar_aead_encrypt_batch(&w->cipher, w->to_encrypt, BATCH);
}

static void hash_one(workload *w)
{
    const aglar_hash_message *m = w->to_hash;

    w->status |= aglar_hash(&w->hash, m->out, m->out_len, m->in, m->in_len);
}

static void hash_batch(workload *w)
{
    w->status |= aglar_hash_batch(&w->hash, w->to_hash, BATCH);
}

static void permute(workload *w)
{
    w->permute(w->state, w->rounds);
}

static void speedy_encrypt(workload *w)
{
    aglar_speedy_encrypt(&w->speedy, w->messages[0], w->messages[0]);
}

static void speedy_decrypt(workload *w)
{
    aglar_speedy_decrypt(&w->speedy, w->messages[0], w->messages[0]);
}

typedef struct primitive {
    const char *family;
    const char *name;
    char variant[24];
    operation *run;
    void (*permute)(uint32_t *state, unsigned rounds); /* NULL for SPEEDY */
    unsigned rounds;
    size_t bytes;
} primitive;

/* No algorithm is built on these, so the library's list lacks them. */
static const primitive unlisted_primitives[] = {
    {"chacha", "chacha8", "", permute, aglar_chacha, 8, 64},
    {"chacha", "chacha12", "", permute, aglar_chacha, 12, 64},
    {"chacha", "chacha20", "", permute, aglar_chacha, 20, 64},
    {"speedy", "speedy-5-192", "encrypt", speedy_encrypt, NULL, 5, 24},
    {"speedy", "speedy-5-192", "decrypt", speedy_decrypt, NULL, 5, 24},
    {"speedy", "speedy-6-192", "encrypt", speedy_encrypt, NULL, 6, 24},
    {"speedy", "speedy-6-192", "decrypt", speedy_decrypt, NULL, 6, 24},
    {"speedy", "speedy-7-192", "encrypt", speedy_encrypt, NULL, 7, 24},
    {"speedy", "speedy-7-192", "decrypt", speedy_decrypt, NULL, 7, 24},
};

#define PERMUTATION_NAME(name, ...) name,
/* clang-format off */
static const char *const other_names[] = {
    AGLAR_EACH_PERMUTATION(PERMUTATION_NAME)
    "chacha", "chacha8", "chacha12", "chacha20",
    "speedy", "speedy-5-192", "speedy-6-192", "speedy-7-192",
    HASH_TREE_NAME, NULL};
/* clang-format on */

static double time_calls(operation *run, workload *w, unsigned calls)
{
    const double started = aglar_os_seconds();

    for (unsigned i = 0; i < calls; i++) {
        run(w);
    }
    return aglar_os_seconds() - started;
}

/* The best of several short samples, since other work can only slow one down. */
static double seconds_per_call(operation *run, workload *w)
{
    unsigned calls = 1;
    double best = time_calls(run, w, calls);

    for (int sample = 1; sample < SAMPLES; sample++) {
        const double taken = time_calls(run, w, calls);
        best = taken < best ? taken : best;
        /* Too short to time well: start again with more calls. */
        if (best < SAMPLE_SECONDS / 2) {
            calls *= 2;
            best = time_calls(run, w, calls);
            sample = 0;
        }
    }
    return best / calls;
}

static void print_rate(operation *run, workload *w, size_t len, size_t count, size_t digest_size)
{
    for (size_t i = 0; i < BATCH; i++) {
        w->to_encrypt[i] = (aglar_aead_message){.out = w->messages[i],
                                                .in = w->messages[i],
                                                .in_len = len,
                                                .nonce = w->key_and_nonce,
                                                .key = w->key_and_nonce};
        w->to_hash[i] = (aglar_hash_message){w->digests[i], digest_size, w->messages[i], len};
    }
    cli_print(" %8.1f", (double)(len * count) / seconds_per_call(run, w) / 1e6);
}

static bool print_algorithm(workload *w, const char *name, const char *backend)
{
    const aglar_aead_algorithm *cipher = aglar_aead_find(name);
    const aglar_hash_algorithm *hash = aglar_hash_find(name);

    if ((cipher != NULL ? cli_find_cipher(&w->cipher, name, backend)
                        : cli_find_hash(&w->hash, name, backend)) != CLI_OK) {
        return false;
    }

    const aglar_backend_info chosen =
        cipher != NULL ? aglar_aead_backend(&w->cipher) : aglar_hash_backend(&w->hash);
    const size_t digest_size = cipher != NULL ? 0 : aglar_hash_digest_size(hash);
    operation *one = cipher != NULL ? encrypt_one : hash_one;
    operation *batch = cipher != NULL ? encrypt_batch : hash_batch;

    cli_print("%-15s  %8s", name, chosen.single);
    print_rate(one, w, SHORT_LEN, 1, digest_size);
    print_rate(one, w, LONG_LEN, 1, digest_size);
    cli_print("  %8s", chosen.batch);
    print_rate(batch, w, SHORT_LEN, BATCH, digest_size);
    print_rate(batch, w, LONG_LEN, BATCH, digest_size);
    cli_print("\n");
    cli_flush();
    return true;
}

static bool is_named(const cli_arguments *arguments, const char *name)
{
    for (size_t i = 0; i < arguments->operand_count; i++) {
        if (aglar_os_same_text(arguments->operands[i], name)) {
            return true;
        }
    }
    return false;
}

static void print_primitive(workload *w, const cli_arguments *arguments, const primitive *row)
{
    if ((arguments->operand_count > 0 || arguments->backend != NULL) &&
        !is_named(arguments, row->family) && !is_named(arguments, row->name)) {
        return;
    }
    if (w->primitives_shown++ == 0) {
        cli_print("%sPrimitive                   ns/call     MB/s\n",
                  w->algorithms_shown > 0 ? "\n" : "");
    }
    w->permute = row->permute;
    w->rounds = row->rounds;
    if (row->permute == NULL) {
        w->status |= aglar_speedy_init(&w->speedy, w->key_and_nonce, w->rounds);
    }

    const double seconds = seconds_per_call(row->run, w);
    cli_print("%-15s  %8s %8.1f %8.1f\n", row->name, row->variant, seconds * 1e9,
              (double)row->bytes / seconds / 1e6);
    cli_flush();
}

static void print_permutation(workload *w, const cli_arguments *arguments,
                              const kat_permutation *listed, unsigned steps)
{
    primitive row = {listed->name, listed->name, "", permute, listed->permute, steps, listed->size};

    if (listed->slim_steps != listed->big_steps) {
        snprintf(row.variant, sizeof row.variant, "%u %s", steps, listed->unit);
    }
    print_primitive(w, arguments, &row);
}

static int print_tables(workload *w, const cli_arguments *arguments)
{
    const bool everything = arguments->operand_count == 0;
    const bool tree = is_named(arguments, HASH_TREE_NAME);
    const char *name = NULL;
    hash_methods methods;

    hash_methods_init(&methods, NULL, 0);
    const char *leaves = aglar_hash_name(&hash_methods_find(&methods, HASH_TREE_NAME)->bulk);
    for (size_t i = 0; (name = cli_name_at(CLI_ALGORITHM, NULL, i)) != NULL; i++) {
        if (!everything && !is_named(arguments, name) && !(tree && strcmp(name, leaves) == 0)) {
            continue;
        }
        if (w->algorithms_shown++ == 0) {
            cli_print("                 ------ One message -------  ------ Batch of %d -------\n"
                      "MB/s             back end     64 B   64 KiB  back end     64 B   64 KiB\n",
                      BATCH);
        }
        if (!print_algorithm(w, name, arguments->backend) || cli_print_failure() != 0) {
            return CLI_FAILURE;
        }
    }
    if (tree) {
        cli_print("\nOn each thread, " HASH_TREE_NAME
                  " runs as %s does in a batch of 64 KiB messages.\n",
                  leaves);
    }
    for (const kat_permutation *listed = kat_permutations; listed->name != NULL; listed++) {
        if (listed->slim_steps != listed->big_steps) {
            print_permutation(w, arguments, listed, listed->slim_steps);
        }
        print_permutation(w, arguments, listed, listed->big_steps);
    }
    for (size_t i = 0; i < sizeof unlisted_primitives / sizeof unlisted_primitives[0]; i++) {
        print_primitive(w, arguments, &unlisted_primitives[i]);
    }
    return w->status == AGLAR_OK ? CLI_OK : cli_error("a call failed, so the figures are void");
}

static int run_speed(const cli_arguments *arguments)
{
    for (size_t i = 0; i < arguments->operand_count; i++) {
        const char *name = cli_find_name(CLI_ALGORITHM, other_names, arguments->operands[i]);
        if (name == NULL) {
            return CLI_USAGE;
        }
        if (arguments->backend != NULL && !aglar_aead_find(name) && !aglar_hash_find(name) &&
            strcmp(name, HASH_TREE_NAME) != 0) {
            return cli_usage_error("--backend does not apply to %s, which always takes the fastest",
                                   name);
        }
    }

    workload *w = calloc(1, sizeof *w);
    if (w == NULL) {
        return cli_out_of_memory();
    }
    /* Untouched pages would all be the same page of zeros, and flatter the cache. */
    memset(w->messages, 0x5A, sizeof w->messages);
    const int status = print_tables(w, arguments);
    free(w);
    return status;
}

const cli_command cli_speed_command = {
    .name = "speed",
    .summary = "measure the algorithms on this machine",
    .usage = "[ALGORITHM...]",
    .description =
        "Measures encryption and hashing in memory, on one thread, for one message at a time and "
        "for batches in SIMD lanes. A MB is a million bytes.\n"
        "Then measures the bare permutations, and chacha and speedy. They always take the fastest "
        "back end, so --backend leaves them out.",
    .examples =
        (const cli_example[]){
            {"Measure everything", "aglar speed"},
            {"See what the portable code makes of one cipher",
             "aglar speed --backend c schwaemm256-128"},
            {0},
        },
    .max_operands = CLI_ANY_NUMBER,
    .operand_kind = CLI_ALGORITHM,
    .more_operand_names = other_names,
    .run = run_speed,
};

/* aglar info */
#include "cli/args/algorithm.h"
#include "cli/args/command.h"
#include "cli/console/print.h"
#include "cli/console/report.h"
#include "cli/crypt/commands/describe.h"
#include "cli/hash/method.h"

static void print_backends(aglar_backend_info chosen)
{
    cli_print("  %-11s  %s", chosen.single, chosen.batch);
    if (chosen.lane_count > 1) {
        cli_print(", %zu lanes", chosen.lane_count);
    }
    cli_print("\n");
}

static bool print_ciphers(const char *backend)
{
    aglar_aead_algorithm cipher;

    cli_print("\n%-15s  Key  Nonce  Tag  One message  Batches\n", "Cipher");
    for (size_t i = 0; aglar_aead_at(i) != NULL; i++) {
        if (cli_find_cipher(&cipher, aglar_aead_name(aglar_aead_at(i)), backend) != CLI_OK) {
            return false;
        }
        cli_print("%-15s  %3zu  %5zu  %3zu", aglar_aead_name(&cipher), aglar_aead_key_size(&cipher),
                  aglar_aead_nonce_size(&cipher), aglar_aead_tag_size(&cipher));
        print_backends(aglar_aead_backend(&cipher));
    }
    return true;
}

static bool print_hash(const char *name, const aglar_hash_algorithm *built_in, const char *backend)
{
    aglar_hash_algorithm hash;

    if (cli_find_hash(&hash, aglar_hash_name(built_in), backend) != CLI_OK) {
        return false;
    }
    cli_print("%-15s  %2zu%-13s", name, aglar_hash_digest_size(&hash),
              aglar_hash_is_xof(&hash) ? ", or any" : "");
    print_backends(aglar_hash_backend(&hash));
    return true;
}

static bool print_hashes(const char *backend)
{
    cli_print("\n%-15s  %-15s  One message  Batches\n", "Hash", "Digest");
    for (size_t i = 0; aglar_hash_at(i) != NULL; i++) {
        if (!print_hash(aglar_hash_name(aglar_hash_at(i)), aglar_hash_at(i), backend)) {
            return false;
        }
    }
    return print_hash(HASH_TREE_NAME, &aglar_esch256, backend);
}

static int run_info(const cli_arguments *arguments)
{
    if (arguments->operand_count == 1) {
        return crypt_describe_file(arguments->operands[0]);
    }

    cli_print("Version:   %s\nBack ends:", AGLAR_VERSION);
    for (size_t i = 0; aglar_backend_at(i) != NULL; i++) {
        cli_print(" %s", aglar_backend_at(i));
    }
    cli_print("\nThreads:   %u\n", arguments->threads);
#ifdef AGLAR_HAVE_OPENSSL
    cli_print("OpenSSL:   yes\n");
#else
    cli_print("OpenSSL:   no, so passphrases, recipients and identities are missing\n");
#endif
    return print_ciphers(arguments->backend) && print_hashes(arguments->backend) ? CLI_OK
                                                                                 : CLI_FAILURE;
}

const cli_command cli_info_command = {
    .name = "info",
    .summary = "show an encrypted file's header, or what this machine runs",
    .usage = "[FILE]",
    .description = "With FILE, shows the header of an encrypted file. That needs no key, and so "
                   "nothing shown is authenticated.\n"
                   "Without one, lists the algorithms, their sizes in bytes, and the back ends "
                   "chosen for them on this CPU.",
    .examples =
        (const cli_example[]){
            {"See what opens a file", "aglar info notes.aglar"},
            {"See which back ends this machine uses", "aglar info"},
            {0},
        },
    .max_operands = 1,
    .operand_kind = CLI_FILE,
    .run = run_info,
};

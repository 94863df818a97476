/* aglar info */
#include "cli/args/algorithm.h"
#include "cli/args/command.h"
#include "cli/console/print.h"
#include "cli/console/report.h"
#include "cli/info/describe_file.h"
#include "host/hash/method.h"

enum { OPTION_JSON = 1 };

#ifdef AGLAR_HAVE_OPENSSL
static const bool has_openssl = true;
#else
static const bool has_openssl = false;
#endif

#ifdef AGLAR_HAVE_JANSSON
static const bool has_jansson = true;
#else
static const bool has_jansson = false;
#endif

/* None of the names that it lists needs escaping in JSON. */
typedef struct listing {
    const char *backend;
    bool is_json;
} listing;

static const char *json_bool(bool value)
{
    return value ? "true" : "false";
}

static void print_machine(const listing *list, unsigned threads)
{
    cli_print(list->is_json ? "{\"version\": \"%s\", \"backends\": [" : "Version:   %s\nBack ends:",
              aglar_version());
    for (size_t i = 0; aglar_backend_at(i) != NULL; i++) {
        cli_print(!list->is_json ? " %s" : i > 0 ? ", \"%s\"" : "\"%s\"", aglar_backend_at(i));
    }
    if (list->is_json) {
        cli_print("], \"threads\": %u, \"openssl\": %s, \"jansson\": %s,", threads,
                  json_bool(has_openssl), json_bool(has_jansson));
    } else {
        cli_print("\nThreads:   %u\nOpenSSL:   %s\nJansson:   %s\n", threads,
                  has_openssl ? "yes" : "no, so passphrases, recipients and identities are missing",
                  has_jansson ? "yes" : "no, so kat cannot read JSON");
    }
}

static void end_row(const listing *list, aglar_backend_info chosen)
{
    if (list->is_json) {
        cli_print(", \"single\": \"%s\", \"batch\": \"%s\", \"lanes\": %zu}", chosen.single,
                  chosen.batch, chosen.lane_count);
    } else if (chosen.lane_count > 1) {
        cli_print("  %-11s  %s, %zu lanes\n", chosen.single, chosen.batch, chosen.lane_count);
    } else {
        cli_print("  %-11s  %s\n", chosen.single, chosen.batch);
    }
}

static int print_ciphers(const listing *list)
{
    aglar_aead_algorithm cipher;
    const char *name = NULL;

    cli_print(list->is_json ? "\n \"ciphers\": ["
                            : "\nCipher           Key  Nonce  Tag  One message  Batches\n");
    for (size_t i = 0; (name = cli_name_at(CLI_CIPHER, NULL, i)) != NULL; i++) {
        if (cli_find_cipher(&cipher, name, list->backend) != CLI_OK) {
            return CLI_FAILURE;
        }
        cli_print(list->is_json ? "%s\n  {\"name\": \"%s\", \"key_size\": %zu, \"nonce_size\": "
                                  "%zu, \"tag_size\": %zu"
                                : "%s%-15s  %3zu  %5zu  %3zu",
                  list->is_json && i > 0 ? "," : "", name, aglar_aead_key_size(&cipher),
                  aglar_aead_nonce_size(&cipher), aglar_aead_tag_size(&cipher));
        end_row(list, aglar_aead_backend(&cipher));
    }
    return CLI_OK;
}

static int print_hashes(const listing *list)
{
    hash_methods methods;

    hash_methods_init(&methods, list->backend, 0);
    cli_print(list->is_json ? "],\n \"hashes\": ["
                            : "\nHash             Digest           One message  Batches\n");
    for (size_t i = 0; i < methods.count; i++) {
        const hash_method *method = &methods.all[i];
        if (!method->is_available) {
            return cli_refuse_backend(list->backend, method->name);
        }
        if (list->is_json) {
            cli_print("%s\n  {\"name\": \"%s\", \"digest_size\": %u, \"xof\": %s", i > 0 ? "," : "",
                      method->name, (unsigned)method->digest_size, json_bool(method->is_xof));
        } else {
            cli_print("%-15s  %2u%-13s", method->name, (unsigned)method->digest_size,
                      method->is_xof ? ", or any" : "");
        }
        end_row(list, aglar_hash_backend(&method->bulk));
    }
    cli_print("%s", list->is_json ? "]}\n" : "");
    return CLI_OK;
}

static int run_info(const cli_arguments *arguments)
{
    const listing list = {arguments->backend, cli_given(arguments, OPTION_JSON) != NULL};

    if (arguments->operand_count == 1) {
        return info_describe_file(arguments->operands[0], list.is_json);
    }
    print_machine(&list, arguments->threads);
    return print_ciphers(&list) == CLI_OK ? print_hashes(&list) : CLI_FAILURE;
}

const cli_command cli_info_command = {
    .name = "info",
    .summary = "show an encrypted file's header, or what this machine runs",
    .usage = "[--json] [FILE]",
    .description = "With FILE, shows the header of an encrypted file. That needs no key, and so "
                   "nothing shown is authenticated.\n"
                   "Without one, lists the algorithms, their sizes in bytes, and the back ends "
                   "chosen for them on this CPU.",
    .options =
        (const cli_option[]){
            {OPTION_JSON, 0, "json", .help = "print one JSON object"},
            {0},
        },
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

/* aglar keygen */
#include "cli/console/report.h"
#include "cli/crypt/credentials/credentials.h"
#include "cli/crypt/credentials/names.h"
#include "cli/crypt/files/output.h"
#include "cli/crypt/keys/primitives.h"
#include "cli/crypt/options.h"
#include "cli/os/io.h"

#include <aglar.h>
#include <stdio.h>
#include <unistd.h>

static int write_key(crypt_output *output, const key_value *key)
{
    char line[KEY_TEXT_ROOM];
    const int status = output_write(output, line, key_text_format(line, key));

    aglar_wipe(line, sizeof line);
    return status;
}

static int recipient_of(key_value *recipient, const key_value *identity)
{
    recipient->kind = KEY_RECIPIENT;
    return x25519_public_key(recipient->bytes, identity->bytes);
}

static int print_recipients(const cli_arguments *arguments, const cli_given_option *file)
{
    key_list identities = {.count = 0};
    crypt_output output;

    if (output_open(&output, arguments, NULL, OUTPUT_PUBLIC) != CLI_OK) {
        return CLI_FAILURE;
    }
    int status = load_key_file(&identities, file, USE_AS_IDENTITY);
    for (size_t i = 0; status == CLI_OK && i < identities.count; i++) {
        key_value recipient;
        status = recipient_of(&recipient, &identities.keys[i]);
        status = status == CLI_OK ? write_key(&output, &recipient) : status;
    }
    aglar_wipe(&identities, sizeof identities);
    return output_finish(&output, status);
}

/* After `aglar keygen > FILE`, the shell has made the file with its usual mode. */
static void make_private(const crypt_output *output)
{
    struct stat facts;

    if (fstat(output->fd, &facts) == 0 && S_ISREG(facts.st_mode) &&
        (facts.st_mode & (S_IRWXG | S_IRWXO)) != 0 &&
        (facts.st_size > 0 || fchmod(output->fd, S_IRUSR | S_IWUSR) != 0)) {
        cli_note("warning: other users may be able to read the file that holds this key");
    }
}

static bool is_stdout(const crypt_output *output)
{
    struct stat ours;
    struct stat standard;

    return fstat(output->fd, &ours) == 0 && fstat(STDOUT_FILENO, &standard) == 0 &&
           same_file(&ours, &standard);
}

static int make_key(const cli_arguments *arguments, key_kind kind)
{
    key_value key = {.kind = kind};
    key_value recipient = {.kind = KEY_RECIPIENT};
    crypt_output output;

    if (output_open(&output, arguments, NULL, OUTPUT_SECRET) != CLI_OK) {
        return CLI_FAILURE;
    }
    if (is_stdout(&output)) {
        cli_print_to_stderr();
    }
    int status = random_bytes(key.bytes, KEY_SIZE);
    if (status == CLI_OK && kind == KEY_IDENTITY) {
        status = recipient_of(&recipient, &key);
    }
    if (status == CLI_OK) {
        make_private(&output);
        status = write_key(&output, &key);
    }
    aglar_wipe(&key, sizeof key);
    status = output_finish(&output, status);

    /* Only now, so that nobody encrypts to an identity that was lost. */
    if (status == CLI_OK && kind == KEY_IDENTITY) {
        char line[KEY_TEXT_ROOM];
        cli_print_bytes(line, key_text_format(line, &recipient));
    }
    return status;
}

static int run_keygen(const cli_arguments *arguments)
{
    const cli_given_option *identities = cli_given(arguments, OPTION_RECIPIENT_OF);
    const bool pair = cli_given(arguments, OPTION_PAIR) != NULL;

    if (identities != NULL && pair) {
        return cli_usage_error("give --pair or --recipient-of, not both");
    }
    if ((identities != NULL || pair) && require_openssl() != CLI_OK) {
        return CLI_FAILURE;
    }
    if (check_names(arguments) != CLI_OK) {
        return CLI_FAILURE;
    }
    return identities != NULL ? print_recipients(arguments, identities)
                              : make_key(arguments, pair ? KEY_IDENTITY : KEY_SYMMETRIC);
}

const cli_command cli_keygen_command = {
    .name = "keygen",
    .summary = "make a key, or an identity and its recipient",
    .usage = "[--pair] [-o OUT]\n--recipient-of FILE",
    .description = "Writes a random key, as one line of text, to OUT (mode 0600) or standard "
                   "output. The same key encrypts and decrypts.\n"
                   "With --pair it writes an identity, which decrypts, and prints its recipient, "
                   "which anyone may have and encrypt to. If the identity takes standard output, "
                   "the recipient goes to standard error.",
    .options =
        (const cli_option[]){
            {OPTION_PAIR, 0, "pair", NULL, "make an X25519 identity, and print its recipient",
             CLI_TEXT, NULL},
            {OPTION_RECIPIENT_OF, 0, "recipient-of", "FILE",
             "print the recipient of each identity in FILE again", CLI_FILE, NULL},
            OUTPUT_OPTIONS,
            {0},
        },
    .examples =
        (const cli_example[]){
            {"Make a key", "aglar keygen -o my.key"},
            {"Make an identity, and save its recipient", "aglar keygen --pair -o me.key > me.pub"},
            {"Print that recipient again", "aglar keygen --recipient-of me.key"},
            {0},
        },
    .run = run_keygen,
};

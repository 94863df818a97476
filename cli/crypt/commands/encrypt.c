/* aglar encrypt */
#include "cli/args/algorithm.h"
#include "cli/console/report.h"
#include "cli/crypt/chunks/pipeline.h"
#include "cli/crypt/credentials/credentials.h"
#include "cli/text/number.h"

#include <string.h>

enum { OPTION_CHUNK_SIZE = 1, OPTION_ARMOR };

static int choose_chunk_size(header_plan *plan, const cli_arguments *arguments)
{
    const char *text = cli_value(arguments, OPTION_CHUNK_SIZE, NULL);
    uint64_t size = DEFAULT_CHUNK_SIZE;

    if ((text != NULL && !cli_parse_size(text, strlen(text), &size)) || (size & (size - 1)) != 0 ||
        size < 1U << AGLAR_STREAM_MIN_CHUNK_LOG2 || size > 1UL << AGLAR_STREAM_MAX_CHUNK_LOG2) {
        return cli_usage_error("--chunk-size takes a power of two from 256 to 16M (16777216)");
    }
    plan->chunk_size = (uint32_t)size;
    return CLI_OK;
}

static int choose_cipher(bound_cipher *bound, const cli_arguments *arguments)
{
    const char *name = cli_value(arguments, OPTION_CIPHER, NULL);
    size_t count = 0;
    const aglar_stream_cipher *const *ciphers = aglar_stream_ciphers(&count);

    for (size_t i = 0; i < count; i++) {
        if (name == NULL || ciphers[i]->aead == aglar_aead_find(name)) {
            return bind_cipher(bound, ciphers[i], arguments->backend);
        }
    }
    return cli_unknown_name(CLI_CIPHER, NULL, name);
}

static int encrypt_input(const cli_arguments *arguments, const header_plan *plan,
                         crypt_input *input)
{
    const bool armored = cli_given(arguments, OPTION_ARMOR) != NULL;
    crypt_output output;
    credentials readers = {0};
    aglar_stream stream;

    if (output_open(&output, arguments, input, armored ? OUTPUT_PUBLIC : OUTPUT_BINARY) != CLI_OK) {
        return CLI_FAILURE;
    }
    int status = armored ? output_armor(&output) : CLI_OK;
    if (status == CLI_OK) {
        status = credentials_load(&readers, arguments, TO_SEAL);
    }
    if (status == CLI_OK) {
        status = header_write(&stream, plan, &readers, &output);
    }
    credentials_forget(&readers);
    if (status == CLI_OK) {
        status = pipeline_run(
            &(pipeline_job){input, &output, NULL, &stream, WHOLE_FILE, arguments->threads});
    }
    aglar_wipe(&stream, sizeof stream);
    return output_finish(&output, status);
}

static int run_encrypt(const cli_arguments *arguments)
{
    bound_cipher bound;
    header_plan plan = {.cipher = &bound.cipher, .passphrase_option = "--passphrase-file"};
    crypt_input input;
    int status = header_plan_from(&plan, arguments,
                                  "-k KEYFILE, -r RECIPIENT, -p or --passphrase-file FILE");

    if (status == CLI_OK) {
        status = choose_chunk_size(&plan, arguments);
    }
    if (status == CLI_OK) {
        status = choose_cipher(&bound, arguments);
    }
    if (status == CLI_OK) {
        status = check_names(arguments);
    }
    if (status == CLI_OK) {
        status = input_open(&input, input_operand(arguments));
    }
    if (status == CLI_OK) {
        status = encrypt_input(arguments, &plan, &input);
        input_close(&input);
    }
    return status;
}

const cli_command cli_encrypt_command = {
    .name = "encrypt",
    .summary = "encrypt a file or a stream",
    .usage = "(-k KEYFILE | -r RECIPIENT | -p)... [OPTION...] [IN]",
    .description = "Encrypts IN, or standard input, to OUT, or standard output. Keys, recipients "
                   "and one passphrase may be mixed, and any one of them opens the result.",
    .notes = "OUT is written beside its target and takes the name once it is whole and on disk, so "
             "a failure or a signal leaves no file and spares an old one; only kill -9 or a crash "
             "can leave a .aglar-*.tmp, or on FAT an empty OUT. A device or FIFO is written to "
             "directly. Output that is one of the inputs is refused, as is a terminal without "
             "--armor.\n"
             "IN is encrypted as it is read. If it shrinks, or the writer of a pipe dies, the "
             "result is a valid file of what arrived: in a pipeline, set pipefail.\n"
             "A file has at most 255 keys, recipients and passphrases in all. An older file under "
             "the same key opens as well as a newer one, unless --context tells them apart.\n"
             "Anyone who can open a file that has several readers can forge one that the others "
             "accept, and a recipient learns nothing of who sent a file.",
    .options =
        (const cli_option[]){
            {OPTION_SEAL_KEY, 'k', "key", "KEYFILE", "encrypt to each key in this file", CLI_FILE,
             NULL},
            {OPTION_SEAL_RECIPIENT, 'r', "recipient", "RECIPIENT",
             "encrypt to a public key, or to each in a file of them", CLI_FILE, NULL},
            {OPTION_SEAL_PROMPT, 'p', "passphrase", NULL, "ask for a passphrase on the terminal",
             CLI_TEXT, NULL},
            {OPTION_SEAL_PASSPHRASE_FILE, 0, "passphrase-file", "FILE",
             "take the passphrase from this file's first line", CLI_FILE, NULL},
            KEY_PASSPHRASE_OPTION,
            OUTPUT_OPTIONS,
            {OPTION_ARMOR, 0, "armor", NULL, "write text, for mail, tickets and configuration",
             CLI_TEXT, NULL},
            {OPTION_CIPHER, 'a', "algorithm", "CIPHER", "the cipher, by default schwaemm256-128",
             CLI_CIPHER, NULL},
            {OPTION_CHUNK_SIZE, 0, "chunk-size", "BYTES",
             "how much a reader must hold at once: a power of two from 256 to 16M, by default 64K",
             CLI_TEXT, NULL},
            {OPTION_CONTEXT, 0, "context", "TEXT",
             "tie the file to this text, which it does not hold and decrypt must be given",
             CLI_TEXT, NULL},
            WORK_OPTION,
            {0},
        },
    .repeatable = {OPTION_SEAL_KEY, OPTION_SEAL_RECIPIENT},
    .examples =
        (const cli_example[]){
            {"Encrypt with a passphrase", "aglar encrypt -p -o notes.aglar notes.txt"},
            {"Encrypt a stream with a key file",
             "set -o pipefail; tar c photos | aglar encrypt -k my.key > photos.aglar"},
            {"Encrypt to everyone in a list", "aglar encrypt -r team.txt -o plan.aglar plan.pdf"},
            {0},
        },
    .max_operands = 1,
    .operand_kind = CLI_FILE,
    .threaded = true,
    .run = run_encrypt,
};

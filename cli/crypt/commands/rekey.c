/* aglar rekey */
#include "cli/console/report.h"
#include "cli/crypt/chunks/pipeline.h"
#include "cli/crypt/credentials/names.h"
#include "cli/crypt/header/header.h"
#include "cli/crypt/options.h"

#include <string.h>

/* A new passphrase is no cheaper to guess than the old one, unless --work says so. */
static void follow_old_header(header_plan *plan, const file_header *old,
                              const cli_arguments *arguments)
{
    const aglar_stream_slot *slot = header_slot(old, AGLAR_SLOT_PASSPHRASE);

    plan->cipher = old->fields.cipher;
    plan->chunk_size = old->fields.chunk_size;
    if (cli_given(arguments, OPTION_WORK) == NULL && slot != NULL && slot->work > plan->work) {
        plan->work = slot->work;
    }
}

static int rekey_input(const cli_arguments *arguments, header_plan plan, crypt_input *input)
{
    crypt_output output;
    credentials readers;
    file_header header;
    aglar_stream old_stream;
    aglar_stream new_stream;

    if (output_open_over(&output, arguments, input) != CLI_OK) {
        return CLI_FAILURE;
    }
    int status = credentials_load(&readers, arguments, TO_SEAL, input);
    if (status == CLI_OK) {
        status = header_open(&old_stream, &header, input, arguments);
    }
    if (status == CLI_OK) {
        follow_old_header(&plan, &header, arguments);
        status = header_write(&new_stream, &plan, &readers, &output);
    }
    credentials_forget(&readers);
    if (status == CLI_OK) {
        status = pipeline_run(&(pipeline_job){input, &output, &old_stream, &new_stream, WHOLE_FILE,
                                              arguments->threads});
    }
    aglar_wipe(&old_stream, sizeof old_stream);
    aglar_wipe(&new_stream, sizeof new_stream);
    return output_finish(&output, status);
}

/* Before it is opened, which would wait on a FIFO. */
static int require_regular_file(const char *name)
{
    struct stat facts;

    if (strcmp(name, "-") == 0) {
        return cli_usage_error(
            "rekey replaces a named file; for a stream, pipe decrypt to encrypt");
    }
    if (stat(name, &facts) == 0 && !S_ISREG(facts.st_mode) && !S_ISDIR(facts.st_mode)) {
        return cli_file_error(name, "is not a regular file, so rekey cannot replace it");
    }
    return CLI_OK;
}

static int run_rekey(const cli_arguments *arguments)
{
    header_plan plan = {.passphrase_option = "--new-passphrase-file"};
    crypt_input input;
    int status = header_plan_from(
        &plan, arguments, "--new-key, --new-recipient, --new-passphrase or --new-passphrase-file");

    if (status == CLI_OK) {
        status = credentials_check_usage(arguments, TO_OPEN);
    }
    if (status == CLI_OK) {
        status = require_regular_file(arguments->operands[0]);
    }
    if (status == CLI_OK) {
        status = check_names(arguments);
    }
    if (status == CLI_OK) {
        status = input_open(&input, arguments->operands[0]);
    }
    if (status != CLI_OK) {
        return status;
    }
    status = rekey_input(arguments, plan, &input);
    if (status == CLI_OK && input.facts.st_nlink > 1) {
        cli_note("%s had other hard links, and the old keys still open those",
                 cli_quote(input.name).text);
    }
    input_close(&input);
    return status;
}

const cli_command cli_rekey_command = {
    .name = "rekey",
    .summary = "change what opens an encrypted file",
    .usage = "[-k KEYFILE]... --new-OPTION... [OPTION...] FILE",
    .description = "Decrypts FILE and encrypts it again under a fresh file key, so that only the "
                   "new keys, recipients and passphrase open it. No plaintext goes to disk, and "
                   "FILE is replaced only once the new one is whole.",
    .notes = "The cipher, chunk size, context, owner and mode stay. Without --work, a new "
             "passphrase takes the old one's work factor if that is above the default. The folder "
             "needs room for a second copy. The old keys still open any copy made before.",
    .options =
        (const cli_option[]){
            OPEN_OPTIONS,
            {OPTION_SEAL_KEY, 0, "new-key", "KEYFILE", "encrypt to each key in this file", CLI_FILE,
             NULL},
            {OPTION_SEAL_RECIPIENT, 0, "new-recipient", "RECIPIENT",
             "encrypt to a public key, or to each in a file of them", CLI_FILE, NULL},
            {OPTION_SEAL_PROMPT, 0, "new-passphrase", NULL, "ask for a new passphrase", CLI_TEXT,
             NULL},
            {OPTION_SEAL_PASSPHRASE_FILE, 0, "new-passphrase-file", "FILE",
             "take the new passphrase from this file's first line", CLI_FILE, NULL},
            WORK_OPTION,
            {0},
        },
    .examples =
        (const cli_example[]){
            {"Change the passphrase", "aglar rekey --new-passphrase notes.aglar"},
            {"Add a reader, and keep your own key",
             "aglar rekey -k my.key --new-key my.key --new-recipient team.txt plan.aglar"},
            {0},
        },
    .min_operands = 1,
    .max_operands = 1,
    .operand_kind = CLI_FILE,
    .threaded = true,
    .run = run_rekey,
};

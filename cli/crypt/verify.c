/* aglar verify */
#include "cli/console/progress.h"
#include "cli/console/report.h"
#include "cli/crypt/credentials.h"
#include "cli/crypt/file_names.h"

static int verify_file(const char *name, credentials *given, const cli_arguments *arguments)
{
    crypt_input input;
    aglar_file_error error;

    if (input_open(&input, name) != CLI_OK) {
        return CLI_FAILURE;
    }
    int status = input_read_header(&input);
    if (status == CLI_OK) {
        status = credentials_unlock(given, &input, arguments);
    }
    if (arguments->operand_count == 1) {
        credentials_forget(given); /* the chunks may take hours */
    }
    if (status == CLI_OK) {
        const int result = aglar_file_verify(input.reader, &error);

        cli_progress_finish();
        status = report(result, &error, input.name);
    }
    input_close(&input);
    return status;
}

static int run_verify(const cli_arguments *arguments)
{
    credentials given = {0};
    size_t failures = 0;
    int status = check_names(arguments);

    if (status == CLI_OK) {
        status = credentials_load(&given, arguments, TO_OPEN);
    }
    for (size_t i = 0; status == CLI_OK && i < arguments->operand_count; i++) {
        const char *name = arguments->operands[i];
        failures += print_verdict(name, verify_file(name, &given, arguments));
    }
    credentials_forget(&given);
    return status == CLI_OK ? sum_up(failures, arguments->operand_count) : status;
}

const cli_command cli_verify_command = {
    .name = "verify",
    .summary = "check that encrypted files open and are whole",
    .usage = "[-k KEYFILE]... [OPTION...] FILE...",
    .description = "Authenticates every byte of each FILE, and writes no plaintext. It prints "
                   "'FILE: OK' or 'FILE: FAILED', gives the cause on standard error, and goes on "
                   "to the next. With no key, it asks once for a passphrase.",
    .notes = "The exit status is 0 only if every file is OK.",
    .options = (const cli_option[]){OPEN_OPTIONS, {0}},
    .repeatable = {OPTION_OPEN_KEY},
    .examples =
        (const cli_example[]){
            {"Check a folder of backups", "aglar verify -k my.key backups/*.aglar"},
            {0},
        },
    .min_operands = 1,
    .max_operands = CLI_ANY_NUMBER,
    .operand_kind = CLI_FILE,
    .threaded = true,
    .run = run_verify,
};

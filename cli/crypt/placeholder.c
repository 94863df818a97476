#include "cli/command.h"
#include "cli/crypt/describe.h"
#include "cli/report.h"

static int run_placeholder(const cli_arguments *arguments)
{
    (void)arguments;
    return cli_error("this command is not written yet");
}

int crypt_describe_file(const char *name)
{
    return cli_file_error(name, "showing a header is not written yet");
}

const cli_command cli_keygen_command = {
    .name = "keygen",
    .summary = "make a key",
    .usage = "[OPTION...] [FILE]",
    .description = "Not written yet.",
    .examples = (const cli_example[]){{"Show the help", "aglar keygen --help"}, {0}},
    .max_operands = CLI_ANY_NUMBER,
    .operand_kind = CLI_FILE,
    .threaded = true,
    .run = run_placeholder,
};

const cli_command cli_encrypt_command = {
    .name = "encrypt",
    .summary = "encrypt a file",
    .usage = "[OPTION...] [FILE]",
    .description = "Not written yet.",
    .examples = (const cli_example[]){{"Show the help", "aglar encrypt --help"}, {0}},
    .max_operands = CLI_ANY_NUMBER,
    .operand_kind = CLI_FILE,
    .threaded = true,
    .run = run_placeholder,
};

const cli_command cli_decrypt_command = {
    .name = "decrypt",
    .summary = "decrypt a file",
    .usage = "[OPTION...] [FILE]",
    .description = "Not written yet.",
    .examples = (const cli_example[]){{"Show the help", "aglar decrypt --help"}, {0}},
    .max_operands = CLI_ANY_NUMBER,
    .operand_kind = CLI_FILE,
    .threaded = true,
    .run = run_placeholder,
};

const cli_command cli_rekey_command = {
    .name = "rekey",
    .summary = "change what opens a file",
    .usage = "[OPTION...] [FILE]",
    .description = "Not written yet.",
    .examples = (const cli_example[]){{"Show the help", "aglar rekey --help"}, {0}},
    .max_operands = CLI_ANY_NUMBER,
    .operand_kind = CLI_FILE,
    .threaded = true,
    .run = run_placeholder,
};

#include "cli/command.h"
#include "cli/report.h"

static int run_placeholder(const cli_arguments *arguments)
{
    (void)arguments;
    return cli_error("this command is not written yet");
}

const cli_command cli_hash_command = {
    .name = "hash",
    .summary = "print or check digests",
    .usage = "[OPTION...] [FILE]",
    .description = "Not written yet.",
    .examples = (const cli_example[]){{"Show the help", "aglar hash --help"}, {0}},
    .max_operands = CLI_ANY_NUMBER,
    .operand_kind = CLI_FILE,
    .threaded = true,
    .run = run_placeholder,
};

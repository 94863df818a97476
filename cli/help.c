#include "cli/help.h"

#include <aglar.h>
#include <string.h>

enum { LINE_WIDTH = 79, COMMAND_COLUMN = 16, OPTION_COLUMN = 28 };

const cli_command cli_overview = {
    .name = "",
    .summary = "encrypt and hash files with Schwaemm, Esch and Gimli",
    .usage = "COMMAND [OPTION...] [ARGUMENT...]\nCOMMAND --help\n--version",
    .description = "Aglar encrypts, decrypts and hashes files and pipes of any size, with the "
                   "authenticated ciphers and hashes of the SPARKLE and Gimli families.",
    .notes = "Options follow the command, before or after its arguments, and -- ends them. A file "
             "named - is standard input or output. Names of algorithms and back ends may be in "
             "any letter case. A size may end in K, M, G or T, which are powers of 1024.\n"
             "Long work shows a progress bar if standard error is a terminal. A closed pipe ends "
             "the program quietly, by SIGPIPE.",
    .examples =
        (const cli_example[]){
            {"Make a key", "aglar keygen -o my.key"},
            {"Encrypt a file", "aglar encrypt -k my.key -o notes.aglar notes.txt"},
            {"Decrypt it", "aglar decrypt -k my.key notes.aglar"},
            {"Record the digests of some files", "aglar hash *.iso > SUMS"},
            {0},
        },
};

/* Prints one paragraph, with the cursor at `column`, and returns what follows it. */
static const char *print_wrapped(FILE *out, const char *text, int column, int indent)
{
    for (bool first = true; *text != '\0' && *text != '\n'; first = false) {
        const int len = (int)strcspn(text, " \n");
        if (!first && column + 1 + len > LINE_WIDTH) {
            column = fprintf(out, "\n%*s", indent, "") - 1;
        } else if (!first) {
            column += fprintf(out, " ");
        }
        column += fprintf(out, "%.*s", len, text);
        text += len + (text[len] == ' ');
    }
    fputc('\n', out);
    return text + (*text == '\n');
}

static void print_introduction(FILE *out, const cli_command *command)
{
    const char *heading = "Usage:";

    for (const char *form = command->usage; *form != '\0'; heading = "") {
        const int column =
            fprintf(out, "%-6s aglar %s%s", heading, command->name, *command->name ? " " : "");
        form = print_wrapped(out, form, column, column);
    }
    for (const char *paragraph = command->description; *paragraph != '\0';) {
        fputc('\n', out);
        paragraph = print_wrapped(out, paragraph, 0, 0);
    }
}

static void print_option(FILE *out, const cli_option *option)
{
    int column =
        option->letter != 0 ? fprintf(out, "  -%c, ", option->letter) : fprintf(out, "      ");

    column += fprintf(out, "--%s", option->name);
    if (option->value != NULL) {
        column += fprintf(out, " %s", option->value);
    }
    if (column + 2 > OPTION_COLUMN) {
        fputc('\n', out);
        column = 0;
    }
    fprintf(out, "%*s", OPTION_COLUMN - column, "");
    print_wrapped(out, option->help, OPTION_COLUMN, OPTION_COLUMN);
}

static void print_examples(FILE *out, const cli_example *example)
{
    fputs("\nExamples:\n", out);
    for (; example->command != NULL; example++) {
        fputs("  # ", out);
        print_wrapped(out, example->purpose, 4, 4);
        fprintf(out, "  %s\n", example->command);
    }
}

void cli_print_overview(FILE *out, const char *group)
{
    const cli_command *command = NULL;

    print_introduction(out, &cli_overview);
    fputs("\nCommands:\n", out);
    for (size_t i = 0; (command = cli_command_at(i)) != NULL; i++) {
        if (strncmp(command->name, group, strlen(group)) == 0) {
            fprintf(out, "  %-*s", COMMAND_COLUMN - 2, command->name);
            print_wrapped(out, command->summary, COMMAND_COLUMN, COMMAND_COLUMN);
        }
    }
    print_examples(out, cli_overview.examples);
}

void cli_print_command_help(FILE *out, const cli_command *command)
{
    const cli_option *option = NULL;

    print_introduction(out, command);
    fputs("\nOptions:\n", out);
    for (size_t i = 0; (option = cli_option_at(command, i)) != NULL; i++) {
        print_option(out, option);
    }
    print_examples(out, command->examples);
}

void cli_print_version(void)
{
    puts("aglar " AGLAR_VERSION);
}

#include "cli/args/help.h"

#include "cli/console/print.h"

#include <aglar.h>
#include <string.h>

enum { LINE_WIDTH = 79, COMMAND_COLUMN = 16, OPTION_COLUMN = 28 };

/* Prints one paragraph, with the cursor at `column`, and returns what follows it. */
static const char *print_wrapped(const char *text, int column, int indent)
{
    for (bool first = true; *text != '\0' && *text != '\n'; first = false) {
        const int len = (int)strcspn(text, " \n");
        if (!first && column + 1 + len > LINE_WIDTH) {
            column = cli_print("\n%*s", indent, "") - 1;
        } else if (!first) {
            column += cli_print(" ");
        }
        column += cli_print("%.*s", len, text);
        text += len + (text[len] == ' ');
    }
    cli_print("\n");
    return text + (*text == '\n');
}

static void print_introduction(const cli_command *command)
{
    const char *heading = "Usage:";

    for (const char *form = command->usage; *form != '\0'; heading = "") {
        const int column =
            cli_print("%-6s aglar %s%s", heading, command->name, *command->name ? " " : "");
        form = print_wrapped(form, column, column);
    }
    for (const char *paragraph = command->description; *paragraph != '\0';) {
        cli_print("\n");
        paragraph = print_wrapped(paragraph, 0, 0);
    }
}

static void print_option(const cli_option *option)
{
    int column = option->letter != 0 ? cli_print("  -%c, ", option->letter) : cli_print("      ");

    column += cli_print("--%s", option->name);
    if (option->value != NULL) {
        column += cli_print(" %s", option->value);
    }
    if (column + 2 > OPTION_COLUMN) {
        cli_print("\n");
        column = 0;
    }
    cli_print("%*s", OPTION_COLUMN - column, "");
    print_wrapped(option->help, OPTION_COLUMN, OPTION_COLUMN);
}

static void print_examples(const cli_example *example)
{
    cli_print("\nExamples:\n");
    for (; example->command != NULL; example++) {
        cli_print("  # ");
        print_wrapped(example->purpose, 4, 4);
        cli_print("  %s\n", example->command);
    }
}

void cli_print_overview(const cli_command *overview, const cli_command *(*command_at)(size_t),
                        const char *group)
{
    const cli_command *command = NULL;

    print_introduction(overview);
    cli_print("\nCommands:\n");
    for (size_t i = 0; (command = command_at(i)) != NULL; i++) {
        if (strncmp(command->name, group, strlen(group)) == 0) {
            cli_print("  %-*s", COMMAND_COLUMN - 2, command->name);
            print_wrapped(command->summary, COMMAND_COLUMN, COMMAND_COLUMN);
        }
    }
    print_examples(overview->examples);
}

void cli_print_command_help(const cli_command *command)
{
    const cli_option *option = NULL;

    print_introduction(command);
    cli_print("\nOptions:\n");
    for (size_t i = 0; (option = cli_option_at(command, i)) != NULL; i++) {
        print_option(option);
    }
    print_examples(command->examples);
}

void cli_print_version(void)
{
    cli_print("aglar %s\n", aglar_version());
}

#include "cli/args/algorithm.h"
#include "cli/args/help.h"
#include "host/hash/method.h"
#include "packaging/manual/writers.h"

#include <ctype.h>
#include <string.h>

/* Fixed, so that the same tables give the same bytes. */
#define RELEASE_DATE "2026-12-30"
enum { BREAK_AFTER = 50 };

/* Some formatters would give these a typographic form, which breaks a pasted command. */
static void write_character(FILE *out, char character)
{
    static const char special[] = "\\-'`\"~^";
    static const char *const escapes[] = {"\\e",   "\\-",   "\\(aq", "\\(ga",
                                          "\\(dq", "\\(ti", "\\(ha"};
    const char *found = strchr(special, character);

    if (found != NULL) {
        fputs(escapes[found - special], out);
    } else {
        fputc(character, out);
    }
}

static void write_literal(FILE *out, const char *text)
{
    for (; *text != '\0'; text++) {
        write_character(out, *text);
    }
}

/* Writes up to a newline, a sentence to a line, and returns what follows. */
static const char *write_paragraph(FILE *out, const char *text)
{
    for (size_t column = 0; *text != '\0' && *text != '\n'; text++) {
        if (*text == ' ' && column > 0 && (column > BREAK_AFTER || text[-1] == '.')) {
            fputc('\n', out);
            column = 0;
            continue;
        }
        fputs(column++ == 0 && *text == '.' ? "\\&" : "", out);
        write_character(out, *text);
    }
    fputc('\n', out);
    return text + (*text == '\n');
}

static void write_description(FILE *out, const cli_command *command)
{
    const char *parts[] = {command->description, command->notes != NULL ? command->notes : ""};

    for (size_t i = 0; i < 2; i++) {
        for (const char *text = parts[i]; *text != '\0';) {
            fputs(text != command->description ? ".PP\n" : "", out);
            text = write_paragraph(out, text);
        }
    }
}

static void write_synopsis(FILE *out, const cli_command *command)
{
    for (const char *form = command->usage; *form != '\0';) {
        fprintf(out, ".SY \"aglar%s%s\"\n", *command->name != '\0' ? " " : "", command->name);
        form = write_paragraph(out, form);
        fputs(".YS\n", out);
    }
}

static void write_choices(FILE *out, cli_value_kind kind, const char *const *more_names)
{
    const char *name = NULL;

    for (size_t i = 0; (name = cli_name_at(kind, more_names, i)) != NULL; i++) {
        fputs(".BR ", out);
        write_literal(out, name);
        fputs(cli_name_at(kind, more_names, i + 1) != NULL ? " ,\n" : " .\n", out);
    }
}

static void write_option(FILE *out, const cli_option *option)
{
    fputs(".TP\n", out);
    if (option->letter != 0) {
        fprintf(out, "\\fB\\-%c\\fR, ", option->letter);
    }
    fputs("\\fB\\-\\-", out);
    write_literal(out, option->name);
    if (option->value != NULL) {
        fputs("\\fR \\fI", out);
        write_literal(out, option->value);
    }
    fputs("\\fR\n", out);
    write_paragraph(out, option->help);
    if (manual_has_names(option->kind, option->more_names)) {
        fputs(".br\nOne of\n", out);
        write_choices(out, option->kind, option->more_names);
    }
}

static void write_options(FILE *out, const cli_command *command)
{
    for (size_t i = 0; cli_option_at(command, i) != NULL; i++) {
        write_option(out, cli_option_at(command, i));
    }
    if (manual_has_names(command->operand_kind, command->more_operand_names)) {
        fputs(".PP\nAn argument is one of\n", out);
        write_choices(out, command->operand_kind, command->more_operand_names);
    }
}

static void write_examples(FILE *out, const cli_command *command)
{
    for (const cli_example *example = command->examples; example->command != NULL; example++) {
        char purpose[256];
        snprintf(purpose, sizeof purpose, "%s:", example->purpose);
        fputs(example != command->examples ? ".PP\n" : "", out);
        write_paragraph(out, purpose);
        fputs(".IP\n.EX\n\\&", out);
        write_literal(out, example->command);
        fputs("\n.EE\n", out);
    }
}

/* `word` is "" for the main page. */
static void write_head(FILE *out, const char *word, const char *summary)
{
    const char *dash = *word != '\0' ? "\\-" : "";

    fprintf(out, ".\\\" " MANUAL_NOTICE "\n.TH AGLAR%s", dash);
    for (const char *letter = word; *letter != '\0'; letter++) {
        fputc(toupper((unsigned char)*letter), out);
    }
    fputs(" 1 " RELEASE_DATE " \"Aglar " AGLAR_VERSION "\"\n.nh\n.ad l\n", out);
    fprintf(out, ".SH NAME\naglar%s%s \\- ", dash, word);
    write_literal(out, summary);
    fputs("\n.SH SYNOPSIS\n", out);
}

static void write_exit_statuses(FILE *out)
{
    fputs(".SH EXIT STATUS\n"
          ".TP\n.B 0\nSuccess.\n"
          ".TP\n.B 1\nFailure: a wrong key, a mismatch, bad input, an I/O error.\n"
          ".TP\n.B 2\nA usage error.\n",
          out);
}

void manual_write_main_page(FILE *out)
{
    write_head(out, "", cli_overview.summary);
    write_synopsis(out, &cli_overview);
    fputs(".SH DESCRIPTION\n", out);
    write_description(out, &cli_overview);

    fputs(".SH COMMANDS\n", out);
    for (manual_group group = {0}; manual_next_group(&group);) {
        fprintf(out, ".TP\n.BR aglar\\-%s (1)\n", group.word);
        write_paragraph(out, group.summary);
    }
    fputs(".SH ALGORITHMS\nThe ciphers are\n", out);
    write_choices(out, CLI_CIPHER, NULL);
    fputs(".PP\nThe hashes are\n", out);
    write_choices(out, CLI_HASH, (const char *const[]){HASH_TREE_NAME, NULL});

    write_exit_statuses(out);
    fputs(".SH EXAMPLES\n", out);
    write_examples(out, &cli_overview);
}

static void write_section(FILE *out, const manual_group *group, const char *title,
                          void (*write_part)(FILE *, const cli_command *))
{
    fprintf(out, ".SH %s\n", title);
    for (size_t i = 0; i < group->count; i++) {
        const cli_command *command = cli_command_at(group->first + i);
        if (group->count > 1) {
            fprintf(out, ".SS aglar %s\n", command->name);
        }
        write_part(out, command);
    }
}

void manual_write_page(FILE *out, const manual_group *group)
{
    write_head(out, group->word, group->summary);
    for (size_t i = 0; i < group->count; i++) {
        write_synopsis(out, cli_command_at(group->first + i));
    }
    write_section(out, group, "DESCRIPTION", write_description);
    write_section(out, group, "OPTIONS", write_options);
    write_exit_statuses(out);
    write_section(out, group, "EXAMPLES", write_examples);
    fputs(".SH SEE ALSO\n.BR aglar (1)\n", out);
}

#include "packaging/manual/writers.h"

/* For use inside single quotes, in a specification of _arguments or _values. */
static void write_text(FILE *out, const char *text)
{
    for (; *text != '\0'; text++) {
        if (*text == '\'') {
            fputs("'\\''", out);
        } else {
            manual_write_escaped(out, (char[]){*text, '\0'}, "[]:\\", "\\");
        }
    }
}

static void write_action(FILE *out, const char *label, cli_value_kind kind,
                         const char *const *more_names)
{
    fputc(':', out);
    write_text(out, label);
    if (kind == CLI_FILE) {
        fputs(":_files", out);
    } else if (kind == CLI_BACKEND) {
        fputs(":_aglar_backends", out);
    } else if (manual_has_names(kind, more_names)) {
        fputs(":(", out);
        manual_write_names(out, kind, more_names);
        fputc(')', out);
    } else {
        fputs(": ", out);
    }
}

/* A star marks an option that may come again. Otherwise its two forms exclude each other. */
static void write_option(FILE *out, const cli_option *option, bool may_repeat)
{
    const bool takes_value = option->value != NULL;

    fputs(" \\\n            ", out);
    if (option->letter == 0) {
        fprintf(out, "'%s--%s%s[", may_repeat ? "*" : "", option->name, takes_value ? "=" : "");
    } else {
        fprintf(out, may_repeat ? "'*'" : "'(-%c --%s)'", option->letter, option->name);
        fprintf(out, "{-%c%s,--%s%s}'[", option->letter, takes_value ? "+" : "", option->name,
                takes_value ? "=" : "");
    }
    write_text(out, option->help);
    fputc(']', out);
    if (takes_value) {
        write_action(out, option->value, option->kind, option->more_names);
    }
    fputc('\'', out);
}

static void write_command(FILE *out, const cli_command *command)
{
    const int depth = manual_second_word(command) != NULL ? 2 : 1;

    fprintf(out, "    '%s '*)\n        shift %d words\n        (( CURRENT -= %d ))\n",
            command->name, depth, depth);
    fputs("        _arguments -s -S", out);
    for (size_t i = 0; cli_option_at(command, i) != NULL; i++) {
        const cli_option *option = cli_option_at(command, i);
        write_option(out, option, cli_may_repeat(command, option));
    }
    if (command->max_operands > 0) {
        fprintf(out, " \\\n            '%s", command->max_operands > 1 ? "*" : "");
        write_action(out, "argument", command->operand_kind, command->more_operand_names);
        fputc('\'', out);
    }
    fputs("\n        ;;\n", out);
}

static void write_choice(FILE *out, const char *word, const char *summary)
{
    fprintf(out, "            '%s:", word);
    write_text(out, summary);
    fputs("'\n", out);
}

static void write_command_words(FILE *out)
{
    static const char opening[] = "    '%s ')\n        choices=(\n";
    static const char closing[] = "        )\n        _describe command choices\n        ;;\n";

    for (manual_group group = {0}; manual_next_group(&group);) {
        if (group.count == 1) {
            continue;
        }
        fprintf(out, opening, group.word);
        for (size_t i = 0; i < group.count; i++) {
            const cli_command *command = cli_command_at(group.first + i);
            write_choice(out, manual_second_word(command), command->summary);
        }
        fputs(closing, out);
    }
    fprintf(out, opening, "");
    for (manual_group group = {0}; manual_next_group(&group);) {
        write_choice(out, group.word, group.summary);
    }
    write_choice(out, "--help", "list the commands");
    write_choice(out, "--version", "show the version");
    fputs(closing, out);
}

void manual_write_zsh(FILE *out)
{
    fputs("#compdef aglar\n"
          "# " MANUAL_NOTICE "\n"
          "\n"
          "_aglar_backends() {\n"
          "    compadd \"$@\" -- $(${~program} " MANUAL_LIST_BACKENDS ")\n"
          "}\n"
          "\n"
          "_aglar() {\n"
          "    local program=$words[1]\n"
          "    local -a choices\n"
          "\n"
          "    case \"${(j: :)words[2,CURRENT-1]} \" in\n",
          out);
    for (size_t i = 0; cli_command_at(i) != NULL; i++) {
        write_command(out, cli_command_at(i));
    }
    write_command_words(out);
    fputs("    esac\n}\n\n_aglar \"$@\"\n", out);
}

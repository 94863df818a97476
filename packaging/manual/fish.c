#include "packaging/manual/writers.h"

static void write_description(FILE *out, const char *text)
{
    fputs(" -d '", out);
    manual_write_escaped(out, text, "'\\", "\\");
    fputs("'\n", out);
}

static void write_values(FILE *out, cli_value_kind kind, const char *const *more_names)
{
    fputs(kind == CLI_FILE ? " -F" : " -f", out);
    if (kind == CLI_BACKEND) {
        fputs(" -a '(__aglar_backends)'", out);
    } else if (manual_has_names(kind, more_names)) {
        fputs(" -a '", out);
        manual_write_names(out, kind, more_names);
        fputc('\'', out);
    }
}

static void write_command(FILE *out, const cli_command *command)
{
    const cli_option *option = NULL;

    for (size_t i = 0; (option = cli_option_at(command, i)) != NULL; i++) {
        fprintf(out, "complete -c aglar -n '__aglar_after \"%s *\"'", command->name);
        if (option->letter != 0) {
            fprintf(out, " -s %c", option->letter);
        }
        fprintf(out, " -l %s", option->name);
        if (option->value != NULL) {
            fputs(" -r", out);
            write_values(out, option->kind, option->more_names);
        }
        write_description(out, option->help);
    }
    fprintf(out, "complete -c aglar -n '__aglar_after \"%s *\"'", command->name);
    write_values(out, command->max_operands > 0 ? command->operand_kind : CLI_TEXT,
                 command->more_operand_names);
    fputc('\n', out);
}

static void write_word(FILE *out, const char *before, const char *word, const char *summary)
{
    fprintf(out, "complete -c aglar -n '__aglar_after \"%s \"' -f -a %s", before, word);
    write_description(out, summary);
}

void manual_write_fish(FILE *out)
{
    fputs("# " MANUAL_NOTICE "\n"
          "\n"
          "function __aglar_after -a pattern\n"
          "    set -l words (commandline -opc)\n"
          "    set -e words[1]\n"
          "    string match -q -- $pattern \"$words \"\n"
          "end\n"
          "\n"
          "function __aglar_backends\n"
          "    set -l program (commandline -opc)[1]\n"
          "    command -q $program\n"
          "    and $program " MANUAL_LIST_BACKENDS " | string split ' '\n"
          "end\n"
          "\n"
          "complete -c aglar -n '__aglar_after \" \"' -l help -d 'list the commands'\n"
          "complete -c aglar -n '__aglar_after \" \"' -l version -d 'show the version'\n",
          out);
    for (manual_group group = {0}; manual_next_group(&group);) {
        fputc('\n', out);
        write_word(out, "", group.word, group.summary);
        for (size_t i = 0; i < group.count; i++) {
            const cli_command *command = cli_command_at(group.first + i);
            if (group.count > 1) {
                write_word(out, group.word, manual_second_word(command), command->summary);
            }
            write_command(out, command);
        }
    }
}

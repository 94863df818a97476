/* The script needs neither the bash-completion package nor anything newer than macOS's bash 3.2. */
#include "packaging/manual/writers.h"

/* One arm of a case on what is being completed. */
static void write_action(FILE *out, cli_value_kind kind, const char *const *more_names)
{
    if (kind == CLI_FILE) {
        fputs(") return ;;\n", out);
    } else if (kind == CLI_BACKEND) {
        fputs(") choices=$(\"${1/#\\~/$HOME}\" " MANUAL_LIST_BACKENDS ") ;;\n", out);
    } else {
        fputs(") choices='", out);
        manual_write_names(out, kind, more_names);
        fputs("' ;;\n", out);
    }
}

static void write_command(FILE *out, const cli_command *command)
{
    const cli_option *option = NULL;

    fprintf(out, "    '%s '*)\n        case $before in\n", command->name);
    for (size_t i = 0; (option = cli_option_at(command, i)) != NULL; i++) {
        if (option->value == NULL) {
            continue;
        }
        fprintf(out, "        --%s", option->name);
        if (option->letter != 0) {
            fprintf(out, " | -%c", option->letter);
        }
        write_action(out, option->kind, option->more_names);
    }
    fputs("        *)\n            case $word in\n            -*) choices='", out);
    for (size_t i = 0; (option = cli_option_at(command, i)) != NULL; i++) {
        fprintf(out, "%s--%s", i > 0 ? " " : "", option->name);
    }
    fputs("' ;;\n            *", out);
    write_action(out, command->max_operands > 0 ? command->operand_kind : CLI_TEXT,
                 command->more_operand_names);
    fputs("            esac\n            ;;\n        esac\n        ;;\n", out);
}

static void write_command_words(FILE *out)
{
    for (manual_group group = {0}; manual_next_group(&group);) {
        if (group.count == 1) {
            continue;
        }
        fprintf(out, "    '%s ') choices='", group.word);
        for (size_t i = 0; i < group.count; i++) {
            fprintf(out, "%s%s", i > 0 ? " " : "",
                    manual_second_word(cli_command_at(group.first + i)));
        }
        fputs("' ;;\n", out);
    }
    fputs("    ' ') choices='", out);
    for (manual_group group = {0}; manual_next_group(&group);) {
        fprintf(out, "%s ", group.word);
    }
    fputs("--help --version' ;;\n", out);
}

void manual_write_bash(FILE *out)
{
    fputs("# shellcheck shell=bash\n"
          "# " MANUAL_NOTICE "\n"
          "\n"
          "# Returning with no reply leaves it to bash, which completes file names.\n"
          "_aglar() {\n"
          "    local IFS=$' \\t\\n' word=$2 before=$3 choices='' choice\n"
          "    # Bash splits --name=value at the sign.\n"
          "    [[ $before != = ]] || before=${COMP_WORDS[COMP_CWORD - 2]}\n"
          "    COMPREPLY=()\n"
          "\n"
          "    case \"${COMP_WORDS[*]:1:COMP_CWORD-1} \" in\n"
          "    *' -- '*) return ;;\n",
          out);
    for (size_t i = 0; cli_command_at(i) != NULL; i++) {
        write_command(out, cli_command_at(i));
    }
    write_command_words(out);
    fputs("    esac\n"
          "\n"
          "    compopt +o default +o bashdefault 2>/dev/null\n"
          "    for choice in $choices; do\n"
          "        [[ $choice != \"$word\"* ]] || COMPREPLY+=(\"$choice\")\n"
          "    done\n"
          "}\n"
          "\n"
          "complete -o default -o bashdefault -F _aglar aglar\n",
          out);
}

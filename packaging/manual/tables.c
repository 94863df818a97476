/* Views of the command tables that the writers share. */
#include "cli/args/algorithm.h"
#include "packaging/manual/writers.h"

#include <string.h>

bool manual_next_group(manual_group *group)
{
    group->first += group->count;
    group->count = 0;

    const cli_command *command = cli_command_at(group->first);
    if (command == NULL) {
        return false;
    }

    const size_t len = strcspn(command->name, " ");
    snprintf(group->word, sizeof group->word, "%.*s", (int)len, command->name);
    group->summary = command->group_summary != NULL ? command->group_summary : command->summary;
    while (cli_command_at(group->first + group->count) != NULL &&
           strncmp(cli_command_at(group->first + group->count)->name, command->name, len + 1) ==
               0) {
        group->count++;
    }
    return true;
}

const char *manual_second_word(const cli_command *command)
{
    const char *space = strchr(command->name, ' ');

    return space != NULL ? space + 1 : NULL;
}

bool manual_has_names(cli_value_kind kind, const char *const *more_names)
{
    return kind != CLI_BACKEND && cli_name_at(kind, more_names, 0) != NULL;
}

void manual_write_names(FILE *out, cli_value_kind kind, const char *const *more_names)
{
    const char *name = NULL;

    for (size_t i = 0; (name = cli_name_at(kind, more_names, i)) != NULL; i++) {
        fprintf(out, "%s%s", i > 0 ? " " : "", name);
    }
}

void manual_write_escaped(FILE *out, const char *text, const char *special, const char *escape)
{
    for (; *text != '\0'; text++) {
        fprintf(out, "%s%c", strchr(special, *text) != NULL ? escape : "", *text);
    }
}

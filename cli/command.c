/* The list of commands, and the options that they share. */
#include "cli/command.h"

const cli_command *cli_command_at(size_t index)
{
    static const cli_command *const commands[] = {
        &cli_keygen_command,     &cli_encrypt_command,      &cli_decrypt_command,
        &cli_rekey_command,      &cli_hash_command,         &cli_info_command,
        &cli_kat_verify_command, &cli_kat_generate_command, &cli_speed_command,
    };

    return index < sizeof commands / sizeof commands[0] ? commands[index] : NULL;
}

const cli_option *cli_option_at(const cli_command *command, size_t index)
{
    static const cli_option shared[] = {
        {CLI_OPTION_THREADS, 'j', "threads", "N",
         "use at most N threads (default: one for each CPU)", CLI_TEXT, NULL},
        {CLI_OPTION_BACKEND, 0, "backend", "NAME",
         "use this back end alone; 'aglar info' lists them", CLI_BACKEND, NULL},
        {CLI_OPTION_HELP, 'h', "help", NULL, "show this help", CLI_TEXT, NULL},
    };

    for (const cli_option *own = command->options; own != NULL && own->id != 0; own++) {
        if (index-- == 0) {
            return own;
        }
    }
    index += command->threaded ? 0 : 1;
    return index < sizeof shared / sizeof shared[0] ? &shared[index] : NULL;
}

const cli_given_option *cli_given(const cli_arguments *arguments, int id)
{
    for (size_t i = arguments->option_count; i-- > 0;) {
        if (arguments->options[i].option->id == id) {
            return &arguments->options[i];
        }
    }
    return NULL;
}

const char *cli_value(const cli_arguments *arguments, int id, const char *otherwise)
{
    const cli_given_option *given = cli_given(arguments, id);

    return given != NULL ? given->value : otherwise;
}

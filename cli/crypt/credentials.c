#include "cli/crypt/credentials.h"

#include "cli/console/report.h"
#include "cli/crypt/file_names.h"
#include "cli/crypt/file_options.h"
#include "host/os/argument.h"
#include "host/os/signals.h"

#include <stdio.h>

/* ---- Key files ---------------------------------------------------------------------- */

/* It serves every key file that it fits. For another, a person is asked again. */
static struct {
    aglar_secret words;
    aglar_os_terminal prompt;
    bool is_from_file;
} key_passphrase;

static void forget_key_passphrase(void)
{
    aglar_secret_forget(&key_passphrase.words);
    key_passphrase.is_from_file = false;
}

static int unprotect(aglar_secret *text, const char *name, const cli_arguments *arguments)
{
    const cli_given_option *file = cli_given(arguments, OPTION_KEY_PASSPHRASE_FILE);
    char prompt[CLI_QUOTED_SIZE + 32];
    aglar_file_error error;
    const int status =
        aglar_keys_unprotect(text, aglar_secret_bytes(&key_passphrase.words), &error);

    if (status != AGLAR_ERR_LOCKED || key_passphrase.is_from_file) {
        return report(status, &error, name);
    }
    if (file != NULL && key_passphrase.words.len == 0) {
        if (passphrase_load(&key_passphrase.words, &key_passphrase.prompt, file, false) != CLI_OK) {
            return CLI_FAILURE;
        }
        key_passphrase.is_from_file = key_passphrase.words.len > 0;
    }
    snprintf(prompt, sizeof prompt, "Passphrase for %s: ", cli_quote(name).text);
    if (!key_passphrase.is_from_file &&
        passphrase_ask(&key_passphrase.words, &key_passphrase.prompt, prompt,
                       "--key-passphrase-file") != CLI_OK) {
        return CLI_FAILURE;
    }
    return report(aglar_keys_unprotect(text, aglar_secret_bytes(&key_passphrase.words), &error),
                  &error, name);
}

/* Forget `text` whatever the result. */
static int read_key_text(aglar_secret *text, const cli_given_option *given,
                         const cli_arguments *arguments)
{
    const char *name = shown_name(given->value);
    aglar_os_file file = AGLAR_OS_NO_FILE;
    aglar_file_error error;

    aglar_os_forbid_core_dumps();
    int status = open_option_file(&file, given);
    if (status == CLI_OK) {
        status =
            report(aglar_keys_read_file(text, aglar_file_descriptor(file), &error), &error, name);
        aglar_os_close_argument(file);
    }
    return status == CLI_OK ? unprotect(text, name, arguments) : status;
}

/* Only its start is shown, since a secret may have been pasted behind it. */
static int parse_recipient_text(aglar_key_list *list, const char *text)
{
    aglar_file_error error;
    char name[32];

    snprintf(name, sizeof name, "%.24s...", text);
    return report(aglar_keys_parse(list, bytes_of(text), AGLAR_USE_AS_RECIPIENT, &error), &error,
                  name);
}

int load_key_file(aglar_key_list *list, const cli_given_option *given,
                  const cli_arguments *arguments, aglar_key_use use)
{
    aglar_secret text = {0};
    aglar_file_error error;

    if (use == AGLAR_USE_AS_RECIPIENT && is_recipient_text(given->value)) {
        return parse_recipient_text(list, given->value);
    }
    int status = read_key_text(&text, given, arguments);
    if (status == CLI_OK) {
        status = report(aglar_keys_parse(list, aglar_secret_bytes(&text), use, &error), &error,
                        shown_name(given->value));
    }
    aglar_secret_forget(&text);
    return status;
}

int load_one_key(aglar_key *key, const cli_given_option *given, const cli_arguments *arguments,
                 aglar_key_use use)
{
    aglar_key_list list = {.count = 0};
    int status = load_key_file(&list, given, arguments, use);

    if (status == CLI_OK && list.count > 1) {
        status =
            cli_file_error(shown_name(given->value), "holds %zu keys, and --%s takes a file of one",
                           list.count, given->option->name);
    }
    *key = list.keys[0];
    aglar_wipe(&list, sizeof list);
    forget_key_passphrase();
    return status;
}

int load_hex_key(uint8_t *key, size_t size, const cli_arguments *arguments)
{
    const cli_given_option *given = cli_given(arguments, OPTION_OPEN_KEY);
    aglar_secret text = {0};
    aglar_file_error error;
    int status = read_key_text(&text, given, arguments);

    if (status == CLI_OK) {
        status = report(aglar_keys_parse_hex(key, size, aglar_secret_bytes(&text), &error), &error,
                        shown_name(given->value));
    }
    aglar_secret_forget(&text);
    forget_key_passphrase();
    return status;
}

int load_secret_key(uint8_t key[KEY_SIZE], const cli_arguments *arguments)
{
    aglar_key loaded = {0};
    int status = check_names(arguments);

    if (status == CLI_OK) {
        status = load_one_key(&loaded, cli_given(arguments, OPTION_OPEN_KEY), arguments,
                              AGLAR_USE_AS_KEY);
    }
    memcpy(key, loaded.bytes, KEY_SIZE);
    aglar_wipe(&loaded, sizeof loaded);
    return status;
}

/* ---- All that opens a file ---------------------------------------------------------- */

static int load_option(credentials *out, const cli_given_option *given,
                       const cli_arguments *arguments)
{
    switch (given->option->id) {
    case OPTION_OPEN_KEY:
        return load_key_file(&out->keys.list, given, arguments, AGLAR_USE_TO_OPEN);
    case OPTION_SEAL_KEY:
        return load_key_file(&out->keys.list, given, arguments, AGLAR_USE_AS_KEY);
    case OPTION_SEAL_RECIPIENT:
        return load_key_file(&out->keys.list, given, arguments, AGLAR_USE_AS_RECIPIENT);
    default:
        out->has_passphrase = true;
        if (require_passphrases() != CLI_OK) {
            return CLI_FAILURE;
        }
        return given->value == NULL ? CLI_OK
                                    : passphrase_load(&out->keys.passphrase, &out->prompt, given,
                                                      has_role(given, TO_SEAL));
    }
}

int credentials_load(credentials *out, const cli_arguments *arguments, credential_role role)
{
    int status = CLI_OK;

    aglar_os_forbid_core_dumps();
    for (size_t i = 0; status == CLI_OK && i < arguments->option_count; i++) {
        if (has_role(&arguments->options[i], role)) {
            status = load_option(out, &arguments->options[i], arguments);
        }
    }
    return status;
}

void credentials_forget(credentials *known)
{
    aglar_secret_forget(&known->keys.passphrase);
    aglar_secret_forget(&known->typed);
    forget_key_passphrase();
    aglar_wipe(known, sizeof *known);
}

int credentials_ask_new(credentials *readers, const char *instead)
{
    return readers->has_passphrase && readers->keys.passphrase.len == 0
               ? passphrase_ask(&readers->keys.passphrase, &readers->prompt, NULL, instead)
               : CLI_OK;
}

int credentials_try(credentials *given, const crypt_input *input, const cli_arguments *arguments,
                    aglar_file_error *error)
{
    const aglar_file_options options = file_options_from(arguments);

    *error = (aglar_file_error){.status = AGLAR_OK};
    /* A script that gave a key must not be left waiting at a prompt. */
    if (aglar_file_unlock(input->reader, &given->keys, &options, error) == AGLAR_OK ||
        !error->wants_passphrase || (!given->has_passphrase && given->keys.list.count > 0)) {
        return CLI_OK;
    }
    if (given->has_asked && given->typed.len == 0) {
        return cli_file_error(input->name, "needs a passphrase, and none was given");
    }
    if (!given->has_asked) {
        given->has_asked = true;
        if (passphrase_ask(&given->typed, &given->prompt, "Passphrase: ", "--passphrase-file") !=
            CLI_OK) {
            return CLI_FAILURE;
        }
    }
    given->keys.passphrase = given->typed;
    error->status = aglar_file_unlock(input->reader, &given->keys, &options, error);
    given->keys.passphrase = (aglar_secret){0};
    return CLI_OK;
}

int credentials_unlock(credentials *given, const crypt_input *input, const cli_arguments *arguments)
{
    aglar_file_error error;

    return credentials_try(given, input, arguments, &error) == CLI_OK
               ? report(error.status, &error, input->name)
               : CLI_FAILURE;
}

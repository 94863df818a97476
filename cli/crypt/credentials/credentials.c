#include "cli/crypt/credentials/credentials.h"

#include "cli/console/report.h"
#include "cli/crypt/files/interrupt.h"
#include "cli/crypt/keys/primitives.h"

#include <string.h>

int load_key_file(key_list *list, const cli_given_option *given, const cli_arguments *arguments,
                  key_use use)
{
    key_source source;

    if (use == USE_AS_RECIPIENT && is_recipient_text(given->value)) {
        return key_file_parse(list, given->value, strlen(given->value), given->value, use);
    }
    int status = key_source_read(&source, given, arguments);
    if (status == CLI_OK) {
        status = key_file_parse(list, source.bytes, source.len, source.name, use);
    }
    key_source_close(&source);
    return status;
}

int load_one_key(aglar_key *key, const cli_given_option *given, const cli_arguments *arguments,
                 key_use use)
{
    key_list list = {.count = 0};
    int status = require_once(arguments, given);

    if (status == CLI_OK) {
        status = load_key_file(&list, given, arguments, use);
    }
    if (status == CLI_OK && list.count > 1) {
        status = cli_file_error(input_display_name(given->value),
                                "holds %zu keys, and --%s takes a file of one", list.count,
                                given->option->name);
    }
    *key = list.keys[0];
    aglar_wipe(&list, sizeof list);
    key_passphrase_forget();
    return status;
}

int load_secret_key(uint8_t key[KEY_SIZE], const cli_arguments *arguments)
{
    aglar_key loaded = {0};
    int status = check_names(arguments);

    forbid_core_dumps();
    if (status == CLI_OK) {
        status =
            load_one_key(&loaded, cli_given(arguments, OPTION_OPEN_KEY), arguments, USE_AS_KEY);
    }
    memcpy(key, loaded.bytes, KEY_SIZE);
    aglar_wipe(&loaded, sizeof loaded);
    return status;
}

static int load_option(credentials *out, const cli_given_option *given,
                       const cli_arguments *arguments)
{
    const int id = given->option->id;

    if (id == OPTION_OPEN_KEY || id == OPTION_SEAL_KEY) {
        return load_key_file(&out->list, given, arguments,
                             id == OPTION_OPEN_KEY ? USE_OPEN : USE_SEAL);
    }
    if (id == OPTION_SEAL_RECIPIENT) {
        return require_openssl() == CLI_OK
                   ? load_key_file(&out->list, given, arguments, USE_AS_RECIPIENT)
                   : CLI_FAILURE;
    }
    if (require_scrypt() != CLI_OK) {
        return CLI_FAILURE;
    }
    out->has_passphrase = true;
    return given->value != NULL
               ? load_passphrase_file(&out->passphrase, given, id == OPTION_SEAL_PASSPHRASE_FILE)
               : CLI_OK;
}

int credentials_load(credentials *out, const cli_arguments *arguments, credential_role role)
{
    int status = CLI_OK;

    forbid_core_dumps();
    for (size_t i = 0; status == CLI_OK && i < arguments->option_count; i++) {
        if (has_role(&arguments->options[i], role)) {
            status = load_option(out, &arguments->options[i], arguments);
        }
    }
    return status;
}

void credentials_forget(credentials *known)
{
    passphrase_forget(&known->passphrase);
    key_passphrase_forget();
    aglar_wipe(known, sizeof *known);
}

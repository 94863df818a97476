#include "cli/crypt/messages.h"

#include "cli/console/report.h"
#include "host/os/status.h"
#include "lib/files/key_guess.h"
#include "lib/files/problem.h"

#include <stdio.h>

/* With a dot it is rather a file that is named after its digest. */
static const char *unless_secret(const char *name)
{
    aglar_os_status status;

    return strchr(name, '.') == NULL && aglar_may_hold_secret(bytes_of(name)) &&
                   !aglar_os_link_status_at(name, &status)
               ? "[perhaps a secret key, not shown]"
               : name;
}

const char *shown_name(const char *name)
{
    return strcmp(name, "-") == 0 ? "stdin" : unless_secret(name);
}

static const char *advice_for(const aglar_file_error *error)
{
    const bool is_operand = error->status == AGLAR_ERR_MAGIC;

    switch ((aglar_advice)error->private_advice) {
    case AGLAR_ADVICE_GIVE_KEY:
        return "; give it with -k KEYFILE";
    case AGLAR_ADVICE_GIVE_PASSPHRASE:
        return "; -p asks for its passphrase";
    case AGLAR_ADVICE_USE_AS_KEY:
        return is_operand ? "; it goes after -k" : "; give it with -k (to rekey, with --new-key)";
    case AGLAR_ADVICE_USE_AS_RECIPIENT:
        return is_operand ? "; it goes after encrypt -r"
                          : "; to encrypt to it, give it with -r (to rekey, with --new-recipient)";
    case AGLAR_ADVICE_USE_AS_PASSPHRASE:
        return ", and a password goes in --passphrase-file";
    default:
        return "";
    }
}

int report(int status, const aglar_file_error *error, const char *name)
{
    char text[sizeof error->message + 80];

    if (status == AGLAR_OK) {
        return CLI_OK;
    }
    const char *context = error->private_advice == AGLAR_ADVICE_CHECK_CONTEXT
                              ? strstr(error->message, "context")
                              : NULL;
    if (context != NULL) {
        snprintf(text, sizeof text, "%.*s--%s", (int)(context - error->message), error->message,
                 context);
    } else {
        snprintf(text, sizeof text, "%s%s", error->message, advice_for(error));
    }
    return error->about == AGLAR_FILE_ABOUT_NEITHER ? cli_error("%s", text)
                                                    : cli_file_error(name, "%s", text);
}

bool print_verdict(const char *name, int status)
{
    cli_print("%s: %s\n", cli_quote(unless_secret(name)).text, status == CLI_OK ? "OK" : "FAILED");
    cli_flush(); /* to follow its cause, and to outlive a signal */
    return status != CLI_OK;
}

int sum_up(size_t failures, size_t count)
{
    if (failures > 0 && count > 1) {
        cli_error("%zu of %zu files failed", failures, count);
    }
    return failures > 0 ? CLI_FAILURE : CLI_OK;
}

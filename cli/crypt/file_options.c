#include "cli/crypt/file_options.h"

#include "cli/console/progress.h"
#include "cli/console/report.h"

#include <aglar/stream.h>
#include <string.h>

static void show_progress(void *user, uint64_t done, uint64_t total)
{
    static uint64_t shown;

    (void)user;
    if (done == 0) {
        cli_progress_start(total);
    } else {
        cli_progress_add(done - shown);
    }
    shown = done;
}

aglar_file_options file_options_from(const cli_arguments *arguments)
{
    const char *context = cli_value(arguments, OPTION_CONTEXT, "");

    return (aglar_file_options){
        .context = context,
        .context_len = strlen(context),
        .backend = arguments->backend,
        .threads = arguments->threads,
        .progress = show_progress,
    };
}

int take_sealing_options(aglar_file_options *options, const cli_arguments *arguments,
                         const char *ways)
{
    const cli_given_option *given = cli_given(arguments, OPTION_WORK);
    const bool has_passphrase = cli_given(arguments, OPTION_SEAL_PROMPT) != NULL ||
                                cli_given(arguments, OPTION_SEAL_PASSPHRASE_FILE) != NULL;
    uint64_t work = 0;

    if (ways != NULL && !has_passphrase && cli_given(arguments, OPTION_SEAL_KEY) == NULL &&
        cli_given(arguments, OPTION_SEAL_RECIPIENT) == NULL) {
        return cli_usage_error("say what is to open the file: %s", ways);
    }
    if (given != NULL && !cli_option_number(given, 1, AGLAR_STREAM_MAX_WORK, &work)) {
        return CLI_USAGE;
    }
    if (given != NULL && !has_passphrase) {
        return cli_usage_error("--work applies only to a new passphrase, and none is given");
    }
    options->work = (unsigned)work;
    return CLI_OK;
}

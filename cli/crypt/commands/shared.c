#include "cli/crypt/commands/shared.h"

#include "cli/console/print.h"
#include "cli/console/report.h"
#include "cli/crypt/credentials/credentials.h"

int decrypt_file(crypt_input *input, crypt_output *output, credentials *given, byte_range range,
                 const cli_arguments *arguments)
{
    file_header header;
    aglar_stream stream;
    int status = header_open(&stream, &header, input, given, arguments);

    if (arguments->operand_count <= 1) {
        credentials_forget(given); /* the chunks may take hours */
    }
    if (status == CLI_OK) {
        status =
            pipeline_run(&(pipeline_job){input, output, &stream, NULL, range, arguments->threads});
    }
    aglar_wipe(&stream, sizeof stream);
    return status;
}

bool print_verdict(const char *name, int status)
{
    cli_print("%s: %s\n", cli_quote(name).text, status == CLI_OK ? "OK" : "FAILED");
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

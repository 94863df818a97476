/* aglar kat verify */
#include "cli/args/algorithm.h"
#include "cli/console/print.h"
#include "cli/console/report.h"
#include "cli/kat/verdict.h"
#include "cli/os/io.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { OPTION_ALGORITHM = 1, OPTION_JSON };

static void judge_file(kat_verdict *verdict, const char *name, const char *algorithm,
                       const char *backend)
{
    const int fd = cli_open_input(name);
    cli_lines lines;

    if (fd < 0) {
        *verdict = (kat_verdict){.outcome = KAT_UNREADABLE};
        snprintf(verdict->error.message, sizeof verdict->error.message, "%s", strerror(errno));
        return;
    }
    cli_lines_from_fd(&lines, fd, KAT_LINE_LIMIT);
    kat_judge(verdict, &lines, algorithm, backend);
    cli_lines_close(&lines);
    cli_close_input(fd);
}

static void report_error(const char *name, const kat_error *error)
{
    if (error->line != 0) {
        cli_file_error(name, "line %" PRIu64 ": %s", error->line, error->message);
    } else {
        cli_file_error(name, "%s", error->message);
    }
}

static int run_verify(const cli_arguments *arguments)
{
    const bool json = cli_given(arguments, OPTION_JSON) != NULL;
    const char *algorithm = cli_value(arguments, OPTION_ALGORITHM, NULL);
    const size_t count = arguments->operand_count > 0 ? arguments->operand_count : 1;
    bool all_passed = true;

    if (algorithm != NULL) {
        algorithm = cli_find_name(CLI_ALGORITHM, NULL, algorithm);
        if (algorithm == NULL) {
            return CLI_USAGE;
        }
    }
    for (size_t i = 0; i < count; i++) {
        const char *name = arguments->operand_count > 0 ? arguments->operands[i] : "-";
        kat_verdict verdict;

        judge_file(&verdict, name, algorithm, arguments->backend);
        all_passed &= verdict.outcome == KAT_PASSED;
        if (verdict.outcome == KAT_UNREADABLE) {
            report_error(name, &verdict.error);
        }
        if (json) {
            cli_print("%s", i == 0 ? "{\"files\": [\n  " : ",\n  ");
            kat_print_json(name, &verdict);
        } else {
            kat_print_text(name, &verdict);
            cli_flush();
        }
    }
    if (json) {
        cli_print("\n], \"ok\": %s}\n", all_passed ? "true" : "false");
    }
    return all_passed ? CLI_OK : CLI_FAILURE;
}

const cli_command cli_kat_verify_command = {
    .name = "kat verify",
    .summary = "check known-answer files",
    .group_summary = "check or write known-answer files",
    .usage = "[-a ALGORITHM] [--json] [FILE...]",
    .description =
        "Checks each record of known-answer files in NIST's format, on every back end that this "
        "CPU runs: a hash's digest, or a cipher's encryption, its decryption and its refusal of a "
        "forged tag. The algorithm is worked out from the records. With no FILE, or -, reads "
        "standard input.\n"
        "A failure names the record, the field and the first byte that differs, counting from 0. "
        "A line may hold up to 4 MiB.",
    .notes = "A cipher's record has the fields Key, Nonce, PT, AD and CT, and a hash's has Msg and "
             "MD. Each is a line NAME = HEX, in any order and letter case. Count is optional. "
             "Comments, [headers], CRLF and byte-order marks are accepted.\n"
             "All failures are counted, and the first 20 in each file are shown.",
    .options =
        (const cli_option[]){
            {OPTION_ALGORITHM, 'a', "algorithm", "ALGORITHM", "check against this algorithm alone",
             CLI_ALGORITHM, NULL},
            {OPTION_JSON, 0, "json", NULL, "print the results as one JSON object", CLI_TEXT, NULL},
            {0},
        },
    .examples =
        (const cli_example[]){
            {"Check a file from a NIST submission", "aglar kat verify LWC_AEAD_KAT_128_256.txt"},
            {"See where your own code first goes wrong",
             "./my-genkat | aglar kat verify -a esch256"},
            {"Keep a report in CI", "aglar kat verify --json kat/*.txt > report.json"},
            {0},
        },
    .max_operands = CLI_ANY_NUMBER,
    .operand_kind = CLI_FILE,
    .run = run_verify,
};

/* aglar kat verify, and aglar kat answer, which opens the same files. */
#include "cli/args/algorithm.h"
#include "cli/console/report.h"
#include "cli/kat/acvp.h"
#include "host/os/argument.h"
#include "host/os/io.h"

#include <errno.h>
#include <string.h>

enum { OPTION_ALGORITHM = 1, OPTION_JSON, OPTION_RESPONSE };

typedef struct kat_file {
    int fd;
    bool is_json;
    uint8_t start[256];
    cli_lines lines;
} kat_file;

/* Past spaces and what a byte-order mark or UTF-16 adds: "{", or "[" that begins no [header]. */
static bool looks_like_json(const uint8_t *start, size_t len)
{
    bool in_array = false;

    for (size_t i = 0; i < len; i++) {
        if (start[i] == '{' || (start[i] == '[' && in_array)) {
            return true;
        }
        if (start[i] != '[' && start[i] > ' ' && start[i] < 0x80) {
            break;
        }
        in_array |= start[i] == '[';
    }
    return false;
}

/* Close the file if this succeeds. */
static bool open_file(kat_file *file, const char *name, kat_error *error)
{
    file->fd = aglar_os_open_argument(name);
    const ptrdiff_t len =
        file->fd < 0 ? -1 : aglar_os_read_full(file->fd, file->start, sizeof file->start);
    if (len < 0) {
        kat_fail(error, 0, "%s", strerror(errno));
        if (file->fd >= 0) {
            aglar_os_close_argument(file->fd);
        }
        return false;
    }
    file->is_json = looks_like_json(file->start, (size_t)len);
    if ((size_t)len < sizeof file->start) { /* a terminal would wait for a second end */
        cli_lines_from_memory(&file->lines, file->start, (size_t)len, KAT_LINE_LIMIT);
    } else {
        cli_lines_from_fd(&file->lines, file->fd, file->is_json ? ACVP_SIZE_LIMIT : KAT_LINE_LIMIT);
        cli_lines_unread(&file->lines, file->start, (size_t)len);
    }
    return true;
}

static void close_file(kat_file *file)
{
    cli_lines_close(&file->lines);
    aglar_os_close_argument(file->fd);
}

static void judge_file(kat_verdict *verdict, const char *name, kat_file *response,
                       const char *algorithm, const char *backend)
{
    kat_file file;

    *verdict = (kat_verdict){.outcome = KAT_UNREADABLE};
    if (!open_file(&file, name, &verdict->error)) {
        return;
    }
    if (file.is_json || response != NULL) {
        acvp_judge(verdict, &file.lines, response != NULL ? &response->lines : NULL, algorithm,
                   backend);
    } else {
        kat_judge(verdict, &file.lines, algorithm, backend);
    }
    close_file(&file);
}

static int verify_files(const cli_arguments *arguments, kat_file *response, const char *algorithm)
{
    const bool json = cli_given(arguments, OPTION_JSON) != NULL;
    const size_t count = arguments->operand_count > 0 ? arguments->operand_count : 1;
    bool all_passed = true;

    for (size_t i = 0; i < count; i++) {
        const char *name = arguments->operand_count > 0 ? arguments->operands[i] : "-";
        kat_verdict verdict;

        judge_file(&verdict, name, response, algorithm, arguments->backend);
        all_passed &= verdict.outcome == KAT_PASSED;
        if (verdict.outcome == KAT_UNREADABLE) {
            kat_report(name, &verdict.error);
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

static int run_verify(const cli_arguments *arguments)
{
    const char *algorithm = cli_value(arguments, OPTION_ALGORITHM, NULL);
    const char *response_name = cli_value(arguments, OPTION_RESPONSE, NULL);
    kat_file response;
    kat_error error;

    if (algorithm != NULL) {
        algorithm = cli_find_name(CLI_ALGORITHM, kat_permutation_names, algorithm);
        if (algorithm == NULL) {
            return CLI_USAGE;
        }
    }
    if (response_name == NULL) {
        return verify_files(arguments, NULL, algorithm);
    }
    if (arguments->operand_count > 1) {
        return cli_usage_error("--response goes with one prompt");
    }
    if (strcmp(response_name, "-") == 0 &&
        (arguments->operand_count == 0 || strcmp(arguments->operands[0], "-") == 0)) {
        return cli_usage_error("the prompt and the response cannot both be standard input");
    }
    if (!open_file(&response, response_name, &error)) {
        return kat_report(response_name, &error);
    }
    const int status = verify_files(arguments, &response, algorithm);
    close_file(&response);
    return status;
}

static int run_answer(const cli_arguments *arguments)
{
    const char *name = arguments->operand_count > 0 ? arguments->operands[0] : "-";
    kat_file prompt;
    kat_error error = {0};

    if (!open_file(&prompt, name, &error)) {
        return kat_report(name, &error);
    }
    const bool answered = acvp_answer(&prompt.lines, arguments->backend, &error);
    close_file(&prompt);
    return answered ? CLI_OK : kat_report(name, &error);
}

const cli_command cli_kat_answer_command = {
    .name = "kat answer",
    .summary = "answer an ACVP prompt for Ascon",
    .usage = "[PROMPT]",
    .description = "Writes the response to a prompt of NIST's ACVP, in JSON, to standard output. "
                   "With no PROMPT, or -, reads standard input. A prompt may hold up to 32 MiB.\n"
                   "Aglar works on whole bytes. If any case has a partial byte, nothing is "
                   "written: register every length in steps of 8 bits.",
    .examples =
        (const cli_example[]){
            {"Answer a prompt", "aglar kat answer prompt.json > response.json"},
            {0},
        },
    .max_operands = 1,
    .operand_kind = CLI_FILE,
    .run = run_answer,
};

const cli_command cli_kat_verify_command = {
    .name = "kat verify",
    .summary = "check known-answer files",
    .group_summary = "check, write or trace known answers",
    .usage = "[-a ALGORITHM] [--json] [FILE...]\n--response RESPONSE [--json] [PROMPT]",
    .description =
        "Checks each record of known-answer files in NIST's format, on every back end that this "
        "CPU runs: a hash's digest, or a cipher's encryption, its decryption and its refusal of a "
        "forged tag. The algorithm is worked out from the records. With no FILE, or -, reads "
        "standard input.\n"
        "A failure names the record, the field and the first byte that differs, counting from 0. "
        "Then comes what the failures have in common, and the usual mistake that explains them, if "
        "one does. A line may hold up to 4 MiB.\n"
        "A file may also be ACVP JSON for Ascon, of up to 32 MiB, with its own answers or those of "
        "--response. Cases with partial bytes are skipped.",
    .notes = "A cipher's record has the fields Key, Nonce, PT, AD and CT, and a hash's has Msg and "
             "MD, and a bare permutation's has Steps, In and Out. The test_vectors.txt of the LWC "
             "hardware API is read too, and so is a capture from a serial port. Each field is a "
             "line NAME = HEX, in any order and letter case. Count is optional. "
             "Comments, [headers], CRLF and byte-order marks are accepted.\n"
             "All failures are counted, and the first 20 in each file are shown.",
    .options =
        (const cli_option[]){
            {OPTION_ALGORITHM, 'a', "algorithm", "ALGORITHM", "check against this algorithm alone",
             CLI_ALGORITHM, kat_permutation_names},
            {OPTION_RESPONSE, 0, "response", "RESPONSE",
             "take an ACVP prompt's answers from this file", CLI_FILE, NULL},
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

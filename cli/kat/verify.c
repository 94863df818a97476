/* aglar kat verify, and aglar kat answer, which opens the same files. */
#include "cli/args/algorithm.h"
#include "cli/console/report.h"
#include "cli/kat/verdict.h"

#include <string.h>

enum { OPTION_ALGORITHM = 1, OPTION_JSON, OPTION_RESPONSE };

static int verify_files(const cli_arguments *arguments, kat_source *response, const char *algorithm)
{
    const bool json = cli_given(arguments, OPTION_JSON) != NULL;
    const size_t count = arguments->operand_count > 0 ? arguments->operand_count : 1;
    bool all_passed = true;

    for (size_t i = 0; i < count; i++) {
        const char *name = arguments->operand_count > 0 ? arguments->operands[i] : "-";
        kat_verdict verdict = {.outcome = KAT_UNREADABLE};
        kat_source source;

        if (kat_open(&source, name, &verdict.reading.error)) {
            kat_judge(&verdict, &source, response, algorithm, arguments->backend);
            kat_close(&source);
        }
        all_passed &= verdict.outcome == KAT_PASSED;
        if (verdict.outcome == KAT_UNREADABLE) {
            kat_report(name, &verdict.reading.error);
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
    kat_source response;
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
    if (!kat_open(&response, response_name, &error)) {
        return kat_report(response_name, &error);
    }
    const int status = verify_files(arguments, &response, algorithm);
    kat_close(&response);
    return status;
}

static int run_answer(const cli_arguments *arguments)
{
    const char *name = arguments->operand_count > 0 ? arguments->operands[0] : "-";
    kat_source prompt;
    kat_error error = {0};

    if (!kat_open(&prompt, name, &error)) {
        return kat_report(name, &error);
    }
    const bool answered = kat_answer_acvp(&prompt, arguments->backend, &error);
    kat_close(&prompt);
    return answered ? CLI_OK : kat_report(name, &error);
}

const cli_command cli_kat_answer_command = {
    .name = "kat answer",
    .summary = "answer an ACVP prompt for Ascon",
    .usage = "[PROMPT]",
    .description = "Writes the response to a prompt of NIST's ACVP, in JSON, to standard output. "
                   "With no PROMPT, or -, reads standard input. Lengths may be any number of bits. "
                   "A prompt may hold up to 32 MiB.",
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
        "Then comes what the failures have in common, and the usual porting mistake that explains "
        "them, if one does. A file that passes is told what its records are too short to test.\n"
        "A file may also be JSON of up to 32 MiB: Wycheproof's, or ACVP's for Ascon, with its own "
        "answers or those of --response.",
    .notes = "Each field is a line NAME = HEX, in any order and letter case. A cipher's record has "
             "Key, Nonce, PT, AD and CT. Its tag ends CT, or stands apart as Tag, which Ascon may "
             "truncate. TestPassed = False marks a forgery. A hash's record has Msg and MD, or In "
             "and Out. A bare permutation's has Steps, In and Out. Count is optional.\n"
             "The test_vectors.txt of the LWC hardware API is read too, and so is a capture from a "
             "serial port. Comments, [headers], CRLF and byte-order marks are accepted. A line may "
             "hold up to 4 MiB.\n"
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

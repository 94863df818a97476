/* Any bytes as a known-answer file: the line reader, the records, the checks and both reports. */
#include "cli/kat/verdict.h"

#include <stdio.h>
#include <stdlib.h>

/* Low, so that short inputs reach it. */
enum { LINE_LIMIT = 300 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds)
{
    if (!holds) {
        abort();
    }
}

static void judge(kat_verdict *verdict, const uint8_t *data, size_t size, const char *algorithm)
{
    cli_lines lines;

    cli_lines_from_memory(&lines, data, size, LINE_LIMIT);
    kat_judge(verdict, &lines, algorithm, NULL);
    require(verdict->error.line <= lines.number || lines.number == 0);
    cli_lines_close(&lines);

    require((verdict->outcome == KAT_UNREADABLE) == (verdict->error.message[0] != '\0'));
    require(verdict->tally.failed <= verdict->records);
    if (verdict->outcome == KAT_PASSED) {
        require(verdict->records > 0 && verdict->tally.matched == verdict->records);
    }

    static bool silenced;
    silenced = silenced || freopen("/dev/null", "w", stdout) != NULL;
    require(silenced);
    kat_print_text("file", verdict);
    kat_print_json("file", verdict);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    kat_verdict guessed;
    kat_verdict named;

    judge(&guessed, data, size, NULL);
    if (guessed.tally.algorithm != NULL) {
        /* Naming the algorithm that it worked out changes no record's fate. */
        judge(&named, data, size, guessed.tally.algorithm);
        require(named.records == guessed.records && named.tally.failed == guessed.tally.failed);
    }
    return 0;
}

/* Any bytes as a known-answer or ACVP file: the line reader, the records, the checks and both
 * reports. */
#include "cli/kat/acvp.h"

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
    for (const kat_part *part = verdict->parts; part < verdict->parts + verdict->part_count;
         part++) {
        require(part->tally.failed <= part->records && part->records <= verdict->records);
        require(verdict->outcome != KAT_PASSED ||
                (part->records > 0 && part->tally.matched == part->records));
    }
    require(verdict->outcome != KAT_PASSED || verdict->part_count > 0);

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
    if (guessed.part_count == 1 && guessed.parts[0].tally.subject.name != NULL) {
        /* Naming the algorithm that it worked out changes no record's fate. */
        judge(&named, data, size, guessed.parts[0].tally.subject.name);
        require(named.records == guessed.records &&
                named.parts[0].tally.failed == guessed.parts[0].tally.failed);
    }

    cli_lines lines;
    cli_lines_from_memory(&lines, data, size, ACVP_SIZE_LIMIT);
    acvp_judge(&named, &lines, NULL, NULL, NULL);
    cli_lines_close(&lines);
    require((named.outcome == KAT_UNREADABLE) == (named.error.message[0] != '\0'));
    kat_print_json("file", &named);
    return 0;
}

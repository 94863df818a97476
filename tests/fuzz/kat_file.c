/* Any bytes as a known-answer file, text or JSON: the readers, the checks, the search for a cause
 * and both reports. */
#include "cli/kat/verdict.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds)
{
    if (!holds) {
        abort();
    }
}

static void judge(kat_verdict *verdict, const uint8_t *data, size_t size, const char *algorithm)
{
    kat_source source = {.start = data, .start_len = size};

    kat_judge(verdict, &source, NULL, algorithm, NULL);
    require((verdict->outcome == KAT_UNREADABLE) == kat_has_failed(&verdict->reading.error));
    for (const kat_part *part = verdict->parts; part < verdict->parts + verdict->part_count;
         part++) {
        require(part->tally.failed <= part->records && part->records <= verdict->reading.records);
        require(verdict->outcome != KAT_PASSED ||
                (part->records > 0 && part->tally.matched + part->tally.refused == part->records));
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
        require(named.reading.records == guessed.reading.records &&
                named.parts[0].tally.failed == guessed.parts[0].tally.failed);
    }

    kat_source prompt = {.start = data, .start_len = size};
    kat_error error = {0};
    const bool answered = kat_answer_acvp(&prompt, NULL, &error);
    require(answered != kat_has_failed(&error));
    return 0;
}

/* One algorithm's score over a file. */
#include "cli/kat/verdict.h"

#include <string.h>

bool kat_tally_start(kat_tally *tally, const char *algorithm, const char *backend)
{
    const char *name = NULL;

    *tally = (kat_tally){.subject = kat_subject_named(algorithm)};
    if (tally->subject.kind == KAT_PERMUTATION) {
        return true;
    }
    for (size_t i = 0; (name = aglar_backend_at(i)) != NULL; i++) {
        kat_subject bound = tally->subject;

        if ((backend == NULL || strcmp(name, backend) == 0) && kat_subject_bind(&bound, name)) {
            tally->backends |= 1U << i;
        }
    }
    return tally->backends != 0;
}

/* Where the file has the tag apart, a fault in it is told in its terms. */
static kat_finding blame_tag(kat_finding found, const kat_record *record)
{
    const size_t len = record->fields[KAT_PT].len;

    if (found.field == KAT_CT && found.operation != NULL && found.offset >= len &&
        record->fields[KAT_TAG].line != 0) {
        found.field = KAT_TAG;
        found.offset -= len;
    }
    return found;
}

static void note_failure(kat_tally *tally, const kat_record *record, kat_backends backends,
                         kat_finding finding)
{
    finding = blame_tag(finding, record);
    if (tally->failed < KAT_FAILURES_SHOWN) {
        tally->failures[tally->failed] = (kat_failure){
            .position = record->position,
            .line = record->line == 0 ? 0 : record->fields[finding.field].line,
            .has_count = record->fields[KAT_COUNT].line != 0,
            .count = record->fields[KAT_COUNT].number,
            .kind = record->kind,
            .message_len = record->fields[kat_message_field(record->kind)].len,
            .side_len = record->fields[kat_side_field(record->kind)].len,
            .backends = backends,
            .finding = finding,
        };
    }
    tally->failed++;
}

kat_problem kat_tally_add(kat_tally *tally, const kat_record *record)
{
    const bool is_modelled = kat_has_partial_byte(record);
    const kat_backends backends = is_modelled ? 0 : tally->backends;
    kat_finding first = backends == 0 ? kat_check(record, &tally->subject) : (kat_finding){0};
    kat_backends failing = 0;

    for (size_t i = 0; backends >> i != 0; i++) {
        kat_subject bound = tally->subject;

        if (backends >> i & 1 && kat_subject_bind(&bound, aglar_backend_at(i))) {
            const kat_finding found = kat_check(record, &bound);

            if (found.problem != KAT_NO_PROBLEM) {
                first = failing == 0 || found.problem == KAT_NO_MEMORY ? found : first;
                failing |= 1U << i;
            }
        }
    }
    const bool is_wrong = first.problem != KAT_NO_PROBLEM;
    if (is_wrong) {
        note_failure(tally, record, failing, first);
    }
    tally->records++;
    tally->modelled += is_modelled;
    tally->refused += !is_wrong && kat_is_forgery(record);
    tally->matched += !kat_is_forgery(record) && (!is_wrong || failing != backends);
    tally->resembled += is_wrong && failing == backends && first.resembles;
    kat_pattern_add(&tally->pattern, &tally->subject, record, &first);
    return first.problem;
}

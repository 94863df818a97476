/* The files do not name their algorithm, may be pipes, and may be wrong from the first record. So
 * every algorithm keeps a tally until a record leaves no doubt. */
#include "cli/args/algorithm.h"
#include "cli/kat/verdict.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A short XOF output can match by chance; one of this many bytes cannot. */
enum { CONCLUSIVE_SIZE = 16 };

typedef struct contest {
    kat_tally *tallies;
    size_t count;
} contest;

static void note_failure(kat_tally *tally, const kat_record *record, kat_backends backends,
                         kat_finding finding)
{
    if (tally->failed < KAT_FAILURES_SHOWN) {
        tally->failures[tally->failed] = (kat_failure){
            .position = record->position,
            .line = record->fields[finding.field].line,
            .has_count = record->fields[KAT_COUNT].line != 0,
            .count = record->fields[KAT_COUNT].number,
            .backends = backends,
            .finding = finding,
        };
    }
    tally->failed++;
}

/* False if memory ran out. */
static bool add_to_tally(kat_tally *tally, const kat_record *record)
{
    kat_finding first = {.problem = KAT_NO_PROBLEM};
    kat_backends failing = 0;

    for (size_t i = 0; aglar_backend_at(i) != NULL; i++) {
        if (!(tally->backends >> i & 1)) {
            continue;
        }
        const kat_finding found = kat_check(record, tally->algorithm, aglar_backend_at(i));
        if (found.problem == KAT_NO_MEMORY) {
            return false;
        }
        if (found.problem != KAT_NO_PROBLEM) {
            first = failing == 0 ? found : first;
            failing |= 1U << i;
        }
    }
    if (failing != 0) {
        note_failure(tally, record, failing, first);
    }
    tally->matched += failing != tally->backends;
    tally->resembled += failing == tally->backends && first.resembles;
    return true;
}

static bool add_to_contest(contest *rivals, const kat_record *record)
{
    const bool conclusive = !record->is_hash || record->fields[KAT_MD].len >= CONCLUSIVE_SIZE;

    for (size_t i = 0; i < rivals->count; i++) {
        kat_tally *tally = &rivals->tallies[i];
        const uint64_t matched_before = tally->matched;
        if (!add_to_tally(tally, record)) {
            return false;
        }
        if (conclusive && tally->matched > matched_before) {
            *rivals = (contest){tally, 1};
        }
    }
    return true;
}

static const kat_tally *leader_of(contest rivals)
{
    const kat_tally *best = rivals.tallies;

    for (const kat_tally *tally = best; tally < rivals.tallies + rivals.count; tally++) {
        if (tally->matched > best->matched ||
            (tally->matched == best->matched && tally->resembled > best->resembled)) {
            best = tally;
        }
    }
    return best;
}

static kat_backends backends_for(const char *algorithm, const char *only)
{
    kat_backends set = 0;
    const char *backend = NULL;

    for (size_t i = 0; (backend = aglar_backend_at(i)) != NULL; i++) {
        if ((only == NULL || strcmp(backend, only) == 0) && kat_backend_has(backend, algorithm)) {
            set |= 1U << i;
        }
    }
    return set;
}

static contest enter_algorithms(const char *only, const char *backend)
{
    size_t all = 1;
    while (cli_name_at(CLI_ALGORITHM, NULL, all) != NULL) {
        all++;
    }

    contest rivals = {calloc(all, sizeof *rivals.tallies), 0};
    for (size_t i = 0; rivals.tallies != NULL && i < all; i++) {
        const char *algorithm = cli_name_at(CLI_ALGORITHM, NULL, i);
        const kat_backends backends = backends_for(algorithm, backend);
        if ((only == NULL || strcmp(algorithm, only) == 0) && backends != 0) {
            rivals.tallies[rivals.count++] =
                (kat_tally){.algorithm = algorithm, .backends = backends};
        }
    }
    return rivals;
}

static void decide(kat_verdict *verdict, const kat_tally *leader, bool named)
{
    if (named || leader->matched > 0) {
        verdict->outcome = leader->failed == 0 ? KAT_PASSED : KAT_FAILED;
    } else {
        verdict->outcome = KAT_UNMATCHED;
    }
    if (verdict->outcome != KAT_UNMATCHED || leader->resembled > 0) {
        verdict->tally = *leader;
    }
}

void kat_judge(kat_verdict *verdict, cli_lines *lines, const char *algorithm, const char *backend)
{
    const contest entered = enter_algorithms(algorithm, backend);
    contest rivals = entered;
    kat_reader reader = kat_reader_on(lines);
    int trouble = entered.tallies == NULL ? ENOMEM : 0;

    if (trouble == 0 && entered.count == 0) {
        trouble = ENOTSUP;
    }
    while (trouble == 0 && kat_read_record(&reader)) {
        trouble = add_to_contest(&rivals, &reader.record) ? 0 : ENOMEM;
    }

    *verdict = (kat_verdict){
        .outcome = KAT_UNREADABLE, .records = reader.record.position, .error = reader.error};
    if (trouble != 0) {
        snprintf(verdict->error.message, sizeof verdict->error.message, "%s", strerror(trouble));
    } else if (reader.error.message[0] == '\0') {
        decide(verdict, leader_of(rivals), algorithm != NULL);
    }
    kat_reader_close(&reader);
    free(entered.tallies);
}

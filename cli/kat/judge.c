/* The files do not name their algorithm, may be pipes, and may be wrong from the first record. So
 * for each kind of record, every algorithm keeps a tally until a record leaves no doubt. One that
 * the user names keeps its tally throughout; the others may then explain its failures. */
#include "cli/args/algorithm.h"
#include "cli/kat/verdict.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A short XOF output can match by chance; one of this many bytes cannot. */
enum { CONCLUSIVE_SIZE = 16 };

typedef struct contest {
    uint64_t records;
    const kat_tally *winner;
    const char *competition_ascon;
} contest;

typedef struct court {
    kat_tally *tallies;
    size_t count;
    kat_tally *named;
    kat_kind kind; /* of the first record, or in a hardware file of the latest */
    contest contests[KAT_KINDS];
} court;

static int enter_algorithms(court *c, const char *named, const char *backend)
{
    size_t all = 1;
    while (cli_name_at(CLI_ALGORITHM, kat_permutation_names, all) != NULL) {
        all++;
    }
    c->tallies = calloc(all, sizeof *c->tallies);
    if (c->tallies == NULL) {
        return ENOMEM;
    }
    for (size_t i = 0; i < all; i++) {
        const char *algorithm = cli_name_at(CLI_ALGORITHM, kat_permutation_names, i);

        if (kat_tally_start(&c->tallies[c->count], algorithm, backend)) {
            c->named =
                named != NULL && strcmp(algorithm, named) == 0 ? &c->tallies[c->count] : c->named;
            c->count++;
        }
    }
    return named != NULL && c->named == NULL ? ENOTSUP : 0;
}

/* False if memory ran out. One algorithm answers for every record, but in a hardware file there is
 * one for each kind. */
static bool hear_record(court *c, const kat_record *record, bool is_hardware)
{
    c->kind = is_hardware || record->position == 1 ? record->kind : c->kind;
    const bool goes_to_named =
        c->named != NULL && (!is_hardware || record->kind == c->named->subject.kind);
    contest *heard = &c->contests[goes_to_named ? c->named->subject.kind : c->kind];
    const bool conclusive = record->fields[kat_answer_field(record->kind)].len >= CONCLUSIVE_SIZE;

    if (heard->records++ == 0) {
        heard->competition_ascon = kat_competition_ascon(record);
    }
    for (kat_tally *tally = c->tallies; tally < c->tallies + c->count; tally++) {
        const bool is_rival =
            tally->subject.kind == c->kind && (heard->winner == NULL || heard->winner == tally);
        const uint64_t matched_before = tally->matched;

        if (tally == c->named ? !goes_to_named : !is_rival) {
            continue;
        }
        const kat_problem problem = kat_tally_add(tally, record, kat_check);
        if (problem == KAT_NO_MEMORY) {
            return false;
        }
        kat_try_mistakes(&tally->suspects, &tally->subject, record, problem != KAT_NO_PROBLEM);
        if (conclusive && tally->matched > matched_before && heard->winner == NULL) {
            heard->winner = tally;
        }
    }
    return true;
}

static bool is_closer(const kat_tally *a, const kat_tally *b)
{
    const bool a_is_explained = kat_culprit(&a->suspects) != NULL;

    if (a->matched != b->matched) {
        return a->matched > b->matched;
    }
    return a_is_explained != (kat_culprit(&b->suspects) != NULL) ? a_is_explained
                                                                 : a->resembled > b->resembled;
}

/* Of those that heard all the contest's records; or NULL. */
static const kat_tally *leader_of(const court *c, kat_kind kind)
{
    const bool is_named = c->named != NULL && c->named->subject.kind == kind;
    const kat_tally *best = c->contests[kind].winner;

    for (const kat_tally *tally = c->tallies;
         c->contests[kind].winner == NULL && tally < c->tallies + c->count; tally++) {
        if ((is_named || tally->subject.kind == kind) &&
            tally->records == c->contests[kind].records &&
            (best == NULL || is_closer(tally, best))) {
            best = tally;
        }
    }
    return best;
}

static void explain(kat_part *part, const contest *heard, const kat_tally *leader)
{
    const char *culprit = kat_culprit(&part->tally.suspects);
    char *text = part->cause.text;

    if (heard->competition_ascon != NULL) {
        snprintf(text, sizeof part->cause.text,
                 "this file is for %s of the competition's Ascon v1.2, whose answers differ from "
                 "those of the standard (NIST SP 800-232) that Aglar follows",
                 heard->competition_ascon);
    } else if (culprit != NULL) {
        snprintf(text, sizeof part->cause.text, "%s", culprit);
    } else if (leader != NULL && leader->failed == 0 && leader->records == heard->records) {
        snprintf(text, sizeof part->cause.text, "every record is right for %s",
                 leader->subject.name);
    }
}

static void decide(kat_part *part, const court *c, kat_kind kind)
{
    const kat_tally *leader = leader_of(c, kind);
    const bool is_named = c->named != NULL && c->named->subject.kind == kind;
    const kat_tally *tally = is_named ? c->named : leader;

    part->records = c->contests[kind].records;
    part->outcome = KAT_UNMATCHED;
    if (is_named || (tally != NULL && tally->matched > 0)) {
        part->outcome = tally->failed == 0 ? KAT_PASSED : KAT_FAILED;
    }
    if (part->outcome != KAT_UNMATCHED ||
        (tally != NULL && (tally->resembled > 0 || kat_culprit(&tally->suspects) != NULL))) {
        part->tally = *tally;
    }
    if (part->outcome != KAT_PASSED) {
        explain(part, &c->contests[kind], leader);
    }
}

static void decide_all(kat_verdict *verdict, const court *c)
{
    verdict->outcome = KAT_PASSED;
    for (kat_kind kind = KAT_CIPHER; kind < KAT_KINDS; kind++) {
        if (c->contests[kind].records > 0) {
            kat_part *part = &verdict->parts[verdict->part_count++];

            decide(part, c, kind);
            verdict->outcome = part->outcome > verdict->outcome ? part->outcome : verdict->outcome;
        }
    }
}

void kat_judge(kat_verdict *verdict, cli_lines *lines, const char *algorithm, const char *backend)
{
    court c = {0};
    kat_reader reader = kat_reader_on(lines);
    int trouble = enter_algorithms(&c, algorithm, backend);

    while (trouble == 0 && kat_read_record(&reader)) {
        trouble = hear_record(&c, &reader.record, reader.is_hardware) ? 0 : ENOMEM;
    }
    *verdict = (kat_verdict){.outcome = KAT_UNREADABLE,
                             .records = reader.record.position,
                             .skipped_before = reader.skipped_before,
                             .skipped_after = reader.skipped_after,
                             .error = reader.error};
    if (trouble != 0) {
        kat_fail(&verdict->error, 0, "%s", strerror(trouble));
    } else if (reader.error.message[0] == '\0' && c.named != NULL && c.named->records == 0) {
        kat_fail(&verdict->error, 0, "no record is of the kind that %s has", algorithm);
    } else if (reader.error.message[0] == '\0') {
        decide_all(verdict, &c);
    }
    kat_reader_close(&reader);
    free(c.tallies);
}

/* A verdict as text or as JSON. */
#include "cli/console/print.h"
#include "cli/kat/verdict.h"
#include "cli/text/quote.h"

#include <aglar.h>
#include <inttypes.h>

static void print_backends(kat_backends set, const char *quote)
{
    const char *separator = "";

    for (size_t i = 0; aglar_backend_at(i) != NULL; i++) {
        if (set >> i & 1) {
            cli_print("%s%s%s%s", separator, quote, aglar_backend_at(i), quote);
            separator = ", ";
        }
    }
}

static size_t failures_shown(const kat_tally *tally)
{
    return tally->failed < KAT_FAILURES_SHOWN ? (size_t)tally->failed : KAT_FAILURES_SHOWN;
}

/* Nothing in this needs a JSON escape. */
static void print_finding(const kat_finding *found, const kat_subject *subject)
{
    static const char *const kinds[KAT_KINDS] = {"cipher", "hash", "permutation"};
    const char *field = kat_field_names[found->field];
    const char *algorithm = subject->name;

    switch (found->problem) {
    case KAT_WRONG_KIND:
        cli_print("%s has no %s", algorithm, field);
        if (found->field != KAT_Z) {
            cli_print(": it is a %s", kinds[subject->kind]);
        }
        break;
    case KAT_OUT_OF_RANGE:
        cli_print("%s is beyond what %s takes", field, algorithm);
        break;
    case KAT_NO_ANSWER:
        cli_print("the response has no %s for it", field);
        break;
    case KAT_WRONG_VERDICT:
        cli_print("the file calls it %s, but %s %s it", found->in_file ? "genuine" : "a forgery",
                  found->operation, found->in_file ? "refuses" : "accepts");
        break;
    case KAT_WRONG_LENGTH:
        cli_print("%s has %zu bytes, where %s needs %zu", field, found->in_file, algorithm,
                  found->computed);
        break;
    case KAT_WRONG_BYTE:
        cli_print("%s differs at byte %zu: the file has %02zX, %s gives %02zX", field,
                  found->offset, found->in_file, found->operation, found->computed);
        break;
    case KAT_REFUSED:
        cli_print("%s refuses the right %s", found->operation, field);
        break;
    default:
        cli_print("%s accepts %s with a bit flipped in byte %zu", found->operation, field,
                  found->offset);
        break;
    }
}

static void print_failure_line(const kat_failure *failure, const kat_subject *subject)
{
    if (failure->line == 0) {
        cli_print("tcId %" PRIu64, failure->count);
    } else {
        cli_print("line %" PRIu64 ": record %" PRIu64, failure->line, failure->position);
    }
    if (failure->has_count && failure->line != 0) {
        cli_print(" (Count = %" PRIu64 ")", failure->count);
    }
    cli_print(": ");
    print_finding(&failure->finding, subject);
    if (failure->finding.operation != NULL && failure->backends != 0) {
        cli_print(" on ");
        print_backends(failure->backends, "");
    }
    if (failure->kind != KAT_PERMUTATION) {
        cli_print(" (%s %zu B", kat_field_names[kat_message_field(failure->kind)],
                  failure->message_len);
        if (failure->kind == KAT_CIPHER || failure->side_len > 0) {
            cli_print(", %s %zu B", kat_field_names[kat_side_field(failure->kind)],
                      failure->side_len);
        }
        cli_print(")");
    }
    cli_print("\n");
}

static kat_summary pattern_of(const kat_part *part)
{
    return kat_pattern_summary(&part->tally.pattern, part->tally.subject.kind);
}

/* Those that ran some record. */
static kat_backends backends_of(const kat_tally *tally)
{
    return tally->modelled < tally->records ? tally->backends : 0;
}

static kat_summary untested_in(const kat_part *part)
{
    return part->outcome == KAT_PASSED && part->records > 0
               ? kat_untested_paths(&part->tally.pattern, &part->tally.subject)
               : (kat_summary){""};
}

static void print_summary(const char *name, const char *label, kat_summary summary)
{
    if (summary.text[0] != '\0') {
        cli_print("%s: %s: %s\n", name, label, summary.text);
    }
}

static void print_part(const char *name, const kat_part *part, const char *unit)
{
    const kat_tally *tally = &part->tally;
    const char *algorithm = tally->subject.name;
    const char *plural = part->records == 1 ? "" : "s";

    for (size_t i = 0; i < failures_shown(tally); i++) {
        cli_print("%s: ", name);
        print_failure_line(&tally->failures[i], &tally->subject);
    }
    print_summary(name, "pattern", pattern_of(part));
    print_summary(name, "cause", part->cause);
    print_summary(name, "untested", untested_in(part));
    if (part->outcome != KAT_UNMATCHED && tally->modelled > 0) {
        cli_print("%s: note: %" PRIu64
                  " %s%s with partial bytes ran on a model, not on the back ends\n",
                  name, tally->modelled, unit, tally->modelled == 1 ? "" : "s");
    }
    if (part->outcome == KAT_PASSED) {
        cli_print("%s: OK: %s, %" PRIu64 " %s%s%s", name, algorithm, part->records, unit, plural,
                  backends_of(tally) != 0 ? ", on " : "");
        print_backends(backends_of(tally), "");
        cli_print("\n");
    } else if (part->outcome == KAT_FAILED) {
        cli_print("%s: FAILED: %s, %" PRIu64 " of %" PRIu64 " %s%s wrong\n", name, algorithm,
                  tally->failed, part->records, unit, plural);
    } else {
        cli_print("%s: FAILED: matches none of the algorithms; %s%s\n", name,
                  algorithm != NULL ? "the closest is " : "name one with -a to see why",
                  algorithm != NULL ? algorithm : "");
    }
}

void kat_print_text(const char *name, const kat_verdict *verdict)
{
    const cli_quoted quoted = cli_quote(name);
    const kat_reading *reading = &verdict->reading;

    if (verdict->outcome == KAT_UNREADABLE) {
        return;
    }
    if (reading->skipped_before + reading->skipped_after > 0) {
        cli_print("%s: skipped %" PRIu64 " line%s before the first record and %" PRIu64
                  " after the last\n",
                  quoted.text, reading->skipped_before, reading->skipped_before == 1 ? "" : "s",
                  reading->skipped_after);
    }
    for (size_t i = 0; i < verdict->part_count; i++) {
        print_part(quoted.text, &verdict->parts[i], reading->is_json ? "case" : "record");
    }
}

static void print_json_number(const char *key, bool present, uint64_t number)
{
    if (present) {
        cli_print("\"%s\": %" PRIu64 ", ", key, number);
    } else {
        cli_print("\"%s\": null, ", key);
    }
}

static void print_json_failure(const kat_failure *failure, const kat_subject *subject)
{
    const kat_finding *found = &failure->finding;

    cli_print("\n    {");
    print_json_number("record", true, failure->position);
    print_json_number("count", failure->has_count, failure->count);
    print_json_number("line", failure->line != 0, failure->line);
    cli_print("\"lengths\": {\"%s\": %zu", kat_field_names[kat_message_field(failure->kind)],
              failure->message_len);
    if (failure->kind != KAT_PERMUTATION) {
        cli_print(", \"%s\": %zu", kat_field_names[kat_side_field(failure->kind)],
                  failure->side_len);
    }
    cli_print("}, ");
    cli_print("\"field\": \"%s\", ", kat_field_names[found->field]);
    print_json_number("byte", found->problem != KAT_WRONG_KIND, found->offset);
    cli_print("\"backends\": [");
    print_backends(failure->backends, "\"");
    cli_print("], \"message\": \"");
    print_finding(found, subject);
    cli_print("\"}");
}

static void print_json_summary(const char *key, kat_summary summary)
{
    cli_print("\"%s\": ", key);
    cli_print_json_string(summary.text[0] != '\0' ? summary.text : NULL);
    cli_print(", ");
}

/* The part that the object describes: the first that is as bad as the file. */
static const kat_part *telling_part(const kat_verdict *verdict)
{
    size_t i = 0;

    while (i + 1 < verdict->part_count && verdict->parts[i].outcome != verdict->outcome) {
        i++;
    }
    return &verdict->parts[i];
}

void kat_print_json(const char *name, const kat_verdict *verdict)
{
    static const char *const statuses[] = {"ok", "failed", "unmatched", "error"};
    const kat_part *part = telling_part(verdict);
    const kat_tally *tally = &part->tally;
    const kat_reading *reading = &verdict->reading;
    uint64_t failed = 0;

    cli_print("{\"file\": ");
    cli_print_json_string(cli_looks_secret(name) ? cli_quote(name).text : name);
    cli_print(", \"status\": \"%s\", \"algorithm\": ", statuses[verdict->outcome]);
    cli_print_json_string(verdict->outcome == KAT_UNMATCHED ? NULL : tally->subject.name);
    cli_print(", \"algorithms\": [");
    for (const kat_part *each = verdict->parts; each < verdict->parts + verdict->part_count;
         each++) {
        cli_print("%s", each > verdict->parts ? ", " : "");
        cli_print_json_string(each->outcome == KAT_UNMATCHED ? NULL : each->tally.subject.name);
        failed += each->outcome == KAT_UNMATCHED ? each->records : each->tally.failed;
    }
    cli_print("], \"backends\": [");
    print_backends(backends_of(tally), "\"");
    cli_print("], ");
    print_json_number("records", true, reading->records);
    print_json_number("failed", true, failed);
    print_json_number("skipped", true, 0);
    print_json_number("partial", true, tally->modelled);
    print_json_number("skipped_lines", true, reading->skipped_before + reading->skipped_after);
    print_json_summary("pattern", pattern_of(part));
    print_json_summary("cause", part->cause);
    print_json_summary("untested", untested_in(part));

    cli_print("\"failures\": [");
    for (size_t i = 0; i < failures_shown(tally); i++) {
        cli_print("%s", i > 0 ? "," : "");
        print_json_failure(&tally->failures[i], &tally->subject);
    }
    cli_print("], \"error\": ");
    if (verdict->outcome != KAT_UNREADABLE) {
        cli_print("null}");
        return;
    }
    cli_print("{");
    print_json_number("line", reading->error.line != 0, reading->error.line);
    cli_print("\"message\": ");
    cli_print_json_string(reading->error.message);
    cli_print("}}");
}

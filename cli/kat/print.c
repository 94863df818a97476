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
static void print_finding(const kat_finding *found, const char *algorithm)
{
    const char *field = kat_field_names[found->field];

    switch (found->problem) {
    case KAT_WRONG_KIND:
        cli_print("%s has no %s: it is a %s", algorithm, field,
                  found->field == KAT_MD ? "cipher" : "hash");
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

static void print_failure_line(const kat_failure *failure, const char *algorithm)
{
    cli_print("line %" PRIu64 ": record %" PRIu64, failure->line, failure->position);
    if (failure->has_count) {
        cli_print(" (Count = %" PRIu64 ")", failure->count);
    }
    cli_print(": ");
    print_finding(&failure->finding, algorithm);
    if (failure->finding.operation != NULL) {
        cli_print(" on ");
        print_backends(failure->backends, "");
    }
    cli_print("\n");
}

void kat_print_text(const char *name, const kat_verdict *verdict)
{
    const kat_tally *tally = &verdict->tally;
    const cli_quoted quoted = cli_quote(name);
    const char *plural = verdict->records == 1 ? "" : "s";

    for (size_t i = 0; i < failures_shown(tally); i++) {
        cli_print("%s: ", quoted.text);
        print_failure_line(&tally->failures[i], tally->algorithm);
    }
    if (verdict->outcome == KAT_PASSED) {
        cli_print("%s: OK: %s, %" PRIu64 " record%s, on ", quoted.text, tally->algorithm,
                  verdict->records, plural);
        print_backends(tally->backends, "");
        cli_print("\n");
    } else if (verdict->outcome == KAT_FAILED) {
        cli_print("%s: FAILED: %s, %" PRIu64 " of %" PRIu64 " record%s wrong\n", quoted.text,
                  tally->algorithm, tally->failed, verdict->records, plural);
    } else if (verdict->outcome == KAT_UNMATCHED) {
        cli_print("%s: FAILED: matches none of the algorithms; %s%s\n", quoted.text,
                  tally->algorithm != NULL ? "the closest is " : "name one with -a to see why",
                  tally->algorithm != NULL ? tally->algorithm : "");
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

static void print_json_failure(const kat_failure *failure, const char *algorithm)
{
    const kat_finding *found = &failure->finding;

    cli_print("\n    {");
    print_json_number("record", true, failure->position);
    print_json_number("count", failure->has_count, failure->count);
    print_json_number("line", true, failure->line);
    cli_print("\"field\": \"%s\", ", kat_field_names[found->field]);
    print_json_number("byte", found->problem != KAT_WRONG_KIND, found->offset);
    cli_print("\"backends\": [");
    print_backends(failure->backends, "\"");
    cli_print("], \"message\": \"");
    print_finding(found, algorithm);
    cli_print("\"}");
}

void kat_print_json(const char *name, const kat_verdict *verdict)
{
    static const char *const statuses[] = {"ok", "failed", "unmatched", "error"};
    const kat_tally *tally = &verdict->tally;
    const bool unmatched = verdict->outcome == KAT_UNMATCHED;

    cli_print("{\"file\": ");
    cli_print_json_string(cli_looks_secret(name) ? cli_quote(name).text : name);
    cli_print(", \"status\": \"%s\", \"algorithm\": ", statuses[verdict->outcome]);
    cli_print_json_string(unmatched ? NULL : tally->algorithm);
    cli_print(", \"backends\": [");
    print_backends(tally->backends, "\"");
    cli_print("], ");
    print_json_number("records", true, verdict->records);
    print_json_number("failed", true, unmatched ? verdict->records : tally->failed);

    cli_print("\"failures\": [");
    for (size_t i = 0; i < failures_shown(tally); i++) {
        cli_print("%s", i > 0 ? "," : "");
        print_json_failure(&tally->failures[i], tally->algorithm);
    }
    cli_print("], \"error\": ");
    if (verdict->outcome != KAT_UNREADABLE) {
        cli_print("null}");
        return;
    }
    cli_print("{");
    print_json_number("line", verdict->error.line != 0, verdict->error.line);
    cli_print("\"message\": ");
    cli_print_json_string(verdict->error.message);
    cli_print("}}");
}

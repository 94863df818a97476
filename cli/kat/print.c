/* A verdict as text or as JSON. */
#include "cli/kat/verdict.h"
#include "cli/quote.h"

#include <aglar.h>
#include <inttypes.h>

static void print_backends(FILE *out, kat_backends set, const char *quote)
{
    const char *separator = "";

    for (size_t i = 0; aglar_backend_at(i) != NULL; i++) {
        if (set >> i & 1) {
            fprintf(out, "%s%s%s%s", separator, quote, aglar_backend_at(i), quote);
            separator = ", ";
        }
    }
}

static size_t failures_shown(const kat_tally *tally)
{
    return tally->failed < KAT_FAILURES_SHOWN ? (size_t)tally->failed : KAT_FAILURES_SHOWN;
}

/* Nothing in this needs a JSON escape. */
static void print_finding(FILE *out, const kat_finding *found, const char *algorithm)
{
    const char *field = kat_field_names[found->field];

    switch (found->problem) {
    case KAT_WRONG_KIND:
        fprintf(out, "%s has no %s: it is a %s", algorithm, field,
                found->field == KAT_MD ? "cipher" : "hash");
        break;
    case KAT_WRONG_LENGTH:
        fprintf(out, "%s has %zu bytes, where %s needs %zu", field, found->in_file, algorithm,
                found->computed);
        break;
    case KAT_WRONG_BYTE:
        fprintf(out, "%s differs at byte %zu: the file has %02zX, %s gives %02zX", field,
                found->offset, found->in_file, found->operation, found->computed);
        break;
    case KAT_REFUSED:
        fprintf(out, "%s refuses the right %s", found->operation, field);
        break;
    default:
        fprintf(out, "%s accepts %s with a bit flipped in byte %zu", found->operation, field,
                found->offset);
        break;
    }
}

static void print_failure_line(FILE *out, const kat_failure *failure, const char *algorithm)
{
    fprintf(out, "line %" PRIu64 ": record %" PRIu64, failure->line, failure->position);
    if (failure->has_count) {
        fprintf(out, " (Count = %" PRIu64 ")", failure->count);
    }
    fputs(": ", out);
    print_finding(out, &failure->finding, algorithm);
    if (failure->finding.operation != NULL) {
        fputs(" on ", out);
        print_backends(out, failure->backends, "");
    }
    fputc('\n', out);
}

void kat_print_text(FILE *out, const char *name, const kat_verdict *verdict)
{
    const kat_tally *tally = &verdict->tally;
    const cli_quoted quoted = cli_quote(name);
    const char *plural = verdict->records == 1 ? "" : "s";

    for (size_t i = 0; i < failures_shown(tally); i++) {
        fprintf(out, "%s: ", quoted.text);
        print_failure_line(out, &tally->failures[i], tally->algorithm);
    }
    if (verdict->outcome == KAT_PASSED) {
        fprintf(out, "%s: OK: %s, %" PRIu64 " record%s, on ", quoted.text, tally->algorithm,
                verdict->records, plural);
        print_backends(out, tally->backends, "");
        fputc('\n', out);
    } else if (verdict->outcome == KAT_FAILED) {
        fprintf(out, "%s: FAILED: %s, %" PRIu64 " of %" PRIu64 " record%s wrong\n", quoted.text,
                tally->algorithm, tally->failed, verdict->records, plural);
    } else if (verdict->outcome == KAT_UNMATCHED) {
        fprintf(out, "%s: FAILED: matches none of the algorithms; %s%s\n", quoted.text,
                tally->algorithm != NULL ? "the closest is " : "name one with -a to see why",
                tally->algorithm != NULL ? tally->algorithm : "");
    }
}

static unsigned code_of(const char *character, size_t len)
{
    unsigned code = (uint8_t)character[0] & (len == 1 ? 0x7FU : 0x7FU >> len);

    for (size_t i = 1; i < len; i++) {
        code = code << 6 | ((uint8_t)character[i] & 0x3FU);
    }
    return code;
}

/* JSON holds only Unicode, so a stray byte becomes U+FFFD. */
static void print_json_string(FILE *out, const char *text)
{
    if (text == NULL) {
        fputs("null", out);
        return;
    }
    fputc('"', out);
    while (*text != '\0') {
        const size_t len = cli_utf8_length(text);
        if (len == 0) {
            fputs("\\ufffd", out);
        } else if (cli_printable_length(text) == 0) {
            fprintf(out, "\\u%04x", code_of(text, len));
        } else {
            fprintf(out, "%s%.*s", *text == '"' || *text == '\\' ? "\\" : "", (int)len, text);
        }
        text += len > 0 ? len : 1;
    }
    fputc('"', out);
}

static void print_json_number(FILE *out, const char *key, bool present, uint64_t number)
{
    if (present) {
        fprintf(out, "\"%s\": %" PRIu64 ", ", key, number);
    } else {
        fprintf(out, "\"%s\": null, ", key);
    }
}

static void print_json_failure(FILE *out, const kat_failure *failure, const char *algorithm)
{
    const kat_finding *found = &failure->finding;

    fputs("\n    {", out);
    print_json_number(out, "record", true, failure->position);
    print_json_number(out, "count", failure->has_count, failure->count);
    print_json_number(out, "line", true, failure->line);
    fprintf(out, "\"field\": \"%s\", ", kat_field_names[found->field]);
    print_json_number(out, "byte", found->problem != KAT_WRONG_KIND, found->offset);
    fputs("\"backends\": [", out);
    print_backends(out, failure->backends, "\"");
    fputs("], \"message\": \"", out);
    print_finding(out, found, algorithm);
    fputs("\"}", out);
}

void kat_print_json(FILE *out, const char *name, const kat_verdict *verdict)
{
    static const char *const statuses[] = {"ok", "failed", "unmatched", "error"};
    const kat_tally *tally = &verdict->tally;
    const bool unmatched = verdict->outcome == KAT_UNMATCHED;

    fputs("{\"file\": ", out);
    print_json_string(out, cli_looks_secret(name) ? cli_quote(name).text : name);
    fprintf(out, ", \"status\": \"%s\", \"algorithm\": ", statuses[verdict->outcome]);
    print_json_string(out, unmatched ? NULL : tally->algorithm);
    fputs(", \"backends\": [", out);
    print_backends(out, tally->backends, "\"");
    fputs("], ", out);
    print_json_number(out, "records", true, verdict->records);
    print_json_number(out, "failed", true, unmatched ? verdict->records : tally->failed);

    fputs("\"failures\": [", out);
    for (size_t i = 0; i < failures_shown(tally); i++) {
        fputs(i > 0 ? "," : "", out);
        print_json_failure(out, &tally->failures[i], tally->algorithm);
    }
    fputs("], \"error\": ", out);
    if (verdict->outcome != KAT_UNREADABLE) {
        fputs("null}", out);
        return;
    }
    fputc('{', out);
    print_json_number(out, "line", verdict->error.line != 0, verdict->error.line);
    fputs("\"message\": ", out);
    print_json_string(out, verdict->error.message);
    fputs("}}", out);
}

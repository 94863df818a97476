#include "cli/kat/pattern.h"

#include <stdio.h>
#include <string.h>

enum { RIGHT, WRONG };
enum { OF_MESSAGE, OF_SIDE, OF_EITHER };

/* Each but the last comes once for each measure. The likelier explanations come first. */
enum {
    NOT_EMPTY = 0,
    FULL_LAST_BLOCK = KAT_MEASURES,
    PARTIAL_LAST_BLOCK = 2 * KAT_MEASURES,
    EMPTY = 3 * KAT_MEASURES,
    IS_RECORD = 4 * KAT_MEASURES
};

static unsigned traits_of_length(size_t len, size_t rate)
{
    if (len == 0) {
        return 1U << EMPTY;
    }
    return 1U << NOT_EMPTY | 1U << (len % rate == 0 ? FULL_LAST_BLOCK : PARTIAL_LAST_BLOCK);
}

void kat_pattern_add(kat_pattern *pattern, const kat_subject *subject, const kat_record *record,
                     const kat_finding *finding)
{
    const bool wrong = finding->problem != KAT_NO_PROBLEM;
    const size_t rate = subject->kind == KAT_PERMUTATION ? 1 : subject->block_size;
    const size_t len = record->fields[kat_message_field(record->kind)].len;
    const size_t side_len = record->fields[kat_side_field(record->kind)].len;
    const size_t lengths[KAT_MEASURES] = {len, side_len, len > side_len ? len : side_len};
    const unsigned of_message = traits_of_length(len, rate);
    const unsigned of_side = traits_of_length(side_len, rate);
    const unsigned traits = of_message << OF_MESSAGE | of_side << OF_SIDE |
                            (of_message | of_side) << OF_EITHER | 1U << IS_RECORD;

    for (size_t i = 0; i < KAT_MEASURES; i++) {
        if (wrong && (pattern->some_have[WRONG] == 0 || lengths[i] < pattern->shortest_wrong[i])) {
            pattern->shortest_wrong[i] = lengths[i];
        } else if (!wrong && lengths[i] >= pattern->past_longest_right[i]) {
            pattern->past_longest_right[i] = lengths[i] + 1;
        }
    }
    pattern->some_have[wrong] |= traits;
    pattern->some_lack[wrong] |= ~traits;
    if (wrong) {
        const bool in_tag = finding->problem == KAT_WRONG_BYTE && finding->field == KAT_CT &&
                            finding->offset >= len;

        pattern->some_ciphertext_is_wrong |= !in_tag;
        pattern->some_ciphertext_is_right |= in_tag && len > 0;
    }
}

static const char *input_named(kat_kind kind, unsigned measure)
{
    static const char *const names[2][KAT_MEASURES] = {
        {"message", "associated data", "message or associated data"},
        {"message", "customization string", "message or customization string"},
    };

    return names[kind == KAT_HASH][measure];
}

/* False if the set is empty. */
static bool tell_trait(kat_summary *summary, unsigned traits, const char *which, kat_kind kind)
{
    static const char *const phrases[] = {"a non-empty", "a full last block of",
                                          "a partial last block of", "an empty"};

    for (unsigned trait = 0; trait < IS_RECORD; trait++) {
        if (traits >> trait & 1) {
            const bool is_plain = trait == NOT_EMPTY + OF_SIDE && kind == KAT_CIPHER;

            snprintf(summary->text, sizeof summary->text, "%s records with %s%s%s are wrong", which,
                     is_plain ? "" : phrases[trait / KAT_MEASURES], is_plain ? "" : " ",
                     input_named(kind, trait % KAT_MEASURES));
            return true;
        }
    }
    return false;
}

static bool tell_threshold(kat_summary *summary, const kat_pattern *pattern, kat_kind kind)
{
    for (unsigned measure = 0; measure < KAT_MEASURES; measure++) {
        if (pattern->shortest_wrong[measure] >= pattern->past_longest_right[measure]) {
            snprintf(summary->text, sizeof summary->text,
                     "records are wrong from %zu bytes of %s up, and right below that",
                     pattern->shortest_wrong[measure], input_named(kind, measure));
            return true;
        }
    }
    return false;
}

kat_summary kat_pattern_summary(const kat_pattern *pattern, kat_kind kind)
{
    const unsigned shared = pattern->some_have[WRONG] & ~pattern->some_lack[WRONG];
    kat_summary summary = {""};

    if (pattern->some_have[WRONG] == 0) {
        return summary;
    }
    if (pattern->some_have[RIGHT] == 0) {
        summary = (kat_summary){"all records are wrong"};
    } else if (kind != KAT_PERMUTATION &&
               !tell_trait(&summary, shared & ~pattern->some_have[RIGHT], "only", kind) &&
               !tell_threshold(&summary, pattern, kind)) {
        tell_trait(&summary, shared & pattern->some_lack[RIGHT], "only some", kind);
    }
    if (pattern->some_ciphertext_is_right && !pattern->some_ciphertext_is_wrong) {
        const size_t used = strlen(summary.text);

        snprintf(summary.text + used, sizeof summary.text - used,
                 "%sonly tags differ, and every ciphertext is right", used > 0 ? "; " : "");
    }
    return summary;
}

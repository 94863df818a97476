#include "cli/kat/pattern.h"

enum { RIGHT, WRONG };
enum { OF_MESSAGE, OF_SIDE, OF_EITHER };

/* The likelier explanations come first. Those of a length come once for each measure. */
enum {
    MASKED,
    PARTIAL_BYTE,
    TRUNCATED_TAG,
    NOT_EMPTY,
    FULL_LAST_BLOCK = NOT_EMPTY + KAT_MEASURES,
    PARTIAL_LAST_BLOCK = FULL_LAST_BLOCK + KAT_MEASURES,
    EMPTY = PARTIAL_LAST_BLOCK + KAT_MEASURES,
    IS_RECORD = EMPTY + KAT_MEASURES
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
    const bool is_truncated = subject->kind == KAT_CIPHER &&
                              kat_tag_len(subject, record) < aglar_aead_tag_size(&subject->cipher);
    const size_t answer_len = record->fields[kat_answer_field(record->kind)].len;
    const unsigned traits = of_message << OF_MESSAGE | of_side << OF_SIDE |
                            (of_message | of_side) << OF_EITHER | 1U << IS_RECORD |
                            (unsigned)kat_is_masked(subject, record) << MASKED |
                            (unsigned)is_truncated << TRUNCATED_TAG |
                            (unsigned)kat_has_partial_byte(record) << PARTIAL_BYTE;

    if (!wrong && kat_is_forgery(record)) {
        return; /* even a broken port refuses it */
    }
    pattern->longest_answer =
        answer_len > pattern->longest_answer ? answer_len : pattern->longest_answer;
    for (size_t i = 0; i < KAT_MEASURES; i++) {
        if (wrong && (pattern->some_have[WRONG] == 0 || lengths[i] < pattern->shortest_wrong[i])) {
            pattern->shortest_wrong[i] = lengths[i];
        } else if (!wrong && lengths[i] >= pattern->past_longest_right[i]) {
            pattern->past_longest_right[i] = lengths[i] + 1;
        }
    }
    pattern->some_have[wrong] |= traits;
    pattern->some_lack[wrong] |= ~traits;
    if (wrong && finding->problem != KAT_WRONG_VERDICT) {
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
    static const char *const plain[NOT_EMPTY] = {"nonce masking", "a partial byte",
                                                 "a truncated tag"};
    static const char *const phrases[] = {"a non-empty ", "a full last block of ",
                                          "a partial last block of ", "an empty "};

    for (unsigned trait = 0; trait < IS_RECORD; trait++) {
        if (traits >> trait & 1 && trait < NOT_EMPTY) {
            kat_append(summary, "%s records with %s are wrong", which, plain[trait]);
            return true;
        }
        if (traits >> trait & 1) {
            const bool needs_none = trait == NOT_EMPTY + OF_SIDE && kind == KAT_CIPHER;

            kat_append(summary, "%s records with %s%s are wrong", which,
                       needs_none ? "" : phrases[(trait - NOT_EMPTY) / KAT_MEASURES],
                       input_named(kind, (trait - NOT_EMPTY) % KAT_MEASURES));
            return true;
        }
    }
    return false;
}

static bool tell_threshold(kat_summary *summary, const kat_pattern *pattern, kat_kind kind)
{
    for (unsigned measure = 0; measure < KAT_MEASURES; measure++) {
        if (pattern->shortest_wrong[measure] >= pattern->past_longest_right[measure]) {
            kat_append(summary, "records are wrong from %zu bytes of %s up, and right below that",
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
        kat_append(&summary, "%sonly tags differ, and every ciphertext is right",
                   summary.text[0] != '\0' ? "; " : "");
    }
    return summary;
}

kat_summary kat_untested_paths(const kat_pattern *pattern, const kat_subject *subject)
{
    /* Only in SPARKLE's modes can a full block be the last. */
    const size_t needed = subject->block_size + kat_is_sparkle(subject);
    const bool lacks_message = pattern->past_longest_right[OF_MESSAGE] <= needed;
    const bool lacks_side = (subject->kind == KAT_CIPHER || subject->is_customized) &&
                            pattern->past_longest_right[OF_SIDE] <= needed;
    const bool lacks_output = subject->is_xof && pattern->longest_answer <= subject->block_size;
    const bool has_slim_steps = kat_is_sparkle(subject) && subject->kind == KAT_CIPHER;
    kat_summary summary = {""};

    if (subject->kind == KAT_PERMUTATION || !(lacks_message || lacks_side || lacks_output)) {
        return summary;
    }
    if (pattern->some_have[RIGHT] == 0) {
        return (kat_summary){KAT_ONLY_FORGERIES};
    }
    kat_append(&summary, "the records are too short to reach %sa second block of ",
               has_slim_steps ? "SPARKLE's slim steps, which come before " : "");
    if (lacks_message || lacks_side) {
        const unsigned measure = lacks_message ? lacks_side * OF_EITHER : OF_SIDE;

        kat_append(&summary, "%s%s", input_named(subject->kind, measure),
                   lacks_output ? " or " : "");
    }
    kat_append(&summary, "%s; 'aglar kat generate --long %s' writes longer ones",
               lacks_output ? "output" : "", subject->name);
    return summary;
}

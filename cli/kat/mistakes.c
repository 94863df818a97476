#include "cli/kat/mistakes.h"

#include "cli/kat/check.h"
#include "cli/text/hex.h"

#include <stdlib.h>
#include <string.h>

/* The search runs a short record thousands of times, and all the rest a few times. */
enum { LONGEST_KEPT = 32 << 10, EVIDENCE_ROOM = 8 << 20, MOST_AT_ONCE = 5 };

#define INPUTS (FLAW(SWAP_SECRETS) | FLAW(SWAP_DATA))
#define BOTH_WAYS (FLAW(SWAP_DATA) | FLAW(SWAP_OUTPUT))
#define SLIM (FLAW(STEPS_IN_SIDE) | FLAW(STEPS_IN_MESSAGE) | FLAW(STEPS_IN_OUTPUT))
#define BIG (FLAW(STEPS_FIRST) | FLAW(STEPS_LAST))

typedef enum pairing {
    ALONE,  /* it has many values to try, or is rare */
    PAIRS,  /* with any other that pairs */
    IN_V12, /* the same; and Ascon v1.2 did this, so a port may keep any number of them */
} pairing;

/* The likelier come first. In the texts, @ stands for the bits of a word, and # for a count. */
static const struct mistake {
    uint64_t flaws;
    pairing pairing;
    const char *text;
    unsigned least, most; /* of the value */
} mistakes[] = {
    /* clang-format off */
    {FLAW(KEY_FOR_NONCE),          PAIRS,  "key and nonce are swapped", 0, 0},
    {FLAW(SECRETS_IN_OTHER_ORDER), PAIRS,  "key and nonce are swapped in the first state", 0, 0},
    {FLAW(MESSAGE_FOR_AD),         ALONE,  "message and associated data are swapped", 0, 0},
    {FLAW(TAG_FIRST),              PAIRS,  "the tag comes before the ciphertext, and belongs after it", 0, 0},
    {FLAW(TAG_FROM_END),           PAIRS,  "a truncated tag is the end of the full one, and must be its start", 0, 0},
    {FLAW(NO_MASKING),             PAIRS,  "nonce masking is left out: the second key must be XORed into the nonce", 0, 0},

    {FLAW(SWAP_OUTPUT),            PAIRS,  "the output's @-bit words are in the other byte order", 0, 0},
    {INPUTS | FLAW(SWAP_PADDING) | FLAW(SWAP_OUTPUT),
                                   IN_V12, "all @-bit words are loaded and stored big-endian", 0, 0},
    {INPUTS | FLAW(SWAP_OUTPUT),   PAIRS,  "all @-bit words are loaded and stored big-endian, but not the padding", 0, 0},
    {FLAW(SWAP_SECRETS),           PAIRS,  "the key's and nonce's @-bit words are loaded big-endian", 0, 0},
    {INPUTS | FLAW(SWAP_PADDING),  PAIRS,  "the inputs' @-bit words are loaded big-endian", 0, 0},
    {INPUTS,                       ALONE,  "the inputs' @-bit words are loaded big-endian, but not the padding", 0, 0},
    {FLAW(SWAP_DATA) | FLAW(SWAP_PADDING),
                                   ALONE,  "the data's @-bit words are loaded big-endian", 0, 0},
    {BOTH_WAYS | FLAW(SWAP_PADDING),
                                   ALONE,  "the data's @-bit words are loaded and stored big-endian", 0, 0},
    {FLAW(SWAP_STATE),             PAIRS,  "the permutation takes its words in the other byte order, big-endian", 0, 0},
    {FLAW(SWAP_STATE) | FLAW(OTHER_IV),
                                   PAIRS,  "the state's @-bit words are big-endian", IV_REVERSED, IV_REVERSED},

    {FLAW(PAD_WITH_80),            IN_V12, "the padding byte is 0x80", 0, 0},
    {FLAW(SWAP_PADDING),           IN_V12, "the padding is placed as in a big-endian word", 0, 0},
    {FLAW(PAD_WITH_01),            PAIRS,  "the padding byte is 0x01", 0, 0},
    {FLAW(NO_PADDING_BLOCK),       ALONE,  "no padding block follows a full last block", 1, OMIT_ALL},
    {FLAW(NO_PADDING),             PAIRS,  "the padding byte is left out", 0, 0},
    {FLAW(EXTRA_PADDING_BLOCK),    PAIRS,  "a padding block follows a full last block, which needs none", 0, 0},
    {FLAW(PADS_EMPTY_SIDE),        PAIRS,  "empty associated data is padded and absorbed, and must be skipped", 0, 0},
    {FLAW(SKIPS_EMPTY_SIDE),       PAIRS,  "empty associated data or customization is skipped, and must be padded and absorbed", 0, 0},
    {FLAW(SKIPS_EMPTY_MESSAGE),    PAIRS,  "an empty message is skipped, and must be padded", 0, 0},
    {FLAW(OTHER_RATE),             PAIRS,  "the block size is wrong: AEAD128 takes 16 bytes, and the hashes 8", 0, 0},
    {FLAW(OTHER_RATE) | SLIM,      IN_V12, "blocks have 8 bytes and 6 rounds between them, which is Ascon-128", 6, 6},

    {FLAW(NO_DOMAIN),              PAIRS,  "domain separation is left out", 0, 0},
    {FLAW(DOMAIN_IN_LOW_BYTE),     IN_V12, "the domain bit or constant goes to the low end of its word, and belongs at the top", 0, 0},
    {FLAW(DOMAIN_AT_OTHER_END),    PAIRS,  "the domain bit is at the wrong end of its byte", 0, 0},
    {FLAW(DOMAIN_IN_LOW_BYTE) | FLAW(DOMAIN_AT_OTHER_END),
                                   PAIRS,  "the domain bit goes to the lowest byte of its word, and belongs in the highest", 0, 0},
    {FLAW(DOMAIN_ONLY_AFTER_AD),   PAIRS,  "domain separation is left out when there is no associated data", 0, 0},
    {FLAW(FULL_AS_PARTIAL),        PAIRS,  "a full last block gets the domain constant of a partial one", 0, 0},
    {FLAW(PARTIAL_AS_FULL),        PAIRS,  "a partial last block gets the domain constant of a full one", 0, 0},

    {FLAW(NO_FIRST_KEY),           PAIRS,  "the key is not added after the first permutation", 0, 0},
    {FLAW(NO_FINAL_KEY),           PAIRS,  "the key is not added before the last permutation", 0, 0},
    {FLAW(NO_TAG_KEY),             PAIRS,  "the key is not added to the tag", 0, 0},
    {FLAW(FINAL_KEY_TOO_EARLY),    PAIRS,  "before the last permutation the key goes into x1 and x2, and belongs in x2 and x3", 0, 0},
    {FLAW(FINAL_KEY_ELSEWHERE),    ALONE,  "before the last permutation the key goes into the wrong words, and belongs in x2 and x3", 0, 3},

    {SLIM,                         ALONE,  "the permutation between blocks #", 0, 16},
    {FLAW(STEPS_FIRST),            ALONE,  "the first permutation #", 0, 16},
    {FLAW(STEPS_LAST),             ALONE,  "the permutation after the last block #", 0, 16},
    {BIG,                          ALONE,  "the permutation at the start and at the end #", 0, 16},
    {FLAW(STEPS_IN_SIDE),          ALONE,  "the permutation between blocks of associated data or customization #", 0, 16},
    {FLAW(STEPS_IN_MESSAGE),       ALONE,  "the permutation between blocks of message #", 0, 16},
    {FLAW(STEPS_IN_OUTPUT),        ALONE,  "the permutation between blocks of output #", 0, 16},
    {SLIM | BIG,                   ALONE,  "every permutation #", 1, 16},
    {SLIM | FLAW(STEPS_LAST),      ALONE,  "every permutation but the first #", 1, 16},
    {FLAW(EXTRA_PERMUTATION),      PAIRS,  "one permutation too many follows the message's last block", 0, 0},
    {FLAW(NO_SIDE_PERMUTATION),    PAIRS,  "no permutation follows the last block of associated data", 0, 0},
    {FLAW(CONSTANTS_FROM_START),   ALONE,  "the rounds take the first round constants, and must take the last", 0, 4},

    {FLAW(OLD_IV),                 IN_V12, "the IV is an old one", 0, 0},
    {FLAW(OTHER_IV),               ALONE,  "the IV is that of another function of the standard", 0, IV_OLD - 1},
    {FLAW(OTHER_IV),               ALONE,  "the IV is one of those of Ascon v1.2", IV_OLD, IV_ZERO - 1},
    {FLAW(OTHER_IV),               ALONE,  "the IV is left out", IV_ZERO, IV_ZERO},
    {FLAW(OTHER_IV),               ALONE,  "the IV is in the other byte order", IV_REVERSED, IV_REVERSED},
    {FLAW(OTHER_IV),               ALONE,  "the IV is cut to 32 bits", IV_HALF, IV_HALF},
    {FLAW(OTHER_IV),               ALONE,  "the IV depends on the length of the tag or the output, and must not", IV_WITH_LENGTH, IV_WITH_LENGTH},
    {FLAW(OTHER_IV),               ALONE,  "one hex digit of the IV is wrong", IV_TYPO, IV_TYPO + 255},

    {FLAW(Z_LENGTH_IN_BYTES),      PAIRS,  "the customization string's length is in bytes, and must be in bits", 0, 0},
    {FLAW(NO_Z_LENGTH),            PAIRS,  "the customization string's length is left out", 0, 0},
    {FLAW(NO_FEISTEL),             PAIRS,  "the Feistel step that mixes each block in is left out", 0, 0},
    {FLAW(NO_WHITENING),           PAIRS,  "rate whitening is left out", 0, 0},
    {FLAW(UNUSED_BITS_SET),        PAIRS,  "the unused bits of a partial byte are not cleared", 0, 0},
    {FLAW(WHOLE_BYTES),            PAIRS,  "an input's length is rounded up to whole bytes", 0, 0},
    {FLAW(BITS_AT_HIGH_END),       PAIRS,  "a partial byte has its bits at the high end, and must have them at the low end", 0, 0},
    /* clang-format on */
};

#define SWAPS (INPUTS | FLAW(SWAP_OUTPUT))

typedef struct kat_exhibit {
    struct kat_exhibit *next;
    kat_record record;
    size_t len; /* of all its fields */
} kat_exhibit;

void kat_keep(kat_evidence *evidence, kat_record *record)
{
    size_t len = record->asked_len;

    for (size_t i = 0; i < KAT_FIELDS; i++) {
        len += record->fields[i].len;
    }
    kat_exhibit *kept =
        len <= LONGEST_KEPT && evidence->size < EVIDENCE_ROOM ? malloc(sizeof *kept) : NULL;
    if (kept != NULL) {
        *kept = (kat_exhibit){evidence->first, *record, len};
        *evidence = (kat_evidence){kept, evidence->size + sizeof *kept + len};
        memset(record->fields, 0, sizeof record->fields);
    }
}

void kat_evidence_clear(kat_evidence *evidence)
{
    while (evidence->first != NULL) {
        kat_exhibit *kept = evidence->first;

        evidence->first = kept->next;
        kat_record_clear(&kept->record);
        free(kept);
    }
}

typedef struct search {
    const kat_subject *subject;
    const kat_exhibit *first;
    const kat_record *witness; /* the shortest that is wrong */
    bool excuses_part_words;
    const struct mistake *chosen[MOST_AT_ONCE];
    kat_flaws flaws; /* of those chosen */
    uint8_t answer[LONGEST_KEPT + (2 * AGLAR_MAX_DIGEST_SIZE)], plaintext[LONGEST_KEPT];
} search;

static void exchange(kat_value *a, kat_value *b)
{
    const kat_value first = *a;

    *a = *b;
    *b = first;
}

/* Whether a port with these flaws gives the record's answer for its inputs. */
static bool gives_answer(search *s, kat_flaws flaws, kat_record record)
{
    kat_value *fields = record.fields;
    const kat_value *wanted = &fields[kat_answer_field(record.kind)];

    if (flaws.set & FLAW(KEY_FOR_NONCE)) {
        exchange(&fields[KAT_KEY], &fields[KAT_NONCE]);
    }
    if (flaws.set & FLAW(MESSAGE_FOR_AD)) {
        exchange(&fields[KAT_PT], &fields[KAT_AD]);
    }
    if (flaws.set & FLAW(NO_MASKING) && kat_is_masked(s->subject, &record)) {
        fields[KAT_KEY].len /= fields[KAT_SECOND_KEY].line != 0 ? 1 : 2;
        fields[KAT_SECOND_KEY] = (kat_value){0};
    }
    const kat_value message = fields[KAT_PT];
    for (size_t i = 0; flaws.set & FLAW(WHOLE_BYTES) && i < KAT_FIELDS; i++) {
        fields[i].spare_bits = i == KAT_TAG || i == KAT_MD ? fields[i].spare_bits : 0;
    }
    if (wanted->len != kat_answer_len(s->subject, &record) ||
        !kat_compute(s->subject, &(kat_model){.flaws = flaws}, &record, s->answer)) {
        return false;
    }

    const size_t shift = flaws.set & FLAW(TAG_FIRST) ? message.len : 0;
    const unsigned last_spare = fields[KAT_TAG].spare_bits + fields[KAT_MD].spare_bits;
    for (size_t i = 0; i < wanted->len; i++) {
        const unsigned spare =
            i + 1 == wanted->len ? last_spare : (i + 1 == message.len) * message.spare_bits;
        const bool is_loose = flaws.set & (FLAW(UNUSED_BITS_SET) | FLAW(WHOLE_BYTES));

        if ((s->answer[(i + shift) % wanted->len] ^ wanted->bytes[i]) & 0xFF >> spare * is_loose) {
            return false;
        }
    }
    return true;
}

/* A port refuses what is forged, and also what is genuine but not as it would have sealed it. */
static bool gives_record(search *s, kat_flaws flaws, const kat_record *record)
{
    kat_record opened = *record;
    kat_value *fields = opened.fields;

    if (!kat_is_forgery(record)) {
        return gives_answer(s, flaws, opened);
    }
    if (!kat_decrypt(s->subject, record, fields[KAT_CT].bytes, s->plaintext)) {
        return true;
    }
    fields[KAT_PT].bytes = s->plaintext;
    fields[KAT_PT].len = fields[KAT_CT].len - kat_tag_len(s->subject, record);
    return !gives_answer(s, flaws, opened);
}

static unsigned word_size_of(const search *s)
{
    const bool is_other = s->flaws.set & FLAW(OTHER_WORD_SIZE);

    return (s->subject->permutation->word_size == 8) != is_other ? 8 : 4;
}

/* What a port makes of part of a reversed word varies, so such a record may show nothing. */
static bool is_excused(const search *s, const kat_record *record)
{
    size_t lengths = 0;

    for (size_t i = 0; i < KAT_FIELDS; i++) {
        lengths |= record->fields[i].len;
    }
    return s->excuses_part_words && lengths % word_size_of(s) != 0;
}

static bool has_telling_answer(const kat_record *record)
{
    return !kat_is_forgery(record) &&
           record->fields[kat_answer_field(record->kind)].len >= KAT_BEYOND_CHANCE;
}

static bool gives_file(search *s)
{
    bool is_confirmed = !s->excuses_part_words;

    if (!is_excused(s, s->witness) && !gives_record(s, s->flaws, s->witness)) {
        return false;
    }
    for (const kat_exhibit *kept = s->first; kept != NULL; kept = kept->next) {
        const kat_record *record = &kept->record;

        if (record->kind != s->subject->kind || is_excused(s, record)) {
            continue;
        }
        if (!gives_record(s, s->flaws, record)) {
            return false;
        }
        is_confirmed = is_confirmed ||
                       (has_telling_answer(record) && !gives_record(s, (kat_flaws){0}, record));
    }
    return is_confirmed;
}

static bool is_worth_trying(const search *s, const struct mistake *mistake, unsigned value)
{
    const kat_permutation *permutation = s->subject->permutation;

    if (mistake->flaws & (SLIM | BIG) && value != 0) {
        return value >= permutation->least_steps && s->subject->kind != KAT_PERMUTATION;
    }
    if (mistake->flaws & FLAW(OTHER_IV)) {
        return kat_is_ascon(s->subject) && s->subject->kind != KAT_PERMUTATION;
    }
    return !s->excuses_part_words || mistake->flaws & (BOTH_WAYS | FLAW(SWAP_PADDING));
}

/* Chooses mistakes `depth` to `count` - 1, from `from` on. True once they give the file. */
static bool choose(search *s, const struct mistake *from, size_t depth, size_t count)
{
    const struct mistake *end = mistakes + (sizeof mistakes / sizeof mistakes[0]);
    const pairing needed = count == 1 ? ALONE : count == 2 ? PAIRS : IN_V12;
    const kat_flaws before = s->flaws;

    if (depth == count) {
        return gives_file(s);
    }
    for (const struct mistake *mistake = from; mistake < end; mistake++) {
        if (mistake->pairing < needed || mistake->flaws & before.set ||
            (before.value != 0 && mistake->most != 0) ||
            (before.set & FLAW(OTHER_WORD_SIZE) && !(mistake->flaws & SWAPS))) {
            continue;
        }
        s->chosen[depth] = mistake;
        for (unsigned value = mistake->least; value <= mistake->most; value++) {
            s->flaws = (kat_flaws){before.set | mistake->flaws, before.value | value};
            if (is_worth_trying(s, mistake, value) && choose(s, mistake + 1, depth + 1, count)) {
                return true;
            }
        }
    }
    s->flaws = before;
    return false;
}

static void describe(kat_summary *summary, const search *s, const struct mistake *mistake)
{
    kat_append(summary, "%s", summary->text[0] != '\0' ? "; and " : "");
    for (const char *c = mistake->text; *c != '\0'; c++) {
        if (*c == '@') {
            kat_append(summary, "%u", 8 * word_size_of(s));
        } else if (*c == '#' && s->flaws.value > 0) {
            kat_append(summary, "runs %u %s", s->flaws.value, s->subject->permutation->unit);
        } else {
            kat_append(summary, "%.*s", *c == '#' ? -1 : 1, *c == '#' ? "is left out" : c);
        }
    }
    if (mistake->pairing == IN_V12 && kat_is_ascon(s->subject)) {
        kat_append(summary, " (as in Ascon v1.2)");
    }
}

kat_cause kat_find_cause(const kat_evidence *evidence, const kat_subject *subject)
{
    /* From the simplest explanation on. */
    static const struct attempt {
        size_t count;
        bool has_other_word_size, excuses_part_words;
    } attempts[] = {{1, false, false}, {1, true, false},  {2, false, false}, {3, false, false},
                    {4, false, false}, {5, false, false}, {1, false, true},  {1, true, true}};
    enum { ATTEMPTS = sizeof attempts / sizeof attempts[0] };
    search *s = calloc(1, sizeof *s);
    kat_cause cause = {0};
    size_t shortest = SIZE_MAX;

    if (s == NULL) {
        return cause;
    }
    s->subject = subject;
    s->first = evidence->first;
    for (const kat_exhibit *kept = s->first; kept != NULL; kept = kept->next) {
        if (kept->len < shortest && kept->record.kind == subject->kind &&
            has_telling_answer(&kept->record) && !gives_record(s, s->flaws, &kept->record)) {
            shortest = kept->len;
            s->witness = &kept->record;
        }
    }
    for (unsigned i = 0; i < ATTEMPTS && s->witness != NULL && cause.likelihood == 0; i++) {
        s->flaws = (kat_flaws){attempts[i].has_other_word_size ? FLAW(OTHER_WORD_SIZE) : 0, 0};
        s->excuses_part_words = attempts[i].excuses_part_words;
        cause.likelihood = choose(s, mistakes, 0, attempts[i].count) ? ATTEMPTS - i : 0;
        for (size_t j = 0; cause.likelihood != 0 && j < attempts[i].count; j++) {
            describe(&cause.summary, s, s->chosen[j]);
        }
    }
    free(s);
    return cause;
}

const char *kat_competition_ascon(const kat_record *record)
{
    static const char *const first_answers[][2] = {
        {"Ascon-128", "E355159F292911F794CB1432A0103A8A"},
        {"Ascon-128a", "7A834E6F09210957067B10FD831F0078"},
        {"Ascon-80pq", "ABB688EFA0B9D56B33277A2C97D2146B"},
        {"Ascon-Hash", "7346BC14F036E87AE03D0997913088F5"},
        {"Ascon-Hasha", "AECD027026D0675F9DE7A8AD8CCF512D"},
        {"Ascon-Xof", "5D4CBDE6350EA4C174BD65B5B332F840"},
        {"Ascon-Xofa", "7C10DFFD6BB03BE262D72FBE1B0F5300"},
    };
    const kat_value *answer = &record->fields[kat_answer_field(record->kind)];
    char digits[32];

    if (answer->len < sizeof digits / 2) {
        return NULL;
    }
    cli_hex_encode(digits, answer->bytes, sizeof digits / 2, CLI_HEX_UPPER);
    for (size_t i = 0; i < sizeof first_answers / sizeof first_answers[0]; i++) {
        if (memcmp(digits, first_answers[i][1], sizeof digits) == 0) {
            return first_answers[i][0];
        }
    }
    return NULL;
}

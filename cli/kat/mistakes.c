#include "cli/kat/mistakes.h"
#include "cli/text/hex.h"

#include <stdlib.h>
#include <string.h>

enum {
    SECRETS = 1 << KAT_KEY | 1 << KAT_NONCE,
    INPUTS = SECRETS | 1 << KAT_PT | 1 << KAT_AD | 1 << KAT_MSG | 1 << KAT_Z | 1 << KAT_IN,
    ANSWERS = 1 << KAT_CT | 1 << KAT_MD | 1 << KAT_OUT,
};

typedef enum slip {
    NO_SLIP,
    REVERSED_STATE,
    KEY_FOR_NONCE,
    KEY_BEFORE_NONCE,
    MESSAGE_FOR_AD,
    TAG_FIRST
} slip;

static const struct mistake {
    slip slip;
    unsigned reversed; /* the fields whose words are in the other byte order */
    size_t word_size;
    const char *text;
} mistakes[] = {
    {KEY_FOR_NONCE, 0, 0, "key and nonce are swapped"},
    {KEY_BEFORE_NONCE, 0, 0, "key and nonce are swapped in the first state"},
    {MESSAGE_FOR_AD, 0, 0, "message and associated data are swapped"},
    {TAG_FIRST, 0, 0, "the tag comes before the ciphertext, and belongs after it"},
    {NO_SLIP, ANSWERS, 4, "the output's 32-bit words are in the other byte order"},
    {NO_SLIP, ANSWERS, 8, "the output's 64-bit words are in the other byte order"},
    {NO_SLIP, SECRETS, 4, "the key's and nonce's 32-bit words are in the other byte order"},
    {NO_SLIP, SECRETS, 8, "the key's and nonce's 64-bit words are in the other byte order"},
    {NO_SLIP, INPUTS, 4, "the inputs' 32-bit words are in the other byte order"},
    {NO_SLIP, INPUTS, 8, "the inputs' 64-bit words are in the other byte order"},
    {NO_SLIP, INPUTS | ANSWERS, 4, "all 32-bit words are in the other byte order"},
    {NO_SLIP, INPUTS | ANSWERS, 8, "all 64-bit words are in the other byte order"},
    {REVERSED_STATE, 0, 0, "the permutation takes its words in the other byte order"},
};

enum { MISTAKES = sizeof mistakes / sizeof mistakes[0] };

static void reverse(uint8_t *bytes, size_t len)
{
    for (size_t i = 0; i < len / 2; i++) {
        const uint8_t byte = bytes[i];

        bytes[i] = bytes[len - 1 - i];
        bytes[len - 1 - i] = byte;
    }
}

static void reverse_words(uint8_t *bytes, size_t len, size_t word_size)
{
    for (size_t at = 0; at < len; at += word_size) {
        reverse(bytes + at, word_size);
    }
}

/* Moves the first `head` bytes to the end. */
static void rotate(uint8_t *bytes, size_t len, size_t head)
{
    reverse(bytes, head);
    reverse(bytes + head, len - head);
    reverse(bytes, len);
}

static int permute_reversed(void *user, uint32_t *state, unsigned steps)
{
    const kat_permutation *permutation = ((const kat_subject *)user)->permutation;
    uint8_t bytes[KAT_MAX_STATE_SIZE];

    for (unsigned pass = 0; pass < 2; pass++) {
        kat_state_bytes(bytes, state, permutation->size);
        reverse_words(bytes, permutation->size, permutation->word_size);
        kat_state_words(state, bytes, permutation->size);
        if (pass == 0) {
            permutation->permute(state, steps);
        }
    }
    return 0;
}

static void exchange(kat_value *a, kat_value *b)
{
    const kat_value first = *a;

    *a = *b;
    *b = first;
}

/* Makes a record, whose fields lie end to end, what it would be without the mistake. */
static void undo(const struct mistake *mistake, kat_value *fields)
{
    for (unsigned field = 0; field < KAT_COUNT; field++) {
        if (mistake->reversed >> field & 1) {
            reverse_words(fields[field].bytes, fields[field].len, mistake->word_size);
        }
    }
    if (mistake->slip == KEY_FOR_NONCE) {
        exchange(&fields[KAT_KEY], &fields[KAT_NONCE]);
    } else if (mistake->slip == KEY_BEFORE_NONCE) {
        rotate(fields[KAT_KEY].bytes, fields[KAT_KEY].len + fields[KAT_NONCE].len,
               fields[KAT_NONCE].len);
    } else if (mistake->slip == MESSAGE_FOR_AD) {
        exchange(&fields[KAT_PT], &fields[KAT_AD]);
    } else if (mistake->slip == TAG_FIRST && fields[KAT_CT].len >= fields[KAT_PT].len) {
        rotate(fields[KAT_CT].bytes, fields[KAT_CT].len, fields[KAT_CT].len - fields[KAT_PT].len);
    }
}

static bool explains(const struct mistake *mistake, kat_subject subject, const kat_record *record)
{
    kat_record undone = *record;
    const kat_value *answer = &undone.fields[kat_answer_field(record->kind)];
    aglar_engine engine = {.permute = permute_reversed, .user = &subject};
    size_t size = answer->len + 1;

    for (unsigned field = 0; field < KAT_COUNT; field++) {
        size += record->fields[field].len;
    }
    uint8_t *room = malloc(size);
    if (room == NULL) {
        return false;
    }
    uint8_t *unused = room;
    for (kat_value *value = undone.fields; value < undone.fields + KAT_COUNT; value++) {
        value->bytes = value->len > 0 ? memcpy(unused, value->bytes, value->len) : unused;
        unused += value->len;
    }
    undo(mistake, undone.fields);
    if (mistake->slip == REVERSED_STATE) {
        kat_subject_divert(&subject, &engine);
    }
    const bool gives_it = kat_compute(&subject, &undone, unused, answer->len) &&
                          memcmp(unused, answer->bytes, answer->len) == 0;
    free(room);
    return gives_it;
}

/* What a port makes of part of a reversed word varies, so such a record shows nothing. */
static bool has_part_of_a_word(const struct mistake *mistake, const kat_record *record)
{
    for (unsigned field = 0; field < KAT_COUNT; field++) {
        if (mistake->reversed >> field & 1 && record->fields[field].len % mistake->word_size != 0) {
            return true;
        }
    }
    return false;
}

void kat_try_mistakes(kat_suspects *suspects, const kat_subject *subject, const kat_record *record,
                      bool is_wrong)
{
    static const struct mistake none = {NO_SLIP, 0, 0, NULL};

    /* A right record fails if a back end is faulty, and any mistake that leaves it alone would
     * then seem to explain that. */
    is_wrong =
        is_wrong && suspects->cleared != (1U << MISTAKES) - 1 && !explains(&none, *subject, record);
    for (unsigned i = 0; i < MISTAKES; i++) {
        if (suspects->cleared >> i & 1 || has_part_of_a_word(&mistakes[i], record)) {
            continue;
        }
        if (!explains(&mistakes[i], *subject, record)) {
            suspects->cleared |= 1U << i;
        } else if (is_wrong) {
            suspects->confirmed |= 1U << i;
        }
    }
}

const char *kat_culprit(const kat_suspects *suspects)
{
    for (unsigned i = 0; i < MISTAKES; i++) {
        if ((suspects->confirmed & ~suspects->cleared) >> i & 1) {
            return mistakes[i].text;
        }
    }
    return NULL;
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

#include "cli/kat/text_line.h"

#include "host/os/letters.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_NAME_SHOWN = 20, LONG_VALUE = 16 };

typedef struct span {
    const char *start;
    size_t len;
} span;

static const struct alias {
    const char *name;
    kat_field field;
    bool is_hardware;
} aliases[] = {
    {"IV", KAT_NONCE, false},  {"AAD", KAT_AD, false},         {"Rounds", KAT_STEPS, false},
    {"npub", KAT_NONCE, true}, {"hash", KAT_MSG, true},        {"hash_tag", KAT_MD, true},
    {"MAC", KAT_TAG, false},   {"Result", KAT_VERDICT, false}, {"Digest", KAT_MD, false},
    {"Input", KAT_IN, false},  {"Output", KAT_OUT, false},
};

enum { NAMES = KAT_FIELDS + (sizeof aliases / sizeof aliases[0]) };

static struct alias name_at(size_t index)
{
    return index < KAT_FIELDS ? (struct alias){kat_field_names[index], (kat_field)index, false}
                              : aliases[index - KAT_FIELDS];
}

static span trimmed(const char *start, const char *end)
{
    while (start < end && isspace((unsigned char)start[0])) {
        start++;
    }
    while (start < end && isspace((unsigned char)end[-1])) {
        end--;
    }
    return (span){start, (size_t)(end - start)};
}

static bool starts_with(span text, const char *prefix)
{
    return text.len >= strlen(prefix) && aglar_os_same_start(text.start, prefix, strlen(prefix));
}

static bool is_word(span text, const char *word)
{
    return text.len == strlen(word) && starts_with(text, word);
}

static bool is_remark(span text)
{
    return starts_with(text, "#") || starts_with(text, ";") || starts_with(text, "//") ||
           (starts_with(text, "[") && text.start[text.len - 1] == ']');
}

static bool is_name_character(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

static span last_word(span text)
{
    size_t len = 0;

    while (len < text.len && is_name_character(text.start[text.len - len - 1])) {
        len++;
    }
    return (span){text.start + text.len - len, len};
}

/* The hex digits of a text that holds only those, in pairs if there are spaces; else 0. */
static size_t hex_digits_of(span text)
{
    size_t digits = 0;

    for (size_t i = 0; i < text.len; i++) {
        if (isxdigit((unsigned char)text.start[i])) {
            digits++;
        } else if (text.start[i] != ' ' || digits % 2 != 0) {
            return 0;
        }
    }
    return digits;
}

/* A line with no "=": the start of a field's name, or the end of a value. A countdown is neither.
 */
static bool looks_cut(span text)
{
    for (size_t i = 0; i < KAT_VERDICT; i++) { /* "Test" is more likely a banner */
        if (strncmp(kat_field_names[i], text.start, text.len) == 0 &&
            text.len <= strlen(kat_field_names[i])) {
            return true;
        }
    }
    return hex_digits_of(text) >= (memchr(text.start, ' ', text.len) != NULL ? LONG_VALUE : 4);
}

/* NAME = VALUE, where the name has lost its start or has junk before it, or the value is long. */
static bool looks_garbled(span name, span value)
{
    const span word = last_word(name);

    for (size_t i = 0; i < NAMES && hex_digits_of(value) + (value.len == 0) > 0; i++) {
        const char *known = name_at(i).name;

        if (is_word(word, known) ||
            (name.len < strlen(known) &&
             strncmp(known + strlen(known) - name.len, name.start, name.len) == 0)) {
            return true;
        }
    }
    return hex_digits_of(value) >= LONG_VALUE;
}

static bool has_control_byte(span text)
{
    for (size_t i = 0; i < text.len; i++) {
        const unsigned char byte = (unsigned char)text.start[i];

        if (iscntrl(byte) && !isspace(byte) && byte != '\033') {
            return true;
        }
    }
    return false;
}

static void object_to(kat_line *line, span text, span name, uint64_t number)
{
    kat_error *objection = &line->objection;

    if (is_word(name, "INS") || is_word(name, "HDR")) {
        line->type = KAT_BROKEN;
        kat_fail(objection, number,
                 "this is a hardware bus file (pdi.txt, sdi.txt or do.txt); use test_vectors.txt, "
                 "which cryptotvgen writes with --human_readable");
    } else if (is_word(name, "Klen")) { /* as in CAVP's files for HMAC and CMAC */
        kat_fail(objection, number, KAT_FOREIGN_MAC);
    } else if (name.len > 0 && name.len <= LONGEST_NAME_SHOWN && last_word(name).len == name.len) {
        kat_fail(objection, number,
                 "unknown field %.*s, so the file matches none of the algorithms", (int)name.len,
                 name.start);
    } else if (line->type == KAT_BROKEN) {
        kat_fail(objection, number, "this looks like part of a cut or garbled record");
    } else if (has_control_byte(text)) {
        kat_fail(objection, number,
                 "this is not a text file (or is UTF-16 without a byte-order mark)");
    } else {
        kat_fail(objection, number,
                 "expected a field such as \"Count = 1\"; is this a known-answer file?");
    }
}

static void parse_verdict(kat_line *line, span name, span word, uint64_t number)
{
    static const char *const words[][2] = {
        {"False", "True"}, {"Fail", "Pass"}, {"invalid", "valid"}, {"F", "P"}, {"0", "1"}};

    line->is_common = !is_word(name, kat_field_names[KAT_VERDICT]);
    kat_fail(&line->objection, number, "this verdict stands outside a record");
    for (size_t i = 0; i < sizeof words / sizeof words[0]; i++) {
        line->is_genuine = is_word(word, words[i][1]);
        if (line->is_genuine || is_word(word, words[i][0])) {
            return;
        }
    }
    line->type = line->is_common ? KAT_NOISE : KAT_BROKEN;
    kat_fail(&line->objection, number, "a verdict must be True or False, or Pass or Fail");
}

void kat_parse_line(kat_line *line, const char *text, size_t len, uint64_t number)
{
    const span whole = trimmed(text, text + len);
    const char *comment = memchr(text, '#', len);
    const char *end = comment != NULL ? comment : text + len;
    const char *equals = memchr(text, '=', (size_t)(end - text));

    if (whole.len == 0 || is_remark(whole)) {
        line->type = whole.len == 0 ? KAT_BLANK : KAT_REMARK;
        return;
    }
    *line = (kat_line){.type = KAT_FIELD, .field = KAT_VERDICT};
    if (is_word(trimmed(text, end), "FAIL")) { /* as in CAVP's files */
        parse_verdict(line, (span){text, 0}, trimmed(text, end), number);
        return;
    }
    if (equals == NULL) {
        line->type = looks_cut(trimmed(text, end)) ? KAT_BROKEN : KAT_NOISE;
        object_to(line, whole, (span){text, 0}, number);
        return;
    }
    const span name = trimmed(text, equals);
    const span value = trimmed(equals + 1, end);
    for (size_t i = 0; i < NAMES; i++) {
        if (is_word(name, name_at(i).name)) {
            line->field = name_at(i).field;
            line->is_hardware = name_at(i).is_hardware;
            line->value = value.start;
            line->value_len = value.len;
            if (line->field == KAT_VERDICT) {
                parse_verdict(line, name, value, number);
            }
            return;
        }
    }
    line->type = looks_garbled(name, value) ? KAT_BROKEN : KAT_NOISE;
    object_to(line, whole, name, number);
}

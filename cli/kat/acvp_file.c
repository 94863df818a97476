#include "cli/kat/acvp_file.h"

#include "cli/text/number.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The text goes through the line reader for its byte-order marks, and is measured before Jansson
 * spends memory on it. */
static json_t *parse_text(cli_lines *lines, kat_error *error)
{
    char *text = malloc(ACVP_SIZE_LIMIT + 1);
    size_t len = 0;
    json_error_t problem;
    json_t *root = NULL;

    if (text == NULL) {
        kat_fail(error, 0, "%s", strerror(ENOMEM));
        return NULL;
    }
    while (kat_next_line(lines, error)) {
        if (len + lines->len > ACVP_SIZE_LIMIT) {
            kat_fail(error, 0, "the JSON is longer than the limit of %s",
                     cli_format_size(ACVP_SIZE_LIMIT).text);
            break;
        }
        memcpy(text + len, lines->text, lines->len);
        len += lines->len;
        text[len++] = '\n';
    }
    if (error->message[0] == '\0') {
        root = json_loadb(text, len > 0 ? len - 1 : 0, JSON_REJECT_DUPLICATES, &problem);
        if (root == NULL) {
            /* What follows " near " is the file's own text. */
            const char *quote = strstr(problem.text, " near '");
            const int shown =
                (int)(quote != NULL ? (size_t)(quote - problem.text) : strlen(problem.text));

            kat_fail(error, problem.line > 0 ? (uint64_t)problem.line : 0, "not valid JSON: %.*s",
                     shown, problem.text);
        }
    }
    free(text);
    return root;
}

typedef struct case_key {
    char text[24];
} case_key;

static case_key key_of(const json_t *test)
{
    case_key key;

    snprintf(key.text, sizeof key.text, "%" JSON_INTEGER_FORMAT,
             json_integer_value(json_object_get(test, "tcId")));
    return key;
}

json_t *acvp_twin(const acvp_file *file, const json_t *test)
{
    return json_object_get(file->cases, key_of(test).text);
}

static bool index_group(acvp_file *file, const json_t *group, kat_error *error)
{
    const json_t *tests = json_object_get(group, "tests");

    if (!json_is_integer(json_object_get(group, "tgId")) || !json_is_array(tests)) {
        return kat_fail(error, 0, "a test group lacks a whole number tgId or an array of tests");
    }
    for (size_t i = 0; i < json_array_size(tests); i++) {
        json_t *test = json_array_get(tests, i);
        const json_t *id = json_object_get(test, "tcId");

        if (!json_is_integer(id) || json_integer_value(id) < 0) {
            return kat_fail(error, 0, "a case lacks a whole number tcId");
        }
        if (acvp_twin(file, test) != NULL) {
            return kat_fail(error, 0, "tcId %s comes twice", key_of(test).text);
        }
        if (json_object_set(file->cases, key_of(test).text, test) != 0) {
            return kat_fail(error, 0, "%s", strerror(ENOMEM));
        }
    }
    return true;
}

bool acvp_load(acvp_file *file, cli_lines *lines, kat_error *error)
{
    *file = (acvp_file){.root = parse_text(lines, error), .cases = json_object()};
    if (file->root == NULL) {
        return false;
    }
    const bool is_wire_form = json_array_size(file->root) == 2 &&
                              json_object_get(json_array_get(file->root, 0), "acvVersion") != NULL;
    file->set = is_wire_form ? json_array_get(file->root, 1) : file->root;

    const json_t *groups = json_object_get(file->set, "testGroups");
    if (!json_is_array(groups)) {
        return kat_fail(error, 0, "this JSON is not an ACVP file: it has no testGroups");
    }
    for (size_t i = 0; i < json_array_size(groups); i++) {
        if (!index_group(file, json_array_get(groups, i), error)) {
            return false;
        }
    }
    return true;
}

void acvp_close(acvp_file *file)
{
    json_decref(file->root);
    json_decref(file->cases);
}

static bool says(const json_t *object, const char *key, const char *text)
{
    const char *value = json_string_value(json_object_get(object, key));

    return value != NULL && strcasecmp(value, text) == 0;
}

const char *acvp_algorithm(const acvp_file *file, kat_error *error)
{
    const char *mode = json_string_value(json_object_get(file->set, "mode"));
    char name[32];

    if (says(file->set, "algorithm", "Ascon") && says(file->set, "revision", "SP800-232") &&
        mode != NULL) {
        snprintf(name, sizeof name, "ascon-%s", mode);
        if (aglar_aead_find(name) != NULL) {
            return aglar_aead_name(aglar_aead_find(name));
        }
        if (aglar_hash_find(name) != NULL) {
            return aglar_hash_name(aglar_hash_find(name));
        }
    }
    kat_fail(error, 0,
             "this ACVP file is not for the algorithm Ascon, revision SP800-232, in the mode "
             "AEAD128, Hash256, XOF128 or CXOF128");
    return NULL;
}

static bool refuse_case(const acvp_case *c, kat_error *error, const char *key, const char *problem)
{
    return kat_fail(error, 0, "tcId %" PRIu64 ": %s %s", c->record.fields[KAT_COUNT].number, key,
                    problem);
}

bool acvp_read_hex(acvp_case *c, kat_field field, const json_t *test, const char *key,
                   kat_error *error)
{
    const json_t *digits = json_object_get(test, key);
    kat_value *value = &c->record.fields[field];

    if (digits == NULL) {
        return true;
    }
    value->line = 1;
    return (json_is_string(digits) && kat_store_hex(value, key, json_string_value(digits),
                                                    json_string_length(digits), 1, error)) ||
           refuse_case(c, error, key, "is not a string of hex bytes");
}

/* Gives the bytes that the bits take. */
static bool read_bits(acvp_case *c, size_t *len, const json_t *test, const char *key,
                      json_int_t least, json_int_t most, kat_error *error)
{
    const json_t *bits = json_object_get(test, key);
    char problem[64];

    if (!json_is_integer(bits) || json_integer_value(bits) < least ||
        json_integer_value(bits) > most) {
        snprintf(problem, sizeof problem, "must be a number of bits from %d to %d", (int)least,
                 (int)most);
        return refuse_case(c, error, key, problem);
    }
    c->has_partial_byte |= json_integer_value(bits) % 8 != 0;
    *len = (size_t)(json_integer_value(bits) + 7) / 8;
    return true;
}

static bool read_input(acvp_case *c, kat_field field, const json_t *test, const char *key,
                       size_t len, kat_error *error)
{
    char problem[64];

    if (json_object_get(test, key) == NULL) {
        return refuse_case(c, error, key,
                           "is missing: is this a response, or one of NIST's first samples, which "
                           "had other field names?");
    }
    snprintf(problem, sizeof problem, "must have %zu bytes", len);
    return acvp_read_hex(c, field, test, key, error) &&
           (c->record.fields[field].len == len || refuse_case(c, error, key, problem));
}

static bool read_data(acvp_case *c, kat_field field, const json_t *test, const char *key,
                      const char *bits_key, json_int_t most, kat_error *error)
{
    size_t len = 0;

    return (json_object_get(test, key) == NULL ||
            read_bits(c, &len, test, bits_key, 0, most, error)) &&
           read_input(c, field, test, key, len, error);
}

/* The second key passes through Z, which a cipher has no other use for. */
static bool mask_nonce(acvp_case *c, const json_t *test, kat_error *error)
{
    kat_value *fields = c->record.fields;

    if (!read_input(c, KAT_Z, test, "secondKey", fields[KAT_NONCE].len, error)) {
        return false;
    }
    for (size_t i = 0; i < fields[KAT_NONCE].len; i++) {
        fields[KAT_NONCE].bytes[i] ^= fields[KAT_Z].bytes[i];
    }
    return true;
}

static bool read_cipher_case(acvp_case *c, const json_t *group, const json_t *test,
                             kat_error *error)
{
    c->decrypts = says(group, "direction", "decrypt");
    return read_input(c, KAT_KEY, test, "key", AGLAR_ASCON_AEAD128_KEY_SIZE, error) &&
           read_input(c, KAT_NONCE, test, "nonce", AGLAR_ASCON_AEAD128_NONCE_SIZE, error) &&
           (c->decrypts || says(group, "direction", "encrypt") ||
            refuse_case(c, error, "direction", "must be encrypt or decrypt")) &&
           (!json_is_true(json_object_get(group, "supportsNonceMasking")) ||
            mask_nonce(c, test, error)) &&
           read_data(c, KAT_AD, test, "ad", "adLen", ACVP_MOST_BITS, error) &&
           read_data(c, c->decrypts ? KAT_CT : KAT_PT, test, c->decrypts ? "ct" : "pt",
                     "payloadLen", ACVP_MOST_BITS, error) &&
           read_bits(c, &c->answer_len, test, "tagLen", 32, 128, error) &&
           (!c->decrypts || read_input(c, KAT_TAG, test, "tag", c->answer_len, error));
}

bool acvp_read_case(acvp_case *c, const kat_subject *subject, const json_t *group,
                    const json_t *test, kat_error *error)
{
    *c = (acvp_case){.record.kind = subject->kind, .answer_len = AGLAR_ASCON_HASH256_DIGEST_SIZE};
    c->record.fields[KAT_COUNT] = (kat_value){
        .line = 1, .number = (uint64_t)json_integer_value(json_object_get(test, "tcId"))};
    if (json_object_get(group, "testType") != NULL && !says(group, "testType", "AFT")) {
        return refuse_case(c, error, "testType", "must be AFT");
    }
    if (subject->kind == KAT_CIPHER) {
        return read_cipher_case(c, group, test, error);
    }
    return read_data(c, KAT_MSG, test, "msg", "len", ACVP_MOST_BITS, error) &&
           (!subject->is_customized || read_data(c, KAT_Z, test, "cs", "csLen",
                                                 8 * AGLAR_ASCON_CXOF128_MAX_CUSTOM_SIZE, error)) &&
           (!subject->is_xof ||
            read_bits(c, &c->answer_len, test, "outLen", 1, ACVP_MOST_BITS, error));
}

#include "cli/kat/json_cases.h"

#include "cli/kat/compute.h"
#include "cli/text/quote.h"
#include "host/os/letters.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *text_of(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));

    return text != NULL ? text : "";
}

static bool says(const json_t *object, const char *key, const char *text)
{
    return aglar_os_same_text(text_of(object, key), text);
}

/* ---- A file ---- */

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

/* The file's case with the same tcId, or NULL. */
static json_t *twin_in(const json_file *file, const json_t *test)
{
    return json_object_get(file->cases, key_of(test).text);
}

static bool index_group(json_file *file, const json_t *group, kat_error *error)
{
    const json_t *tests = json_object_get(group, "tests");

    if (!json_is_array(tests)) {
        return kat_fail(error, 0, "a test group lacks an array of tests");
    }
    for (size_t i = 0; i < json_array_size(tests); i++) {
        json_t *test = json_array_get(tests, i);
        const json_t *id = json_object_get(test, "tcId");

        if (!json_is_integer(id) || json_integer_value(id) < 0) {
            return kat_fail(error, 0, "a case lacks a whole number tcId");
        }
        if (twin_in(file, test) != NULL) {
            return kat_fail(error, 0, "tcId %s comes twice", key_of(test).text);
        }
        json_object_set(file->cases, key_of(test).text, test);
    }
    return true;
}

static bool load_file(json_file *file, kat_source *source, kat_error *error)
{
    *file = (json_file){.root = kat_parse_json(source, error), .cases = json_object()};
    if (file->root == NULL) {
        return false;
    }
    const bool is_wire_form = json_array_size(file->root) == 2 &&
                              json_object_get(json_array_get(file->root, 0), "acvVersion") != NULL;
    file->set = is_wire_form ? json_array_get(file->root, 1) : file->root;
    file->groups = json_object_get(file->set, "testGroups");
    if (!json_is_array(file->groups)) {
        return kat_fail(error, 0, "this JSON is not ACVP's or Wycheproof's: it has no testGroups");
    }
    for (size_t i = 0; i < json_array_size(file->groups); i++) {
        if (!index_group(file, json_array_get(file->groups, i), error)) {
            return false;
        }
    }
    return true;
}

static bool refuse_algorithm(const kat_cases *c)
{
    const json_t *group = json_array_get(c->file.groups, 0);
    const char *name = text_of(c->file.set, "algorithm");

    if (aglar_os_same_start(text_of(group, "type"), "Mac", 3) ||
        (!c->is_wycheproof && (strstr(name, "MAC") != NULL || strstr(name, "PRF") != NULL))) {
        return kat_fail(c->error, 0, KAT_FOREIGN_MAC);
    }
    if (!c->is_wycheproof) {
        return kat_fail(c->error, 0,
                        "this ACVP file is not for the algorithm Ascon, revision SP800-232, in the "
                        "mode AEAD128, Hash256, XOF128 or CXOF128");
    }
    if (says(c->file.set, "algorithm", "Ascon128") || says(c->file.set, "algorithm", "Ascon128a") ||
        says(c->file.set, "algorithm", "Ascon80pq")) {
        return kat_fail(c->error, 0, KAT_COMPETITION_ASCON, name);
    }
    return kat_fail(c->error, 0, "this Wycheproof file is for %.60s, which is no cipher of Aglar's",
                    cli_quote(name).text);
}

bool kat_load_cases(kat_cases *c, kat_source *source)
{
    char name[32] = "";

    if (!load_file(&c->file, source, c->error)) {
        return false;
    }
    const json_t *set = c->file.set;
    c->is_wycheproof =
        json_object_get(set, "numberOfTests") != NULL || json_object_get(set, "schema") != NULL;
    if (c->is_wycheproof) {
        snprintf(name, sizeof name, "%s", text_of(set, "algorithm"));
    } else if (says(set, "algorithm", "Ascon") && says(set, "revision", "SP800-232")) {
        snprintf(name, sizeof name, "ascon-%s", text_of(set, "mode"));
    }
    if (aglar_aead_find(name) != NULL) {
        c->subject = kat_subject_named(aglar_aead_name(aglar_aead_find(name)));
    } else if (aglar_hash_find(name) != NULL && !c->is_wycheproof) {
        c->subject = kat_subject_named(aglar_hash_name(aglar_hash_find(name)));
    } else {
        return refuse_algorithm(c);
    }
    return json_object_size(c->file.cases) > 0 ||
           kat_fail(c->error, 0, "nothing was checked: the file has no cases");
}

/* ---- A case ---- */

#define REFUSE_CASE(c, format, ...)                                                            \
    kat_fail((c)->error, 0, "tcId %" PRIu64 ": " format, (c)->record.fields[KAT_COUNT].number, \
             __VA_ARGS__)

/* The field stays absent if the key is. */
static bool read_hex(kat_cases *c, kat_field field, const json_t *test, const char *key)
{
    const json_t *digits = json_object_get(test, key);
    kat_value *value = &c->record.fields[field];

    if (digits == NULL) {
        return true;
    }
    if (json_string_length(digits) > KAT_LINE_LIMIT) {
        return REFUSE_CASE(c, "%s is longer than the limit of %d digits", key, KAT_LINE_LIMIT);
    }
    value->line = 1;
    return (json_is_string(digits) && kat_store_hex(value, key, json_string_value(digits),
                                                    json_string_length(digits), 1, c->error)) ||
           REFUSE_CASE(c, "%s is not a string of hex bytes", key);
}

static bool read_needed(kat_cases *c, kat_field field, const char *key)
{
    if (json_object_get(c->test, key) != NULL) {
        return read_hex(c, field, c->test, key);
    }
    return REFUSE_CASE(c, "%s is missing%s", key,
                       c->is_wycheproof ? ""
                                        : ": is this a response, or one of NIST's first samples, "
                                          "which had other field names?");
}

static bool read_sized(kat_cases *c, kat_field field, const char *key, size_t len)
{
    return read_needed(c, field, key) && (c->record.fields[field].len == len ||
                                          REFUSE_CASE(c, "%s must have %zu bytes", key, len));
}

/* Gives the bytes that the bits take, and tells `field` how many bits of the last are spare. */
static bool read_bits(kat_cases *c, kat_field field, size_t *len, const json_t *holder,
                      const char *key, int least, int most)
{
    const json_t *number = json_object_get(holder, key);
    const json_int_t bits = json_integer_value(number);

    if (!json_is_integer(number) || bits < least || bits > most) {
        return REFUSE_CASE(c, "%s must be a number of bits from %d to %d", key, least, most);
    }
    *len = (size_t)(bits + 7) / 8;
    c->record.fields[field].spare_bits = (unsigned)(8 * *len - (size_t)bits);
    return true;
}

static bool read_data(kat_cases *c, kat_field field, const char *key, const char *bits_key,
                      int most)
{
    size_t len = 0;

    return (json_object_get(c->test, key) == NULL ||
            read_bits(c, field == KAT_CT ? KAT_PT : field, &len, c->test, bits_key, 0, most)) &&
           read_sized(c, field, key, len);
}

static bool read_acvp_inputs(kat_cases *c)
{
    kat_record *r = &c->record;

    if (json_object_get(c->group, "testType") != NULL && !says(c->group, "testType", "AFT")) {
        return REFUSE_CASE(c, "%s must be AFT", "testType");
    }
    if (!json_is_integer(json_object_get(c->group, "tgId"))) {
        return REFUSE_CASE(c, "its group lacks a whole number %s", "tgId");
    }
    if (r->kind == KAT_HASH) {
        return read_data(c, KAT_MSG, "msg", "len", ACVP_MOST_BITS) &&
               (!c->subject.is_customized ||
                read_data(c, KAT_Z, "cs", "csLen", 8 * AGLAR_ASCON_CXOF128_MAX_CUSTOM_SIZE)) &&
               (!c->subject.is_xof ||
                read_bits(c, KAT_MD, &r->asked_len, c->test, "outLen", 1, ACVP_MOST_BITS));
    }
    const json_t *masks = json_object_get(c->group, "supportsNonceMasking");
    const bool is_masked =
        json_is_boolean(masks) ? json_is_true(masks) : text_of(c->test, "secondKey")[0] != '\0';

    r->decrypts = says(c->group, "direction", "decrypt");
    return read_sized(c, KAT_KEY, "key", AGLAR_ASCON_AEAD128_KEY_SIZE) &&
           read_sized(c, KAT_NONCE, "nonce", AGLAR_ASCON_AEAD128_NONCE_SIZE) &&
           (r->decrypts || says(c->group, "direction", "encrypt") ||
            REFUSE_CASE(c, "%s must be encrypt or decrypt", "direction")) &&
           (!is_masked ||
            read_sized(c, KAT_SECOND_KEY, "secondKey", AGLAR_ASCON_AEAD128_NONCE_SIZE)) &&
           read_data(c, KAT_AD, "ad", "adLen", ACVP_MOST_BITS) &&
           read_data(c, r->decrypts ? KAT_CT : KAT_PT, r->decrypts ? "ct" : "pt", "payloadLen",
                     ACVP_MOST_BITS) &&
           read_bits(c, KAT_TAG, &r->asked_len, c->test, "tagLen", 32, 128) &&
           (!r->decrypts ||
            (read_sized(c, KAT_TAG, "tag", r->asked_len) && kat_join_tag(r, c->error)));
}

/* What is absent is left for the check to report. A forgery's pt, if any, means nothing. */
static bool read_acvp_answer(kat_cases *c, const json_t *answer)
{
    const json_t *passed = json_object_get(answer, "testPassed");
    kat_record *r = &c->record;

    if (r->kind == KAT_HASH) {
        return read_hex(c, KAT_MD, answer, "md");
    }
    if (!r->decrypts) {
        return read_hex(c, KAT_CT, answer, "ct") && read_hex(c, KAT_TAG, answer, "tag") &&
               kat_join_tag(r, c->error);
    }
    r->fields[KAT_VERDICT] = (kat_value){json_is_boolean(passed), .number = json_is_true(passed)};
    return !json_is_true(passed) || read_hex(c, KAT_PT, answer, "pt");
}

static bool read_wycheproof_case(kat_cases *c)
{
    kat_record *r = &c->record;
    kat_value *verdict = &r->fields[KAT_VERDICT];

    if (!read_needed(c, KAT_KEY, "key") || !read_needed(c, KAT_NONCE, "iv") ||
        !read_needed(c, KAT_AD, "aad") || !read_needed(c, KAT_PT, "msg") ||
        !read_needed(c, KAT_CT, "ct") || !read_needed(c, KAT_TAG, "tag") ||
        !read_bits(c, KAT_TAG, &r->asked_len, c->group, "tagSize", 1, ACVP_MOST_BITS) ||
        !kat_join_tag(r, c->error)) {
        return false;
    }
    *verdict = (kat_value){.line = 1, .number = says(c->test, "result", "valid")};
    if (says(c->test, "result", "acceptable")) { /* it may be refused, but not misread */
        uint8_t *unused = malloc(r->fields[KAT_CT].len + 1);

        verdict->number =
            unused == NULL || kat_decrypt(&c->subject, r, r->fields[KAT_CT].bytes, unused);
        free(unused);
        return true;
    }
    return verdict->number || says(c->test, "result", "invalid") ||
           REFUSE_CASE(c, "%s must be valid, invalid or acceptable", "result");
}

bool kat_next_case(kat_cases *c)
{
    kat_record_clear(&c->record);
    for (; (c->group = json_array_get(c->file.groups, c->group_index)) != NULL; c->group_index++) {
        c->test = json_array_get(json_object_get(c->group, "tests"), c->next_index++);
        if (c->test != NULL) {
            c->record.position++;
            c->record.kind = c->subject.kind;
            c->record.fields[KAT_COUNT] = (kat_value){
                .line = 1,
                .number = (uint64_t)json_integer_value(json_object_get(c->test, "tcId"))};
            return c->is_wycheproof ? read_wycheproof_case(c) : read_acvp_inputs(c);
        }
        c->next_index = 0;
    }
    return false;
}

/* ---- Every case, with its answer ---- */

typedef struct json_job {
    kat_reading *reading;
    kat_source *source, *response;
    kat_cases cases;
} json_job;

static bool load_response(json_file *response, kat_source *source, const kat_cases *prompt)
{
    static const char *const keys[] = {"vsId", "algorithm", "mode", "revision"};
    kat_error *error = prompt->error;
    kat_error cause = {0};
    const char *id = NULL;
    json_t *test = NULL;

    if (prompt->is_wycheproof) {
        return kat_fail(error, 0, "a Wycheproof file holds its own answers, and has no response");
    }
    if (!load_file(response, source, &cause)) {
        return cause.line == 0 ? kat_fail(error, 0, "in the response: %s", cause.message)
                               : kat_fail(error, 0, "in the response, line %" PRIu64 ": %s",
                                          cause.line, cause.message);
    }
    for (size_t i = 0; i < sizeof keys / sizeof keys[0]; i++) {
        const json_t *value = json_object_get(response->set, keys[i]);

        if (value != NULL && !json_equal(value, json_object_get(prompt->file.set, keys[i]))) {
            return kat_fail(error, 0, "the response has another %s than the prompt", keys[i]);
        }
    }
    json_object_foreach(response->cases, id, test)
    {
        if (twin_in(&prompt->file, test) == NULL) {
            return kat_fail(error, 0, "the response has tcId %s, which the prompt lacks", id);
        }
    }
    return true;
}

static bool read_cases(void *user)
{
    json_job *job = user;
    kat_reading *reading = job->reading;
    kat_cases *c = &job->cases;
    json_file answers = {0};

    if (!kat_load_cases(c, job->source) ||
        (job->response != NULL && !load_response(&answers, job->response, c))) {
        return false;
    }
    if (reading->algorithm != NULL && strcmp(reading->algorithm, c->subject.name) != 0) {
        return kat_fail(c->error, 0, "this file is for %s, not %s", c->subject.name,
                        reading->algorithm);
    }
    reading->algorithm = c->subject.name;
    while (kat_next_case(c) &&
           (c->is_wycheproof ||
            read_acvp_answer(c, job->response != NULL ? twin_in(&answers, c->test) : c->test))) {
        const kat_field answer =
            c->record.decrypts ? KAT_VERDICT : kat_answer_field(c->record.kind);

        if (c->record.fields[answer].line == 0 && job->response == NULL &&
            !reading->inputs_suffice) {
            return REFUSE_CASE(c,
                               "it has no answer: give the response with %s, or write one with "
                               "'aglar kat answer'",
                               "--response");
        }
        reading->records++;
        if (!reading->take(reading, &c->record)) {
            break;
        }
    }
    return true;
}

void kat_read_json(kat_reading *reading, kat_source *source, kat_source *response)
{
    json_job job = {reading, source, response, {.error = &reading->error}};

    kat_with_json(read_cases, &job, &reading->error);
    kat_record_clear(&job.cases.record);
}

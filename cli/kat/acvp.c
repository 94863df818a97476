/* Checking and answering the cases of an ACVP file. */
#include "cli/kat/acvp_file.h"

#include "cli/text/hex.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

enum { ANSWER_ROOM = (ACVP_MOST_BITS / 8) + AGLAR_MAX_TAG_SIZE };

/* Gives ct and tag end to end, or pt, or md. False if decryption refuses the tag. */
static bool run_case(const acvp_case *c, const kat_subject *subject, uint8_t answer[ANSWER_ROOM])
{
    const kat_value *f = c->record.fields;

    if (c->decrypts) {
        return aglar_aead_decrypt_truncated(&subject->cipher, answer, f[KAT_CT].bytes,
                                            f[KAT_CT].len, f[KAT_TAG].bytes, f[KAT_TAG].len,
                                            f[KAT_AD].bytes, f[KAT_AD].len, f[KAT_NONCE].bytes,
                                            f[KAT_KEY].bytes) == AGLAR_OK;
    }
    return kat_compute(subject, &c->record, answer,
                       subject->kind == KAT_HASH ? c->answer_len
                                                 : kat_answer_len(subject, &c->record));
}

static kat_finding compare_answer(const kat_record *record, kat_field field, const uint8_t *answer,
                                  size_t len, const char *operation)
{
    if (record->fields[field].line == 0) {
        return (kat_finding){.problem = KAT_NO_ANSWER, .field = field};
    }
    return record->fields[field].len != len ? kat_check_length(record, field, len)
                                            : kat_compare(record, field, answer, 1, operation);
}

static kat_finding check_case(const kat_record *record, const kat_subject *subject)
{
    const acvp_case *c = (const acvp_case *)record;
    const size_t len = record->fields[c->decrypts ? KAT_CT : KAT_PT].len;
    uint8_t answer[ANSWER_ROOM];
    const bool passes = run_case(c, subject, answer);

    if (subject->kind == KAT_HASH) {
        return compare_answer(record, KAT_MD, answer, c->answer_len, "hashing");
    }
    if (!c->decrypts) {
        const kat_finding found = compare_answer(record, KAT_CT, answer, len, "encryption");
        return found.problem != KAT_NO_PROBLEM
                   ? found
                   : compare_answer(record, KAT_TAG, answer + len, c->answer_len, "encryption");
    }
    if (c->is_answered && passes != c->is_to_pass) {
        return (kat_finding){.problem = KAT_WRONG_VERDICT,
                             .field = KAT_TAG,
                             .operation = "decryption",
                             .in_file = c->is_to_pass};
    }
    if (!c->is_answered) {
        return (kat_finding){.problem = KAT_NO_ANSWER, .field = KAT_PT};
    }
    return passes ? compare_answer(record, KAT_PT, answer, len, "decryption") : (kat_finding){0};
}

static bool read_answer(acvp_case *c, const json_t *test, kat_error *error)
{
    const json_t *passed = json_object_get(test, "testPassed");
    kat_value *fields = c->record.fields;
    bool is_sound = true;

    if (c->decrypts) {
        c->is_answered = json_is_boolean(passed);
        c->is_to_pass = json_is_true(passed);
        if (c->is_to_pass) {
            return acvp_read_hex(c, KAT_PT, test, "pt", error);
        }
        fields[KAT_PT].len = fields[KAT_CT].len; /* for the report */
        return true;
    }
    if (c->record.kind == KAT_CIPHER) {
        is_sound = acvp_read_hex(c, KAT_CT, test, "ct", error) &&
                   acvp_read_hex(c, KAT_TAG, test, "tag", error);
    } else {
        is_sound = acvp_read_hex(c, KAT_MD, test, "md", error);
    }
    c->is_answered = fields[kat_answer_field(c->record.kind)].line != 0;
    return is_sound;
}

/* What is done with each case of a prompt. */
typedef struct acvp_pass {
    const kat_subject *subject;
    bool (*visit)(struct acvp_pass *pass, acvp_case *c, const json_t *test);
    kat_error *error;
    kat_verdict *verdict;     /* when checking */
    const acvp_file *answers; /* likewise */
    json_t *tests;            /* when answering: the response's current group */
} acvp_pass;

static bool visit_group(acvp_pass *pass, const json_t *group)
{
    const json_t *tests = json_object_get(group, "tests");
    bool goes_on = true;

    for (size_t i = 0; goes_on && i < json_array_size(tests); i++) {
        const json_t *test = json_array_get(tests, i);
        acvp_case c;

        goes_on = acvp_read_case(&c, pass->subject, group, test, pass->error) &&
                  pass->visit(pass, &c, test);
        kat_record_clear(&c.record);
    }
    return goes_on;
}

static bool judge_case(acvp_pass *pass, acvp_case *c, const json_t *test)
{
    kat_verdict *verdict = pass->verdict;
    const json_t *answer = acvp_twin(pass->answers, test);

    if (c->has_partial_byte) {
        verdict->skipped_cases++;
        return true;
    }
    if (!read_answer(c, answer, pass->error)) {
        return false;
    }
    if (!c->is_answered && answer == test) {
        return kat_fail(pass->error, 0,
                        "tcId %" PRIu64 " has no answer: give the response with --response, or "
                        "write one with 'aglar kat answer'",
                        c->record.fields[KAT_COUNT].number);
    }
    c->record.position = ++verdict->records + verdict->skipped_cases;
    kat_tally_add(&verdict->parts[0].tally, &c->record, check_case);
    return true;
}

static bool belongs_to(const acvp_file *response, const acvp_file *prompt, kat_error *error)
{
    static const char *const keys[] = {"vsId", "algorithm", "mode", "revision"};
    const char *id = NULL;
    json_t *test = NULL;

    for (size_t i = 0; i < sizeof keys / sizeof keys[0]; i++) {
        const json_t *value = json_object_get(response->set, keys[i]);

        if (value != NULL && !json_equal(value, json_object_get(prompt->set, keys[i]))) {
            return kat_fail(error, 0, "the response has another %s than the prompt", keys[i]);
        }
    }
    json_object_foreach(response->cases, id, test)
    {
        if (acvp_twin(prompt, test) == NULL) {
            return kat_fail(error, 0, "the response has tcId %s, which the prompt lacks", id);
        }
    }
    return true;
}

static bool judge_cases(kat_verdict *verdict, const acvp_file *prompt, const acvp_file *answers,
                        const char *named, const char *backend)
{
    kat_error *error = &verdict->error;
    kat_tally *tally = &verdict->parts[0].tally;
    const char *algorithm = acvp_algorithm(prompt, error);
    const json_t *groups = json_object_get(prompt->set, "testGroups");
    acvp_pass pass = {.subject = &tally->subject,
                      .visit = judge_case,
                      .error = error,
                      .verdict = verdict,
                      .answers = answers};

    if (algorithm == NULL || !belongs_to(answers, prompt, error)) {
        return false;
    }
    if (named != NULL && strcmp(named, algorithm) != 0) {
        return kat_fail(error, 0, "this ACVP file is for %s, not %s", algorithm, named);
    }
    if (!kat_tally_start(tally, algorithm, backend)) {
        return kat_fail(error, 0, "%s", strerror(ENOTSUP));
    }
    for (size_t i = 0; i < json_array_size(groups); i++) {
        if (!visit_group(&pass, json_array_get(groups, i))) {
            return false;
        }
    }
    return verdict->records > 0 ||
           kat_fail(error, 0,
                    "nothing was checked: %" PRIu64
                    " cases were skipped for their partial bytes, and there is no other",
                    verdict->skipped_cases);
}

static bool load_response(acvp_file *file, cli_lines *lines, kat_error *error)
{
    kat_error cause = {0};

    return acvp_load(file, lines, &cause) ||
           (cause.line == 0 ? kat_fail(error, 0, "in the response: %s", cause.message)
                            : kat_fail(error, 0, "in the response, line %" PRIu64 ": %s",
                                       cause.line, cause.message));
}

void acvp_judge(kat_verdict *verdict, cli_lines *prompt, cli_lines *response, const char *algorithm,
                const char *backend)
{
    acvp_file inputs = {0};
    acvp_file answers = {0};
    kat_part *part = &verdict->parts[0];

    *verdict = (kat_verdict){.outcome = KAT_UNREADABLE, .is_acvp = true};
    if (acvp_load(&inputs, prompt, &verdict->error) &&
        (response == NULL || load_response(&answers, response, &verdict->error)) &&
        judge_cases(verdict, &inputs, response == NULL ? &inputs : &answers, algorithm, backend)) {
        part->records = verdict->records;
        part->outcome = verdict->outcome = part->tally.failed == 0 ? KAT_PASSED : KAT_FAILED;
        verdict->part_count = 1;
    } else {
        *part = (kat_part){0};
    }
    acvp_close(&inputs);
    acvp_close(&answers);
}

static json_t *hex_string(const uint8_t *bytes, size_t len)
{
    char digits[2 * ANSWER_ROOM];

    cli_hex_encode(digits, bytes, len, CLI_HEX_UPPER);
    return json_stringn(digits, 2 * len);
}

static bool answer_case(acvp_pass *pass, acvp_case *c, const json_t *test)
{
    const size_t len = c->record.fields[c->decrypts ? KAT_CT : KAT_PT].len;
    json_t *id = json_object_get(test, "tcId");
    uint8_t answer[ANSWER_ROOM];
    json_t *answered = NULL;

    if (c->has_partial_byte) {
        return kat_fail(pass->error, 0,
                        "tcId %" PRIu64 " has a partial byte, and Aglar works on whole bytes; "
                        "register every length in steps of 8 bits",
                        c->record.fields[KAT_COUNT].number);
    }
    if (!run_case(c, pass->subject, answer)) {
        answered = json_pack("{sO sb}", "tcId", id, "testPassed", false);
    } else if (c->decrypts) {
        answered =
            json_pack("{sO sb so}", "tcId", id, "testPassed", true, "pt", hex_string(answer, len));
    } else if (c->record.kind == KAT_CIPHER) {
        answered = json_pack("{sO so so}", "tcId", id, "ct", hex_string(answer, len), "tag",
                             hex_string(answer + len, c->answer_len));
    } else {
        answered = json_pack("{sO so}", "tcId", id, "md", hex_string(answer, c->answer_len));
    }
    return json_array_append_new(pass->tests, answered) == 0 ||
           kat_fail(pass->error, 0, "%s", strerror(ENOMEM));
}

/* Replaces each group of the prompt by its answers. The rest of a response repeats the prompt. */
static bool answer_groups(const acvp_file *prompt, const char *backend, kat_error *error)
{
    const char *algorithm = acvp_algorithm(prompt, error);
    json_t *groups = json_object_get(prompt->set, "testGroups");

    if (algorithm == NULL) {
        return false;
    }
    kat_subject subject = kat_subject_named(algorithm);
    acvp_pass pass = {.subject = &subject, .visit = answer_case, .error = error};
    if (backend != NULL && !kat_subject_bind(&subject, backend)) {
        return kat_fail(error, 0, "%s", strerror(ENOTSUP));
    }
    for (size_t i = 0; i < json_array_size(groups); i++) {
        const json_t *group = json_array_get(groups, i);

        pass.tests = json_array();
        if (!visit_group(&pass, group)) {
            json_decref(pass.tests);
            return false;
        }
        if (json_array_set_new(groups, i,
                               json_pack("{sO so}", "tgId", json_object_get(group, "tgId"), "tests",
                                         pass.tests)) != 0) {
            return kat_fail(error, 0, "%s", strerror(ENOMEM));
        }
    }
    return json_object_size(prompt->cases) > 0 || kat_fail(error, 0, "the prompt has no cases");
}

static int print_piece(const char *text, size_t len, void *unused)
{
    (void)unused;
    cli_print_bytes(text, len);
    return 0;
}

bool acvp_answer(cli_lines *prompt, const char *backend, kat_error *error)
{
    acvp_file file;
    const bool answered = acvp_load(&file, prompt, error) && answer_groups(&file, backend, error) &&
                          (json_dump_callback(file.root, print_piece, NULL,
                                              JSON_INDENT(2) | JSON_ENSURE_ASCII) == 0 ||
                           kat_fail(error, 0, "%s", strerror(ENOMEM)));

    cli_print("%s", answered ? "\n" : "");
    acvp_close(&file);
    return answered;
}

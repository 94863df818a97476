/* aglar kat trace. Its output is itself a known-answer file of the permutation. */
#include "cli/args/command.h"
#include "cli/console/report.h"
#include "cli/kat/compute.h"
#include "cli/kat/input.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* An option that gives a field has the id OPTION_FIELD + that field. */
enum { OPTION_RECORD = 1, OPTION_LENGTH, OPTION_FIELD };

typedef struct tracer {
    kat_reading reading; /* first, so that its callback finds the rest */
    kat_subject subject;
    uint64_t position, asked_len;
    unsigned count;
    int status;
} tracer;

/* As bytes, then as the words that a debugger shows. */
static void print_state(const kat_permutation *permutation, kat_field field, const uint32_t *state)
{
    const size_t a_line = permutation->size > 40 ? permutation->size / 2 : permutation->size;
    uint8_t bytes[KAT_MAX_STATE_SIZE];

    kat_state_bytes(bytes, state, permutation->size);
    kat_print_field(kat_field_names[field], bytes, permutation->size);
    for (size_t at = 0; at < permutation->size; at += permutation->word_size) {
        cli_print("%s", at % a_line == 0 ? "#   " : " ");
        if (permutation->word_size == 8) {
            cli_print("%08" PRIx32, state[(at / 4) + 1]);
        }
        cli_print("%08" PRIx32, state[at / 4]);
        if ((at + permutation->word_size) % a_line == 0 ||
            at + permutation->word_size == permutation->size) {
            cli_print("\n");
        }
    }
}

static void trace_permutation(void *user, uint32_t *state, unsigned steps)
{
    tracer *t = user;

    cli_print("Count = %u\n%s = %u\n", ++t->count, kat_field_names[KAT_STEPS], steps);
    print_state(t->subject.permutation, KAT_IN, state);
    t->subject.permutation->permute(state, steps);
    print_state(t->subject.permutation, KAT_OUT, state);
    cli_print("\n");
}

static int refuse_inputs(const kat_subject *subject)
{
    const kat_permutation *permutation = subject->permutation;

    if (subject->kind == KAT_CIPHER) {
        return cli_error("%s takes a Key of %zu bytes, a Nonce of %zu, PT and AD", subject->name,
                         aglar_aead_key_size(&subject->cipher),
                         aglar_aead_nonce_size(&subject->cipher));
    }
    if (subject->kind == KAT_PERMUTATION) {
        return cli_error("%s takes an In of %zu bytes, and Steps from %u to %u", subject->name,
                         permutation->size, permutation->least_steps, permutation->most_steps);
    }
    return cli_error("%s takes Msg%s%s", subject->name,
                     subject->is_customized ? " and a Z of up to 256 bytes" : " alone",
                     subject->is_xof ? "" : ", and gives a fixed length");
}

static int trace_record(tracer *t, kat_record *record)
{
    const kat_model model = {.permute = trace_permutation, .user = t};

    record->asked_len = t->asked_len != 0 ? (size_t)t->asked_len : record->asked_len;
    const size_t len = kat_answer_len(&t->subject, record);
    uint8_t *answer = malloc(len + AGLAR_MAX_TAG_SIZE);
    if (answer == NULL) {
        return cli_out_of_memory();
    }
    const bool fits = (t->asked_len == 0 || t->asked_len == len) &&
                      kat_compute(&t->subject, &model, record, answer);
    if (fits) {
        cli_print("# ");
        kat_print_field(kat_field_names[kat_answer_field(record->kind)], answer, len);
    }
    free(answer);
    return fits ? CLI_OK : refuse_inputs(&t->subject);
}

static bool take_record(kat_reading *reading, kat_record *record)
{
    tracer *t = (tracer *)reading;

    if (record->position < t->position) {
        return true;
    }
    if (record->kind != t->subject.kind) {
        return kat_fail(&reading->error, record->line,
                        "this record is for another kind of algorithm than %s", t->subject.name);
    }
    if (record->fields[kat_message_field(record->kind)].line == 0) {
        return kat_fail(&reading->error, record->line, "this record has no PT to encrypt");
    }
    t->status = trace_record(t, record);
    return false;
}

static int trace_from_file(tracer *t, const char *name)
{
    kat_reading *reading = &t->reading;
    kat_source source;

    *reading = (kat_reading){take_record, t->subject.name, .inputs_suffice = true};
    if (kat_open(&source, name, &reading->error)) {
        kat_read(reading, &source, NULL);
        kat_close(&source);
    }
    if (!kat_has_failed(&reading->error) && reading->records < t->position) {
        kat_fail(&reading->error, 0, "has only %" PRIu64 " records", reading->records);
    }
    return kat_has_failed(&reading->error) ? kat_report(name, &reading->error) : t->status;
}

static int take_field(kat_record *record, const cli_given_option *given)
{
    static const kat_kind kinds[KAT_FIELDS] = {[KAT_MSG] = KAT_HASH,
                                               [KAT_Z] = KAT_HASH,
                                               [KAT_IN] = KAT_PERMUTATION,
                                               [KAT_STEPS] = KAT_PERMUTATION};
    const kat_field field = (kat_field)(given->option->id - OPTION_FIELD);
    kat_value *value = &record->fields[field];
    kat_error error;

    if (kinds[field] != record->kind) {
        return cli_usage_error("this algorithm takes no --%s", given->option->name);
    }
    value->line = 1;
    if (field == KAT_STEPS) {
        return cli_option_number(given, 1, UINT8_MAX, &value->number) ? CLI_OK : CLI_USAGE;
    }
    return kat_store_hex(value, given->option->name, given->value, strlen(given->value), 1, &error)
               ? CLI_OK
               : cli_usage_error("--%s", error.message);
}

static int run_trace(const cli_arguments *arguments)
{
    tracer t = {.position = 1};
    int status = kat_find_subject(&t.subject, arguments->operands[0], NULL);
    if (status != CLI_OK) {
        return status;
    }

    kat_record record = {.kind = t.subject.kind};
    bool has_fields = false;
    for (size_t i = 0; status == CLI_OK && i < arguments->option_count; i++) {
        const cli_given_option *given = &arguments->options[i];

        if (given->option->id >= OPTION_FIELD) {
            has_fields = true;
            status = take_field(&record, given);
        } else if (given->option->id == OPTION_RECORD) {
            status = cli_option_number(given, 1, UINT32_MAX, &t.position) ? CLI_OK : CLI_USAGE;
        } else if (given->option->id == OPTION_LENGTH) {
            status =
                cli_option_number(given, 1, KAT_LINE_LIMIT / 2, &t.asked_len) ? CLI_OK : CLI_USAGE;
        }
    }
    const char *file = arguments->operand_count > 1 ? arguments->operands[1] : NULL;
    if (status == CLI_OK && t.asked_len != 0 && record.kind != KAT_HASH) {
        status = cli_usage_error("this algorithm takes no --length");
    } else if (status == CLI_OK && has_fields &&
               (file != NULL || cli_given(arguments, OPTION_RECORD) != NULL)) {
        status = cli_usage_error("give the inputs as options or in a file, not both");
    } else if (status == CLI_OK) {
        status =
            has_fields ? trace_record(&t, &record) : trace_from_file(&t, file != NULL ? file : "-");
    }
    kat_record_clear(&record);
    return status;
}

const cli_command cli_kat_trace_command = {
    .name = "kat trace",
    .summary = "show the state round each permutation",
    .usage = "[--record N] ALGORITHM [FILE]\nALGORITHM --key HEX --nonce HEX [--pt HEX] [--ad "
             "HEX]\nALGORITHM --msg HEX [--z HEX] [-l BYTES]",
    .description = "Runs one record's inputs, and prints the state before (In) and after (Out) "
                   "each permutation, as bytes and as words, to compare with a debugger. The "
                   "record comes from options, or from a known-answer file or standard input, "
                   "where it needs no answer. It is for test keys: the state gives the key away.",
    .options =
        (const cli_option[]){
            {OPTION_RECORD, 'n', "record", "N", "take the file's Nth record, not its first",
             CLI_TEXT, NULL},
            {OPTION_FIELD + KAT_KEY, 0, "key", "HEX", "a cipher's key", CLI_TEXT, NULL},
            {OPTION_FIELD + KAT_NONCE, 0, "nonce", "HEX", "its nonce", CLI_TEXT, NULL},
            {OPTION_FIELD + KAT_PT, 0, "pt", "HEX", "its plaintext", CLI_TEXT, NULL},
            {OPTION_FIELD + KAT_AD, 0, "ad", "HEX", "its associated data", CLI_TEXT, NULL},
            {OPTION_FIELD + KAT_MSG, 0, "msg", "HEX", "a hash's message", CLI_TEXT, NULL},
            {OPTION_FIELD + KAT_Z, 0, "z", "HEX", "the customization string of ascon-cxof128",
             CLI_TEXT, NULL},
            {OPTION_LENGTH, 'l', "length", "BYTES", "the length of an XOF's output", CLI_TEXT,
             NULL},
            {OPTION_FIELD + KAT_IN, 0, "in", "HEX", "a bare permutation's state", CLI_TEXT, NULL},
            {OPTION_FIELD + KAT_STEPS, 0, "steps", "N", "its steps or rounds", CLI_TEXT, NULL},
            {0},
        },
    .examples =
        (const cli_example[]){
            {"Follow the record that your port gets wrong",
             "aglar kat trace -n 34 schwaemm256-128 mine.txt"},
            {"Follow a short hash", "aglar kat trace esch256 --msg 616263"},
            {0},
        },
    .min_operands = 1,
    .max_operands = 2,
    .operand_kind = CLI_ALGORITHM,
    .more_operand_names = kat_permutation_names,
    .run = run_trace,
};

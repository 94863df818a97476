/* aglar rekey */
#include "cli/console/report.h"
#include "cli/crypt/commands/shared.h"
#include "cli/crypt/credentials/credentials.h"
#include "cli/crypt/files/interrupt.h"

#include <stdio.h>
#include <string.h>

/* Loaded for the first file that gets so far, and kept for the rest. */
typedef struct rekeying {
    const cli_arguments *arguments;
    header_plan plan;
    bool loaded;
    bool hopeless; /* a failure that any other file would meet too */
    credentials old;
    credentials new;
} rekeying;

/* How many slots a file has of each type; at 0, those that this aglar does not know. */
typedef struct ways {
    size_t count[AGLAR_SLOT_RECIPIENT + 1];
    char text[96];
} ways;

static const char *spell(ways *set)
{
    static const char *const names[] = {"unknown slot", "key", "passphrase", "recipient"};
    int used = 0;

    for (size_t type = 0; type <= AGLAR_SLOT_RECIPIENT; type++) {
        if (set->count[type] > 0) {
            used += snprintf(set->text + used, sizeof set->text - (size_t)used, "%s%zu %s%s",
                             used > 0 ? ", " : "", set->count[type], names[type],
                             set->count[type] > 1 ? "s" : "");
        }
    }
    return set->text;
}

static void tell_of_lost_readers(const char *name, const file_header *old, const credentials *new)
{
    ways before = {0};
    ways now = {.count[AGLAR_SLOT_PASSPHRASE] = new->has_passphrase};

    for (size_t i = 0; i < old->fields.slot_count; i++) {
        before.count[old->slots[i].type <= AGLAR_SLOT_RECIPIENT ? old->slots[i].type : 0]++;
    }
    for (size_t i = 0; i < new->list.count; i++) {
        now.count[new->list.keys[i].kind == AGLAR_KEY_RECIPIENT ? AGLAR_SLOT_RECIPIENT
                                                                : AGLAR_SLOT_KEY]++;
    }
    if (new->list.count + new->has_passphrase < old->fields.slot_count) {
        cli_note("%s: fewer ways open it now; before: %s; now: %s", cli_quote(name).text,
                 spell(&before), spell(&now));
    }
}

/* A new passphrase is no cheaper to guess than the old one, unless --work says so. */
static void follow_old_header(header_plan *plan, const file_header *old,
                              const cli_arguments *arguments)
{
    const aglar_stream_slot *slot = header_slot(old, AGLAR_SLOT_PASSPHRASE);

    plan->cipher = old->fields.cipher;
    plan->chunk_size = old->fields.chunk_size;
    if (cli_given(arguments, OPTION_WORK) == NULL && slot != NULL && slot->work > plan->work) {
        plan->work = slot->work;
    }
}

static int load_once(rekeying *job)
{
    int status = CLI_OK;

    if (!job->loaded) {
        job->loaded = true;
        status = credentials_load(&job->old, job->arguments, TO_OPEN);
        status = status == CLI_OK ? credentials_load(&job->new, job->arguments, TO_SEAL) : status;
        job->hopeless = status != CLI_OK;
    }
    return status;
}

static int rekey_input(rekeying *job, crypt_input *input)
{
    header_plan plan = job->plan;
    crypt_output output;
    file_header header;
    aglar_stream old_stream;
    aglar_stream new_stream;

    if (output_open_over(&output, job->arguments, input) != CLI_OK) {
        return CLI_FAILURE;
    }
    if (load_once(job) != CLI_OK ||
        header_open(&old_stream, &header, input, &job->old, job->arguments) != CLI_OK) {
        return output_finish(&output, CLI_FAILURE);
    }
    follow_old_header(&plan, &header, job->arguments);

    int status = input->armor != NULL ? output_armor(&output) : CLI_OK;
    if (status == CLI_OK) {
        status = header_write(&new_stream, &plan, &job->new, &output);
        job->hopeless = job->new.has_passphrase && job->new.passphrase.bytes == NULL;
    }
    if (status == CLI_OK) {
        status = pipeline_run(&(pipeline_job){input, &output, &old_stream, &new_stream, WHOLE_FILE,
                                              job->arguments->threads});
    }
    aglar_wipe(&old_stream, sizeof old_stream);
    aglar_wipe(&new_stream, sizeof new_stream);
    status = output_finish(&output, status);
    if (status == CLI_OK) {
        tell_of_lost_readers(input->name, &header, &job->new);
    }
    return status;
}

static int rekey_file(rekeying *job, const char *name)
{
    struct stat facts;
    crypt_input input;

    /* Before it is opened, which would wait on a FIFO. */
    if (stat(name, &facts) == 0 && !S_ISREG(facts.st_mode) && !S_ISDIR(facts.st_mode)) {
        return cli_file_error(name, "is not a regular file, so rekey cannot replace it");
    }
    if (input_open(&input, name) != CLI_OK) {
        return CLI_FAILURE;
    }
    const int status = rekey_input(job, &input);
    if (status == CLI_OK && input.facts.st_nlink > 1) {
        cli_note("%s had other hard links, and the old keys still open those",
                 cli_quote(name).text);
    }
    input_close(&input);
    return status;
}

static int run_rekey(const cli_arguments *arguments)
{
    const size_t count = arguments->operand_count;
    rekeying job = {arguments, .plan.passphrase_option = "--new-passphrase-file"};
    size_t failures = 0;
    int status =
        header_plan_from(&job.plan, arguments,
                         "--new-key, --new-recipient, --new-passphrase or --new-passphrase-file");

    for (size_t i = 0; status == CLI_OK && i < count; i++) {
        if (strcmp(arguments->operands[i], "-") == 0) {
            status = cli_usage_error(
                "rekey replaces a named file; for a stream, pipe decrypt to encrypt");
        }
    }
    if (status == CLI_OK) {
        status = check_names(arguments);
    }
    for (size_t i = 0; status == CLI_OK && i < count; i++) {
        const char *name = arguments->operands[i];

        interrupts_release(); /* the previous file has had its verdict */
        const int result = job.hopeless ? CLI_FAILURE : rekey_file(&job, name);
        failures += count > 1 ? print_verdict(name, result) : result != CLI_OK;
    }
    credentials_forget(&job.old);
    credentials_forget(&job.new);
    return status == CLI_OK ? sum_up(failures, count) : status;
}

const cli_command cli_rekey_command = {
    .name = "rekey",
    .summary = "change what opens encrypted files",
    .usage = "[-k KEYFILE]... --new-OPTION... [OPTION...] FILE...",
    .description =
        "Decrypts each FILE and encrypts it again under a fresh file key, so that only the "
        "new keys, recipients and passphrase open it. No plaintext goes to disk, and "
        "FILE is replaced only once the new one is whole.\n"
        "It says when fewer ways open a file than before. With several files it asks for each "
        "passphrase once, prints 'FILE: OK' or 'FILE: FAILED', and goes on after a failure.",
    .notes = "The cipher, chunk size, context, armor, owner and mode stay. Without --work, a new "
             "passphrase takes the old one's work factor if that is above the default. The folder "
             "needs room for a second copy. The old keys still open any copy made before.",
    .options =
        (const cli_option[]){
            OPEN_OPTIONS,
            {OPTION_SEAL_KEY, 0, "new-key", "KEYFILE", "encrypt to each key in this file", CLI_FILE,
             NULL},
            {OPTION_SEAL_RECIPIENT, 0, "new-recipient", "RECIPIENT",
             "encrypt to a public key, or to each in a file of them", CLI_FILE, NULL},
            {OPTION_SEAL_PROMPT, 0, "new-passphrase", NULL, "ask for a new passphrase", CLI_TEXT,
             NULL},
            {OPTION_SEAL_PASSPHRASE_FILE, 0, "new-passphrase-file", "FILE",
             "take the new passphrase from this file's first line", CLI_FILE, NULL},
            WORK_OPTION,
            {0},
        },
    .repeatable = {OPTION_OPEN_KEY, OPTION_SEAL_KEY, OPTION_SEAL_RECIPIENT},
    .examples =
        (const cli_example[]){
            {"Change the passphrase", "aglar rekey --new-passphrase notes.aglar"},
            {"Add a reader, and keep your own key",
             "aglar rekey -k my.key --new-key my.key --new-recipient team.txt plan.aglar"},
            {0},
        },
    .min_operands = 1,
    .max_operands = CLI_ANY_NUMBER,
    .operand_kind = CLI_FILE,
    .threaded = true,
    .run = run_rekey,
};

/* aglar rekey */
#include "cli/console/progress.h"
#include "cli/console/report.h"
#include "cli/crypt/credentials.h"
#include "cli/crypt/file_names.h"
#include "cli/crypt/file_options.h"
#include "host/handles.h"
#include "host/os/signals.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

/* Loaded for the first file that gets so far, and kept for the rest. */
typedef struct rekeying {
    const cli_arguments *arguments;
    aglar_file_options options;
    bool loaded;
    bool hopeless; /* a failure that any other file would meet too */
    credentials old;
    credentials new;
} rekeying;

/* How many slots a file has of each type; at 0, those that this aglar does not know. */
typedef struct ways {
    size_t count[AGLAR_SLOT_RECIPIENT + 1];
    size_t total;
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

static ways ways_of_file(const aglar_file_reader *reader)
{
    const aglar_input *input = &reader->input;
    ways set = {.total = input->reader.slot_count};

    for (size_t i = 0; i < set.total; i++) {
        set.count[input->slots[i].type <= AGLAR_SLOT_RECIPIENT ? input->slots[i].type : 0]++;
    }
    return set;
}

static ways ways_of_credentials(const credentials *given)
{
    const aglar_key_list *list = &given->keys.list;
    ways set = {.count[AGLAR_SLOT_PASSPHRASE] = given->has_passphrase,
                .total = list->count + given->has_passphrase};

    for (size_t i = 0; i < list->count; i++) {
        set.count[list->keys[i].kind == AGLAR_KEY_RECIPIENT ? AGLAR_SLOT_RECIPIENT
                                                            : AGLAR_SLOT_KEY]++;
    }
    return set;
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

/* An earlier run, since interrupted, may have done this file. A new key or passphrase proves that.
 * A recipient cannot, nor can a passphrase that has not been asked for yet. */
static int explain_locked(const rekeying *job, const crypt_input *input, aglar_file_error *error)
{
    const ways found = ways_of_file(input->reader);
    const ways wanted = ways_of_credentials(&job->new);
    const bool awaits_passphrase = job->new.has_passphrase && job->new.keys.passphrase.len == 0;

    if (aglar_file_unlock(input->reader, &job->new.keys, &job->options, NULL) == AGLAR_OK) {
        return cli_file_error(input->name, "already opens with the new %s, so it is left as it is",
                              wanted.count[AGLAR_SLOT_KEY] == 0 ? "passphrase"
                              : job->new.has_passphrase         ? "key or passphrase"
                                                                : "key");
    }
    if (memcmp(found.count, wanted.count, sizeof found.count) == 0 &&
        (wanted.count[AGLAR_SLOT_RECIPIENT] > 0 ||
         (awaits_passphrase && job->arguments->operand_count > 1))) {
        return cli_file_error(
            input->name, "%s; or it already opens with the new %s, which 'aglar verify' can tell",
            error->message,
            wanted.count[AGLAR_SLOT_RECIPIENT] > 0 ? "recipient's identity" : "passphrase");
    }
    return report(error->status, error, input->name);
}

static int unlock(rekeying *job, const crypt_input *input)
{
    aglar_file_error error;

    if (credentials_try(&job->old, input, job->arguments, &error) != CLI_OK) {
        return CLI_FAILURE;
    }
    return error.status == AGLAR_ERR_LOCKED ? explain_locked(job, input, &error)
                                            : report(error.status, &error, input->name);
}

static void tell_what_changed(const rekeying *job, const crypt_input *input)
{
    ways before = ways_of_file(input->reader);
    ways now = ways_of_credentials(&job->new);

    if (now.total < before.total) {
        cli_note("%s: fewer ways open it now; before: %s; now: %s", cli_quote(input->name).text,
                 spell(&before), spell(&now));
    }
    if (input->status.name_count > 1) {
        cli_note("%s had other hard links, and the old keys still open those",
                 cli_quote(input->name).text);
    }
}

static int rekey_input(rekeying *job, const crypt_input *input)
{
    aglar_file_error error;

    if (load_once(job) != CLI_OK || unlock(job, input) != CLI_OK) {
        return CLI_FAILURE;
    }
    if (credentials_ask_new(&job->new, "--new-passphrase-file") != CLI_OK) {
        job->hopeless = true;
        return CLI_FAILURE;
    }
    const int status = aglar_file_rekey(input->reader, &job->new.keys, &job->options, &error);

    cli_progress_finish();
    if (status == AGLAR_OK) {
        tell_what_changed(job, input);
    }
    return report(status, &error, input->name);
}

static int rekey_file(rekeying *job, const char *name)
{
    crypt_input input = {.file = AGLAR_OS_NO_FILE, .name = shown_name(name)};
    aglar_file_error error;

    /* Before it is opened, which would wait on a FIFO. */
    if (!aglar_os_status_at(name, &input.status)) {
        return cli_system_error(input.name, errno);
    }
    if (input.status.kind != AGLAR_OS_REGULAR && input.status.kind != AGLAR_OS_FOLDER) {
        return cli_file_error(name, "is not a regular file, so rekey cannot replace it");
    }
    int status = check_output_against_options(&input.status, job->arguments, false);
    if (status == CLI_OK) {
        status = report(aglar_file_open_locked(&input.reader, aglar_file_path(name), &error),
                        &error, name);
    }
    if (status == CLI_OK) {
        status = rekey_input(job, &input);
    }
    input_close(&input);
    return status;
}

static int run_rekey(const cli_arguments *arguments)
{
    const size_t count = arguments->operand_count;
    rekeying job = {arguments, .options = file_options_from(arguments)};
    size_t failures = 0;
    int status = take_sealing_options(
        &job.options, arguments,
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
    aglar_os_guard_staged_files();
    for (size_t i = 0; status == CLI_OK && i < count; i++) {
        const char *name = arguments->operands[i];

        aglar_os_release_signals(); /* the previous file has had its verdict */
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
        "passphrase once, prints 'FILE: OK' or 'FILE: FAILED', and goes on after a failure. If it "
        "is interrupted, run it again: it says which files already open with the new key.",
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

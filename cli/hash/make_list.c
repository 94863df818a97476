#include "cli/console/report.h"
#include "cli/hash/actions.h"
#include "cli/hash/progress.h"
#include "host/hash/queue.h"
#include "host/hash/walk.h"
#include "host/os/argument.h"

#include <errno.h>
#include <string.h>

typedef struct list_maker {
    const hash_settings *settings;
    size_t next_name;
    walker walk;
    aglar_os_status output;
    bool output_is_known;
    list_writer writer;
    int status;
} list_maker;

static void report_job(void *user, hash_job *job)
{
    list_maker *maker = user;
    const hash_method *method = job->state.method;
    uint8_t digest[HASH_DIGEST_PIECE];

    if (job->error != 0) {
        maker->status = cli_system_error(job->name, job->error);
        return;
    }
    hash_state_read(&job->state, digest,
                    method->digest_size < sizeof digest ? (size_t)method->digest_size
                                                        : sizeof digest);
    list_write_entry(&maker->writer, method, job->name, digest, &job->state);
}

static bool supply_from_walk(list_maker *maker, hash_job *job)
{
    aglar_os_status status = {0};

    /* After `aglar hash -r . > sums`, a line for the half-written list could never verify. */
    do {
        job->name = walk_next(&maker->walk, &status, &job->error);
    } while (job->name != NULL && job->error == 0 && maker->output_is_known &&
             aglar_os_same_file(&status, &maker->output));

    job->has_ended = job->error != 0;
    job->is_regular = job->name != NULL;
    job->size = status.size;
    return job->name != NULL;
}

static hash_supply supply_job(void *user, hash_job *job, bool may_wait)
{
    list_maker *maker = user;
    const hash_settings *settings = maker->settings;
    aglar_os_status status;

    (void)may_wait;
    if (cli_print_failure() != 0) {
        return HASH_NO_MORE;
    }
    job->state.method = settings->rules.untagged;
    while (!supply_from_walk(maker, job)) {
        if (maker->next_name == settings->name_count) {
            return HASH_NO_MORE;
        }
        job->name = settings->names[maker->next_name++];
        job->size = 0;
        if (!settings->is_recursive || strcmp(job->name, "-") == 0 ||
            !aglar_os_status_at(job->name, &status) || status.kind != AGLAR_OS_FOLDER) {
            break;
        }
        if (!walk_begin(&maker->walk, job->name)) {
            hash_job_end(job, ENOMEM);
            break;
        }
    }
    return HASH_JOB;
}

/* 0 unless all are regular files, since only those tell their size in advance. */
static uint64_t total_size(const hash_settings *settings)
{
    uint64_t total = 0;

    for (size_t i = 0; i < settings->name_count; i++) {
        aglar_os_status status;
        if (!aglar_os_argument_status(settings->names[i], &status) ||
            status.kind != AGLAR_OS_REGULAR) {
            return 0;
        }
        total += status.size;
    }
    return total;
}

int hash_make_list(const hash_settings *settings)
{
    list_maker maker = {.settings = settings, .writer = settings->style};
    const hash_client client = {supply_job, report_job, &maker, hash_progress_watch};

    hash_progress_start(aglar_os_is_terminal(AGLAR_OS_STDERR) ? total_size(settings) : 0);
    maker.output_is_known = aglar_os_status_of(AGLAR_OS_STDOUT, &maker.output);
    if (!hash_run_queue(&client, settings->rules.methods, settings->threads)) {
        return cli_out_of_memory();
    }
    /* Standard input alone gives a bare MAC, which scripts cut from the line. */
    if (settings->name_count > 1 || strcmp(settings->names[0], "-") != 0) {
        list_write_seal(&maker.writer);
    }
    aglar_wipe(&maker.writer.seal, sizeof maker.writer.seal);
    walk_free(&maker.walk);
    return maker.status;
}

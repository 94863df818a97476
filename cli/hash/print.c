#include "cli/hash/print.h"

#include "cli/console/report.h"
#include "cli/hash/queue.h"
#include "cli/hash/walk.h"

#include <string.h>
#include <unistd.h>

typedef struct printer {
    const print_settings *settings;
    hash_queue *queue;
    struct stat output;
    bool output_is_known;
    int status;
} printer;

static void report_job(void *user, hash_job *job)
{
    printer *print = user;

    if (job->error == 0) {
        hash_output_digest(&print->settings->style, &job->state, job->name);
    } else {
        print->status = cli_system_error(job->name, job->error);
    }
}

/* After `aglar hash -r . > sums`, a line for the half-written list itself could never verify. */
static bool is_the_output(const printer *print, const struct stat *status)
{
    return print->output_is_known && status->st_dev == print->output.st_dev &&
           status->st_ino == print->output.st_ino;
}

static bool add_found(void *user, const char *path, const struct stat *status, int error)
{
    const printer *print = user;

    if (status == NULL) {
        hash_queue_add_note(print->queue, (hash_job){.name = path, .error = error});
    } else if (!is_the_output(print, status)) {
        hash_queue_add(print->queue, print->settings->method, path, NULL, status);
    }
    return cli_print_failure() == 0;
}

static void add_operand(printer *print, const char *name)
{
    struct stat status;

    if (print->settings->is_recursive && strcmp(name, "-") != 0 && stat(name, &status) == 0 &&
        S_ISDIR(status.st_mode)) {
        walk_folder(name, add_found, print);
    } else {
        hash_queue_add(print->queue, print->settings->method, name, NULL, NULL);
    }
}

/* Only regular files tell their size in advance. */
static void foretell_total(hash_queue *queue, const char *const *names, size_t count)
{
    uint64_t total = 0;

    for (size_t i = 0; i < count; i++) {
        struct stat status;
        if (!hash_look_up(names[i], &status) || !S_ISREG(status.st_mode)) {
            return;
        }
        total += (uint64_t)status.st_size;
    }
    hash_queue_foretell(queue, total);
}

int hash_print_digests(const print_settings *settings, const char *const *names, size_t count)
{
    printer print = {.settings = settings};

    print.output_is_known = fstat(STDOUT_FILENO, &print.output) == 0;
    print.queue = hash_queue_create(settings->methods, settings->threads, report_job, &print);
    if (print.queue == NULL) {
        return cli_out_of_memory();
    }
    if (isatty(STDERR_FILENO)) {
        foretell_total(print.queue, names, count);
    }
    for (size_t i = 0; i < count && cli_print_failure() == 0; i++) {
        add_operand(&print, names[i]);
    }
    hash_queue_finish(print.queue);
    return print.status;
}

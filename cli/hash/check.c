/* Whatever is to be said about a list goes through the queue as a note. So messages keep their
 * order, and the next list can begin while this one's files are still being read. */
#include "cli/hash/check.h"

#include "cli/console/report.h"
#include "cli/hash/output.h"
#include "cli/hash/queue.h"
#include "cli/text/lines.h"
#include "host/least.h"
#include "host/os/argument.h"

#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <string.h>

enum { NOTE_NONE, NOTE_MALFORMED, NOTE_WRONG_SIZE, NOTE_END, NOTE_UNTAGGED_END };

typedef struct list_tally {
    uint64_t entries;
    uint64_t matched;
    uint64_t mismatched;
    uint64_t unreadable;
    uint64_t malformed;
    bool has_wrong_size;
} list_tally;

typedef struct checker {
    const check_settings *settings;
    hash_queue *queue;
    list_tally tally; /* of the list whose jobs are being reported */
    int status;
} checker;

/* ---- Reporting ---- */

static bool digest_matches(hash_state *state, const uint8_t *expected)
{
    const size_t size = (size_t)state->method->digest_size;
    uint8_t piece[HASH_DIGEST_PIECE];

    for (size_t at = 0; at < size; at += sizeof piece) {
        const size_t len = aglar_least(size - at, sizeof piece);
        hash_state_read(state, piece, len);
        if (!aglar_equal(piece, expected + at, len)) {
            return false;
        }
    }
    return true;
}

static void say_verdict(const checker *check, check_voice from, const char *name,
                        const char *verdict)
{
    if (check->settings->voice >= from) {
        hash_output_verdict(name, verdict);
    }
}

static void report_file(checker *check, hash_job *job)
{
    list_tally *tally = &check->tally;

    tally->entries++;
    if (job->error == ENOENT && check->settings->ignores_missing) {
        return;
    }
    if (job->error != 0) {
        tally->unreadable++;
        cli_system_error(job->name, job->error);
        say_verdict(check, CHECK_QUIET, job->name, "FAILED open or read");
    } else if (digest_matches(&job->state, job->expected)) {
        tally->matched++;
        say_verdict(check, CHECK_NORMAL, job->name, "OK");
    } else {
        tally->mismatched++;
        say_verdict(check, CHECK_QUIET, job->name, "FAILED");
    }
}

static void report_malformed(checker *check, const hash_job *note)
{
    check->tally.malformed++;
    check->tally.has_wrong_size = check->tally.has_wrong_size || note->note == NOTE_WRONG_SIZE;
    if (check->settings->voice == CHECK_WARN) {
        cli_file_error(note->name, "%" PRIu64 ": improperly formatted %s checksum line", note->line,
                       check->settings->rules.untagged->tag);
    }
}

static void warn_of(uint64_t count, const char *one, const char *several, const char *trouble)
{
    if (count > 0) {
        cli_note("WARNING: %" PRIu64 " %s %s", count, count == 1 ? one : several, trouble);
    }
}

static void hint_at_cause(const checker *check, bool is_untagged)
{
    const list_tally *tally = &check->tally;
    const hash_method *tried = check->settings->rules.untagged;

    if (tally->matched > 0) {
        return;
    }
    if (tried->key != NULL && tally->mismatched + tally->malformed > 0) {
        cli_note("hint: no MAC matches; the list needs the -k, -a and -l that it was made with");
    } else if (is_untagged && (tally->mismatched > 0 || tally->has_wrong_size)) {
        cli_note("hint: the list names no hash, and %s was tried; choose another with -a%s, or "
                 "give the key of MACs with -k",
                 tried->name, tally->has_wrong_size ? ", and an XOF's length with -l" : "");
    } else if (tally->has_wrong_size) {
        cli_note("hint: the digests are of another length; give an XOF's length with -l");
    }
}

static void report_end(checker *check, const hash_job *note)
{
    const check_settings *settings = check->settings;
    const list_tally *tally = &check->tally;

    if (note->error != 0) {
        check->status = cli_system_error(note->name, note->error);
    } else if (tally->entries == 0) {
        cli_file_error(note->name, "no properly formatted checksum lines found");
    } else if (settings->voice > CHECK_STATUS) {
        warn_of(tally->malformed, "line is", "lines are", "improperly formatted");
        warn_of(tally->unreadable, "listed file", "listed files", "could not be read");
        warn_of(tally->mismatched, "computed checksum", "computed checksums", "did NOT match");
        if (settings->ignores_missing && tally->matched == 0) {
            cli_file_error(note->name, "no file was verified");
        }
    }
    if (settings->voice > CHECK_STATUS) {
        hint_at_cause(check, note->note == NOTE_UNTAGGED_END);
    }
    if (tally->matched == 0 || tally->mismatched > 0 || tally->unreadable > 0 ||
        (settings->is_strict && tally->malformed > 0)) {
        check->status = CLI_FAILURE;
    }
    check->tally = (list_tally){0};
}

static void report_job(void *user, hash_job *job)
{
    if (job->note == NOTE_NONE) {
        report_file(user, job);
    } else if (job->note == NOTE_MALFORMED || job->note == NOTE_WRONG_SIZE) {
        report_malformed(user, job);
    } else {
        report_end(user, job);
    }
}

/* ---- Reading ---- */

typedef struct list_reader {
    cli_lines lines;
    const char *shown_name;
    const char *last_problem;
    bool is_stdin;
    bool has_tags;
    enum { FORM_UNKNOWN, FORM_MARKED, FORM_ONE_SPACE } form; /* of the first untagged line */
} list_reader;

/* In a list with one space, as BSD's tools write, a name may itself begin with a space or a star.
 * Where there is no such file, the line is taken for one of the usual form. */
static const char *name_meant(list_reader *list, const list_entry *entry)
{
    struct stat status;

    if (list->form == FORM_UNKNOWN && !entry->is_tagged) {
        list->form = entry->has_mark ? FORM_MARKED : FORM_ONE_SPACE;
    }
    const bool mark_is_name =
        list->form == FORM_ONE_SPACE && entry->has_mark && lstat(entry->name - 1, &status) == 0;
    return mark_is_name ? entry->name - 1 : entry->name;
}

/* Unlike an improperly formatted line, this fails the list. One message stands for all. */
static void refuse_line(checker *check, list_reader *list, const char *problem)
{
    if (problem != list->last_problem) {
        hash_queue_drain(check->queue);
        check->status =
            cli_file_error(list->shown_name, "line %" PRIu64 " %s", list->lines.number, problem);
    }
    list->last_problem = problem;
}

static bool holds_mark(const cli_lines *lines)
{
    return memmem(lines->text, lines->len, "\xEF\xBB\xBF", 3) != NULL ||
           memmem(lines->text, lines->len, "\xFF\xFE", 2) != NULL ||
           memmem(lines->text, lines->len, "\xFE\xFF", 2) != NULL;
}

static void add_line(checker *check, list_reader *list)
{
    /* After a list with no final newline, the next one's first entry would hide in this line. */
    const bool may_be_joined = holds_mark(&list->lines);
    struct stat status;
    list_entry entry;
    const list_verdict verdict =
        list_parse_line(&check->settings->rules, list->lines.text, list->lines.len, &entry);

    list->has_tags = list->has_tags || entry.is_tagged;
    if (may_be_joined && (verdict != LIST_ENTRY || lstat(entry.name, &status) != 0)) {
        refuse_line(check, list,
                    "has a byte-order mark inside it; end each joined list with a newline");
    } else if (entry.names_a_mac && check->settings->rules.untagged->key == NULL) {
        refuse_line(check, list, "holds a MAC; give its key with -k");
    } else if (verdict == LIST_ENTRY && !(list->is_stdin && strcmp(entry.name, "-") == 0)) {
        hash_queue_add(check->queue, entry.method, name_meant(list, &entry), entry.digest, NULL);
    } else if (verdict != LIST_BLANK) {
        const int note = verdict == LIST_WRONG_SIZE ? NOTE_WRONG_SIZE : NOTE_MALFORMED;
        hash_queue_add_note(
            check->queue,
            (hash_job){.name = list->shown_name, .note = note, .line = list->lines.number});
    }
}

static cli_line_status add_lines(checker *check, list_reader *list, int fd, bool is_stream)
{
    while (cli_print_failure() == 0) {
        /* Verdicts do not wait for a list that is slow to arrive. */
        if (is_stream && poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, 0) == 0) {
            hash_queue_drain(check->queue);
        }
        const cli_line_status status = cli_lines_next(&list->lines);
        if (status != CLI_LINE_OK) {
            return status;
        }
        add_line(check, list);
    }
    return CLI_LINE_END;
}

static void check_list(checker *check, const char *name)
{
    list_reader list = {.is_stdin = strcmp(name, "-") == 0};
    struct stat facts;
    const bool is_stream = hash_look_up(name, &facts) && !S_ISREG(facts.st_mode);

    list.shown_name = list.is_stdin ? "standard input" : name;
    if (is_stream) {
        hash_queue_drain(check->queue); /* opening a FIFO can wait */
    }
    const int fd = aglar_os_open_argument(name);
    hash_job end = {.name = list.shown_name, .note = NOTE_END};

    if (fd < 0) {
        end.error = errno;
        hash_queue_add_note(check->queue, end);
        return;
    }
    cli_lines_from_fd(&list.lines, fd, CHECK_MAX_LINE);
    const cli_line_status status = add_lines(check, &list, fd, is_stream);

    if (status == CLI_LINE_END) {
        end.note = list.has_tags ? NOTE_END : NOTE_UNTAGGED_END;
        hash_queue_add_note(check->queue, end);
    } else {
        hash_queue_drain(check->queue);
        check->status = cli_lines_report(&list.lines, status, list.shown_name);
        check->tally = (list_tally){0};
    }
    cli_lines_close(&list.lines);
    aglar_os_close_argument(fd);
}

int hash_check_lists(const check_settings *settings, const char *const *lists, size_t count)
{
    checker check = {.settings = settings};

    check.queue = hash_queue_create(settings->rules.methods, settings->threads, report_job, &check);
    if (check.queue == NULL) {
        return cli_out_of_memory();
    }
    for (size_t i = 0; i < count && cli_print_failure() == 0; i++) {
        check_list(&check, lists[i]);
    }
    hash_queue_finish(check.queue);
    return check.status;
}

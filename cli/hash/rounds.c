#include "cli/hash/rounds.h"

#include "cli/console/progress.h"
#include "host/least.h"
#include "host/os/thread.h"

/* Work is weighed in bytes to hash. Waking a thread for less would cost more than it gains. */
enum { WEIGHT_OF_OPENING = 4096, WEIGHT_WORTH_A_THREAD = 256 << 10 };

static uint64_t weight_of(const rounds_task *task)
{
    return WEIGHT_OF_OPENING + hash_job_room(&task->job);
}

static void line_push(task_line *line, rounds_task *task)
{
    task->next = NULL;
    *(line->first == NULL ? &line->first : &line->last->next) = task;
    line->last = task;
}

/* From here on, static functions are called with the lock held, unless they take it. */

static task_line *next_line(hash_rounds *rounds)
{
    if (rounds->resumed.first != NULL) {
        return &rounds->resumed;
    }
    return rounds->fresh.first != NULL && rounds->begun < rounds->open_limit ? &rounds->fresh
                                                                             : NULL;
}

static rounds_task *take_task(hash_rounds *rounds, task_line *line)
{
    rounds_task *task = line->first;

    line->first = task->next;
    if (line == &rounds->fresh) {
        rounds->fresh_weight -= weight_of(task);
        rounds->begun++;
    }
    return task;
}

static void return_task(hash_rounds *rounds, rounds_task *task)
{
    if (task->job.has_ended) {
        rounds->begun--;
        rounds->unfinished--;
        atomic_store_explicit(&task->is_done, true, memory_order_release);
    } else {
        line_push(&rounds->resumed, task);
    }
}

static bool needs_another_thread(hash_rounds *rounds)
{
    return rounds->unfinished > 1 && next_line(rounds) != NULL &&
           (rounds->resumed.first != NULL || rounds->fresh_weight >= WEIGHT_WORTH_A_THREAD);
}

/* As many tasks of one method as fill a block, but no more than a fair share: a few files go
 * faster in a thread each than in the lanes of one. */
static size_t take_round(hash_rounds *rounds, rounds_task **tasks)
{
    const size_t at_once = aglar_least(rounds->unfinished, rounds->open_limit);
    const size_t share = (at_once + rounds->threads - 1) / rounds->threads;
    size_t count = 0;
    size_t used = 0;

    for (task_line *line = next_line(rounds); line != NULL; line = next_line(rounds)) {
        const hash_method *method = line->first->job.state.method;
        if (count == share || count == HASH_MAX_ROUND ||
            used + HASH_LEAF_SIZE > hash_block_size(method) ||
            (count > 0 && method != tasks[0]->job.state.method)) {
            break;
        }
        used += hash_job_room(&line->first->job);
        tasks[count++] = take_task(rounds, line);
    }
    return count;
}

/* False if there is nothing to take. */
static bool run_round(hash_rounds *rounds, uint8_t *block)
{
    rounds_task *tasks[HASH_MAX_ROUND];
    hash_job *jobs[HASH_MAX_ROUND];
    const size_t count = take_round(rounds, tasks);

    if (count == 0) {
        return false;
    }
    if (rounds->idle_helpers > 0 && needs_another_thread(rounds)) {
        aglar_os_condition_signal(&rounds->work_waits);
    }
    aglar_os_mutex_unlock(&rounds->lock);
    for (size_t i = 0; i < count; i++) {
        jobs[i] = &tasks[i]->job;
    }
    cli_progress_add(hash_round(jobs, count, block));
    aglar_os_mutex_lock(&rounds->lock);

    for (size_t i = 0; i < count; i++) {
        return_task(rounds, tasks[i]);
    }
    aglar_os_condition_signal(&rounds->round_ended);
    return true;
}

static void *help(void *argument)
{
    const rounds_helper *helper = argument;
    hash_rounds *rounds = helper->rounds;

    aglar_os_mutex_lock(&rounds->lock);
    while (!rounds->is_closing) {
        /* The last file is left to the owner, which spreads it. */
        if ((rounds->owner_waits && rounds->unfinished == 1) || !run_round(rounds, helper->block)) {
            rounds->idle_helpers++;
            aglar_os_condition_wait(&rounds->work_waits, &rounds->lock);
            rounds->idle_helpers--;
        }
    }
    aglar_os_mutex_unlock(&rounds->lock);
    return NULL;
}

static void recruit(hash_rounds *rounds)
{
    if (!needs_another_thread(rounds)) {
        return;
    }
    if (rounds->idle_helpers > 0) {
        aglar_os_condition_signal(&rounds->work_waits);
    } else if (rounds->helper_count + 1 < rounds->threads) {
        rounds_helper *helper = &rounds->helpers[rounds->helper_count];

        helper->rounds = rounds;
        helper->block = rounds->means.buffer + (rounds->helper_count + 1) * rounds->block_size;
        if (aglar_os_thread_start(&helper->thread, help, helper)) {
            rounds->helper_count++;
        } else {
            rounds->threads = rounds->helper_count + 1;
        }
    }
}

/* No round is running, so the whole buffer is free. */
static void spread_last_task(hash_rounds *rounds)
{
    rounds_task *task = take_task(rounds, next_line(rounds));
    hash_job *job = &task->job;

    aglar_os_mutex_unlock(&rounds->lock);
    if (hash_job_open(job)) {
        hash_job_end(job, hash_spread(&job->state, job->fd, &rounds->means));
    }
    aglar_os_mutex_lock(&rounds->lock);
    return_task(rounds, task);
}

void hash_rounds_init(hash_rounds *rounds, const spread_means *means, size_t block_size,
                      size_t open_limit)
{
    *rounds = (hash_rounds){
        .means = *means,
        .block_size = block_size,
        .open_limit = open_limit,
        .threads = means->threads,
    };
}

void hash_rounds_add(hash_rounds *rounds, rounds_task *task)
{
    aglar_os_mutex_lock(&rounds->lock);
    rounds->owner_waits = false;
    rounds->unfinished++;
    rounds->fresh_weight += weight_of(task);
    line_push(&rounds->fresh, task);
    recruit(rounds);
    aglar_os_mutex_unlock(&rounds->lock);
}

void hash_rounds_step(hash_rounds *rounds, const rounds_task *oldest)
{
    aglar_os_mutex_lock(&rounds->lock);
    rounds->owner_waits = true;
    if (!atomic_load_explicit(&oldest->is_done, memory_order_relaxed)) {
        recruit(rounds);
        if (rounds->unfinished == 1 && next_line(rounds) != NULL) {
            spread_last_task(rounds);
        } else if (!run_round(rounds, rounds->means.buffer)) {
            aglar_os_condition_wait(&rounds->round_ended, &rounds->lock);
        }
    }
    aglar_os_mutex_unlock(&rounds->lock);
}

void hash_rounds_close(hash_rounds *rounds)
{
    aglar_os_mutex_lock(&rounds->lock);
    rounds->is_closing = true;
    aglar_os_condition_broadcast(&rounds->work_waits);
    aglar_os_mutex_unlock(&rounds->lock);
    while (rounds->helper_count > 0) {
        aglar_os_thread_join(&rounds->helpers[--rounds->helper_count].thread);
    }
    aglar_os_condition_destroy(&rounds->round_ended);
    aglar_os_condition_destroy(&rounds->work_waits);
    aglar_os_mutex_destroy(&rounds->lock);
}

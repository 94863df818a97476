#include "cli/hash/pool.h"

#include "cli/console/progress.h"

/* Work is weighed in bytes to hash. Waking a thread for less would cost more than it gains. */
enum { WEIGHT_OF_OPENING = 4096, WEIGHT_WORTH_A_THREAD = 256 << 10 };

static uint64_t weight_of(const pool_task *task)
{
    return WEIGHT_OF_OPENING + hash_job_room(&task->job);
}

static void line_push(task_line *line, pool_task *task)
{
    task->next = NULL;
    *(line->first == NULL ? &line->first : &line->last->next) = task;
    line->last = task;
}

/* From here on, static functions are called with the lock held, unless they take it. */

static task_line *next_line(hash_pool *pool)
{
    if (pool->resumed.first != NULL) {
        return &pool->resumed;
    }
    return pool->fresh.first != NULL && pool->begun < pool->open_limit ? &pool->fresh : NULL;
}

static pool_task *take_task(hash_pool *pool, task_line *line)
{
    pool_task *task = line->first;

    line->first = task->next;
    if (line == &pool->fresh) {
        pool->fresh_weight -= weight_of(task);
        pool->begun++;
    }
    return task;
}

static void return_task(hash_pool *pool, pool_task *task)
{
    if (task->job.has_ended) {
        pool->begun--;
        pool->unfinished--;
        atomic_store_explicit(&task->is_done, true, memory_order_release);
    } else {
        line_push(&pool->resumed, task);
    }
}

static bool needs_another_thread(hash_pool *pool)
{
    return pool->unfinished > 1 && next_line(pool) != NULL &&
           (pool->resumed.first != NULL || pool->fresh_weight >= WEIGHT_WORTH_A_THREAD);
}

/* As many tasks of one method as fill a block, but no more than a fair share: a few files go
 * faster in a thread each than in the lanes of one. */
static size_t take_round(hash_pool *pool, pool_task **tasks)
{
    const size_t at_once = hash_least(pool->unfinished, pool->open_limit);
    const size_t share = (at_once + pool->threads - 1) / pool->threads;
    size_t count = 0;
    size_t used = 0;

    for (task_line *line = next_line(pool); line != NULL; line = next_line(pool)) {
        const hash_method *method = line->first->job.state.method;
        if (count == share || count == HASH_MAX_ROUND ||
            used + HASH_LEAF_SIZE > hash_block_size(method) ||
            (count > 0 && method != tasks[0]->job.state.method)) {
            break;
        }
        used += hash_job_room(&line->first->job);
        tasks[count++] = take_task(pool, line);
    }
    return count;
}

/* False if there is nothing to take. */
static bool run_round(hash_pool *pool, uint8_t *block)
{
    pool_task *tasks[HASH_MAX_ROUND];
    hash_job *jobs[HASH_MAX_ROUND];
    const size_t count = take_round(pool, tasks);

    if (count == 0) {
        return false;
    }
    if (pool->idle_helpers > 0 && needs_another_thread(pool)) {
        pthread_cond_signal(&pool->work_waits);
    }
    pthread_mutex_unlock(&pool->lock);
    for (size_t i = 0; i < count; i++) {
        jobs[i] = &tasks[i]->job;
    }
    cli_progress_add(hash_round(jobs, count, block));
    pthread_mutex_lock(&pool->lock);

    for (size_t i = 0; i < count; i++) {
        return_task(pool, tasks[i]);
    }
    pthread_cond_signal(&pool->round_ended);
    return true;
}

static void *help(void *argument)
{
    const pool_helper *helper = argument;
    hash_pool *pool = helper->pool;

    pthread_mutex_lock(&pool->lock);
    while (!pool->is_closing) {
        /* The last file is left to the owner, which spreads it. */
        if ((pool->owner_waits && pool->unfinished == 1) || !run_round(pool, helper->block)) {
            pool->idle_helpers++;
            pthread_cond_wait(&pool->work_waits, &pool->lock);
            pool->idle_helpers--;
        }
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static void recruit(hash_pool *pool)
{
    if (!needs_another_thread(pool)) {
        return;
    }
    if (pool->idle_helpers > 0) {
        pthread_cond_signal(&pool->work_waits);
    } else if (pool->helper_count + 1 < pool->threads) {
        pool_helper *helper = &pool->helpers[pool->helper_count];

        helper->pool = pool;
        helper->block = pool->means.buffer + (pool->helper_count + 1) * pool->block_size;
        if (pthread_create(&helper->thread, NULL, help, helper) == 0) {
            pool->helper_count++;
        } else {
            pool->threads = pool->helper_count + 1;
        }
    }
}

/* No round is running, so the whole buffer is free. */
static void spread_last_task(hash_pool *pool)
{
    pool_task *task = take_task(pool, next_line(pool));
    hash_job *job = &task->job;

    pthread_mutex_unlock(&pool->lock);
    if (hash_job_open(job)) {
        hash_job_end(job, hash_spread(&job->state, job->fd, &pool->means));
    }
    pthread_mutex_lock(&pool->lock);
    return_task(pool, task);
}

void hash_pool_init(hash_pool *pool, const spread_means *means, size_t block_size,
                    size_t open_limit)
{
    *pool = (hash_pool){
        .means = *means,
        .block_size = block_size,
        .open_limit = open_limit,
        .threads = means->threads,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .work_waits = PTHREAD_COND_INITIALIZER,
        .round_ended = PTHREAD_COND_INITIALIZER,
    };
}

void hash_pool_add(hash_pool *pool, pool_task *task)
{
    pthread_mutex_lock(&pool->lock);
    pool->owner_waits = false;
    pool->unfinished++;
    pool->fresh_weight += weight_of(task);
    line_push(&pool->fresh, task);
    recruit(pool);
    pthread_mutex_unlock(&pool->lock);
}

void hash_pool_step(hash_pool *pool, const pool_task *oldest)
{
    pthread_mutex_lock(&pool->lock);
    pool->owner_waits = true;
    if (!atomic_load_explicit(&oldest->is_done, memory_order_relaxed)) {
        recruit(pool);
        if (pool->unfinished == 1 && next_line(pool) != NULL) {
            spread_last_task(pool);
        } else if (!run_round(pool, pool->means.buffer)) {
            pthread_cond_wait(&pool->round_ended, &pool->lock);
        }
    }
    pthread_mutex_unlock(&pool->lock);
}

void hash_pool_close(hash_pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    pool->is_closing = true;
    pthread_cond_broadcast(&pool->work_waits);
    pthread_mutex_unlock(&pool->lock);
    while (pool->helper_count > 0) {
        pthread_join(pool->helpers[--pool->helper_count].thread, NULL);
    }
    pthread_cond_destroy(&pool->round_ended);
    pthread_cond_destroy(&pool->work_waits);
    pthread_mutex_destroy(&pool->lock);
}

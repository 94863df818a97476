#include "cli/os/pool.h"

#include <stdint.h>

enum { STACK_SIZE = 256 << 10 };

typedef struct ordered_pool {
    const cli_pool_steps *steps;
    void *user;
    size_t slots;

    pthread_mutex_t lock;
    pthread_cond_t changed;
    size_t most_threads;
    size_t helper_count;
    size_t threads_begun;
    pthread_t helpers[CLI_POOL_MAX_THREADS];
    uint64_t taken;
    uint64_t delivered;
    bool is_taking;
    bool is_delivering;
    bool last_is_taken;
    bool has_stopped;
    bool is_ready[CLI_POOL_MAX_SLOTS];
} ordered_pool;

bool cli_start_thread(pthread_t *thread, void *(*run)(void *), void *argument)
{
    pthread_attr_t attributes;

    if (pthread_attr_init(&attributes) != 0) {
        return false;
    }
    (void)pthread_attr_setstacksize(&attributes, STACK_SIZE);
    const bool started = pthread_create(thread, &attributes, run, argument) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

static void *take_steps(void *argument);

/* These take and return with the lock held. */

static void recruit(ordered_pool *pool)
{
    if (pool->last_is_taken || pool->has_stopped || pool->helper_count + 1 >= pool->most_threads) {
        return;
    }
    if (cli_start_thread(&pool->helpers[pool->helper_count], take_steps, pool)) {
        pool->helper_count++;
    } else {
        pool->most_threads = 1;
    }
}

static bool work_if_due(ordered_pool *pool, size_t thread)
{
    if (pool->is_taking || pool->last_is_taken || pool->taken - pool->delivered == pool->slots) {
        return false;
    }
    const size_t slot = (size_t)(pool->taken++ % pool->slots);

    pool->is_taking = true;
    pthread_mutex_unlock(&pool->lock);
    const bool more_follow = pool->steps->take(pool->user, slot, thread);
    pthread_mutex_lock(&pool->lock);
    pool->is_taking = false;
    pool->last_is_taken = !more_follow;
    recruit(pool);
    pthread_cond_signal(&pool->changed);

    pthread_mutex_unlock(&pool->lock);
    pool->steps->work(pool->user, slot);
    pthread_mutex_lock(&pool->lock);
    pool->is_ready[slot] = true;
    return true;
}

static bool deliver_if_due(ordered_pool *pool)
{
    const size_t slot = (size_t)(pool->delivered % pool->slots);

    if (pool->is_delivering || !pool->is_ready[slot]) {
        return false;
    }
    pool->is_delivering = true;
    pthread_mutex_unlock(&pool->lock);
    const bool goes_on = pool->steps->deliver(pool->user, slot);
    pthread_mutex_lock(&pool->lock);
    pool->is_delivering = false;
    pool->is_ready[slot] = false;
    pool->delivered++;
    pool->has_stopped = !goes_on || (pool->last_is_taken && pool->delivered == pool->taken);
    (pool->has_stopped ? pthread_cond_broadcast : pthread_cond_signal)(&pool->changed);
    return true;
}

/* Delivery comes first, so no finished piece waits for input that is slow to arrive. */
static void *take_steps(void *argument)
{
    ordered_pool *pool = argument;

    pthread_mutex_lock(&pool->lock);
    const size_t thread = pool->threads_begun++;
    while (!pool->has_stopped) {
        if (!deliver_if_due(pool) && !work_if_due(pool, thread)) {
            pthread_cond_wait(&pool->changed, &pool->lock);
        }
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

void cli_pool_run(const cli_pool_steps *steps, void *user, size_t threads, size_t slots)
{
    ordered_pool pool = {
        .steps = steps,
        .user = user,
        .slots = slots,
        .most_threads = threads,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .changed = PTHREAD_COND_INITIALIZER,
    };

    take_steps(&pool);
    while (pool.helper_count > 0) {
        pthread_join(pool.helpers[--pool.helper_count], NULL);
    }
    pthread_cond_destroy(&pool.changed);
    pthread_mutex_destroy(&pool.lock);
}

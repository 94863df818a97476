#include "host/pool.h"

#include "host/os/thread.h"

#include <stdint.h>

typedef struct ordered_pool {
    const aglar_pool_steps *steps;
    void *user;
    size_t slots;

    aglar_os_mutex lock;
    aglar_os_condition changed;
    size_t most_threads;
    size_t helper_count;
    size_t threads_begun;
    aglar_os_thread helpers[AGLAR_POOL_MAX_THREADS];
    uint64_t taken;
    uint64_t delivered;
    bool is_taking;
    bool is_delivering;
    bool last_is_taken;
    bool has_stopped;
    bool is_ready[AGLAR_POOL_MAX_SLOTS];
} ordered_pool;

static void *take_steps(void *argument);

/* These take and return with the lock held. */

static void recruit(ordered_pool *pool)
{
    if (pool->last_is_taken || pool->has_stopped || pool->helper_count + 1 >= pool->most_threads) {
        return;
    }
    if (aglar_os_thread_start(&pool->helpers[pool->helper_count], take_steps, pool)) {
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
    if (pool->steps->can_take != NULL && pool->taken > pool->delivered &&
        !pool->steps->can_take(pool->user)) {
        return false;
    }
    const size_t slot = (size_t)(pool->taken++ % pool->slots);

    pool->is_taking = true;
    aglar_os_mutex_unlock(&pool->lock);
    const bool more_follow = pool->steps->take(pool->user, slot, thread);
    aglar_os_mutex_lock(&pool->lock);
    pool->is_taking = false;
    pool->last_is_taken = !more_follow;
    recruit(pool);
    aglar_os_condition_signal(&pool->changed);

    aglar_os_mutex_unlock(&pool->lock);
    pool->steps->work(pool->user, slot);
    aglar_os_mutex_lock(&pool->lock);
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
    aglar_os_mutex_unlock(&pool->lock);
    const bool goes_on = pool->steps->deliver(pool->user, slot);
    aglar_os_mutex_lock(&pool->lock);
    pool->is_delivering = false;
    pool->is_ready[slot] = false;
    pool->delivered++;
    pool->has_stopped = !goes_on || (pool->last_is_taken && pool->delivered == pool->taken);
    (pool->has_stopped ? aglar_os_condition_broadcast : aglar_os_condition_signal)(&pool->changed);
    return true;
}

/* Delivery comes first, so no finished piece waits for input that is slow to arrive. */
static void *take_steps(void *argument)
{
    ordered_pool *pool = argument;

    aglar_os_mutex_lock(&pool->lock);
    const size_t thread = pool->threads_begun++;
    while (!pool->has_stopped) {
        if (!deliver_if_due(pool) && !work_if_due(pool, thread)) {
            aglar_os_condition_wait(&pool->changed, &pool->lock);
        }
    }
    aglar_os_mutex_unlock(&pool->lock);
    return NULL;
}

void aglar_pool_run(const aglar_pool_steps *steps, void *user, size_t threads, size_t slots)
{
    ordered_pool pool = {
        .steps = steps,
        .user = user,
        .slots = slots,
        .most_threads = threads,
    };

    take_steps(&pool);
    while (pool.helper_count > 0) {
        aglar_os_thread_join(&pool.helpers[--pool.helper_count]);
    }
    aglar_os_condition_destroy(&pool.changed);
    aglar_os_mutex_destroy(&pool.lock);
}

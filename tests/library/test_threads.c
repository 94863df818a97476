/* The library's very first calls come from racing threads. ThreadSanitizer watches this too. */
#include <pthread.h>
#include <stdatomic.h>

#include "aglar/perm.h"
#include "perm/backend.h"
#include "support.h"

enum { THREADS = 8, ROUNDS = 20, BATCH = 8, LEN = 100 };

typedef struct results {
    int status;
    uint32_t state[12];
    uint8_t sealed[LEN + AGLAR_MAX_TAG_SIZE];
    uint8_t digests[BATCH][AGLAR_GIMLI_HASH_DIGEST_SIZE];
} results;

static pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
static atomic_uint turn;

/* Threads begin with different calls, since each has its own way to a back end. */
static void *use_library(void *argument)
{
    static const uint8_t in[LEN];
    results *r = argument;
    aglar_hash_message messages[BATCH];
    const unsigned first = atomic_fetch_add_explicit(&turn, 1, memory_order_relaxed);

    for (size_t i = 0; i < BATCH; i++) {
        messages[i] = (aglar_hash_message){r->digests[i], sizeof r->digests[i], in, LEN - i};
    }
    pthread_mutex_lock(&gate);
    pthread_mutex_unlock(&gate);
    for (unsigned call = first; call < first + 3; call++) {
        if (call % 3 == 0) {
            aglar_sparkle384(r->state, 11);
        } else if (call % 3 == 1) {
            aglar_aead_encrypt(&aglar_schwaemm256_256, r->sealed, in, LEN, NULL, 0, in, in);
        } else {
            r->status = aglar_hash_batch(&aglar_gimli_hash, messages, BATCH);
        }
    }
    return NULL;
}

static void racing_first_calls_agree_with_a_later_one(void **state)
{
    (void)state;
    for (size_t round = 0; round < ROUNDS; round++) {
        pthread_t threads[THREADS];
        results raced[THREADS] = {0}, later = {0};

        pthread_mutex_lock(&gate);
        for (size_t i = 0; i < THREADS; i++) {
            assert_int_equal(pthread_create(&threads[i], NULL, use_library, &raced[i]), 0);
        }
        pthread_mutex_unlock(&gate);
        for (size_t i = 0; i < THREADS; i++) {
            assert_int_equal(pthread_join(threads[i], NULL), 0);
        }
        use_library(&later);
        assert_ok(later.status);
        for (size_t i = 0; i < THREADS; i++) {
            assert_memory_equal(&raced[i], &later, sizeof later);
        }
#if AGLAR_DETECT_CPU
        /* Forgets the answer, so that the next round is a first use again. */
        assert_int_equal(atomic_exchange(&aglar_cpu_backends, 0), aglar_cpu_detect());
#endif
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {SEEDED(racing_first_calls_agree_with_a_later_one)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}

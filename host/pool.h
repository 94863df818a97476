/* The ordered worker pool. Pieces of one input are taken one at a time, worked on side by side, and
 * delivered one at a time in the order taken. Every thread does whichever step is due. */
#ifndef AGLAR_HOST_POOL_H
#define AGLAR_HOST_POOL_H

#include <stdbool.h>
#include <stddef.h>

enum { AGLAR_POOL_MAX_THREADS = 64, AGLAR_POOL_MAX_SLOTS = 2 * AGLAR_POOL_MAX_THREADS };

/* A piece keeps its slot until it is delivered, and one thread both takes it and works on it.
 * Slots and threads count from 0. */
typedef struct aglar_pool_steps {
    bool (*take)(void *user, size_t slot, size_t thread); /* false if this piece is the last */
    void (*work)(void *user, size_t slot);
    bool (*deliver)(void *user, size_t slot); /* false to deliver no more */

    /* May be NULL. For pieces that depend on earlier ones: while it returns false and any piece is
     * undelivered, none is taken. It never runs beside `take`, and must be quick. */
    bool (*can_take)(void *user);
} aglar_pool_steps;

/* The caller is one of the threads. The others start as they are needed and only add speed, so it
 * does without any that the system refuses. With more slots than threads, fast threads can run
 * ahead of one that is held up. */
void aglar_pool_run(const aglar_pool_steps *steps, void *user, size_t threads, size_t slots);

#endif

#include "cli/crypt/chunks/feed.h"

#include "host/os/clock.h"

#include <errno.h>
#include <poll.h>
#include <string.h>

/* How long a whole chunk waits for others to fill the lanes: enough for a fast writer to be
 * scheduled, and too little for a reader to notice. */
#define LINGER_SECONDS 0.01

/* False if the deadline (0 for none) passes, or the feed is stopped. */
static bool input_arrives(chunk_feed *feed, double deadline)
{
    struct pollfd watched[] = {{.fd = feed->input->fd, .events = POLLIN},
                               {.fd = feed->stop_fd, .events = POLLIN}};
    int ready = 0;

    do {
        const double left = deadline - aglar_os_seconds();
        ready = poll(watched, 2, deadline == 0 ? -1 : left <= 0 ? 0 : (int)(left * 1000) + 1);
    } while (ready < 0 && errno == EINTR);
    feed->ended = ready > 0 && watched[1].revents != 0;
    /* If poll cannot tell, read will. */
    return ready != 0 && !feed->ended;
}

chunk_batch feed_next(chunk_feed *feed, uint8_t *buffer, size_t room)
{
    chunk_batch batch = {.index = feed->index};
    size_t filled = feed->carry_len;
    double deadline = 0;

    if (filled > 0) {
        memmove(buffer, feed->carry, filled);
    }
    while (filled < room && !feed->ended) {
        if (feed->may_wait && deadline == 0 && filled >= feed->stride) {
            deadline = aglar_os_seconds() + LINGER_SECONDS;
        }
        if (feed->may_wait && !input_arrives(feed, deadline)) {
            break;
        }

        const size_t wanted =
            room - filled < feed->allowance ? room - filled : (size_t)feed->allowance;
        const ssize_t got = input_read(feed->input, buffer + filled, wanted);
        if (got > 0) {
            filled += (size_t)got;
            feed->allowance -= (size_t)got;
        }
        batch.last = got == 0;
        batch.error = got < 0 ? errno : 0;
        feed->ended = got <= 0 || feed->allowance == 0;
    }

    const size_t whole = filled / feed->stride; /* NOLINT(clang-analyzer-core.DivideZero) */
    batch.len = batch.last ? filled : whole * feed->stride;
    feed->index += whole;
    feed->carry = buffer + batch.len;
    feed->carry_len = filled - batch.len;
    return batch;
}

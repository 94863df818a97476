#include "cli/console/progress.h"

#include "cli/text/number.h"
#include "host/os/clock.h"
#include "host/os/console.h"
#include "host/os/io.h"
#include "host/os/thread.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#define FIRST_DRAW_SECONDS 0.5
#define REDRAW_SECONDS 0.1
enum { MAX_WIDTH = 79, FIGURES_WIDTH = 50, MIN_GAUGE = 8 };

static bool forbidden;
static atomic_bool enabled;
static aglar_os_mutex lock;
static struct {
    uint64_t done;
    uint64_t total;
    double started;
    double next_draw;
    int drawn_width;
    unsigned pauses;
} bar;

/* Spaces rather than an escape sequence, which not every terminal knows. */
static void replace_line(const char *text, int width)
{
    char line[MAX_WIDTH + 3];
    const int len = snprintf(line, sizeof line, "\r%-*.*s\r", width, width, text);

    (void)aglar_os_write_all(AGLAR_OS_STDERR, line, (size_t)len);
}

static void erase(void)
{
    if (bar.drawn_width > 0) {
        replace_line("", bar.drawn_width);
        bar.drawn_width = 0;
    }
}

/* The last column stays free, or the line would wrap. */
static int usable_width(void)
{
    const int width = aglar_os_terminal_width(AGLAR_OS_STDERR);

    return width > 0 && width <= MAX_WIDTH ? width - 1 : MAX_WIDTH;
}

static void describe_share(char *text, size_t size, int width, double rate)
{
    const double share = (double)bar.done / (double)bar.total;
    const double seconds = (double)(bar.total - bar.done) / rate;
    const unsigned long left = seconds < 99 * 3600.0 ? (unsigned long)seconds + 1 : 99 * 3600UL;
    char gauge[MAX_WIDTH + 1] = "";

    if (width >= FIGURES_WIDTH + MIN_GAUGE) {
        const size_t cells = (size_t)(width - FIGURES_WIDTH - 3);
        gauge[0] = '[';
        memset(gauge + 1, '.', cells);
        memset(gauge + 1, '#', (size_t)(share * (double)cells));
        memcpy(gauge + 1 + cells, "] ", sizeof "] ");
    }
    snprintf(text, size, "%s%3d%%  %s  %s/s  %lu:%02lu:%02lu left", gauge, (int)(100 * share),
             cli_format_size(bar.done).text, cli_format_size((uint64_t)rate).text, left / 3600,
             left / 60 % 60, left % 60);
}

static void draw(double now)
{
    if (aglar_os_is_in_background(AGLAR_OS_STDERR)) {
        return;
    }

    const double rate = (double)bar.done / (now - bar.started);
    char text[4 * MAX_WIDTH];
    bar.drawn_width = usable_width();
    if (bar.done > 0 && bar.done <= bar.total) {
        describe_share(text, sizeof text, bar.drawn_width, rate);
    } else {
        snprintf(text, sizeof text, "%s  %s/s", cli_format_size(bar.done).text,
                 cli_format_size((uint64_t)rate).text);
    }
    replace_line(text, bar.drawn_width);
}

void cli_progress_start(uint64_t total)
{
    aglar_os_mutex_lock(&lock);
    bar.done = 0;
    bar.total = total;
    bar.started = aglar_os_seconds();
    bar.next_draw = bar.started + FIRST_DRAW_SECONDS;
    enabled = !forbidden && aglar_os_is_terminal(AGLAR_OS_STDERR);
    aglar_os_mutex_unlock(&lock);
}

void cli_progress_forbid(void)
{
    forbidden = true;
}

void cli_progress_finish(void)
{
    aglar_os_mutex_lock(&lock);
    enabled = false;
    erase();
    aglar_os_mutex_unlock(&lock);
}

void cli_progress_add(uint64_t bytes)
{
    if (!enabled) {
        return;
    }
    aglar_os_mutex_lock(&lock);
    bar.done += bytes;

    const double now = aglar_os_seconds();
    if (enabled && bar.pauses == 0 && now >= bar.next_draw) {
        bar.next_draw = now + REDRAW_SECONDS;
        draw(now);
    }
    aglar_os_mutex_unlock(&lock);
}

void cli_progress_add_total(uint64_t bytes)
{
    aglar_os_mutex_lock(&lock);
    bar.total += bytes;
    aglar_os_mutex_unlock(&lock);
}

void cli_progress_pause(void)
{
    aglar_os_mutex_lock(&lock);
    bar.pauses++;
    erase();
    aglar_os_mutex_unlock(&lock);
}

void cli_progress_resume(void)
{
    aglar_os_mutex_lock(&lock);
    bar.pauses--;
    aglar_os_mutex_unlock(&lock);
}

#include "cli/os/process.h"

#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

static int open_placeholder(int fd)
{
#ifdef O_PATH
    /* Linux would open /dev/null afresh for the name /dev/stdin, but cannot open a link. */
    const int link = open("/proc/self", O_PATH | O_NOFOLLOW);
    if (link >= 0) {
        return link;
    }
#endif
    return open("/dev/null", fd == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

/* Otherwise the next file opened would become stdout or stderr, and be written over. */
static bool occupy_standard_descriptors(void)
{
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
        if (fcntl(fd, F_GETFD) < 0 && open_placeholder(fd) != fd) {
            return false;
        }
    }
    return true;
}

bool cli_prepare_process(void)
{
    /* A parent may have ignored or blocked SIGPIPE, and `aglar ... | head` would then complain. */
    sigset_t pipe_signal;
    sigemptyset(&pipe_signal);
    sigaddset(&pipe_signal, SIGPIPE);
    signal(SIGPIPE, SIG_DFL);
    sigprocmask(SIG_UNBLOCK, &pipe_signal, NULL);

    signal(SIGXFSZ, SIG_IGN);
    return occupy_standard_descriptors();
}

unsigned cli_cpu_count(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return (unsigned)CPU_COUNT(&allowed);
    }
#endif
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (unsigned)online : 1;
}

double cli_seconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + ((double)now.tv_nsec / 1e9);
}

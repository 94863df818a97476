#include "host/os/child.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): only glibc declares it */

/* Returns an errno value. */
static int spawn(pid_t *id, const char *const *words, const posix_spawn_file_actions_t *actions)
{
    posix_spawnattr_t attributes;
    sigset_t ignored_by_us;
    int error = posix_spawnattr_init(&attributes);

    if (error == 0) {
        sigemptyset(&ignored_by_us);
        sigaddset(&ignored_by_us, SIGXFSZ);
        posix_spawnattr_setsigdefault(&attributes, &ignored_by_us);
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
        error = posix_spawnp(id, words[0], actions, &attributes, (char *const *)words, environ);
        posix_spawnattr_destroy(&attributes);
    }
    return error;
}

bool aglar_os_child_start(aglar_os_child *child, const char *const *words)
{
    posix_spawn_file_actions_t actions;
    pid_t id = 0;
    int ends[2];

    if (pipe(ends) != 0) {
        return false;
    }
    (void)fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    (void)fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    signal(SIGCHLD, SIG_DFL); /* if our parent has ignored it, the exit status would be lost */

    int error = posix_spawn_file_actions_init(&actions);
    if (error == 0) {
        error = posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
        error = error == 0 ? spawn(&id, words, &actions) : error;
        posix_spawn_file_actions_destroy(&actions);
    }
    close(ends[1]);
    if (error != 0) {
        close(ends[0]);
    }
    *child = (aglar_os_child){ends[0], id};
    errno = error;
    return error == 0;
}

bool aglar_os_child_wait(aglar_os_child *child, aglar_os_ending *ending)
{
    int status = 0;

    close(child->output);
    while (waitpid((pid_t)child->id, &status, 0) < 0) {
        if (errno != EINTR) {
            return false;
        }
    }
    ending->by_signal = WIFSIGNALED(status);
    ending->number = ending->by_signal ? WTERMSIG(status) : WEXITSTATUS(status);
    return true;
}

/* No wait: it may ignore the signal, and we are about to exit. */
void aglar_os_child_stop(aglar_os_child *child)
{
    kill((pid_t)child->id, SIGTERM);
    close(child->output);
}

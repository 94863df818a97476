#include "cli/crypt/files/interrupt.h"

#include "cli/crypt/files/terminal.h"
#include "host/os/io.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>
#include <string.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <termios.h>
#include <unistd.h>

static const struct {
    int number;
    const char *name;
} signal_names[] = {
    {SIGINT, "SIGINT"},   {SIGTERM, "SIGTERM"}, {SIGHUP, "SIGHUP"},   {SIGQUIT, "SIGQUIT"},
    {SIGALRM, "SIGALRM"}, {SIGUSR1, "SIGUSR1"}, {SIGUSR2, "SIGUSR2"}, {SIGXCPU, "SIGXCPU"},
    {SIGABRT, "SIGABRT"}, {SIGPROF, "SIGPROF"}, {SIGSEGV, "SIGSEGV"}, {SIGBUS, "SIGBUS"},
};

static atomic_bool output_pending;
static const char *_Atomic temporary_name;
static atomic_int silent_terminal = -1;
static atomic_int terminal_lock = -1;
static const char *_Atomic current_prompt = "";
static struct termios usual_settings;
static struct termios silent_settings;
static sigset_t mask_before_hold;
static bool holding;

void forbid_core_dumps(void)
{
    (void)setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

void interrupts_hold(void)
{
    sigset_t all;

    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, holding ? NULL : &mask_before_hold);
    holding = true;
}

void interrupts_release(void)
{
    const int error = errno;

    if (holding) {
        holding = false;
        sigprocmask(SIG_SETMASK, &mask_before_hold, NULL);
    }
    errno = error;
}

static void say(int fd, const char *text)
{
    const ssize_t beyond_help = write(fd, text, strlen(text));
    (void)beyond_help;
}

/* From a handler: lets the signal do what it would have done, then handles it again. */
static void take_default_action(int number)
{
    const struct sigaction usual = {.sa_handler = SIG_DFL};
    struct sigaction ours;
    sigset_t only;

    sigemptyset(&only);
    sigaddset(&only, number);
    sigaction(number, &usual, &ours);
    raise(number);
    pthread_sigmask(SIG_UNBLOCK, &only, NULL);
    sigaction(number, &ours, NULL);
}

static const char *signal_name(int number)
{
    for (size_t i = 0; i < sizeof signal_names / sizeof signal_names[0]; i++) {
        if (signal_names[i].number == number) {
            return signal_names[i].name;
        }
    }
    return "a signal";
}

static void on_fatal_signal(int number)
{
    const char *temporary = temporary_name;

    if (temporary != NULL) {
        unlink(temporary);
    }
    if (silent_terminal >= 0) {
        /* Flushed, so that half a passphrase does not reach the shell. */
        tcsetattr(silent_terminal, TCSAFLUSH, &usual_settings);
    }
    if (output_pending && number != SIGPIPE) {
        say(STDERR_FILENO, isatty(STDERR_FILENO) ? "\n" : "");
        say(STDERR_FILENO, "aglar: interrupted by ");
        say(STDERR_FILENO, signal_name(number));
        say(STDERR_FILENO, "; the unfinished file was dropped\n");
    }
    take_default_action(number);
    _exit(128 + number); /* a container's first process has no default actions */
}

/* Two prompts at once would share the typing, and one would save the other's settings as the usual
 * ones. In the background, tcdrain stops until `fg`, so that the shell's are not saved either. */
static void wait_for_turn(int terminal)
{
    (void)tcdrain(terminal);
    while (flock(terminal_lock, LOCK_EX) != 0 && errno == EINTR) {
    }
}

static void on_stop_signal(int number)
{
    const int error = errno;
    const int terminal = silent_terminal;

    tcsetattr(terminal, TCSAFLUSH, &usual_settings);
    flock(terminal_lock, LOCK_UN);
    take_default_action(number);
    wait_for_turn(terminal_lock);
    tcsetattr(terminal, TCSAFLUSH, &silent_settings);
    say(terminal, current_prompt);
    errno = error;
}

/* A signal that the parent had ignored, as nohup does, stays ignored, and a profiler or a
 * sanitizer keeps its own. */
static void handle(int number, void (*handler)(int))
{
    struct sigaction action;

    if (sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_DFL) {
        action = (struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART};
        sigfillset(&action.sa_mask);
        /* Resumed in the background, it must stop again and leave the terminal alone. */
        if (number == SIGTSTP) {
            sigemptyset(&action.sa_mask);
        }
        sigaction(number, &action, NULL);
    }
}

/* Systems add signals of their own, and nearly all of those end a process. */
static bool ends_a_process(int number)
{
    switch (number) {
    case SIGCHLD:
    case SIGCONT:
    case SIGTSTP:
    case SIGTTIN:
    case SIGTTOU:
    case SIGURG:
    case SIGWINCH:
#if defined(SIGINFO) && !defined(__linux__) /* the BSDs and macOS */
    case SIGINFO:
    case SIGIO:
#endif
        return false;
    default:
        return true;
    }
}

static void handle_fatal_signals(void)
{
    for (int number = 1; number < NSIG; number++) {
        if (ends_a_process(number)) {
            handle(number, on_fatal_signal);
        }
    }
}

void interrupts_guard_output(const char *temporary)
{
    temporary_name = temporary;
    output_pending = true;
    handle_fatal_signals();
}

void interrupts_forget_output(void)
{
    temporary_name = NULL;
    output_pending = false;
}

bool terminal_silence(int terminal)
{
    terminal_lock = terminal_open_device(terminal);
    handle(SIGTSTP, on_stop_signal);
    wait_for_turn(terminal);
    if (tcgetattr(terminal, &usual_settings) != 0) {
        return false;
    }
    silent_settings = usual_settings;
    silent_settings.c_lflag &= ~(tcflag_t)(ECHO | ECHONL);
    silent_settings.c_lflag |= ICANON | ISIG;
    silent_settings.c_iflag |= ICRNL;
    silent_terminal = terminal;
    handle_fatal_signals();
    return tcsetattr(terminal, TCSANOW, &silent_settings) == 0;
}

bool terminal_prompt(const char *prompt)
{
    current_prompt = prompt;
    return aglar_os_write_all(silent_terminal, prompt, strlen(prompt));
}

void terminal_restore(void)
{
    if (silent_terminal >= 0) {
        tcsetattr(silent_terminal, TCSANOW, &usual_settings);
    }
    silent_terminal = -1;
    current_prompt = "";

    const int lock = atomic_exchange(&terminal_lock, -1);
    if (lock >= 0) {
        close(lock);
    }
}

#include "cli/crypt/files/terminal.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/sysmacros.h>
#endif

enum { DEVICE_FLAGS = O_RDONLY | O_NOCTTY | O_NONBLOCK | O_CLOEXEC };

bool terminal_is_controlling(int fd)
{
    return tcgetsid(fd) == getsid(0);
}

static int open_by_name(int fd)
{
    const char *name = ttyname(fd);

    return name != NULL && strcmp(name, CONTROLLING_TERMINAL) != 0 ? open(name, DEVICE_FLAGS) : -1;
}

/* For when all three standard streams are redirected. */
static int open_by_number(int terminal)
{
#if defined(__linux__) && defined(TIOCGDEV)
    enum { PTS_MAJOR = 136 };
    unsigned device = 0;
    char name[32];

    if (ioctl(terminal, TIOCGDEV, &device) == 0 && major(device) == PTS_MAJOR) {
        snprintf(name, sizeof name, "/dev/pts/%u", minor(device));
        return open(name, DEVICE_FLAGS);
    }
#else
    (void)terminal;
#endif
    return -1;
}

int terminal_open_device(int terminal)
{
    int device = open_by_name(terminal);

    if (device >= 0 || !terminal_is_controlling(terminal)) {
        return device;
    }
    for (int fd = STDIN_FILENO; device < 0 && fd <= STDERR_FILENO; fd++) {
        device = terminal_is_controlling(fd) ? open_by_name(fd) : -1;
    }
    return device >= 0 ? device : open_by_number(terminal);
}

/* Finding the device behind a terminal. */
#ifndef AGLAR_CLI_CRYPT_FILES_TERMINAL_H
#define AGLAR_CLI_CRYPT_FILES_TERMINAL_H

#include <stdbool.h>

#define CONTROLLING_TERMINAL "/dev/tty"

bool terminal_is_controlling(int fd);

/* A new descriptor on the terminal's own device, or -1. All terminals share the inode of
 * /dev/tty, so a lock there would hold up other people's prompts. */
int terminal_open_device(int terminal);

#endif

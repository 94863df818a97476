/* What a fatal signal must undo: a temporary file, and a terminal without echo. */
#ifndef AGLAR_CLI_CRYPT_FILES_INTERRUPT_H
#define AGLAR_CLI_CRYPT_FILES_INTERRUPT_H

#include <stdbool.h>

/* Before any secret is read: a core dump would put it on disk. */
void forbid_core_dumps(void);

/* Keeps signals waiting, around steps that must not be parted. Only with no other thread. */
void interrupts_hold(void);
void interrupts_release(void);

/* From now on a signal says that the output was dropped, and removes `temporary` if it is not
 * NULL. The name must last until interrupts_forget_output. */
void interrupts_guard_output(const char *temporary);
void interrupts_forget_output(void);

/* Turns echo off until terminal_restore, a fatal signal, or for the length of a Ctrl-Z.
 * First waits for any other aglar that is asking there. False, with errno, if that fails. */
bool terminal_silence(int terminal);

/* Shows `prompt` on that terminal, and again after a Ctrl-Z. False, with errno, if that fails. */
bool terminal_prompt(const char *prompt);

void terminal_restore(void);

#endif

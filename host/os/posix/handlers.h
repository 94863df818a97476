/* What signals.c lends to terminal.c. */
#ifndef AGLAR_HOST_OS_POSIX_HANDLERS_H
#define AGLAR_HOST_OS_POSIX_HANDLERS_H

/* Any signal that ends the process calls `undo` first. */
void aglar_os_undo_on_fatal_signal(void (*undo)(void));

/* A signal that the parent had ignored, as nohup does, stays ignored, and a profiler or a
 * sanitizer keeps its own handler. */
void aglar_os_handle_signal(int number, void (*handler)(int));

/* For a handler: lets the signal do what it would have done, then handles it again. */
void aglar_os_take_default_action(int number);

/* For a handler: one write, whatever comes of it. */
void aglar_os_say(int fd, const char *text);

#endif

/* The one progress bar. It appears on stderr, if that is a terminal, once the work has taken half
 * a second, and leaves nothing behind. Messages of report.h take care to move it aside. */
#ifndef AGLAR_CLI_CONSOLE_PROGRESS_H
#define AGLAR_CLI_CONSOLE_PROGRESS_H

#include <stdint.h>

/* `total` is in bytes, or 0 if unknown. Start after any prompt, and not at all if data is typed at
 * or streamed to the terminal. */
void cli_progress_start(uint64_t total);
void cli_progress_finish(void);

/* Then no start has any effect. */
void cli_progress_forbid(void);

/* Any thread may call the rest, with or without a bar; then they cost next to nothing. */
void cli_progress_add(uint64_t bytes);
void cli_progress_add_total(uint64_t bytes);

/* Put these round your own (flushed) output to the terminal. They nest. */
void cli_progress_pause(void);
void cli_progress_resume(void);

#endif

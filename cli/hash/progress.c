#include "cli/hash/progress.h"

#include "cli/console/print.h"
#include "cli/console/progress.h"

/* One thread at a time finds files. */
static bool learns_total;

void hash_progress_start(uint64_t total)
{
    learns_total = total == 0;
    cli_progress_start(total);
}

void hash_progress_watch(hash_event event, uint64_t bytes)
{
    if (event == HASH_READ) {
        cli_progress_add(bytes);
    } else if (event == HASH_FOUND && learns_total) {
        cli_progress_add_total(bytes);
    } else if (event == HASH_END_OUT_OF_SIGHT && learns_total) {
        learns_total = false;
        cli_progress_start(0);
    } else if (event == HASH_REPORTED) {
        cli_flush();
    } else if (event == HASH_TYPING_BEGINS) {
        cli_progress_pause();
    } else if (event == HASH_TYPING_ENDS) {
        cli_progress_resume();
    }
}

/* What a fatal signal must not leave behind. For the command only. */
#ifndef AGLAR_HOST_OS_SIGNALS_H
#define AGLAR_HOST_OS_SIGNALS_H

/* Before any secret is read: a core dump would put it on disk. */
void aglar_os_forbid_core_dumps(void);

/* From now on, a signal removes the staged file and says so. One may be open at a time.
 * From the last step of a commit on, signals wait for aglar_os_release_signals, so that the exit
 * status tells what happened to the file. */
void aglar_os_guard_staged_files(void);
void aglar_os_release_signals(void);

#endif

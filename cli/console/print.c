#include "cli/console/print.h"

#include "cli/console/progress.h"
#include "cli/text/quote.h"
#include "host/least.h"
#include "host/os/console.h"
#include "host/os/io.h"
#include "host/os/thread.h"

#include <errno.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static aglar_os_file destination = AGLAR_OS_STDOUT;
static atomic_int failure;
static aglar_os_mutex lock;
static char held[AGLAR_OS_MAX_WHOLE_WRITE];
static size_t held_len;

bool cli_printing_to_terminal(void)
{
    static atomic_int known = -1;

    if (known < 0) {
        known = aglar_os_is_terminal(destination);
    }
    return known != 0;
}

static void write_out(size_t len)
{
    if (len == 0) {
        return;
    }
    /* The bar steps aside for a terminal; a pipe or file leaves it in peace. */
    if (cli_printing_to_terminal()) {
        cli_progress_pause();
    }
    if (failure == 0 && !aglar_os_write_all(destination, held, len)) {
        failure = errno;
    }
    if (cli_printing_to_terminal()) {
        cli_progress_resume();
    }
    held_len -= len;
    memmove(held, held + len, held_len);
}

/* Where lines end with a NUL, they may hold newlines. */
static size_t whole_lines_len(void)
{
    const char ending = memchr(held, '\0', held_len) != NULL ? '\0' : '\n';
    size_t len = held_len;

    while (len > 0 && held[len - 1] != ending) {
        len--;
    }
    return len;
}

void cli_print_bytes(const void *bytes, size_t len)
{
    const size_t most = aglar_os_whole_write_size();

    aglar_os_mutex_lock(&lock);
    for (size_t done = 0, part = 0; done < len; done += part) {
        if (held_len == most) {
            const size_t whole = whole_lines_len();
            write_out(whole > 0 ? whole : held_len);
        }
        part = aglar_least(len - done, most - held_len);
        memcpy(held + held_len, (const char *)bytes + done, part);
        held_len += part;
    }
    if (cli_printing_to_terminal()) {
        write_out(whole_lines_len());
    }
    aglar_os_mutex_unlock(&lock);
}

int cli_print(const char *format, ...)
{
    va_list values;

    va_start(values, format);
    const int len = vsnprintf(NULL, 0, format, values);
    va_end(values);

    char *text = len >= 0 ? malloc((size_t)len + 1) : NULL;
    if (text == NULL) {
        failure = ENOMEM;
        return 0;
    }
    va_start(values, format);
    vsnprintf(text, (size_t)len + 1, format, values);
    va_end(values);
    cli_print_bytes(text, (size_t)len);
    free(text);
    return len;
}

void cli_print_json_string(const char *text)
{
    if (text == NULL) {
        cli_print("null");
        return;
    }
    cli_print("\"");
    for (size_t len = 0; *text != '\0'; text += len > 0 ? len : 1) {
        uint32_t code = 0;
        len = cli_decode_utf8(text, &code);
        if (cli_printable_length(text) == 0) {
            cli_print("\\u%04x", len > 0 ? (unsigned)code : 0xFFFDU);
        } else {
            cli_print("%s%.*s", code == '"' || code == '\\' ? "\\" : "", (int)len, text);
        }
    }
    cli_print("\"");
}

void cli_flush(void)
{
    aglar_os_mutex_lock(&lock);
    write_out(held_len);
    aglar_os_mutex_unlock(&lock);
}

int cli_print_failure(void)
{
    return failure;
}

void cli_print_to_stderr(void)
{
    cli_flush();
    destination = AGLAR_OS_STDERR;
}

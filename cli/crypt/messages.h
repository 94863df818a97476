/* Putting the file library's errors in the command's terms. Each int is an exit status. */
#ifndef AGLAR_CLI_CRYPT_MESSAGES_H
#define AGLAR_CLI_CRYPT_MESSAGES_H

#include <aglar/file.h>
#include <aglar/push.h>
#include <string.h>

static inline aglar_bytes bytes_of(const char *text)
{
    return (aglar_bytes){(const uint8_t *)text, strlen(text)};
}

/* What to call a file: "stdin" for "-", and a placeholder for a key that stands in a name's place.
 */
const char *shown_name(const char *name);

/* For a status of the library, which may be AGLAR_OK. It adds the option that would help, and puts
 * `name` first if the error is about a file. */
int report(int status, const aglar_file_error *error, const char *name);

/* Prints the line for one file of many, and returns whether it failed. */
bool print_verdict(const char *name, int status);

/* After the last of them. */
int sum_up(size_t failures, size_t count);

#endif

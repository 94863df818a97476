/* Showing text from outside, such as a file name, without letting it act on the terminal. */
#ifndef AGLAR_CLI_TEXT_QUOTE_H
#define AGLAR_CLI_TEXT_QUOTE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define CLI_WITHHELD "[a secret key, not shown]"

enum { CLI_QUOTED_SIZE = 1024 };

typedef struct cli_quoted {
    char text[CLI_QUOTED_SIZE];
} cli_quoted;

/* The name as a shell would take it: plain, 'with spaces' or $'with\ncontrols'. A long one is cut
 * short, and one that holds key text is withheld. Use as printf("%s", cli_quote(name).text). */
cli_quoted cli_quote(const char *name);

/* Whether this holds the text of a secret key, which must not be shown. */
bool cli_looks_secret(const char *text);

/* The length of the well-formed UTF-8 character that starts a string, or 0 if there is none. */
size_t cli_utf8_length(const char *text);
size_t cli_decode_utf8(const char *text, uint32_t *code);

/* As above, but also 0 for a control character or one that reorders the line. */
size_t cli_printable_length(const char *text);

#endif

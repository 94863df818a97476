/* Keeping bytes that are not text off a terminal, where they could act as commands. */
#ifndef AGLAR_CLI_CRYPT_TERMINAL_TEXT_H
#define AGLAR_CLI_CRYPT_TERMINAL_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The start of a character that the next bytes must complete. Begin with zeros. */
typedef struct partial_character {
    size_t len;
    char bytes[5];
} partial_character;

/* Whether `data` goes on as UTF-8 with no controls but tab, form feed, LF and CRLF. */
bool continues_as_text(partial_character *partial, const uint8_t *data, size_t len);

#endif

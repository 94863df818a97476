/* Text as it arrives from mail, a web page or a packet capture. */
#ifndef AGLAR_CLI_CRYPT_PASTED_H
#define AGLAR_CLI_CRYPT_PASTED_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Moves *text past spaces, and returns the length without those at either end. No-break spaces
 * count, as do the byte-order marks that `cat` leaves. */
size_t trim_spaces(const char **text, size_t len);

/* Decodes pairs of hex digits, which spaces or colons may part, to bytes + *count. *count goes on
 * past `room`, though nothing is stored there. False if the text has anything else. */
bool append_hex(uint8_t *bytes, size_t room, size_t *count, const char *text, size_t len);

#endif

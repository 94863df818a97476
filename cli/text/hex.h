/* The library's hexadecimal. Keys may pass through, except to be written in upper case. */
#ifndef AGLAR_CLI_TEXT_HEX_H
#define AGLAR_CLI_TEXT_HEX_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum cli_hex_case { CLI_HEX_LOWER, CLI_HEX_UPPER } cli_hex_case;

/* Writes 2 * len digits, and no NUL. */
void cli_hex_encode(char *digits, const uint8_t *bytes, size_t len, cli_hex_case letters);

/* Reads 2 * len digits of either case. False if any is something else. */
bool cli_hex_decode(uint8_t *bytes, const char *digits, size_t len);

#endif

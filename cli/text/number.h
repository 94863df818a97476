/* Numbers as people type and read them. */
#ifndef AGLAR_CLI_TEXT_NUMBER_H
#define AGLAR_CLI_TEXT_NUMBER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Decimal digits and nothing else. False on overflow too. */
bool cli_parse_number(const char *text, size_t len, uint64_t *out);

/* The same, and then perhaps K, M, G or T (or KiB and so on, in any case): powers of 1024. */
bool cli_parse_size(const char *text, size_t len, uint64_t *out);

typedef struct cli_size_text {
    char text[24];
} cli_size_text;

/* As in "512 B" or "1.5 GiB". Use as printf("%s", cli_format_size(bytes).text). */
cli_size_text cli_format_size(uint64_t bytes);

#endif

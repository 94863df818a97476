#include "cli/text/hex.h"

#include <aglar/key.h>
#include <ctype.h>

void cli_hex_encode(char *digits, const uint8_t *bytes, size_t len, cli_hex_case letters)
{
    aglar_hex_encode(digits, bytes, len);
    for (size_t i = 0; letters == CLI_HEX_UPPER && i < 2 * len; i++) {
        digits[i] = (char)toupper((unsigned char)digits[i]);
    }
}

bool cli_hex_decode(uint8_t *bytes, const char *digits, size_t len)
{
    return aglar_hex_decode(bytes, digits, len) == AGLAR_OK;
}

#include "cli/text/hex.h"

/* All ones if low <= value <= high, else zero; each is below 256. */
static uint32_t mask_between(uint32_t value, uint32_t low, uint32_t high)
{
    return (((value - low) | (high - value)) >> 31) - 1;
}

static char digit_for(uint32_t nibble, cli_hex_case letters)
{
    return (char)('0' + nibble + (mask_between(nibble, 10, 15) & ((uint32_t)letters - '0' - 10)));
}

/* Above 15 if this is no digit. */
static uint32_t value_of(char digit)
{
    const uint32_t code = (uint8_t)digit;
    const uint32_t decimal = mask_between(code, '0', '9');
    const uint32_t letter = mask_between(code | 0x20, 'a', 'f');

    return (decimal & (code - '0')) | (letter & ((code | 0x20) - 'a' + 10)) | ~(decimal | letter);
}

void cli_hex_encode(char *digits, const uint8_t *bytes, size_t len, cli_hex_case letters)
{
    for (size_t i = 0; i < len; i++) {
        digits[2 * i] = digit_for(bytes[i] >> 4, letters);
        digits[(2 * i) + 1] = digit_for(bytes[i] & 15, letters);
    }
}

bool cli_hex_decode(uint8_t *bytes, const char *digits, size_t len)
{
    uint32_t seen = 0;

    for (size_t i = 0; i < len; i++) {
        const uint32_t high = value_of(digits[2 * i]);
        const uint32_t low = value_of(digits[(2 * i) + 1]);
        seen |= high | low;
        bytes[i] = (uint8_t)(high << 4 | low);
    }
    return seen <= 15;
}

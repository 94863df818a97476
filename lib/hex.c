/* Hex digits in constant time. */
#include "aglar.h"
#include "aglar/key.h"
#include "perm/words.h"

/* All ones if low <= value <= high, else zero; each is below 256. */
static uint32_t mask_between(uint32_t value, uint32_t low, uint32_t high)
{
    return (((value - low) | (high - value)) >> 31) - 1;
}

static char hex_digit(uint32_t nibble)
{
    return (char)('0' + nibble + (mask_between(nibble, 10, 15) & ('a' - '0' - 10)));
}

/* Above 15 if this is no digit. */
static uint32_t hex_value(char digit)
{
    const uint32_t code = (uint8_t)digit;
    const uint32_t decimal = mask_between(code, '0', '9');
    const uint32_t letter = mask_between(code | 0x20, 'a', 'f');

    return (decimal & (code - '0')) | (letter & ((code | 0x20) - 'a' + 10)) | ~(decimal | letter);
}

void aglar_hex_encode(char *digits, const uint8_t *bytes, size_t len)
{
    for (size_t i = 0; i < len; i++) {
        digits[2 * i] = hex_digit(bytes[i] >> 4);
        digits[(2 * i) + 1] = hex_digit(bytes[i] & 15);
    }
}

int aglar_hex_decode(uint8_t *bytes, const char *digits, size_t len)
{
    uint32_t seen = 0;

    for (size_t i = 0; i < len; i++) {
        const uint32_t high = hex_value(digits[2 * i]);
        const uint32_t low = hex_value(digits[(2 * i) + 1]);
        seen |= high | low;
        bytes[i] = (uint8_t)(high << 4 | low);
    }
    if (!no_difference(seen >> 4)) {
        aglar_wipe(bytes, len);
        return AGLAR_ERR_KEY_DIGITS;
    }
    return AGLAR_OK;
}

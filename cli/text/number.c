#include "cli/text/number.h"

#include "host/os/letters.h"

#include <stdio.h>
#include <string.h>

static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB"};
enum { UNIT_COUNT = sizeof units / sizeof units[0] };

bool cli_parse_number(const char *text, size_t len, uint64_t *out)
{
    uint64_t value = 0;

    for (size_t i = 0; i < len; i++) {
        const unsigned digit = (unsigned)(text[i] - '0');
        if (digit > 9 || value > (UINT64_MAX - digit) / 10) {
            return false;
        }
        value = value * 10 + digit;
    }
    *out = value;
    return len > 0;
}

bool cli_parse_size(const char *text, size_t len, uint64_t *out)
{
    size_t digits = 0;
    while (digits < len && text[digits] >= '0' && text[digits] <= '9') {
        digits++;
    }
    if (!cli_parse_number(text, digits, out)) {
        return false;
    }

    const size_t unit_len = len - digits;
    for (unsigned unit = 0; unit_len > 0 && unit < UNIT_COUNT; unit++) {
        if ((unit_len == 1 || unit_len == strlen(units[unit])) &&
            aglar_os_same_start(text + digits, units[unit], unit_len)) {
            const bool fits = *out <= UINT64_MAX >> (10 * unit);
            *out <<= 10 * unit;
            return fits;
        }
    }
    return unit_len == 0;
}

cli_size_text cli_format_size(uint64_t bytes)
{
    cli_size_text size;
    double amount = (double)bytes;
    unsigned unit = 0;

    for (; amount >= 1024 && unit + 1 < UNIT_COUNT; unit++) {
        amount /= 1024;
    }
    snprintf(size.text, sizeof size.text, "%.*f %s", unit > 0, amount, units[unit]);
    return size;
}

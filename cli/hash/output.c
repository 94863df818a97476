#include "cli/hash/output.h"

#include "cli/console/report.h"
#include "cli/text/hex.h"

#include <string.h>

static void put_text(const char *text)
{
    cli_print_bytes(text, strlen(text));
}

/* How many bytes at the start of a name can go out as they are, short of any in `special`. */
static size_t plain_length(const char *name, const char *special)
{
    const size_t most = strcspn(name, special);
    size_t len = 0;

    if (!cli_printing_to_terminal()) {
        return most;
    }
    while (len < most && cli_printable_length(name + len) > 0) {
        len += cli_printable_length(name + len);
    }
    return len;
}

/* Returns whether the name is to be escaped, which a backslash before the line announces. */
static bool begin_line(const char *name, const char *reasons_to_escape)
{
    const bool is_escaped = name[plain_length(name, reasons_to_escape)] != '\0';

    if (is_escaped) {
        put_text("\\");
    }
    return is_escaped;
}

static void put_name(const char *name, bool is_escaped)
{
    static const char special[] = "\n\r\\";

    for (;;) {
        const size_t len = is_escaped ? plain_length(name, special) : strlen(name);
        cli_print_bytes(name, len);
        name += len;
        if (*name == '\0') {
            return;
        }
        const char *found = strchr(special, *name);
        char escape[] = "\\x00";
        if (found != NULL) {
            escape[1] = "nr\\"[found - special];
            escape[2] = '\0';
        } else {
            cli_hex_encode(escape + 2, (const uint8_t *)name, 1, CLI_HEX_LOWER);
        }
        put_text(escape);
        name++;
    }
}

/* In pieces, since an XOF's digest can be of any length. */
static void put_digest(hash_state *state)
{
    uint8_t piece[HASH_DIGEST_PIECE];
    char digits[2 * sizeof piece];

    for (uint64_t left = state->method->digest_size; left > 0 && cli_print_failure() == 0;) {
        const size_t len = left < sizeof piece ? (size_t)left : sizeof piece;
        hash_state_read(state, piece, len);
        cli_hex_encode(digits, piece, len, CLI_HEX_LOWER);
        cli_print_bytes(digits, 2 * len);
        left -= len;
    }
}

void hash_output_digest(const hash_line_style *style, hash_state *state, const char *name)
{
    const bool is_escaped = begin_line(name, style->ends_with_zero ? "" : "\n\r\\");

    if (style->is_tagged) {
        put_text(state->method->tag);
        put_text(" (");
        put_name(name, is_escaped);
        put_text(") = ");
        put_digest(state);
    } else {
        put_digest(state);
        put_text(style->is_binary ? " *" : "  ");
        put_name(name, is_escaped);
    }
    cli_print_bytes(style->ends_with_zero ? "" : "\n", 1);
}

void hash_output_verdict(const char *name, const char *verdict)
{
    put_name(name, begin_line(name, "\n"));
    put_text(": ");
    put_text(verdict);
    put_text("\n");
}

#include "cli/hash/list_writer.h"

#include "cli/console/report.h"
#include "cli/text/hex.h"

#include <inttypes.h>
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

static void put_hex(const uint8_t *bytes, size_t len)
{
    char digits[2 * HASH_DIGEST_PIECE];

    cli_hex_encode(digits, bytes, len, CLI_HEX_LOWER);
    cli_print_bytes(digits, 2 * len);
}

/* In pieces, since an XOF's digest can be of any length. */
static void put_digest(const uint8_t *first_piece, uint64_t size, hash_state *state)
{
    uint8_t piece[HASH_DIGEST_PIECE];

    for (uint64_t at = 0; at < size && cli_print_failure() == 0; at += sizeof piece) {
        const size_t len = size - at < sizeof piece ? (size_t)(size - at) : sizeof piece;
        if (at > 0) {
            hash_state_read(state, piece, len);
        }
        put_hex(at > 0 ? piece : first_piece, len);
    }
}

void list_write_entry(list_writer *writer, const hash_method *method, const char *name,
                      const uint8_t *digest, hash_state *state)
{
    const bool is_escaped = begin_line(name, writer->ends_with_zero ? "" : "\n\r\\");

    if (writer->is_tagged) {
        put_text(method->tag);
        put_text(" (");
        put_name(name, is_escaped);
        put_text(") = ");
        put_digest(digest, method->digest_size, state);
    } else {
        put_digest(digest, method->digest_size, state);
        put_text(writer->is_binary ? " *" : "  ");
        put_name(name, is_escaped);
    }
    cli_print_bytes(writer->ends_with_zero ? "" : "\n", 1);
    if (method->key != NULL) {
        aglar_list_seal_add(&writer->seal, &method->outer,
                            (aglar_bytes){method->key, HASH_KEY_SIZE},
                            (aglar_bytes){digest, (size_t)method->digest_size}, name);
    }
}

void list_write_seal(list_writer *writer)
{
    uint8_t seal[AGLAR_LIST_SEAL_SIZE];

    if (writer->seal.count > 0) {
        cli_print("# " AGLAR_LIST_SEAL_WORD " %" PRIu64 " ", writer->seal.count);
        aglar_list_seal_finish(&writer->seal, seal);
        put_hex(seal, sizeof seal);
        cli_print_bytes(writer->ends_with_zero ? "" : "\n", 1);
    }
}

void list_write_comment(const char *line)
{
    put_name(line, line[plain_length(line, "")] != '\0');
    put_text("\n");
}

void list_write_verdict(const char *name, const char *verdict)
{
    put_name(name, begin_line(name, "\n"));
    put_text(": ");
    put_text(verdict);
    put_text("\n");
}

#include "lib/files/checksum_list.h"

#include "aglar/key.h"
#include "lib/derive.h"

static aglar_bytes up_to_zero(const char *text)
{
    aglar_bytes bytes = {(const uint8_t *)text, 0};

    while (text[bytes.len] != '\0') {
        bytes.len++;
    }
    return bytes;
}

static bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

static char *skip_blanks(char *text)
{
    while (is_blank(*text)) {
        text++;
    }
    return text;
}

/* The run of hex digits at `hex`. Returns what follows it, or NULL if it is not whole bytes. */
static char *decode_digest(aglar_list_line *line, char *hex)
{
    size_t digits = 0;

    while (aglar_is_hex_digit((uint8_t)hex[digits])) {
        digits++;
    }
    line->digest = (aglar_bytes){(uint8_t *)hex, digits / 2};
    return digits > 0 && digits % 2 == 0 &&
                   aglar_hex_decode((uint8_t *)hex, hex, digits / 2) == AGLAR_OK
               ? hex + digits
               : NULL;
}

static bool decode_last_digest(aglar_list_line *line, char *text)
{
    char *rest = decode_digest(line, skip_blanks(text));

    return rest != NULL && *skip_blanks(rest) == '\0';
}

static bool unescape(char *name)
{
    char *out = name;

    for (const char *in = name; *in != '\0'; in++) {
        if (*in != '\\') {
            *out++ = *in;
            continue;
        }
        switch (*++in) {
        case 'n':
            *out++ = '\n';
            break;
        case 'r':
            *out++ = '\r';
            break;
        case '\\':
            *out++ = '\\';
            break;
        case 'x': /* as shown on a terminal */
            if (in[1] == '\0' || aglar_hex_decode((uint8_t *)out, in + 1, 1) != AGLAR_OK ||
                *out == '\0') {
                return false;
            }
            out++;
            in += 2;
            break;
        default:
            return false;
        }
    }
    *out = '\0';
    return true;
}

/* "TAG (NAME) = DIGEST". The name runs to the last bracket, so it may hold brackets itself. */
static bool parse_tagged(aglar_list_line *line, char *text, bool is_escaped)
{
    char *open = text;
    char *close = NULL;

    while (*open != '\0' && *open != ' ' && *open != '(') {
        open++;
    }
    line->tag = (aglar_bytes){(uint8_t *)text, (size_t)(open - text)};
    open += *open == ' ';
    for (char *at = open; *at != '\0'; at++) {
        close = *at == ')' ? at : close;
    }
    if (line->tag.len == 0 || *open != '(' || close == NULL) {
        return false;
    }
    char *equals = skip_blanks(close + 1);

    *close = '\0';
    line->name = open + 1;
    return *equals == '=' && decode_last_digest(line, equals + 1) &&
           (!is_escaped || unescape(open + 1));
}

/* "DIGEST  NAME", "DIGEST *NAME" or "DIGEST NAME". */
static bool parse_untagged(aglar_list_line *line, char *text, bool is_escaped)
{
    char *blank = decode_digest(line, text);

    if (blank == NULL || blank[1] == '\0') {
        return false;
    }
    char *name = blank + 1;

    line->has_mark = (name[0] == ' ' || name[0] == '*') && name[1] != '\0';
    line->name = line->has_mark ? name + 1 : name;
    return !is_escaped || unescape(name);
}

static aglar_list_line_kind parse_comment(aglar_list_line *line, char *words)
{
    const size_t word_len = sizeof AGLAR_LIST_SEAL_WORD - 1;

    if (!aglar_text_starts_any_case(up_to_zero(words), AGLAR_LIST_SEAL_WORD) ||
        (words[word_len] != '\0' && !is_blank(words[word_len]))) {
        return AGLAR_LIST_BLANK;
    }
    char *at = skip_blanks(words + word_len);

    for (; *at >= '0' && *at <= '9' && line->sealed_count < UINT64_MAX / 10; at++) {
        line->sealed_count = (10 * line->sealed_count) + (unsigned)(*at - '0');
    }
    return is_blank(*at) && decode_last_digest(line, at) && line->digest.len == AGLAR_LIST_SEAL_SIZE
               ? AGLAR_LIST_SEAL
               : AGLAR_LIST_MALFORMED;
}

aglar_list_line_kind aglar_list_parse_line(aglar_list_line *line, char *text, size_t len)
{
    *line = (aglar_list_line){0};
    if (up_to_zero(text).len != len) {
        return AGLAR_LIST_MALFORMED; /* no name holds a zero byte */
    }
    const char *end = text + len;

    text = skip_blanks(text);
    if (*text == '\0' || *text == '#') {
        return *text == '#' ? parse_comment(line, skip_blanks(text + 1)) : AGLAR_LIST_BLANK;
    }
    const bool is_escaped = *text == '\\';

    text += is_escaped;
    const size_t digits = aglar_text_hex_run((aglar_bytes){(uint8_t *)text, (size_t)(end - text)});
    const bool is_entry = is_blank(text[digits]) ? parse_untagged(line, text, is_escaped)
                                                 : parse_tagged(line, text, is_escaped);

    return is_entry ? AGLAR_LIST_ENTRY : AGLAR_LIST_MALFORMED;
}

static void absorb_with_zero(aglar_list_seal *seal, const char *text)
{
    aglar_hash_absorb(&seal->ctx, (const uint8_t *)text, up_to_zero(text).len + 1);
}

void aglar_list_seal_add(aglar_list_seal *seal, const aglar_hash_algorithm *xof, aglar_bytes key,
                         aglar_bytes mac, const char *name)
{
    /* With a label of its own, no file's MAC and no derived key can stand in for a seal. */
    static const char label[] AGLAR_IN_FLASH = "aglar v1 seal";
    const uint8_t lengths[] = {(uint8_t)key.len, AGLAR_LIST_SEAL_SIZE, 0};
    const uint8_t mac_len = (uint8_t)mac.len;

    if (seal->count++ == 0) {
        derive_start(&seal->ctx, xof, label);
        aglar_hash_absorb(&seal->ctx, lengths, sizeof lengths);
        aglar_hash_absorb(&seal->ctx, key.data, key.len);
    }
    absorb_with_zero(seal, aglar_hash_name(xof));
    aglar_hash_absorb(&seal->ctx, &mac_len, 1);
    aglar_hash_absorb(&seal->ctx, mac.data, mac.len);
    absorb_with_zero(seal, name);
}

void aglar_list_seal_finish(aglar_list_seal *seal, uint8_t out[AGLAR_LIST_SEAL_SIZE])
{
    /* Only an engine can fail, and lists use none. */
    (void)aglar_hash_finish(&seal->ctx, out, AGLAR_LIST_SEAL_SIZE);
    aglar_wipe(seal, sizeof *seal);
}

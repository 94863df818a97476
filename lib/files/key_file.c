/* The grammar of key files. */
#include "lib/files/key_file.h"

#include "lib/files/key_guess.h"
#include "lib/files/lines.h"
#include "lib/push_state.h"
#include "lib/slot_secrets.h"

enum { MAX_KEY_LINE = 4096, KEY_DIGITS = 2 * AGLAR_STREAM_KEY_SIZE };

/* ---- Lists of keys ----------------------------------------------------------------- */

#define RECIPIENT_OF "'aglar keygen --recipient-of FILE' prints"

/* Why a kind does not serve a use; no text if it does. */
static const struct misuse {
    const char *text;
    aglar_advice advice;
} misuses[][AGLAR_KEY_BARE] = {
    [AGLAR_USE_TO_OPEN][AGLAR_KEY_RECIPIENT].text =
        "a recipient (a public key), which cannot decrypt; give its identity, the file that "
        "keygen --pair wrote",
    [AGLAR_USE_TO_SEAL][AGLAR_KEY_IDENTITY].text =
        "an identity, not a key; encrypt to its recipient, which " RECIPIENT_OF,
    [AGLAR_USE_AS_KEY][AGLAR_KEY_IDENTITY].text =
        "an identity, not a key; 'aglar keygen' makes a key, and " RECIPIENT_OF
        " this one's recipient",
    [AGLAR_USE_AS_KEY][AGLAR_KEY_RECIPIENT] = {"a recipient, not a key",
                                               AGLAR_ADVICE_USE_AS_RECIPIENT},
    [AGLAR_USE_AS_RECIPIENT][AGLAR_KEY_SYMMETRIC] = {"a secret key, not a recipient",
                                                     AGLAR_ADVICE_USE_AS_KEY},
    [AGLAR_USE_AS_RECIPIENT][AGLAR_KEY_IDENTITY].text =
        "an identity (a private key), not a recipient; " RECIPIENT_OF " its recipient",
    [AGLAR_USE_AS_IDENTITY][AGLAR_KEY_SYMMETRIC].text =
        "a symmetric key, not an identity, and has no recipient",
    [AGLAR_USE_AS_IDENTITY][AGLAR_KEY_RECIPIENT].text = "a recipient already, not an identity",
    [AGLAR_USE_AS_SECRET][AGLAR_KEY_RECIPIENT].text =
        "a recipient, which is public, not a key or an identity",
};

/* `line` is 0 for a key that comes from no file. */
static int refuse_key(aglar_problem *problem, unsigned line, struct misuse why)
{
    if (line > 0) {
        aglar_problem_say(problem, 0, "line %u is %s", line, why.text);
    } else {
        aglar_problem_say(problem, 0, "this is %s", why.text);
    }
    problem->advice = why.advice;
    return AGLAR_ERR_KEY_FILE;
}

static int add_key(aglar_key_list *list, const aglar_key *key, aglar_key_use use, unsigned line,
                   aglar_problem *problem)
{
    const int kind = is_symmetric_key(key) ? AGLAR_KEY_SYMMETRIC : key->kind;

    if (kind < AGLAR_KEY_SYMMETRIC || kind > AGLAR_KEY_RECIPIENT) {
        return refuse_key(problem, line, (struct misuse){.text = "no kind of key"});
    }
    if (misuses[use][kind].text != NULL) {
        return refuse_key(problem, line, misuses[use][kind]);
    }
    if (kind == AGLAR_KEY_RECIPIENT && !aglar_recipient_is_canonical(key)) {
        return refuse_key(problem, line,
                          (struct misuse){.text = "an unusable recipient: no identity has it"});
    }
    for (size_t i = 0; i < list->count; i++) {
        if (list->keys[i].kind == kind &&
            aglar_equal(list->keys[i].bytes, key->bytes, sizeof key->bytes)) {
            return AGLAR_OK;
        }
    }
    if (list->count == AGLAR_MAX_KEYS) {
        return aglar_problem_say(problem, AGLAR_ERR_KEY_FILE,
                                 "too many keys; the limit is %u in all files together",
                                 (unsigned)AGLAR_MAX_KEYS);
    }
    list->keys[list->count] = *key;
    list->keys[list->count++].kind = kind;
    return AGLAR_OK;
}

int aglar_key_list_add(aglar_key_list *list, const aglar_key *key, aglar_key_use use,
                       aglar_problem *problem)
{
    return add_key(list, key, use, 0, problem);
}

/* ---- Lines -------------------------------------------------------------------------- */

typedef struct key_reader key_reader;
struct key_reader {
    int (*take)(key_reader *reader, aglar_bytes entry); /* a line that is not just a comment */
    const aglar_platform *platform;
    aglar_problem *problem;
    aglar_key_use use;
    aglar_key_list *list; /* NULL to check the grammar alone */
    uint8_t *hex_key;
    size_t hex_size;
    text_lines lines;
    size_t found;
    bool found_bare;
};

static int refuse_line(const key_reader *reader, const char *what)
{
    return refuse_key(reader->problem, reader->lines.number, (struct misuse){.text = what});
}

static int refuse_foreign(const key_reader *reader, aglar_bytes entry, struct misuse otherwise)
{
    const char *kind = aglar_foreign_key_kind(entry);

    return kind == NULL ? refuse_key(reader->problem, reader->lines.number, otherwise)
                        : aglar_problem_say(reader->problem, AGLAR_ERR_KEY_FILE,
                                            "line %u is %s, " AGLAR_HOW_TO_MAKE_A_KEY,
                                            reader->lines.number, kind);
}

static int refuse_typing(const key_reader *reader, int kind, int status)
{
    static const char *const kind_names[] = {[AGLAR_KEY_SYMMETRIC] = "key",
                                             [AGLAR_KEY_IDENTITY] = "identity",
                                             [AGLAR_KEY_RECIPIENT] = "recipient"};
    const char *fault = "its check digits do not match";

    if (status == AGLAR_ERR_KEY_LENGTH) {
        fault = "its prefix is not followed by exactly 72 digits";
    } else if (status == AGLAR_ERR_KEY_DIGITS) {
        fault = "it has a character that is not a hex digit";
    }
    return aglar_problem_say(reader->problem, AGLAR_ERR_KEY_FILE, "line %u is a mistyped %s: %s",
                             reader->lines.number, kind_names[kind], fault);
}

static bool is_punctuation(uint8_t byte)
{
    const bool is_letter_or_digit = aglar_is_hex_digit(byte) | ((unsigned)(byte | 0x20) - 'a' < 26);

    return byte > ' ' && byte < 0x7F && !is_letter_or_digit;
}

/* A prefix such as "aglar-key-", and then as many digits as a key has. */
static bool starts_with_key(aglar_bytes text)
{
    if (!aglar_text_starts_any_case(text, "aglar-")) {
        return false;
    }
    text = aglar_text_from(text, sizeof "aglar-" - 1);
    const size_t hyphen = aglar_text_find(text, "-");
    return hyphen < text.len && aglar_text_hex_run(aglar_text_from(text, hyphen + 1)) >= KEY_DIGITS;
}

/* A comment may quote a key, or disable one. But one that no '#' precedes was meant to count, and
 * so was one that `cat` has stuck to the end of a word. */
static int check_comment(const key_reader *reader, aglar_bytes comment)
{
    const size_t mark = aglar_text_find(comment, "#");
    bool follows_word = false;

    for (size_t at = 0, blank = 0; at < comment.len; at += blank > 0 ? blank : 1) {
        const aglar_bytes rest = aglar_text_from(comment, at);

        if (at < mark ? aglar_text_hex_run(rest) >= KEY_DIGITS
                      : follows_word && starts_with_key(rest)) {
            return refuse_line(reader, "hiding a key in its comment; give each key its own line");
        }
        blank = aglar_text_blank(rest);
        follows_word = blank == 0 && !is_punctuation(rest.data[0]);
    }
    return AGLAR_OK;
}

static size_t first_word_length(aglar_bytes text)
{
    size_t len = 0;

    while (len < text.len && text.data[len] != '#' &&
           aglar_text_space(aglar_text_from(text, len)) == 0) {
        len++;
    }
    return len;
}

static int parse_entry(key_reader *reader, aglar_key *key, aglar_bytes entry)
{
    const aglar_bytes word = {entry.data, first_word_length(entry)};
    const aglar_bytes comment = aglar_text_trim(aglar_text_from(entry, word.len));
    const bool is_digits = aglar_text_hex_run(word) == word.len;
    const int status = aglar_key_parse(key, (const char *)word.data, word.len);

    /* Digits and then a word are a line of a checksum list, which is no secret. */
    const bool is_checksum = is_digits && comment.len > 0 && comment.data[0] != '#';
    if (status == AGLAR_ERR_KEY_PREFIX && is_digits && !is_checksum && word.len >= 16) {
        return aglar_problem_say(
            reader->problem, AGLAR_ERR_KEY_FILE,
            "line %u is not an Aglar key: it has %u hex digits (%u bytes), and "
            "a key has 64 (32 bytes), whatever the cipher; 'aglar keygen' "
            "makes one",
            reader->lines.number, (unsigned)word.len, (unsigned)word.len / 2);
    }
    if (status == AGLAR_ERR_KEY_PREFIX || is_checksum) {
        return refuse_foreign(reader, entry,
                              (struct misuse){"not an Aglar key, identity or recipient; 'aglar "
                                              "keygen' makes those",
                                              AGLAR_ADVICE_USE_AS_PASSPHRASE});
    }
    return status == AGLAR_OK ? check_comment(reader, comment)
                              : refuse_typing(reader, key->kind, status);
}

static int take_key(key_reader *reader, aglar_bytes entry)
{
    aglar_key key;
    int status = parse_entry(reader, &key, entry);

    reader->found_bare |= key.kind == AGLAR_KEY_BARE;
    if (status == AGLAR_OK && reader->found > 0 && reader->found_bare) {
        status = aglar_problem_say(reader->problem, AGLAR_ERR_KEY_FILE,
                                   "a key of 64 bare hex digits must be alone in its file");
    }
    if (status == AGLAR_OK && reader->list != NULL) {
        status = add_key(reader->list, &key, reader->use, reader->lines.number, reader->problem);
    }
    aglar_wipe(&key, sizeof key);
    return status;
}

static int take_prefixed_as_hex(key_reader *reader, aglar_bytes entry)
{
    aglar_key key;
    int status = parse_entry(reader, &key, entry);

    if (status == AGLAR_OK && key.kind != AGLAR_KEY_SYMMETRIC) {
        status = refuse_line(reader, key.kind == AGLAR_KEY_IDENTITY
                                         ? "an identity, not a key; 'aglar keygen' makes a key"
                                         : "a recipient, not a key; 'aglar keygen' makes a key");
    }
    if (status == AGLAR_OK && reader->hex_size == sizeof key.bytes) {
        copy_bytes(reader->hex_key, key.bytes, sizeof key.bytes);
    }
    aglar_wipe(&key, sizeof key);
    return status;
}

static int take_hex(key_reader *reader, aglar_bytes entry)
{
    const aglar_bytes digits = {entry.data, aglar_text_find(entry, "#")};
    const unsigned size = (unsigned)reader->hex_size;
    size_t len = 0;
    int status = AGLAR_OK;

    if (reader->found > 0) {
        return refuse_line(reader, "one too many: the file must hold one key, on one line");
    }
    if (aglar_text_starts_any_case(entry, "aglar-")) {
        len = AGLAR_STREAM_KEY_SIZE;
        status = take_prefixed_as_hex(reader, entry);
    } else if (!aglar_text_append_hex(reader->hex_key, size, &len, digits)) {
        status = refuse_foreign(reader, entry,
                                (struct misuse){.text = "not a key in pairs of hex digits"});
    }
    if (status != AGLAR_OK || len == size) {
        return status;
    }
    return aglar_problem_say(reader->problem, AGLAR_ERR_KEY_FILE,
                             "holds a key of %u bytes, and this cipher takes %u (%u hex digits); "
                             "see 'aglar keygen --format hex -l %u'",
                             (unsigned)len, size, 2 * size, size);
}

/* The runs of digits that are as long as a key, whether or not zero bytes part them. */
static size_t count_key_runs(aglar_bytes text)
{
    size_t count = 0;
    size_t run = 0;

    for (size_t i = 0; i < text.len; i++) {
        if (text.data[i] != 0) {
            run = aglar_is_hex_digit(text.data[i]) ? run + 1 : 0;
            count += run == KEY_DIGITS;
        }
    }
    return count;
}

static bool has_zero_byte(aglar_bytes text)
{
    bool found = false;

    for (size_t i = 0; i < text.len; i++) {
        found |= text.data[i] == 0;
    }
    return found;
}

/* Text with no mark, joined to text in another encoding, must not pass as one odd line. As UTF-16
 * it reads as Chinese, which a comment may well hold, so look for keys that decoding has lost. */
static int check_encoding(const key_reader *reader, aglar_bytes line)
{
    const aglar_bytes raw = reader->lines.raw;
    const uint8_t *start = raw.data;

    if (reader->lines.encoding != TEXT_UTF8 &&
        (count_key_runs(raw) > count_key_runs(line) ||
         (!reader->lines.has_ending && !has_zero_byte(raw) && aglar_text_trim(line).len > 0))) {
        return refuse_line(reader, "not valid UTF-16: text in another encoding has been joined to "
                                   "it; save the file as UTF-8");
    }
    if (reader->lines.encoding == TEXT_UTF8 && raw.len >= 4 && !start[0] != !start[1] &&
        !start[0] == !start[2] && !start[1] == !start[3]) {
        return refuse_line(reader, "UTF-16 with no byte-order mark; save the file as UTF-8");
    }
    return has_zero_byte(line)
               ? refuse_line(reader, "not an Aglar key, nor text: it has a zero byte")
               : AGLAR_OK;
}

static int take_line(key_reader *reader, uint8_t *room)
{
    aglar_bytes line = reader->lines.raw;
    int status = AGLAR_OK;

    if (line.len <= 2 * MAX_KEY_LINE) {
        status = aglar_lines_decode(&reader->lines, &line, room, reader->platform, reader->problem);
    }
    if (status == AGLAR_OK && line.len > MAX_KEY_LINE) {
        status = aglar_problem_say(reader->problem, AGLAR_ERR_KEY_FILE,
                                   "not a key file: line %u is longer than %u bytes",
                                   reader->lines.number, (unsigned)MAX_KEY_LINE);
    }
    if (status == AGLAR_OK) {
        status = check_encoding(reader, line);
    }
    if (status != AGLAR_OK) {
        return status;
    }
    line = aglar_text_trim(line);
    if (line.len == 0 || line.data[0] == '#') {
        return check_comment(reader, line);
    }
    status = reader->take(reader, line);
    reader->found++;
    return status;
}

/* ---- Files -------------------------------------------------------------------------- */

int aglar_key_file_check_size(aglar_bytes file, aglar_problem *problem)
{
    const bool is_wide = file.len > 0 && file.data[0] >= 0xFE;

    return file.len < (is_wide ? AGLAR_KEY_FILE_READ_SIZE : AGLAR_MAX_KEY_FILE_SIZE + 1)
               ? AGLAR_OK
               : aglar_problem_say(problem, AGLAR_ERR_KEY_FILE,
                                   "not a key file: it is longer than the limit of 1 MiB");
}

static int parse_file(key_reader *reader, aglar_bytes file)
{
    uint8_t room[4 * MAX_KEY_LINE];
    int status = aglar_key_file_check_size(file, reader->problem);

    reader->lines.rest = file;
    while (status == AGLAR_OK && aglar_lines_next(&reader->lines)) {
        status = take_line(reader, room);
    }
    aglar_wipe(room, sizeof room);
    if (status == AGLAR_OK && reader->found == 0) {
        return aglar_problem_say(reader->problem, AGLAR_ERR_KEY_FILE, "%sholds no key",
                                 file.len == 0 ? "is empty, and " : "");
    }
    return status;
}

int aglar_key_file_parse(aglar_key_list *list, aglar_bytes file, aglar_key_use use,
                         const aglar_platform *platform, aglar_problem *problem)
{
    key_reader reader = {take_key, platform, problem, .use = use, .list = list};
    const size_t count = list != NULL ? list->count : 0;
    const int status = parse_file(&reader, file);

    if (status != AGLAR_OK && list != NULL) {
        aglar_wipe(list->keys + count, (list->count - count) * sizeof list->keys[0]);
        list->count = count;
    }
    return status;
}

int aglar_key_file_parse_hex(uint8_t *key, size_t size, aglar_bytes file,
                             const aglar_platform *platform, aglar_problem *problem)
{
    key_reader reader = {take_hex, platform, problem, .hex_key = key, .hex_size = size};
    const int status = parse_file(&reader, file);

    if (status != AGLAR_OK) {
        aglar_wipe(key, size);
    }
    return status;
}

#include "cli/kat/reader.h"

#include "cli/console/report.h"
#include "cli/text/hex.h"
#include "cli/text/number.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

const char *const kat_field_names[KAT_FIELDS] = {"Key", "Nonce", "PT",    "AD", "CT",
                                                 "Msg", "MD",    "Count", "Len"};

enum {
    CIPHER_FIELDS = 1 << KAT_KEY | 1 << KAT_NONCE | 1 << KAT_PT | 1 << KAT_AD | 1 << KAT_CT,
    HASH_FIELDS = 1 << KAT_MSG | 1 << KAT_MD,
    LONGEST_NAME_SHOWN = 20,
};

typedef struct span {
    const char *start;
    size_t len;
} span;

static bool fail(kat_reader *reader, uint64_t line, const char *format, ...) CLI_PRINTF(3);
static bool fail(kat_reader *reader, uint64_t line, const char *format, ...)
{
    va_list values;

    va_start(values, format);
    vsnprintf(reader->error.message, sizeof reader->error.message, format, values);
    va_end(values);
    reader->error.line = line;
    return false;
}

static span trimmed(const char *start, const char *end)
{
    while (start < end && isspace((unsigned char)start[0])) {
        start++;
    }
    while (start < end && isspace((unsigned char)end[-1])) {
        end--;
    }
    return (span){start, (size_t)(end - start)};
}

static bool starts_with(span text, const char *prefix)
{
    return text.len >= strlen(prefix) && strncasecmp(text.start, prefix, strlen(prefix)) == 0;
}

static bool is_remark(span text)
{
    return starts_with(text, "#") || starts_with(text, ";") || starts_with(text, "//") ||
           (starts_with(text, "[") && text.start[text.len - 1] == ']');
}

static unsigned missing_from(unsigned seen)
{
    return (seen & HASH_FIELDS ? HASH_FIELDS : CIPHER_FIELDS) & ~seen;
}

static bool refuse_incomplete(kat_reader *reader, unsigned seen)
{
    char names[32] = "";

    for (unsigned field = 0; field < KAT_FIELDS && (seen & (CIPHER_FIELDS | HASH_FIELDS));
         field++) {
        const size_t used = strlen(names);
        if (missing_from(seen) >> field & 1) {
            snprintf(names + used, sizeof names - used, "%s%s", used > 0 ? ", " : "",
                     kat_field_names[field]);
        }
    }
    return fail(reader, reader->record.line,
                "the record that starts here is incomplete: it lacks %s",
                names[0] != '\0' ? names : "its values");
}

/* CAVP files give the message's length in bits, and write the empty message as 00. */
static bool apply_bit_length(kat_reader *reader)
{
    const kat_value *bits = &reader->record.fields[KAT_LEN];
    kat_value *message = &reader->record.fields[KAT_MSG];

    if (bits->number == 0 && message->len == 1 && message->bytes[0] == 0) {
        message->len = 0;
    }
    return bits->number == 8 * (uint64_t)message->len ||
           fail(reader, bits->line, "Len is not the length of Msg in bits");
}

static bool finish_record(kat_reader *reader)
{
    kat_record *record = &reader->record;

    if (missing_from(reader->seen) != 0) {
        return refuse_incomplete(reader, reader->seen);
    }
    record->position++;
    record->is_hash = (reader->seen & HASH_FIELDS) != 0;
    if (record->is_hash && (reader->seen & CIPHER_FIELDS)) {
        return fail(reader, record->line,
                    "the record that starts here mixes the fields of a cipher and a hash");
    }
    if (record->is_hash && record->fields[KAT_MD].len == 0) {
        return fail(reader, record->fields[KAT_MD].line, "MD is empty");
    }
    return record->fields[KAT_LEN].line == 0 || apply_bit_length(reader);
}

static bool store_hex(kat_reader *reader, kat_field field, span digits)
{
    kat_value *value = &reader->record.fields[field];

    for (size_t i = 0; i < digits.len; i++) {
        if (!isxdigit((unsigned char)digits.start[i])) {
            return fail(reader, value->line, "%s is not hex, at column %zu", kat_field_names[field],
                        (size_t)(digits.start - reader->lines->text) + i + 1);
        }
    }
    if (digits.len % 2 != 0) {
        return fail(reader, value->line, "%s has an odd number of hex digits",
                    kat_field_names[field]);
    }
    value->len = digits.len / 2;
    value->bytes = malloc(value->len + 1);
    if (value->bytes == NULL) {
        return fail(reader, 0, "%s", strerror(ENOMEM));
    }
    return cli_hex_decode(value->bytes, digits.start, value->len);
}

static bool store(kat_reader *reader, kat_field field, span text)
{
    kat_value *value = &reader->record.fields[field];

    value->line = reader->lines->number;
    if (reader->seen == 0) {
        reader->record.line = value->line;
    }
    reader->seen |= 1U << field;
    if (field < KAT_COUNT) {
        return store_hex(reader, field, text);
    }
    return cli_parse_number(text.start, text.len, &value->number) ||
           fail(reader, value->line, "%s is not a number", kat_field_names[field]);
}

static bool is_plain_word(span name)
{
    for (size_t i = 0; i < name.len; i++) {
        if (!isalnum((unsigned char)name.start[i]) && name.start[i] != '_') {
            return false;
        }
    }
    return name.len > 0 && name.len <= LONGEST_NAME_SHOWN;
}

/* Refuses the line for `problem`, unless a control byte shows that it is not text at all. */
static bool refuse_line(kat_reader *reader, const char *problem)
{
    const cli_lines *lines = reader->lines;

    for (size_t i = 0; i < lines->len; i++) {
        const unsigned char byte = (unsigned char)lines->text[i];
        if (iscntrl(byte) && !isspace(byte) && byte != '\033') {
            problem = "this is not a text file (or is UTF-16 without a byte-order mark)";
        }
    }
    return fail(reader, lines->number, "%s", problem);
}

static bool split_line(kat_reader *reader, span line, kat_field *field, span *value)
{
    const char *comment = memchr(line.start, '#', line.len);
    const char *end = comment != NULL ? comment : line.start + line.len;
    const char *equals = memchr(line.start, '=', (size_t)(end - line.start));
    const span name = trimmed(line.start, equals != NULL ? equals : end);

    if (equals == NULL || !is_plain_word(name)) {
        return refuse_line(reader,
                           "expected a field such as \"Count = 1\"; is this a known-answer file?");
    }
    *value = trimmed(equals + 1, end);
    for (*field = 0; *field < KAT_FIELDS; ++*field) {
        if (name.len == strlen(kat_field_names[*field]) &&
            starts_with(name, kat_field_names[*field])) {
            return true;
        }
    }
    return fail(reader, reader->lines->number,
                "unknown field %.*s, so the file matches none of the algorithms", (int)name.len,
                name.start);
}

/* False at the end, or on an error. */
static bool next_line(kat_reader *reader, span *line)
{
    cli_lines *lines = reader->lines;
    const cli_line_status status = reader->line_is_waiting ? CLI_LINE_OK : cli_lines_next(lines);

    switch (status) {
    case CLI_LINE_OK:
        break;
    case CLI_LINE_END:
        return false;
    case CLI_LINE_TOO_LONG:
        return fail(reader, lines->number, "the line is longer than the limit of %s",
                    cli_format_size(lines->limit).text);
    case CLI_LINE_BAD_UTF16:
        return fail(reader, lines->number, "the line %s", lines->problem);
    case CLI_LINE_FAILED:
        return fail(reader, 0, "%s", strerror(lines->error));
    }
    reader->line_is_waiting = false;

    *line = trimmed(lines->text, lines->text + lines->len);
    return true;
}

/* A field that comes again begins the next record, and that record began at the last blank line
 * if there was one. */
static bool finish_at_repeat(kat_reader *reader, kat_field field)
{
    const uint64_t line = reader->lines->number;

    reader->line_is_waiting = true;
    if (reader->seen_at_gap != 0) {
        return refuse_incomplete(reader, reader->seen_at_gap);
    }
    if (missing_from(reader->seen) != 0 &&
        reader->record.fields[field].line != reader->record.line) {
        return fail(reader, line, "%s comes twice in one record", kat_field_names[field]);
    }
    return finish_record(reader);
}

static void clear_record(kat_reader *reader)
{
    for (size_t i = 0; i < KAT_FIELDS; i++) {
        free(reader->record.fields[i].bytes);
    }
    reader->record = (kat_record){.position = reader->record.position};
    reader->seen = 0;
    reader->seen_at_gap = 0;
}

bool kat_read_record(kat_reader *reader)
{
    span line = {NULL, 0};
    span value = {NULL, 0};
    kat_field field = KAT_KEY;

    clear_record(reader);
    while (next_line(reader, &line)) {
        if (line.len == 0 && missing_from(reader->seen) == 0) {
            return finish_record(reader);
        }
        if (line.len == 0) {
            reader->seen_at_gap = reader->seen;
        }
        if (line.len == 0 || is_remark(line)) {
            continue;
        }
        if (!split_line(reader, line, &field, &value)) {
            return false;
        }
        if (reader->seen >> field & 1) {
            return finish_at_repeat(reader, field);
        }
        if (!store(reader, field, value)) {
            return false;
        }
    }
    if (reader->error.message[0] != '\0') {
        return false;
    }
    if (reader->seen == 0 && reader->record.position == 0) {
        return fail(reader, reader->lines->number > 0 ? reader->lines->number : 1,
                    "the file ends with no records");
    }
    return reader->seen != 0 && finish_record(reader);
}

kat_reader kat_reader_on(cli_lines *lines)
{
    return (kat_reader){.lines = lines};
}

void kat_reader_close(kat_reader *reader)
{
    clear_record(reader);
}

#include "cli/kat/reader.h"

#include "cli/kat/line.h"
#include "cli/text/number.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const unsigned needed_fields[KAT_KINDS] = {
    1 << KAT_KEY | 1 << KAT_NONCE | 1 << KAT_PT | 1 << KAT_AD | 1 << KAT_CT,
    1 << KAT_MSG | 1 << KAT_MD,
    1 << KAT_IN | 1 << KAT_OUT,
};
static const unsigned optional_fields[KAT_KINDS] = {1 << KAT_TAG, 1 << KAT_Z, 1 << KAT_STEPS};

static unsigned fields_of(kat_kind kind)
{
    return needed_fields[kind] | optional_fields[kind];
}

static kat_kind kind_of(unsigned seen)
{
    if (seen & fields_of(KAT_HASH)) {
        return KAT_HASH;
    }
    return seen & fields_of(KAT_PERMUTATION) ? KAT_PERMUTATION : KAT_CIPHER;
}

/* Those that belong to another kind of record than `seen`. */
static unsigned foreign_to(unsigned seen)
{
    return ~(fields_of(kind_of(seen)) | 1 << KAT_COUNT | 1 << KAT_LEN);
}

static unsigned missing_from(const kat_reader *reader, unsigned seen)
{
    const kat_kind kind = kind_of(seen);

    return needed_fields[kind] & ~seen &
           ~((unsigned)reader->inputs_suffice << kat_answer_field(kind));
}

static bool refuse_incomplete(kat_reader *reader, unsigned seen)
{
    char names[32] = "";

    for (unsigned field = 0; field < KAT_FIELDS && (seen & fields_of(kind_of(seen))); field++) {
        const size_t used = strlen(names);
        if (missing_from(reader, seen) >> field & 1) {
            snprintf(names + used, sizeof names - used, "%s%s", used > 0 ? ", " : "",
                     kat_field_names[field]);
        }
    }
    return kat_fail(&reader->error, reader->record.line,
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
           kat_fail(&reader->error, bits->line, "Len is not the length of Msg in bits");
}

static bool append_tag(kat_reader *reader)
{
    kat_value *sealed = &reader->record.fields[KAT_CT];
    const kat_value *tag = &reader->record.fields[KAT_TAG];
    uint8_t *joined = realloc(sealed->bytes, sealed->len + tag->len + 1);

    if (joined == NULL) {
        return kat_fail(&reader->error, 0, "%s", strerror(ENOMEM));
    }
    memcpy(joined + sealed->len, tag->bytes, tag->len);
    sealed->bytes = joined;
    sealed->len += tag->len;
    return true;
}

static bool finish_record(kat_reader *reader)
{
    kat_record *record = &reader->record;
    const kat_value *digest = &record->fields[KAT_MD];

    if (missing_from(reader, reader->seen) != 0) {
        return refuse_incomplete(reader, reader->seen);
    }
    record->position++;
    record->kind = kind_of(reader->seen);
    if (reader->seen & foreign_to(reader->seen)) {
        return kat_fail(
            &reader->error, record->line,
            "the record that starts here mixes the fields of a cipher, a hash or a permutation");
    }
    if (digest->line != 0) {
        if (digest->len == 0) {
            return kat_fail(&reader->error, digest->line, "MD is empty");
        }
        reader->digest_len =
            reader->digest_len == 0 || reader->digest_len == digest->len ? digest->len : SIZE_MAX;
    }
    return (record->fields[KAT_TAG].line == 0 || append_tag(reader)) &&
           (record->fields[KAT_LEN].line == 0 || apply_bit_length(reader));
}

static bool store(kat_reader *reader, const kat_line *line)
{
    kat_value *value = &reader->record.fields[line->field];
    const char *name = kat_field_names[line->field];

    value->line = reader->lines->number;
    if (reader->seen == 0) {
        reader->record.line = value->line;
    }
    reader->seen |= 1U << line->field;
    reader->is_hardware |= line->is_hardware;
    if (line->field < KAT_COUNT) {
        return kat_store_hex(value, name, line->value, line->value_len,
                             (size_t)(line->value - reader->lines->text) + 1, &reader->error);
    }
    return cli_parse_number(line->value, line->value_len, &value->number) ||
           kat_fail(&reader->error, value->line, "%s is not a number", name);
}

bool kat_next_line(cli_lines *lines, kat_error *error)
{
    switch (cli_lines_next(lines)) {
    case CLI_LINE_OK:
        return true;
    case CLI_LINE_TOO_LONG:
        return kat_fail(error, lines->number, "the line is longer than the limit of %s",
                        cli_format_size(lines->limit).text);
    case CLI_LINE_BAD_UTF16:
        return kat_fail(error, lines->number, "the line %s", lines->problem);
    case CLI_LINE_FAILED:
        return kat_fail(error, 0, "%s", strerror(lines->error));
    default:
        return false;
    }
}

static bool has_begun(const kat_reader *reader)
{
    return reader->seen != 0 || reader->record.position > 0;
}

/* Noise passes before the first record and, as the end of the file will show, after the last. */
static bool skip_noise(kat_reader *reader, const kat_line *line)
{
    uint64_t *skipped = has_begun(reader) ? &reader->skipped_after : &reader->skipped_before;

    if (line->type == KAT_BROKEN ||
        (reader->seen != 0 && missing_from(reader, reader->seen) != 0)) {
        reader->error = line->objection;
        return false;
    }
    if (++*skipped == 1) {
        reader->first_noise = line->objection;
    }
    if (*skipped > KAT_NOISE_LIMIT) {
        reader->error = reader->first_noise;
        return false;
    }
    return true;
}

/* A whole record ends at a blank line or another kind's field, unless its own optional field
 * follows. Any record ends where one of its fields comes again. */
static bool begins_next_record(const kat_reader *reader, kat_field field)
{
    const unsigned bit = 1U << field;
    const kat_kind kind = kind_of(reader->seen);
    const unsigned may_follow =
        (optional_fields[kind] & ~(1U << KAT_STEPS)) | 1U << kat_answer_field(kind);

    if (reader->seen & bit) {
        return true;
    }
    if (reader->seen == 0 || missing_from(reader, reader->seen) != 0 || (bit & may_follow)) {
        return false;
    }
    return (bit & foreign_to(reader->seen)) ||
           (reader->seen_at_gap != 0 && missing_from(reader, reader->seen_at_gap) == 0);
}

/* If a blank line left the record unfinished, the next one began there. */
static bool finish_before(kat_reader *reader, kat_field field)
{
    reader->line_is_waiting = true;
    if (reader->seen_at_gap != 0 && missing_from(reader, reader->seen_at_gap) != 0) {
        return refuse_incomplete(reader, reader->seen_at_gap);
    }
    if (missing_from(reader, reader->seen) != 0 &&
        reader->record.fields[field].line != reader->record.line) {
        return kat_fail(&reader->error, reader->lines->number, "%s comes twice in one record",
                        kat_field_names[field]);
    }
    return finish_record(reader);
}

static bool finish_file(kat_reader *reader)
{
    const kat_value *digest = &reader->record.fields[KAT_MD];

    if (!has_begun(reader) && reader->skipped_before > 0) {
        reader->error = reader->first_noise;
        return false;
    }
    if (!has_begun(reader)) {
        return kat_fail(&reader->error, reader->lines->number > 0 ? reader->lines->number : 1,
                        "the file ends with no records");
    }
    /* An XOF would pass it as a shorter output. */
    if (digest->line == reader->lines->number && !reader->lines->has_ending &&
        digest->len < reader->digest_len && reader->digest_len != SIZE_MAX &&
        reader->record.position > 1) {
        return kat_fail(&reader->error, digest->line,
                        "the last MD is shorter than all before it, so the file looks cut; if it "
                        "is not, end it with a newline");
    }
    return reader->seen != 0 && finish_record(reader);
}

bool kat_read_record(kat_reader *reader)
{
    cli_lines *lines = reader->lines;
    kat_line line;

    kat_record_clear(&reader->record);
    reader->seen = 0;
    reader->seen_at_gap = 0;
    while (reader->line_is_waiting || kat_next_line(lines, &reader->error)) {
        reader->line_is_waiting = false;
        kat_parse_line(&line, lines->text, lines->len, lines->number);
        if (line.type == KAT_BLANK) {
            reader->seen_at_gap = reader->seen;
        } else if (line.type == KAT_FIELD && reader->skipped_after > 0) {
            reader->error = reader->first_noise;
            return false;
        } else if (line.type == KAT_FIELD && begins_next_record(reader, line.field)) {
            return finish_before(reader, line.field);
        } else if (line.type != KAT_REMARK &&
                   !(line.type == KAT_FIELD ? store : skip_noise)(reader, &line)) {
            return false;
        }
    }
    return reader->error.message[0] == '\0' && finish_file(reader);
}

kat_reader kat_reader_on(cli_lines *lines)
{
    return (kat_reader){.lines = lines};
}

void kat_reader_close(kat_reader *reader)
{
    kat_record_clear(&reader->record);
}

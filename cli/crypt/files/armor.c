#include "cli/crypt/files/armor.h"

#include "cli/console/report.h"
#include "cli/crypt/pasted.h"
#include "cli/text/lines.h"
#include "host/least.h"
#include "host/os/io.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef AGLAR_HAVE_OPENSSL
#include <openssl/evp.h>
#endif

#define BEGIN_LINE "-----BEGIN AGLAR ENCRYPTED FILE-----"
#define END_LINE "-----END AGLAR ENCRYPTED FILE-----"

enum { MAX_LINE = 4096, MAX_BLANK_LINES = 1000 };

struct armor_reader {
    cli_lines lines;
    cli_line_status status;
    const char *text; /* the latest line, without the spaces around it */
    size_t len;
    const char *problem; /* with that line */
    bool ended;
    void *decoder; /* an EVP_ENCODE_CTX */
    int decoded_len;
    int taken;
    uint8_t decoded[MAX_LINE];
};

/* Moves to the next line that is not blank. False if there is none. */
static bool next_text(armor_reader *reader)
{
    for (int blanks = 0; blanks <= MAX_BLANK_LINES; blanks++) {
        reader->status = cli_lines_next(&reader->lines);
        if (reader->status != CLI_LINE_OK) {
            return false;
        }
        reader->text = reader->lines.text;
        reader->len = trim_spaces(&reader->text, reader->lines.len);
        if (reader->len > 0) {
            return true;
        }
    }
    reader->problem = "follows too many blank lines; the limit is 1000";
    return false;
}

static bool line_is(const armor_reader *reader, const char *text)
{
    return reader->len == strlen(text) && memcmp(reader->text, text, reader->len) == 0;
}

int armor_report(const armor_reader *reader, const char *name)
{
    if (reader->problem != NULL) {
        return cli_file_error(name, "damaged armor: line %" PRIu64 " %s", reader->lines.number,
                              reader->problem);
    }
    return reader->status == CLI_LINE_END
               ? cli_file_error(name, "truncated: the armor's last line, " END_LINE ", is missing")
               : cli_lines_report(&reader->lines, reader->status, name);
}

#ifdef AGLAR_HAVE_OPENSSL

static int start_decoder(armor_reader *reader)
{
    reader->decoder = EVP_ENCODE_CTX_new();
    if (reader->decoder == NULL) {
        return cli_out_of_memory();
    }
    EVP_DecodeInit(reader->decoder);
    return CLI_OK;
}

static bool decode_line(armor_reader *reader)
{
    reader->taken = reader->decoded_len = 0;
    if (!next_text(reader)) {
        return false;
    }
    if (!line_is(reader, END_LINE)) {
        /* OpenSSL would take a hyphen for the end, and pass over what follows it. */
        if (memchr(reader->text, '-', reader->len) != NULL ||
            EVP_DecodeUpdate(reader->decoder, reader->decoded, &reader->decoded_len,
                             (const uint8_t *)reader->text, (int)reader->len) < 0) {
            reader->problem = "is not base64";
        }
    } else if (EVP_DecodeFinal(reader->decoder, reader->decoded, &reader->decoded_len) < 0) {
        reader->problem = "ends it too soon: a character is missing above, or one was added";
    } else if (next_text(reader)) {
        reader->problem = "is more text, after the END line";
    } else {
        reader->ended = reader->status == CLI_LINE_END;
        return reader->ended;
    }
    return reader->problem == NULL;
}

ssize_t armor_read(armor_reader *reader, uint8_t *out, size_t len)
{
    while (reader->taken == reader->decoded_len && !reader->ended) {
        if (!decode_line(reader)) {
            errno = EBADMSG;
            return -1;
        }
    }
    const size_t count = aglar_least(len, (size_t)(reader->decoded_len - reader->taken));

    memcpy(out, reader->decoded + reader->taken, count);
    reader->taken += (int)count;
    return (ssize_t)count;
}

enum { LINE_BYTES = 48, LINE_TEXT = 65, LINES_AT_ONCE = 1024 };

struct armor_writer {
    int fd;
    bool begun;
    EVP_ENCODE_CTX *encoder;
    uint8_t text[(LINES_AT_ONCE + 1) * LINE_TEXT];
};

int armor_writer_open(armor_writer **writer, int fd)
{
    EVP_ENCODE_CTX *encoder = EVP_ENCODE_CTX_new();

    *writer = encoder != NULL ? malloc(sizeof **writer) : NULL;
    if (*writer == NULL) {
        EVP_ENCODE_CTX_free(encoder);
        return cli_out_of_memory();
    }
    EVP_EncodeInit(encoder);
    (*writer)->fd = fd;
    (*writer)->begun = false;
    (*writer)->encoder = encoder;
    return CLI_OK;
}

bool armor_write(armor_writer *writer, const uint8_t *data, size_t len)
{
    const size_t most = LINES_AT_ONCE * LINE_BYTES;
    bool written =
        writer->begun || aglar_os_write_all(writer->fd, BEGIN_LINE "\n", sizeof BEGIN_LINE);

    writer->begun = true;
    for (size_t at = 0; written && at < len; at += most) {
        int text_len = 0;

        EVP_EncodeUpdate(writer->encoder, writer->text, &text_len, data + at,
                         (int)aglar_least(len - at, most));
        written = aglar_os_write_all(writer->fd, writer->text, (size_t)text_len);
    }
    return written;
}

bool armor_writer_close(armor_writer *writer, bool whole)
{
    int len = 0;

    EVP_EncodeFinal(writer->encoder, writer->text, &len);
    memcpy(writer->text + len, END_LINE "\n", sizeof END_LINE);
    const bool written =
        !whole || aglar_os_write_all(writer->fd, writer->text, (size_t)len + sizeof END_LINE);
    const int error = errno;

    EVP_ENCODE_CTX_free(writer->encoder);
    free(writer);
    errno = error;
    return written;
}

#else

static int start_decoder(armor_reader *reader)
{
    (void)reader;
    return cli_error("this build lacks OpenSSL, so it neither reads nor writes armor");
}

ssize_t armor_read(armor_reader *reader, uint8_t *out, size_t len)
{
    (void)reader, (void)out, (void)len;
    return -1;
}

int armor_writer_open(armor_writer **writer, int fd)
{
    (void)writer, (void)fd;
    return start_decoder(NULL);
}

bool armor_write(armor_writer *writer, const uint8_t *data, size_t len)
{
    (void)writer, (void)data, (void)len;
    return false;
}

bool armor_writer_close(armor_writer *writer, bool whole)
{
    (void)writer, (void)whole;
    return false;
}

#endif

int armor_reader_open(armor_reader **reader, const char *name, int fd, const uint8_t *start,
                      size_t start_len)
{
    armor_reader *made = calloc(1, sizeof *made);
    int status = CLI_OK;

    *reader = NULL;
    if (made == NULL) {
        return cli_out_of_memory();
    }
    if (fd < 0) {
        cli_lines_from_memory(&made->lines, start, start_len, MAX_LINE);
    } else {
        cli_lines_from_fd(&made->lines, fd, MAX_LINE);
        cli_lines_unread(&made->lines, start, start_len);
    }
    if (next_text(made) && line_is(made, BEGIN_LINE)) {
        *reader = made;
        return start_decoder(made);
    }
    /* Only to explain, so not where it could mean a wait. */
    while (status == CLI_OK && made->status == CLI_LINE_OK &&
           made->lines.number < MAX_BLANK_LINES && fd >= 0 && lseek(fd, 0, SEEK_CUR) >= 0 &&
           next_text(made)) {
        if (line_is(made, BEGIN_LINE)) {
            status = cli_file_error(name,
                                    "has text before its BEGIN line, which is line %" PRIu64
                                    "; keep only the armor",
                                    made->lines.number);
        }
    }
    if (made->status == CLI_LINE_FAILED) {
        status = armor_report(made, name);
    }
    armor_reader_close(made);
    return status;
}

void armor_reader_close(armor_reader *reader)
{
    if (reader != NULL) {
#ifdef AGLAR_HAVE_OPENSSL
        EVP_ENCODE_CTX_free(reader->decoder);
#endif
        cli_lines_close(&reader->lines);
        free(reader);
    }
}

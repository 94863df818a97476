#include "cli/crypt/header/header.h"

#include "cli/args/algorithm.h"
#include "cli/console/report.h"
#include "cli/crypt/header/diagnose.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { VERSION_AT = 8, CIPHER_AT = 9, CHUNK_LOG2_AT = 10 };

typedef struct header_source {
    crypt_input *input;
    int error;
    bool started;
    size_t start_len;
    uint8_t start[PREAMBLE_SIZE]; /* kept to explain a failure */
} header_source;

static size_t read_header_bytes(void *user, uint8_t *out, size_t len)
{
    header_source *source = user;
    const ssize_t got = input_read_full(source->input, out, len);

    if (got < 0) {
        source->error = errno;
        return 0;
    }
    if (!source->started) {
        source->started = true;
        source->start_len = got < PREAMBLE_SIZE ? (size_t)got : PREAMBLE_SIZE;
        memcpy(source->start, out, source->start_len);
    }
    return (size_t)got;
}

static int report_bad_header(const header_source *source, int error, const aglar_stream_slot *slot)
{
    const char *name = source->input->name;
    const uint8_t *start = source->start;

    if (source->error != 0) {
        return input_error(source->input, source->error);
    }
    switch (error) {
    case AGLAR_ERR_MAGIC:
        return cli_file_error(name, "%s",
                              source->input->armor != NULL
                                  ? "damaged armor: what it holds is not an Aglar file"
                                  : diagnose_foreign_file(start, source->start_len));
    case AGLAR_ERR_VERSION:
        return cli_file_error(name, "has format version %u, %s", start[VERSION_AT],
                              start[VERSION_AT] == 0
                                  ? "so its header is damaged"
                                  : "which is newer than this aglar reads; upgrade aglar");
    case AGLAR_ERR_CIPHER:
        return cli_file_error(name,
                              "unknown cipher %u: the header is damaged, or from a newer aglar",
                              start[CIPHER_AT]);
    case AGLAR_ERR_CHUNK_SIZE:
        return cli_file_error(name, "damaged header: a chunk size of 2^%u is out of range",
                              start[CHUNK_LOG2_AT]);
    case AGLAR_ERR_SLOT:
        return cli_file_error(name, "damaged header: %s",
                              slot == NULL ? "it has no slots"
                              : slot->type == AGLAR_SLOT_PASSPHRASE
                                  ? "a second passphrase slot, or one of the wrong length"
                                  : "a slot has the wrong length");
    case AGLAR_ERR_WORK:
        return cli_file_error(name,
                              "the passphrase's work factor is %u, outside the limits of 1 to %d",
                              slot != NULL ? slot->work : 0, AGLAR_STREAM_MAX_WORK);
    case AGLAR_ERR_HEADER_SIZE:
        return cli_file_error(name, "damaged header: it is longer than the limit of 1 MiB");
    default:
        return cli_file_error(name, "%s",
                              source->start_len == 0 ? "is empty, so not an Aglar file"
                                                     : "truncated: it ends within its header");
    }
}

int bind_cipher(bound_cipher *bound, const aglar_stream_cipher *cipher, const char *backend)
{
    bound->cipher = (aglar_stream_cipher){&bound->aead, &bound->xof, cipher->id};

    const int status = cli_find_cipher(&bound->aead, aglar_aead_name(cipher->aead), backend);
    return status == CLI_OK ? cli_find_hash(&bound->xof, aglar_hash_name(cipher->xof), backend)
                            : status;
}

int header_read(file_header *header, crypt_input *input, const char *backend)
{
    header_source from = {.input = input};
    aglar_stream_source source = {.read = read_header_bytes, .user = &from};
    const aglar_stream_slot *latest = NULL;

    if (isatty(input->fd)) {
        return cli_error("will not read ciphertext from a terminal; name a file, or use a pipe");
    }
    if (input_detect_armor(input) != CLI_OK) {
        return CLI_FAILURE;
    }
    source.ciphers = aglar_stream_ciphers(&source.cipher_count);

    int error = aglar_stream_read_preamble(&header->fields, &source);
    for (size_t i = 0; error == AGLAR_OK && i < header->fields.slot_count; i++) {
        latest = &header->slots[i];
        error = aglar_stream_read_slot(&header->fields, &header->slots[i], &source);
    }
    if (error != AGLAR_OK) {
        return report_bad_header(&from, error, latest);
    }

    const int status = bind_cipher(&header->cipher, header->fields.cipher, backend);
    header->fields.cipher = &header->cipher.cipher;
    return status;
}

const aglar_stream_slot *header_slot(const file_header *header, unsigned type)
{
    for (size_t i = 0; i < header->fields.slot_count; i++) {
        if (header->slots[i].type == type) {
            return &header->slots[i];
        }
    }
    return NULL;
}

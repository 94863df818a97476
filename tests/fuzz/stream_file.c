/* Any bytes as an encrypted file: the header, its armor, the guess at what else it is, and the
 * chunks. The seeds open with the key below, so that changes to them reach the chunks. */
#include "cli/crypt/files/armor.h"
#include "cli/crypt/header/diagnose.h"
#include "tests/library/streams.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* That of vectors/files/key.txt. */
static const uint8_t key[AGLAR_STREAM_KEY_SIZE] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                                   11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                                                   22, 23, 24, 25, 26, 27, 28, 29, 30, 31};

static void require(bool holds)
{
    if (!holds) {
        abort();
    }
}

static aglar_stream_source source_for(unread_bytes *rest)
{
    aglar_stream_source source = {.read = read_bytes, .user = rest};

    source.ciphers = aglar_stream_ciphers(&source.cipher_count);
    return source;
}

/* Armor never gives more than three bytes for four. */
static void check_armor(const uint8_t *data, size_t size)
{
    armor_reader *reader = NULL;
    uint8_t piece[100];
    size_t total = 0;
    ssize_t got = 0;

    if (armor_reader_open(&reader, "file", -1, data, size) == 0 && reader != NULL) {
        while ((got = armor_read(reader, piece, sizeof piece)) > 0) {
            total += (size_t)got;
        }
    }
    armor_reader_close(reader);
    require(4 * total <= 3 * size);
}

/* As the command does: every slot first, then the key on each. */
static int open_in_steps(aglar_stream *stream, unread_bytes rest)
{
    const aglar_stream_source source = source_for(&rest);
    const size_t size = rest.len;
    aglar_stream_header header;
    aglar_stream_slot slots[AGLAR_STREAM_MAX_SLOTS];
    int status = aglar_stream_read_preamble(&header, &source);
    size_t count = 0;

    while (status == AGLAR_OK && count < header.slot_count) {
        status = aglar_stream_read_slot(&header, &slots[count++], &source);
    }
    if (status != AGLAR_OK) {
        require(aglar_stream_open(stream, &header, NULL, 0) == AGLAR_ERR_STATE);
        return status;
    }
    require(header.size == size - rest.len);
    for (size_t i = 0; i < count; i++) {
        if (slots[i].type == AGLAR_SLOT_KEY &&
            aglar_stream_unlock(&header, &slots[i], key, AGLAR_STREAM_KEY_SIZE) == AGLAR_OK) {
            break;
        }
    }
    return aglar_stream_open(stream, &header, NULL, 0);
}

/* Whatever verifies must encrypt to the very bytes read, and nothing else may be handed out. */
static void check_chunks(const aglar_stream *stream, unread_bytes rest)
{
    uint8_t *plain = calloc(rest.len + 1, 1);
    uint8_t *again = malloc(rest.len + 1);
    size_t plain_len = 0;
    size_t again_len = 0;

    require(plain != NULL && again != NULL);
    const bool whole =
        aglar_stream_decrypt(stream, plain, &plain_len, rest.at, rest.len, 0, true) == AGLAR_OK;
    for (size_t i = plain_len; i < rest.len; i++) {
        require(plain[i] == 0);
    }
    require(aglar_stream_encrypt(stream, again, &again_len, plain, plain_len, 0, whole) ==
            AGLAR_OK);
    require((!whole || again_len == rest.len) && memcmp(again, rest.at, again_len) == 0);
    free(plain);
    free(again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    unread_bytes rest = {data, size};
    const aglar_stream_source source = source_for(&rest);
    aglar_stream stream;
    aglar_stream stepwise;
    const int status = aglar_stream_open_with_key(&stream, &source, key, NULL, 0);

    require(open_in_steps(&stepwise, (unread_bytes){data, size}) == status);
    if (status == AGLAR_OK) {
        require(memcmp(stream.private_keys, stepwise.private_keys, AGLAR_STREAM_KEY_SIZE) == 0);
        check_chunks(&stream, rest);
    } else if (status == AGLAR_ERR_MAGIC) {
        require(strstr(diagnose_foreign_file(data, size), "Aglar file") != NULL);
        check_armor(data, size);
    }
    return 0;
}

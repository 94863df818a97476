/* Any bytes as an encrypted file: the header, its armor, the guess at what else it is, and the
 * chunks. The seeds open with the key below, so that changes to them reach the chunks. */
#include "tests/fuzz/memory_input.h"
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

typedef struct outcome {
    bool is_whole;
    size_t len;
    uint8_t *plain;
} outcome;

static bool keep(void *user, const uint8_t *data, size_t len)
{
    outcome *result = user;

    memcpy(result->plain + result->len, data, len);
    result->len += len;
    return true;
}

/* As a program would: by reads of a trickle, or else all at once. It sees through armor. */
static outcome open_as_a_program(const uint8_t *data, size_t size, bool by_reads)
{
    memory_input input = {data, size, .most_at_once = by_reads ? 61 : SIZE_MAX};
    outcome result = {.plain = malloc(size + 100)};
    const aglar_file_callbacks from = {&input, .read = read_memory};
    const aglar_file_callbacks to = {&result, .write = keep};
    aglar_key symmetric = {.kind = AGLAR_KEY_SYMMETRIC};
    aglar_file_keys *keys = NULL;
    aglar_file_reader *reader = NULL;
    aglar_file_error error = {0};

    memcpy(symmetric.bytes, key, sizeof key);
    require(result.plain != NULL && aglar_file_add_key(&keys, &symmetric, NULL) == AGLAR_OK);
    int status = aglar_file_open(&reader, aglar_file_through(&from), keys,
                                 &(aglar_file_options){.threads = 1}, &error);
    if (status == AGLAR_OK && !by_reads) {
        status = aglar_file_decrypt(reader, aglar_file_through(&to), AGLAR_FILE_ALL, &error);
    }
    for (size_t got = by_reads; status == AGLAR_OK && got > 0; result.len += got) {
        status = aglar_file_read(reader, result.plain + result.len, 100, &got, &error);
    }
    result.is_whole = status == AGLAR_OK;
    require(result.is_whole || (error.status == status && error.message[0] != '\0'));
    aglar_file_close(reader);
    aglar_file_free_keys(keys);
    return result;
}

static bool opens_either_way(const uint8_t *data, size_t size)
{
    const outcome a = open_as_a_program(data, size, true);
    const outcome b = open_as_a_program(data, size, false);

    require(a.is_whole == b.is_whole && (!a.is_whole || a.len == b.len));
    require(memcmp(a.plain, b.plain, a.len < b.len ? a.len : b.len) == 0);
    free(a.plain);
    free(b.plain);
    return a.is_whole;
}

/* Every slot first, then the key on each. */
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
static bool check_chunks(const aglar_stream *stream, unread_bytes rest)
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
    return whole;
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
        require(check_chunks(&stream, rest) == opens_either_way(data, size));
    } else {
        require(!opens_either_way(data, size) || status == AGLAR_ERR_MAGIC);
    }
    return 0;
}

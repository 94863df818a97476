/*
 * Example: opens what `aglar encrypt --chunk-size 256` wrote, in under 1.5 KiB of RAM.
 * The host's files stand in for a radio (update.aglar), a key store (device.key, 32 raw
 * bytes) and a spare flash bank (update.bin).
 */
#include <aglar/stream.h>

#include "board.h"

enum { CHUNK_SIZE = 256, STRIDE = CHUNK_SIZE + AGLAR_SCHWAEMM256_128_TAG_SIZE };

static size_t receive(void *file, uint8_t *out, size_t len)
{
    return board_read(*(int *)file, out, len);
}

/* Not inlined, so that the header and the chunk use the same stack in turn. */
static __attribute__((noinline)) int open_header(aglar_stream *stream, int input)
{
    /* Only the ciphers listed here are linked. */
    static const aglar_stream_cipher *const ciphers[] = {&aglar_stream_schwaemm256_128};
    const aglar_stream_source source = {receive, &input, ciphers, 1};
    uint8_t key[AGLAR_STREAM_KEY_SIZE];
    int status = AGLAR_ERR_LOCKED;

    if (board_read(board_open("device.key", false), key, sizeof key) == sizeof key) {
        status = aglar_stream_open_with_key(stream, &source, key, NULL, 0);
    }
    aglar_wipe(key, sizeof key);
    return status == AGLAR_OK && stream->chunk_size != CHUNK_SIZE ? AGLAR_ERR_CHUNK_SIZE : status;
}

/* Each chunk is verified before it is stored, but the file is whole only at the end. */
static __attribute__((noinline)) int store_chunks(const aglar_stream *stream, int input, int output)
{
    uint8_t chunk[STRIDE];
    int status = AGLAR_OK;
    bool last = false;

    for (uint32_t index = 0; status == AGLAR_OK && !last; index++) {
        size_t len = board_read(input, chunk, sizeof chunk);
        last = len < sizeof chunk;
        status = aglar_stream_decrypt(stream, chunk, &len, chunk, len, index, last);
        board_write(output, chunk, len);
    }
    aglar_wipe(chunk, sizeof chunk);
    return status;
}

int main(void)
{
    const int input = board_open("update.aglar", false);
    aglar_stream stream;
    int status = open_header(&stream, input);

    if (status == AGLAR_OK) {
        status = store_chunks(&stream, input, board_open("update.bin", true));
    }
    aglar_wipe(&stream, sizeof stream);
    if (status != AGLAR_OK) {
        board_print("refused, with status -");
        board_print_number((uint32_t)-status);
        board_print("\n");
        return 1;
    }
    board_print("accepted; bytes of RAM used: ");
    board_print_number(board_ram_used());
    board_print("\n");
    return 0;
}

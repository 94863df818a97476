/*
 * Example: opens what `aglar encrypt --chunk-size 256` wrote, as its packets arrive.
 * The host's files stand in for a radio (update.aglar), a key store (device.key, 32 raw
 * bytes) and a spare flash bank (update.bin).
 */
#include <aglar/push.h>

#include "board.h"

enum { CHUNK_SIZE = 256, PACKET_SIZE = 16 };

static uint8_t buffer[CHUNK_SIZE + AGLAR_SCHWAEMM256_128_TAG_SIZE];
static aglar_reader reader;

/* Not inlined, so that the key takes stack only meanwhile. */
static __attribute__((noinline)) bool start_update(void)
{
    /* Only the ciphers listed here are linked. */
    static const aglar_stream_cipher *const ciphers[] = {&aglar_stream_schwaemm256_128};
    static const aglar_reader_setup setup = {.ciphers = ciphers, .cipher_count = 1};
    uint8_t key[AGLAR_STREAM_KEY_SIZE];
    const bool has_key = board_read(board_open("device.key", false), key, sizeof key) == sizeof key;

    if (has_key) {
        aglar_reader_start_with_key(&reader, &setup, key, buffer, sizeof buffer);
    }
    aglar_wipe(key, sizeof key);
    return has_key;
}

/* Each chunk is verified before it is stored, but the file is whole only at the end. */
static int receive_update(int radio, int bank)
{
    uint8_t packet[PACKET_SIZE];
    aglar_bytes in;
    aglar_bytes ready;
    int status = AGLAR_OK;

    while (status == AGLAR_OK && (in.len = board_read(radio, packet, sizeof packet)) > 0) {
        in.data = packet;
        while ((status = aglar_reader_push(&reader, &in, &ready)) == AGLAR_READY) {
            board_write(bank, ready.data, ready.len);
        }
    }
    while ((status = aglar_reader_finish(&reader, &ready)) == AGLAR_READY) {
        board_write(bank, ready.data, ready.len);
    }
    aglar_reader_wipe(&reader);
    return status;
}

int main(void)
{
    int status = AGLAR_ERR_LOCKED;

    if (start_update()) {
        status = receive_update(board_open("update.aglar", false), board_open("update.bin", true));
    }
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

/*
 * Example: opens what `aglar encrypt --chunk-size 256` wrote, as its packets arrive.
 * The host's files stand in for a radio (update.aglar), a key store (device.key, 32 raw
 * bytes) and a spare flash bank (update.bin).
 */
#include <aglar/push.h>

#include "board.h"

enum { CHUNK_SIZE = 256, PACKET_SIZE = 20 };

static uint8_t key[AGLAR_STREAM_KEY_SIZE];
static uint8_t buffer[AGLAR_BUFFER_SIZE(CHUNK_SIZE, 1)];
static aglar_reader reader;

/* Only the ciphers listed here are linked. */
static const aglar_stream_cipher *const ciphers[] = {&aglar_stream_schwaemm256_128};
static const aglar_reader_setup setup = {.ciphers = ciphers, .cipher_count = 1, .key = key};

/* Each chunk is verified before it is stored, but the file is whole only at the end. */
static int receive_update(int radio, int bank)
{
    uint8_t packet[PACKET_SIZE];
    aglar_bytes in;
    aglar_bytes ready;
    int status = AGLAR_OK;

    aglar_reader_start(&reader, &setup, buffer, sizeof buffer);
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

    if (board_read(board_open("device.key", false), key, sizeof key) == sizeof key) {
        status = receive_update(board_open("update.aglar", false), board_open("update.bin", true));
    }
    aglar_wipe(key, sizeof key);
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

/*
 * Encrypts stdin to stdout with the push writer, for `aglar decrypt` to open. Its argument is a
 * file of 32 raw key bytes; the command takes the same key as 64 hex digits.
 */
#include <aglar/push.h>
#include <stdio.h>
#include <sys/random.h>

enum { CHUNK_SIZE = 4096 };

static bool get_random(void *user, uint8_t *out, size_t len)
{
    (void)user;
    return getentropy(out, len) == 0;
}

static bool start(aglar_writer *writer, FILE *key_file)
{
    static const aglar_platform platform = {.random = get_random};
    static uint8_t buffer[AGLAR_BUFFER_SIZE(CHUNK_SIZE, 16)];
    aglar_key key = {.kind = AGLAR_KEY_SYMMETRIC};
    const aglar_writer_setup setup = {
        .cipher = &aglar_stream_schwaemm256_128,
        .chunk_size = CHUNK_SIZE,
        .readers = {.keys = &key, .key_count = 1},
    };
    const bool started =
        fread(key.bytes, sizeof key.bytes, 1, key_file) == 1 &&
        aglar_writer_start(writer, &setup, &platform, buffer, sizeof buffer) == AGLAR_OK;

    aglar_wipe(&key, sizeof key);
    return started;
}

static bool encrypt_stdin(aglar_writer *writer)
{
    uint8_t piece[1000];
    aglar_bytes ready;
    int status = AGLAR_OK;

    while (status == AGLAR_OK && !feof(stdin) && !ferror(stdin)) {
        aglar_bytes in = {piece, fread(piece, 1, sizeof piece, stdin)};

        while ((status = aglar_writer_push(writer, &in, &ready)) == AGLAR_READY) {
            fwrite(ready.data, 1, ready.len, stdout);
        }
    }
    if (ferror(stdin)) {
        return false; /* a file that is not finished never opens */
    }
    while ((status = aglar_writer_finish(writer, &ready)) == AGLAR_READY) {
        fwrite(ready.data, 1, ready.len, stdout);
    }
    return status == AGLAR_OK && fflush(stdout) == 0 && !ferror(stdout);
}

int main(int argc, char **argv)
{
    FILE *key_file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    aglar_writer writer = {0};

    if (key_file == NULL) {
        fputs("usage: write_file RAW_KEY_FILE < plaintext > ciphertext\n", stderr);
        return 2;
    }
    const bool written = start(&writer, key_file) && encrypt_stdin(&writer);
    aglar_writer_wipe(&writer);
    fclose(key_file);
    return written ? 0 : 1;
}

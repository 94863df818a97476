/*
 * Encrypts stdin to stdout, for `aglar decrypt` to open. Its argument is a file of 32 raw key
 * bytes; the command takes the same key as 64 hex digits.
 */
#include <aglar/stream.h>
#include <stdio.h>
#include <sys/random.h>

enum { CHUNK_LOG2 = 12, CHUNK_SIZE = 1 << CHUNK_LOG2 };

static bool write_header(aglar_stream *stream, FILE *key_file)
{
    struct {
        uint8_t key[AGLAR_STREAM_KEY_SIZE];
        uint8_t salt[AGLAR_STREAM_SALT_SIZE];
        uint8_t file_key[AGLAR_STREAM_KEY_SIZE];
    } secrets;
    const aglar_stream_secret slot = {.type = AGLAR_SLOT_KEY, .secret = secrets.key};
    const aglar_stream_params params = {
        .cipher = &aglar_stream_schwaemm256_128,
        .chunk_log2 = CHUNK_LOG2,
        .salt = secrets.salt,
        .file_key = secrets.file_key,
        .slots = &slot,
        .slot_count = 1,
    };
    uint8_t header[AGLAR_STREAM_HEADER_BOUND(1)];
    size_t len = sizeof header;

    /* Both random values must be new for every file. */
    const bool created = fread(secrets.key, sizeof secrets.key, 1, key_file) == 1 &&
                         getentropy(secrets.salt, sizeof secrets.salt) == 0 &&
                         getentropy(secrets.file_key, sizeof secrets.file_key) == 0 &&
                         aglar_stream_create(stream, header, &len, &params) == AGLAR_OK;
    aglar_wipe(&secrets, sizeof secrets);
    return created && fwrite(header, len, 1, stdout) == 1;
}

/* The last chunk is the first short one, even if it is empty. */
static bool write_chunks(const aglar_stream *stream)
{
    uint8_t chunk[CHUNK_SIZE + AGLAR_MAX_TAG_SIZE];
    bool last = false;

    for (uint64_t index = 0; !last; index++) {
        size_t len = fread(chunk, 1, CHUNK_SIZE, stdin);
        last = len < CHUNK_SIZE;
        if (ferror(stdin) ||
            aglar_stream_encrypt(stream, chunk, &len, chunk, len, index, last) != AGLAR_OK ||
            fwrite(chunk, len, 1, stdout) != 1) {
            return false;
        }
    }
    return fflush(stdout) == 0;
}

int main(int argc, char **argv)
{
    FILE *key_file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    aglar_stream stream;

    if (key_file == NULL) {
        fputs("usage: write_file RAW_KEY_FILE < plaintext > ciphertext\n", stderr);
        return 2;
    }
    const bool written = write_header(&stream, key_file) && write_chunks(&stream);
    aglar_wipe(&stream, sizeof stream);
    fclose(key_file);
    return written ? 0 : 1;
}

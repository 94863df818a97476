/* Writes the plaintext of FILE to stdout. KEYFILE holds keys or identities; FILE may be armored.
 * Build it with: cc decrypt_file.c $(pkg-config --cflags --libs aglar-file) */
#include <aglar/file.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    aglar_file_keys *keys = NULL;
    aglar_file_reader *reader = NULL;
    aglar_file_error error;

    if (argc != 3) {
        fputs("usage: decrypt_file KEYFILE FILE\n", stderr);
        return 2;
    }
    const char *failed = "the key file"; /* not its name, which may be a key typed by mistake */
    int status = aglar_file_load_keys(&keys, aglar_file_path(argv[1]), NULL, &error);
    if (status == AGLAR_OK) {
        failed = "the encrypted file";
        status = aglar_file_open(&reader, aglar_file_path(argv[2]), keys, NULL, &error);
    }
    if (status == AGLAR_OK) {
        status = aglar_file_decrypt(reader, aglar_file_descriptor(1), AGLAR_FILE_ALL, &error);
    }
    if (status != AGLAR_OK) {
        fprintf(stderr, "%s: %s\n", error.about == AGLAR_FILE_ABOUT_OUTPUT ? "stdout" : failed,
                error.message);
    }
    aglar_file_close(reader);
    aglar_file_free_keys(keys);
    return status == AGLAR_OK ? 0 : 1;
}

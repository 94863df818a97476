/* Encrypts and hashes a message that arrives in pieces. */
#include <aglar.h>
#include <stdio.h>
#include <string.h>

int main(void)
{
    static const char *const pieces[] = {"The caves ", "of ", "Aglarond"};
    /* A real key is random, and a nonce must never repeat under one key. */
    const uint8_t key[AGLAR_GIMLI_CIPHER_KEY_SIZE] = {1};
    const uint8_t nonce[AGLAR_GIMLI_CIPHER_NONCE_SIZE] = {2};
    uint8_t sealed[64];
    uint8_t digest[AGLAR_GIMLI_HASH_DIGEST_SIZE];
    size_t len = 0;
    aglar_aead_ctx cipher;
    aglar_hash_ctx hash;

    aglar_aead_init(&cipher, &aglar_gimli_cipher, nonce, key);
    aglar_hash_init(&hash, &aglar_gimli_hash);
    for (size_t i = 0; i < 3; i++) {
        const uint8_t *piece = (const uint8_t *)pieces[i];
        const size_t piece_len = strlen(pieces[i]);
        if (aglar_aead_encrypt_update(&cipher, sealed + len, piece, piece_len) != AGLAR_OK ||
            aglar_hash_update(&hash, piece, piece_len) != AGLAR_OK) {
            return 1;
        }
        len += piece_len;
    }
    if (aglar_aead_encrypt_final(&cipher, sealed + len) != AGLAR_OK ||
        aglar_hash_final(&hash, digest, sizeof digest) != AGLAR_OK) {
        return 1;
    }

    /* The result is that of one call, so one call opens it; here, in place. */
    if (aglar_aead_decrypt(&aglar_gimli_cipher, sealed, sealed, len + AGLAR_GIMLI_CIPHER_TAG_SIZE,
                           NULL, 0, nonce, key) != AGLAR_OK) {
        return 1;
    }
    printf("%.*s, digest %02x%02x...\n", (int)len, (const char *)sealed, digest[0], digest[1]);
    return 0;
}

/* Encrypts, decrypts and hashes one message. This file is valid C++ too. */
#include <aglar.h>
#include <stdio.h>
#include <string.h>

int main(void)
{
    const aglar_aead_algorithm *aead = &aglar_schwaemm256_128;
    /* A real key is random, and a nonce must never repeat under one key. */
    const uint8_t key[AGLAR_SCHWAEMM256_128_KEY_SIZE] = {1};
    const uint8_t nonce[AGLAR_SCHWAEMM256_128_NONCE_SIZE] = {2};
    const uint8_t address[] = "sensor 7"; /* authenticated, but not encrypted */
    const uint8_t message[] = "21.5 degrees";
    uint8_t sealed[sizeof message + AGLAR_SCHWAEMM256_128_TAG_SIZE];
    uint8_t opened[sizeof message];
    uint8_t digest[AGLAR_ESCH256_DIGEST_SIZE];

    aglar_aead_encrypt(aead, sealed, message, sizeof message, address, sizeof address, nonce, key);
    if (aglar_aead_decrypt(aead, opened, sealed, sizeof sealed, address, sizeof address, nonce,
                           key) != AGLAR_OK ||
        aglar_hash(&aglar_esch256, digest, sizeof digest, opened, sizeof opened) != AGLAR_OK) {
        return 1;
    }
    printf("%s, digest %02x%02x..., on %s\n", (const char *)opened, digest[0], digest[1],
           aglar_aead_backend(aead).single);
    return memcmp(opened, message, sizeof message) != 0;
}

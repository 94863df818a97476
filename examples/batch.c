/* Encrypts packets of unequal lengths side by side, then finds the one that was altered. */
#include <aglar.h>
#include <stdio.h>

enum { PACKETS = 16, ROOM = 1500 + AGLAR_SCHWAEMM256_128_TAG_SIZE };

int main(void)
{
    static uint8_t packets[PACKETS][ROOM];
    static uint8_t nonces[PACKETS][AGLAR_SCHWAEMM256_128_NONCE_SIZE];
    const uint8_t key[AGLAR_SCHWAEMM256_128_KEY_SIZE] = {1}; /* a real key is random */
    aglar_aead_message batch[PACKETS];

    for (size_t i = 0; i < PACKETS; i++) {
        nonces[i][0] = (uint8_t)i; /* never the same twice under one key */
        batch[i] = (aglar_aead_message){
            .out = packets[i],
            .in = packets[i],
            .in_len = 100 * i,
            .nonce = nonces[i],
            .key = key,
        };
    }
    aglar_aead_encrypt_batch(&aglar_schwaemm256_128, batch, PACKETS);

    packets[5][0] ^= 1;
    for (size_t i = 0; i < PACKETS; i++) {
        batch[i].in_len += AGLAR_SCHWAEMM256_128_TAG_SIZE;
    }
    if (aglar_aead_decrypt_batch(&aglar_schwaemm256_128, batch, PACKETS) == AGLAR_OK) {
        return 1;
    }
    for (size_t i = 0; i < PACKETS; i++) {
        printf("packet %u: %s\n", (unsigned)i, batch[i].status == AGLAR_OK ? "good" : "refused");
    }
    return batch[4].status != AGLAR_OK || batch[5].status != AGLAR_ERR_AUTH;
}

// Encrypts a message, decrypts it, refuses a forgery, and hashes. Prints at 9600 baud.
#include <aglar.h>

// For show only. A real key is random and secret, and a nonce must NEVER repeat under one
// key, not even after a reset: count it up, and keep the count in EEPROM.
const uint8_t key[AGLAR_SCHWAEMM256_128_KEY_SIZE] = {1, 2, 3};
const uint8_t nonce[AGLAR_SCHWAEMM256_128_NONCE_SIZE] = {4, 5, 6};

const uint8_t message[] = "Speak, friend";
const size_t message_len = sizeof message - 1;
uint8_t sealed[message_len + AGLAR_SCHWAEMM256_128_TAG_SIZE];

void printHex(const uint8_t *bytes, size_t len)
{
    for (size_t i = 0; i < len; i++) {
        Serial.print(bytes[i] >> 4, HEX);
        Serial.print(bytes[i] & 15, HEX);
    }
    Serial.println();
}

void openSealed()
{
    uint8_t opened[message_len];

    if (aglar_aead_decrypt(&aglar_schwaemm256_128, opened, sealed, sizeof sealed, NULL, 0, nonce,
                           key) == AGLAR_OK) {
        Serial.print(F("opened: "));
        Serial.write(opened, sizeof opened);
        Serial.println();
    } else {
        Serial.println(F("refused"));
    }
}

void setup()
{
    Serial.begin(9600);

    aglar_aead_encrypt(&aglar_schwaemm256_128, sealed, message, message_len, NULL, 0, nonce, key);
    Serial.print(F("sealed: "));
    printHex(sealed, sizeof sealed);
    openSealed();

    sealed[0] ^= 1;
    openSealed();

    uint8_t digest[AGLAR_ESCH256_DIGEST_SIZE];
    if (aglar_hash(&aglar_esch256, digest, sizeof digest, message, message_len) == AGLAR_OK) {
        Serial.print(F("digest: "));
        printHex(digest, sizeof digest);
    }
}

void loop()
{
}

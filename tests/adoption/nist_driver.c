/*
 * Runs one exported folder over the official inputs, through NIST's interface alone, and
 * prints a CRC-32 of the answers. A slow simulator takes every STRIDE-th record.
 * The key, nonce, message and associated data start to count SPACING apart.
 */
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "api.h"

typedef unsigned long long length;

static unsigned char counting[1024];
static uint32_t crc = UINT32_MAX;

static void note(const unsigned char *answer, length len)
{
    for (size_t i = 0; i < len; i++) {
        crc ^= answer[i];
        for (int bit = 0; bit < 8; bit++) {
            crc = (crc >> 1) ^ (crc & 1 ? 0xEDB88320 : 0);
        }
    }
}

#ifdef CRYPTO_BYTES
#define RECORDS 1025
int crypto_hash(unsigned char *, const unsigned char *, length);

static int run_record(unsigned number)
{
    unsigned char digest[CRYPTO_BYTES];
    const int status = crypto_hash(digest, counting, number);

    note(digest, sizeof digest);
    return status;
}
#else
#define RECORDS 1089
int crypto_aead_encrypt(unsigned char *, length *, const unsigned char *, length,
                        const unsigned char *, length, const unsigned char *, const unsigned char *,
                        const unsigned char *);
int crypto_aead_decrypt(unsigned char *, length *, unsigned char *, const unsigned char *, length,
                        const unsigned char *, length, const unsigned char *,
                        const unsigned char *);

static int run_record(unsigned number)
{
    const unsigned char *key = counting;
    const unsigned char *nonce = key + SPACING;
    const unsigned char *in = nonce + SPACING;
    const unsigned char *ad = in + SPACING;
    const unsigned len = number / 33;
    const unsigned ad_len = number % 33;
    unsigned char sealed[32 + CRYPTO_ABYTES];
    unsigned char opened[32];
    length sealed_len = 0;
    length opened_len = 0;

    if (crypto_aead_encrypt(sealed, &sealed_len, in, len, ad, ad_len, NULL, nonce, key) != 0 ||
        crypto_aead_decrypt(opened, &opened_len, NULL, sealed, sealed_len, ad, ad_len, nonce,
                            key) != 0 ||
        opened_len != len || memcmp(opened, in, len) != 0) {
        return 1;
    }
    note(sealed, sealed_len);
    sealed[0] ^= 1;
    return crypto_aead_decrypt(opened, &opened_len, NULL, sealed, sealed_len, ad, ad_len, nonce,
                               key) != -1;
}
#endif

#ifdef __AVR__
#include <avr/io.h>

/* simavr shows what goes to the serial port, and stops at a sleep with interrupts off. */
static void finish(const char *line)
{
    UCSR0B = 1 << TXEN0;
    for (; *line != '\0'; line++) {
        loop_until_bit_is_set(UCSR0A, UDRE0);
        UDR0 = *line;
    }
    __asm__ volatile("cli\n sleep");
}
#else
static void finish(const char *line)
{
    fputs(line, stdout);
}
#endif

int main(void)
{
    char line[32];
    int failed = 0;

    for (size_t i = 0; i < sizeof counting; i++) {
        counting[i] = (unsigned char)i;
    }
    for (unsigned number = 0; number < RECORDS; number += STRIDE) {
        failed |= run_record(number);
    }
    crc = ~crc;
    snprintf(line, sizeof line, "%s %08lx\n", failed ? "failed" : "crc", (unsigned long)crc);
    finish(line);
    return failed;
}

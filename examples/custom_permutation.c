/* Runs Esch256 on a permutation of the application's own. */
#include <aglar.h>
#include <aglar/perm.h>
#include <stdio.h>
#include <string.h>

static unsigned calls;

/* Here you would drive a hardware block, or run masked code. */
static void my_sparkle384(uint32_t *state, unsigned steps)
{
    calls++;
    aglar_sparkle384(state, steps);
}

int main(void)
{
    const aglar_permutation mine = {AGLAR_PERMUTATION_VERSION, AGLAR_PERMUTATION_SPARKLE384,
                                    my_sparkle384};
    const uint8_t message[100] = {0};
    uint8_t digest[AGLAR_ESCH256_DIGEST_SIZE];
    uint8_t expected[AGLAR_ESCH256_DIGEST_SIZE];
    aglar_hash_algorithm my_esch256;

    if (aglar_hash_with_permutation(&my_esch256, &aglar_esch256, &mine) != AGLAR_OK ||
        aglar_hash(&my_esch256, digest, sizeof digest, message, sizeof message) != AGLAR_OK ||
        aglar_hash(&aglar_esch256, expected, sizeof expected, message, sizeof message) !=
            AGLAR_OK) {
        return 1;
    }
    printf("the permutation ran %u times\n", calls);
    return calls == 0 || memcmp(digest, expected, sizeof digest) != 0;
}

/* A slow, plain model of every mode, for what the library is too lean to do: lengths that are not
 * whole bytes, showing each state, and making a port's mistakes. */
#ifndef AGLAR_CLI_KAT_MODEL_H
#define AGLAR_CLI_KAT_MODEL_H

#include "cli/kat/subject.h"

/* The table in mistakes.c puts each into words. One that a mode has no place for does nothing. */
typedef enum kat_flaw {
    /* Byte order. */
    SWAP_SECRETS,
    SWAP_DATA,
    SWAP_PADDING,
    SWAP_OUTPUT,
    SWAP_STATE,
    OTHER_WORD_SIZE,
    /* Padding and blocks. */
    PAD_WITH_80,
    PAD_WITH_01,
    NO_PADDING,
    NO_PADDING_BLOCK, /* the value is a set of kat_omission */
    EXTRA_PADDING_BLOCK,
    PADS_EMPTY_SIDE,
    SKIPS_EMPTY_SIDE,
    SKIPS_EMPTY_MESSAGE,
    OTHER_RATE,
    BITS_AT_HIGH_END,
    /* Domain separation. */
    NO_DOMAIN,
    DOMAIN_IN_LOW_BYTE,
    DOMAIN_AT_OTHER_END,
    DOMAIN_ONLY_AFTER_AD,
    FULL_AS_PARTIAL,
    PARTIAL_AS_FULL,
    /* The permutation. For the first five, the value is how many steps run there. */
    STEPS_FIRST,
    STEPS_IN_SIDE,
    STEPS_IN_MESSAGE,
    STEPS_LAST,
    STEPS_IN_OUTPUT,
    EXTRA_PERMUTATION,
    NO_SIDE_PERMUTATION,
    CONSTANTS_FROM_START, /* the value is where in the table of 16 they start */
    /* The first state, and keys. */
    SECRETS_IN_OTHER_ORDER,
    OLD_IV,
    OTHER_IV, /* the value is a kat_iv */
    NO_FIRST_KEY,
    NO_FINAL_KEY,
    FINAL_KEY_TOO_EARLY,
    FINAL_KEY_ELSEWHERE, /* the value is its first word */
    NO_TAG_KEY,
    /* The rest of the modes. */
    NO_Z_LENGTH,
    Z_LENGTH_IN_BYTES,
    NO_FEISTEL,
    NO_WHITENING,
    TAG_FROM_END,
    /* These lie outside the mode, so mistakes.c makes them. */
    KEY_FOR_NONCE,
    MESSAGE_FOR_AD,
    TAG_FIRST,
    NO_MASKING,
    WHOLE_BYTES,
    UNUSED_BITS_SET,
} kat_flaw;

#define FLAW(flaw) (UINT64_C(1) << (flaw))

/* Where a padding block is left out, and what goes with it. */
enum kat_omission {
    OMIT_IN_SIDE = 1,
    OMIT_IN_MESSAGE = 2,
    OMIT_WHEN_EMPTY = 4,
    OMIT_PERMUTATION = 8,
    OMIT_DOMAIN = 16,
    OMIT_ALL = 31,
};

/* From IV_TYPO on, each value changes one hex digit. */
enum kat_iv { IV_OLD = 4, IV_ZERO = 9, IV_REVERSED, IV_HALF, IV_WITH_LENGTH, IV_TYPO };

typedef struct kat_flaws {
    uint64_t set;
    unsigned value;
} kat_flaws;

typedef struct kat_model {
    kat_flaws flaws;
    bool decrypts; /* Ascon only: PT holds the ciphertext, and the answer begins with plaintext */
    /* If set, this runs the permutation. */
    void (*permute)(void *user, uint32_t *state, unsigned steps);
    void *user;
} kat_model;

/* For inputs that fit the subject. `nonce` is the record's, after any masking. */
void kat_run_model(const kat_model *model, const kat_subject *subject, const kat_record *record,
                   const uint8_t *nonce, uint8_t *answer, size_t len);

/* Between a state's words and its bytes, which are little-endian. */
void kat_state_bytes(uint8_t *bytes, const uint32_t *words, size_t size);
void kat_state_words(uint32_t *words, const uint8_t *bytes, size_t size);

#endif

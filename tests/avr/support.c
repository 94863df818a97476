/* What tests/avr cannot do from outside the chip: sizeof, and being called back. */
#include "aglar/perm.h"
#include "aglar/stream.h"

#define SIZE_OF(type)           \
    size_t size_of_##type(void) \
    {                           \
        return sizeof(type);    \
    }

SIZE_OF(aglar_hash_algorithm)
SIZE_OF(aglar_aead_ctx)
SIZE_OF(aglar_hash_ctx)
SIZE_OF(aglar_speedy)
SIZE_OF(aglar_stream)

/* Input that may be longer than RAM. A piece of length 0 ends it. */
typedef struct input_piece {
    const uint8_t *bytes; /* NULL for zeros */
    size_t len;
} input_piece;

/* A stream source's `read`. `user` points to a pointer to the next piece. */
size_t read_pieces(void *user, uint8_t *out, size_t len)
{
    input_piece **next = (input_piece **)user;
    size_t done = 0;

    while (done < len && (*next)->len > 0) {
        input_piece *piece = *next;

        out[done++] = piece->bytes != NULL ? *piece->bytes++ : 0;
        if (--piece->len == 0) {
            ++*next;
        }
    }
    return done;
}

/* An application's own permutation, which differs from Gimli so that its use shows. */
void gimli_twice(uint32_t *state, unsigned steps)
{
    (void)steps;
    aglar_gimli(state);
    aglar_gimli(state);
}

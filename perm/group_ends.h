/*
 * A template, for perm/group.h: moves the last block of a message to and from the stack, and
 * touches no byte beyond the message. It takes a few overlapping copies of fixed size, and for
 * messages of a block or more, no branch that their lengths could mislead.
 *
 * An `end` is room for two blocks.
 */
typedef uint32_t end_quad __attribute__((vector_size(16), aligned(1), may_alias));
typedef uint64_t end_pair __attribute__((aligned(1), may_alias));

/* `len` bytes of ones, and then zeros to fill any block. */
GROUP_INLINE const uint8_t *end_mask(size_t len)
{
    static const uint64_t bytes[8] = {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};

    return (const uint8_t *)bytes + 32 - len;
}

/* `size` is a constant multiple of 8, up to 32. */
GROUP_INLINE void end_copy_exactly(uint8_t *to, const uint8_t *from, size_t size)
{
    if (size >= 16) {
        *(end_quad *)to = *(const end_quad *)from;
    }
    if (size == 32) {
        *(end_quad *)(to + 16) = *(const end_quad *)(from + 16);
    } else if (size != 16) {
        *(end_pair *)(to + size - 8) = *(const end_pair *)(from + size - 8);
    }
}

/* `len` is under the constant `limit`. */
GROUP_INLINE void end_copy_under(size_t limit, uint8_t *to, const uint8_t *from, size_t len)
{
    if (limit > 16 && len >= 16) {
        end_copy_exactly(to, from, 16);
        end_copy_exactly(to + len - 16, from + len - 16, 16);
    } else if (limit > 8 && len >= 8) {
        end_copy_exactly(to, from, 8);
        end_copy_exactly(to + len - 8, from + len - 8, 8);
    } else if (len >= 4) {
        store32(to, load32(from));
        store32(to + len - 4, load32(from + len - 4));
    } else if (len > 0) {
        to[0] = from[0];
        to[len / 2] = from[len / 2];
        to[len - 1] = from[len - 1];
    }
}

/* The message's last bytes go to the end of the first block, and the second is padding. */
GROUP_INLINE void end_take(uint8_t *end, size_t rate, const uint8_t *in, size_t len,
                           uint8_t padding)
{
    *(end_quad *)(end + rate) = (end_quad){padding};
    if (rate > 16) {
        *(end_quad *)(end + rate + 16) = (end_quad){0};
    }
    if (len >= rate) {
        end_copy_exactly(end, in + len - rate, rate);
    } else {
        end_copy_under(rate, end + rate - len, in, len);
    }
}

/* Puts the output that comes before the last `rest` of its `len` bytes in the first block. */
GROUP_INLINE void end_prepare(uint8_t *end, size_t rate, const uint8_t *out, size_t len,
                              size_t rest)
{
    if (len > rest) {
        end_copy_exactly(end, out + len - rest - rate, rate);
    }
}

/* Completes that output, once the second block starts with those bytes. */
GROUP_INLINE void end_give(const uint8_t *end, size_t rate, uint8_t *out, size_t len, size_t rest)
{
    if (len > rest) {
        end_copy_exactly(out + len - rate, end + rest, rate);
    } else {
        end_copy_under(rate + 1, out, end + rate, len);
    }
}

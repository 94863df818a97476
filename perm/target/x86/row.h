/* A template: four words of one state in an XMM register. Follows a vector*.h. */

typedef uint32_t row __attribute__((vector_size(16)));

#define ROW_SHUFFLE(v, a, b, c, d) ((row)_mm_shuffle_epi32((__m128i)(v), _MM_SHUFFLE(d, c, b, a)))

/* Words a and b of `low`, then c and d of `high`. */
#define ROW_PICK(low, a, b, high, c, d) \
    ((row)_mm_shuffle_ps((__m128)(low), (__m128)(high), _MM_SHUFFLE(d, c, b, a)))

/* Four words of `low` and `high` side by side, from word `start`. */
#define ROW_SPAN(low, high, start) \
    ((row)_mm_alignr_epi8((__m128i)(high), (__m128i)(low), 4 * (start)))

#define ROW_XOR3(a, b, c) VEC_NOW(XMM_LOGIC(a, b, c, LOGIC_XOR))

/* 16 bytes, or 8 and zeros. */
VEC_INLINE row row_load(const void *bytes, size_t size)
{
    return (row)(size == 16 ? _mm_loadu_si128(bytes) : _mm_loadl_epi64(bytes));
}

VEC_INLINE void row_store(void *bytes, size_t size, row words)
{
    if (size == 16) {
        _mm_storeu_si128(bytes, (__m128i)words);
    } else {
        _mm_storel_epi64(bytes, (__m128i)words);
    }
}

VEC_INLINE row row_bytes(row words, row order)
{
    return (row)_mm_shuffle_epi8((__m128i)words, (__m128i)order);
}

/* The two parts of a rotation. More ports add than shift. */
VEC_INLINE row row_ror_high(row words, unsigned bits)
{
    return VEC_NOW(bits == 31 ? words + words : words << (32 - bits));
}

VEC_INLINE row row_ror_low(row words, unsigned bits)
{
    return VEC_NOW(words >> bits);
}

VEC_INLINE row row_ror(row words, unsigned bits)
{
#ifdef VEC_TERNARY
    return bits == 0 ? words : (words >> bits) | (words << (32 - bits));
#else
    if (bits % 8 == 0) {
        return bits == 0 ? words
                         : row_bytes(words, ror32(0x03020100, bits) + (row){X86_WORD_STARTS});
    }
    const row high = row_ror_high(words, bits);
    return high | row_ror_low(words, bits);
#endif
}

/* Encrypts or decrypts `size` bytes at an offset, and returns the plaintext. */
VEC_INLINE row row_crypt(row rate, uint8_t *out, const uint8_t *in, size_t at, size_t size,
                         aglar_op op)
{
    const row input = row_load(in + at, size);

    if (op != AGLAR_ABSORB) {
        row_store(out + at, size, input ^ rate);
    }
    return op == AGLAR_DECRYPT ? input ^ rate : input;
}

#define ROW_CIPHER_TABLE(permutation, loop, lanes_table) \
    {.permute = (permutation), .bulk = {loop, loop, loop}, .lanes = &(lanes_table), .id = VEC_ID}
#define ROW_HASH_TABLE(permutation, loop, lanes_table) \
    {.permute = (permutation), .bulk = {loop}, .lanes = &(lanes_table), .id = VEC_ID}

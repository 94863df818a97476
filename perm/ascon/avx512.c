/* One Ascon state with AVX-512VL, a word in each of five XMM registers: a round is then 24
 * instructions, where general registers take 36. */
#include "perm/ascon/ascon.h"

#ifdef AGLAR_HAVE_AVX512
#include "perm/target/x86/avx512.h"

typedef uint64_t ascon_word __attribute__((vector_size(16)));

#define ASCON_LOGIC XMM_LOGIC
#define ascon_word_of(value) ((ascon_word){value, 0})
#define ascon_value_of(word) ((word)[0])

#include "perm/ascon/x86_rounds.h"

#include "perm/ascon/x86.h"

extern const aglar_lanes aglar_ascon_aead128_lanes_avx512, aglar_ascon_hash_lanes_avx512;

const aglar_backend aglar_ascon_aead128_avx512 =
    ASCON_AEAD_TABLE(&aglar_ascon_aead128_lanes_avx512);
const aglar_backend aglar_ascon_hash_avx512 = ASCON_HASH_TABLE(&aglar_ascon_hash_lanes_avx512);
#endif

/* What all back ends share. */
#include "perm/backend.h"

#if AGLAR_DETECT_CPU
atomic_uint aglar_cpu_backends;
#endif

AGLAR_NOINLINE void aglar_wipe_spills(void)
{
    /* The largest state, and a word for each register that a function may save beside it. */
    uint32_t below[16 + (4 * sizeof(void *))];

    wipe_words(below, sizeof below / sizeof below[0]);
}

/* Eight words at a time: few bytes of flash, and few cycles. */
AGLAR_INLINE void wipe_frame(uint32_t *below, size_t count)
{
    const uint32_t *end = below + count;

    do {
        wipe_words(below, 8);
        below += 8;
#ifdef __GNUC__
        __asm__("" : "+r"(below)); /* or the loop is unrolled */
#endif
    } while (below != end);
}

AGLAR_NOINLINE void aglar_wipe_many_spills(void)
{
    uint32_t below[sizeof(void *) > 4 ? 64 : 40];

    wipe_frame(below, sizeof below / sizeof below[0]);
}

AGLAR_NOINLINE void aglar_wipe_mode_frames(void)
{
    /* Two frames of saved registers, and a little more. */
#if defined(__AVR__)
    uint32_t below[16];
#elif defined(__arm__) || defined(__riscv_32e)
    uint32_t below[24];
#else
    uint32_t below[40];
#endif
#if defined(__x86_64__) && defined(__GNUC__)
    /* Aligning the array would leave a gap above it, where clang has pushed RAX. This fills it. */
    __asm__ volatile("" : : : "rbx");
#endif

    wipe_frame(below, sizeof below / sizeof below[0]);
}

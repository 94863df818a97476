/* Reset, faults and the timer, for any Cortex-M. */
#include "board.h"

#define UNUSED_STACK 0xC0FFEE11U

/* From image.ld. */
extern uint32_t data_image[], data_start[], data_end[], bss_end[], stack_top[];

typedef struct systick_registers {
    uint32_t control, reload, current;
} systick_registers;
extern volatile systick_registers systick;

int main(void);
void reset(void);

static volatile uint32_t timer_calls;

void reset(void)
{
    volatile uint32_t *word = data_start;
    uint32_t *stack = NULL;

    for (const uint32_t *image = data_image; word < data_end; word++) {
        *word = *image++;
    }
    while (word < bss_end) {
        *word++ = 0;
    }
    __asm__ volatile("mov %0, sp" : "=r"(stack));
    while (word < stack) {
        *word++ = UNUSED_STACK;
    }
    board_exit(main() == 0);
}

size_t board_ram_used(void)
{
    const uint32_t *deepest = bss_end;

    while (*deepest == UNUSED_STACK) {
        deepest++;
    }
    return ((uintptr_t)bss_end - (uintptr_t)data_start) +
           ((uintptr_t)stack_top - (uintptr_t)deepest);
}

static void on_fault(void)
{
    board_print("fault\n");
    board_exit(false);
}

static void on_timer(void)
{
    volatile uint32_t scribble[8];

    for (size_t i = 0; i < 8; i++) {
        scribble[i] = timer_calls;
    }
    timer_calls = scribble[0] + 1;
}

void board_start_timer(uint32_t period_cycles)
{
    enum { ENABLE = 1, INTERRUPT = 2, CPU_CLOCK = 4 };

    systick.reload = period_cycles - 1;
    systick.current = 0;
    systick.control = ENABLE | INTERRUPT | CPU_CLOCK;
}

uint32_t board_timer_calls(void)
{
    return timer_calls;
}

/* The other faults are disabled after reset, so they arrive as a hard fault. */
static const struct {
    uint32_t *stack;
    void (*reset)(void);
    void (*nmi)(void);
    void (*hard_fault)(void);
    void (*unused[11])(void);
    void (*systick)(void);
} vectors __attribute__((section(".vectors"), used)) = {stack_top, reset, on_fault,
                                                        on_fault,  {0},   on_timer};

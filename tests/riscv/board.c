/* The board of the self-test, on QEMU's `virt` machine. */
#include "examples/cortex-m/board.h"

#define UNUSED_STACK 0xC0FFEE11U

/* With `-icount shift=5` an instruction takes 32 ns, and the timer ticks every 100. */
enum { INSTRUCTIONS_PER_TICK = 3, ROOM_FOR_THIS_FRAME = 64 };

/* From virt.ld and start.S. */
extern uint32_t data_start[], bss_end[], stack_top[];
extern volatile uint32_t mtimecmp[2], mtime[2];
void board_enable_timer(void);

int main(void);
void board_start(void);
void board_on_fault(void);
__attribute__((interrupt)) void board_on_timer(void);

static uint32_t timer_period;
static volatile uint32_t timer_calls;

void board_start(void)
{
    const uintptr_t end = (uintptr_t)stack_top - ROOM_FOR_THIS_FRAME;

    for (volatile uint32_t *word = bss_end; (uintptr_t)word < end; word++) {
        *word = UNUSED_STACK;
    }
    board_exit(main() == 0);
}

size_t board_ram_used(void)
{
    size_t unused = 0;

    while (bss_end[unused] == UNUSED_STACK) {
        unused++;
    }
    return (uintptr_t)stack_top - (uintptr_t)data_start - (4 * unused);
}

void board_on_fault(void)
{
    board_print("fault\n");
    board_exit(false);
}

static inline __attribute__((always_inline)) void set_alarm(void)
{
    const uint64_t alarm = ((uint64_t)mtime[1] << 32 | mtime[0]) + timer_period;

    mtimecmp[1] = (uint32_t)(alarm >> 32);
    mtimecmp[0] = (uint32_t)alarm;
}

void board_on_timer(void)
{
    volatile uint32_t scribble[8] = {timer_calls};

    timer_calls = scribble[0] + 1;
    set_alarm();
}

void board_start_timer(uint32_t period_cycles)
{
    timer_period = period_cycles / INSTRUCTIONS_PER_TICK;
    set_alarm();
    board_enable_timer();
}

uint32_t board_timer_calls(void)
{
    return timer_calls;
}

/* The host's side of avr_simulator.py: steps a simavr core and watches it. */
#include <avr_uart.h>
#include <sim_avr.h>
#include <stdbool.h>
#include <stdlib.h>

typedef struct chip {
    avr_t *avr;
    size_t serial_len;
    char serial[1024];
} chip;

typedef struct run_report {
    uint64_t cycles;
    uint64_t trace; /* FNV-1a over the address of every instruction */
    uint64_t lowest_sp;
} run_report;

static void on_serial_byte(avr_irq_t *irq, uint32_t byte, void *user)
{
    chip *self = user;

    (void)irq;
    if (self->serial_len + 1 < sizeof self->serial) {
        self->serial[self->serial_len++] = (char)byte;
    }
}

/* NULL for an unknown chip, or a program that does not fit it. */
chip *chip_open(const char *mcu, uint8_t *flash, uint32_t flash_size)
{
    avr_t *avr = avr_make_mcu_by_name(mcu);
    uint32_t no_flags = 0; /* no echo to the terminal, and no sleeping in real time */

    if (avr == NULL || flash_size > avr->flashend || avr_init(avr) != 0) {
        return NULL;
    }
    chip *self = calloc(1, sizeof *self);
    if (self != NULL) {
        self->avr = avr;
        avr_loadcode(avr, flash, flash_size, 0);
        avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &no_flags);
        avr_irq_register_notify(avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT),
                                on_serial_byte, self);
    }
    return self;
}

/* Registers, I/O and RAM, as the chip addresses them. */
uint8_t *chip_memory(const chip *self)
{
    return self->avr->data;
}

uint32_t chip_memory_size(const chip *self)
{
    return self->avr->ramend + 1U;
}

uint32_t chip_return_address_size(const chip *self)
{
    return self->avr->address_size;
}

const char *chip_serial(const chip *self)
{
    return self->serial;
}

static bool next_writes(const avr_t *avr, unsigned io_register)
{
    const unsigned opcode = avr->flash[avr->pc] | (unsigned)avr->flash[avr->pc + 1] << 8;
    const unsigned port = io_register - 32;

    return (opcode & 0xFE0F) == (0xB800 | (port & 0x30) << 5 | (port & 0x0F)); /* OUT */
}

/* Runs from `start`; returns whether it reached `stop` within `limit` cycles. */
bool chip_run(chip *self, uint32_t start, uint32_t stop, uint64_t limit, run_report *report)
{
    avr_t *avr = self->avr;
    const uint64_t first_cycle = avr->cycle;
    bool sp_is_whole = true; /* compiled code moves it in two halves, the high one first */

    *report = (run_report){.lowest_sp = UINT16_MAX};
    avr->state = cpu_Running;
    avr->pc = start;
    while (avr->pc != stop && avr->state == cpu_Running && report->cycles < limit) {
        const unsigned sp = avr->data[R_SPL] | (unsigned)avr->data[R_SPH] << 8;

        if (sp_is_whole && sp < report->lowest_sp) {
            report->lowest_sp = sp;
        }
        sp_is_whole = next_writes(avr, R_SPL) || (sp_is_whole && !next_writes(avr, R_SPH));
        report->trace = (report->trace ^ avr->pc) * UINT64_C(0x100000001B3);
        avr_run(avr);
        report->cycles = avr->cycle - first_cycle;
    }
    return avr->pc == stop;
}

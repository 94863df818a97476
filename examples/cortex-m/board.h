/* The little that the images need of a board. Files and text go through semihosting. */
#ifndef AGLAR_EXAMPLES_CORTEX_M_BOARD_H
#define AGLAR_EXAMPLES_CORTEX_M_BOARD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A file on the debugger's host. Ends the program if it cannot be opened. */
int board_open(const char *name, bool write);
/* Short only at the end of the file. */
size_t board_read(int file, void *out, size_t len);
void board_write(int file, const void *in, size_t len);
void board_close(int file);

void board_print(const char *text);
void board_print_number(uint32_t number);
_Noreturn void board_exit(bool success);

/* Starts a timer interrupt that overwrites the stack below sp, and counts its calls. */
void board_start_timer(uint32_t period_cycles);
uint32_t board_timer_calls(void);

/* Static data, and the deepest that the stack has been. */
size_t board_ram_used(void);

/* Writes the decimal digits that end at `end`, and returns the first. */
char *board_decimal(char *end, uint32_t number);

#endif

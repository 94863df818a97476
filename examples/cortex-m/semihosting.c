/* Files, text and exit, by Arm's semihosting calls, which RISC-V shares. */
#include "board.h"

enum { SYS_OPEN = 1, SYS_CLOSE = 2, SYS_WRITE0 = 4, SYS_WRITE = 5, SYS_READ = 6, SYS_EXIT = 0x18 };

#ifdef __riscv
uintptr_t call_host(uintptr_t operation, uintptr_t argument); /* in that board's assembly */
#else
static uintptr_t call_host(uintptr_t operation, uintptr_t argument)
{
    register uintptr_t r0 __asm__("r0") = operation;
    register uintptr_t r1 __asm__("r1") = argument;

    __asm__ volatile("bkpt 0xAB" : "+r"(r0) : "r"(r1) : "memory");
    return r0;
}
#endif

static uintptr_t call_host_with(uintptr_t operation, uintptr_t a, uintptr_t b, uintptr_t c)
{
    const uintptr_t block[3] = {a, b, c};

    return call_host(operation, (uintptr_t)block);
}

int board_open(const char *name, bool write)
{
    enum { READ_BINARY = 1, WRITE_BINARY = 5 };
    const int file = (int)call_host_with(
        SYS_OPEN, (uintptr_t)name, write ? WRITE_BINARY : READ_BINARY, __builtin_strlen(name));

    if (file < 0) {
        board_print(name);
        board_print(": cannot open\n");
        board_exit(false);
    }
    return file;
}

size_t board_read(int file, void *out, size_t len)
{
    return len - call_host_with(SYS_READ, (uintptr_t)file, (uintptr_t)out, len);
}

void board_write(int file, const void *in, size_t len)
{
    if (call_host_with(SYS_WRITE, (uintptr_t)file, (uintptr_t)in, len) != 0) {
        board_print("cannot write\n");
        board_exit(false);
    }
}

void board_close(int file)
{
    call_host_with(SYS_CLOSE, (uintptr_t)file, 0, 0);
}

void board_print(const char *text)
{
    call_host(SYS_WRITE0, (uintptr_t)text);
}

char *board_decimal(char *end, uint32_t number)
{
    do {
        *--end = (char)('0' + (number % 10));
        number /= 10;
    } while (number > 0);
    return end;
}

void board_print_number(uint32_t number)
{
    char digits[11] = "";

    board_print(board_decimal(digits + 10, number));
}

void board_exit(bool success)
{
    enum { RUN_TIME_ERROR = 0x20023, APPLICATION_EXIT = 0x20026 };

    for (;;) {
        call_host(SYS_EXIT, success ? APPLICATION_EXIT : RUN_TIME_ERROR);
    }
}

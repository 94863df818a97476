/* QEMU's `virt` machine, which loads all sections into RAM and starts at the first. */
MEMORY
{
    code (rx) : ORIGIN = 0x80000000, LENGTH = 256K
    ram (rw)  : ORIGIN = 0x80040000, LENGTH = 16K
}

ENTRY(reset)

SECTIONS
{
    .text : { KEEP(*(.reset)) *(.text .text.* .rodata .rodata.*) } > code
    .relocated : { *(.got .got.* .data.rel.ro .data.rel.ro.*) } > code
    .data : {
        data_start = .;
        __global_pointer$ = . + 0x400; /* so that the linker relaxes accesses to small data */
        *(.srodata .srodata.* .sdata .sdata.* .data .data.*)
    } > ram
    .bss : { *(.sbss .sbss.* .bss .bss.* COMMON) . = ALIGN(4); bss_end = .; } > ram
}

stack_top = ORIGIN(ram) + LENGTH(ram);

/* The low words of the timer's two registers. */
mtimecmp = 0x02004000;
mtime = 0x0200BFF8;

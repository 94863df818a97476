/* Fits QEMU's mps2 and microbit machines, and most boards. Meson defines flash_origin. */
MEMORY
{
    flash (rx) : ORIGIN = flash_origin, LENGTH = 256K
    ram (rw)   : ORIGIN = 0x20000000, LENGTH = 16K
}

ENTRY(reset)

SECTIONS
{
    .text : { KEEP(*(.vectors)) *(.text .text.* .rodata .rodata.*) } > flash
    .ARM.exidx : { *(.ARM.exidx*) } > flash
    .data : ALIGN(4) { data_start = .; *(.data .data.*) . = ALIGN(4); data_end = .; } > ram AT > flash
    .bss (NOLOAD) : { *(.bss .bss.* COMMON) . = ALIGN(4); bss_end = .; } > ram
}

data_image = LOADADDR(.data);
stack_top = ORIGIN(ram) + LENGTH(ram);

/* Core registers, at the same addresses on every Cortex-M that has them. */
dwt = 0xE0001000;
systick = 0xE000E010;
demcr = 0xE000EDFC;

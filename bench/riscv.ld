/* For the model: nothing but what a call links, well away from address 0. */
SECTIONS
{
    . = 0x10000;
    .text : { *(.text .text.*) }
    .rodata : { *(.rodata .rodata.* .srodata .srodata.* .data.rel.ro*) }
    __global_pointer$ = 0x20000000;
}

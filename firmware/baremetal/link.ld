INCLUDE regions.ld
ENTRY(_start)

SECTIONS {
    .text : {
        KEEP(*(.text.start))
        *(.text .text.* .rodata .rodata.* .srodata .srodata.*)
        . = ALIGN(4);
    } > rom

    .data : { *(.data .data.* .sdata .sdata.*) } > sram

    .bss (NOLOAD) : ALIGN(16) {
        _bss_start = .;
        *(.sbss .sbss.* .bss .bss.* COMMON)
        . = ALIGN(16);
        _bss_end = .;
    } > sram

    _stack_top = ORIGIN(sram) + LENGTH(sram);
    _stack_bottom = MAX(_bss_end, _stack_top - 16K);

    /DISCARD/ : { *(.eh_frame) }
}

ASSERT(SIZEOF(.data) == 0, "start.S does not copy initialised data")
ASSERT(_stack_top - _bss_end >= 10K, "less than 10 KiB is left for the stack")

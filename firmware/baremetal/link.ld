INCLUDE regions.ld
ENTRY(_start)

SECTIONS {
    .text : {
        KEEP(*(.text.start))
        /* The cache maps 4 KiB directly, so code that runs in turns is kept together. */
        *-nonce.o(.text.*)
        *-sha2.o(.text.lp_* .text.compress256_on_unit)
        *(.text.memcpy .text.memset)
        *-masks.o(.text.*)
        *-words.o(.text.*) *-operands.o(.text.*) *-loader.o(.text.*) *-job.o(.text.*)
        *(.text.lp_port_wait)
        *-driver.o(.text.*) *-modular.o(.text.*) *-blinding.o(.text.*)
        *(.text .text.* .rodata .rodata.* .srodata .srodata.*)
        . = ALIGN(4);
        _constructors_start = .;
        KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*) .init_array))
        _constructors_end = .;
        . = ALIGN(16);
    } > rom

    /* start.S copies this and the next section. picolibc keeps errno in thread-local storage. */
    .data : ALIGN(16) {
        _data_start = .;
        *(.data .data.* .sdata .sdata.*)
        . = ALIGN(16);
    } > sram AT > rom
    _data_source = LOADADDR(.data);

    .tdata : ALIGN(16) {
        _thread_start = .;
        *(.tdata .tdata.*)
        . = ALIGN(16);
    } > sram AT > rom

    .tbss (NOLOAD) : { *(.tbss .tbss.* .tcommon) } > sram

    .bss (NOLOAD) : ALIGN(16) {
        _bss_start = .;
        . += SIZEOF(.tbss); /* That section takes no room of its own. */
        *(.sbss .sbss.* .bss .bss.* COMMON)
        . = ALIGN(16);
        _bss_end = .;
    } > sram

    _stack_top = ORIGIN(sram) + LENGTH(sram);
    _stack_bottom = MAX(_bss_end, _stack_top - 16K);
    __heap_start = _bss_end;
    __heap_end = _stack_bottom;

    /DISCARD/ : { *(.eh_frame) }
}

ASSERT(_stack_top - _bss_end >= 10K, "less than 10 KiB is left for the stack")

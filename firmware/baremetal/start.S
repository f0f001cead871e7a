/* Reset and exception entry. */

#define MACHINE_EXTERNAL_INTERRUPT 0x800

    .section .text.start, "ax"
    .global _start
_start:
    la sp, _stack_top
    la t0, trap
    csrw mtvec, t0
    li t0, MACHINE_EXTERNAL_INTERRUPT
    csrw mie, t0
    /* A reset leaves the registers as they were, and C would save these where no wipe goes. */
    .irp name, s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11
    li \name, 0
    .endr

    la tp, _thread_start

    la t0, _data_start
    la t1, _bss_start
    la t2, _data_source
    j 2f
1:  lw t3, 0(t2)
    sw t3, 0(t0)
    addi t0, t0, 4
    addi t2, t2, 4
2:  bltu t0, t1, 1b

    la t1, _bss_end
1:  sw zero, 0(t0)
    sw zero, 4(t0)
    sw zero, 8(t0)
    sw zero, 12(t0)
    addi t0, t0, 16
    bltu t0, t1, 1b
    call start_program

    .balign 4
trap:
    la sp, _stack_top
    call report_trap
    j _start

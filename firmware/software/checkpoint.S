/* A checkpoint is the stack, whose last frame has each register, and the program counter for x0. */

#define FRAME_BYTES 128
#define SAVED 1, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, \
              25, 26, 27, 28, 29, 30, 31

    .text
    .balign 4
    .global interrupt, resume
interrupt:
    addi sp, sp, -FRAME_BYTES
    .irp number, SAVED
    sw x\number, 4 * \number(sp)
    .endr
    csrr t0, mepc
    sw t0, 0(sp)
    mv a0, sp
    call save_checkpoint
restore:
    lw t0, 0(sp)
    csrw mepc, t0
    .irp number, SAVED
    lw x\number, 4 * \number(sp)
    .endr
    addi sp, sp, FRAME_BYTES
    mret

/* Copies a1 words from a0 to the stack, and writes to a2 to mark the moment. */
resume:
    slli a1, a1, 2
    la t1, _stack_top
    sub sp, t1, a1
    mv t0, sp
1:  lw t2, 0(a0)
    sw t2, 0(t0)
    addi a0, a0, 4
    addi t0, t0, 4
    bltu t0, t1, 1b
    li t0, 1
    sw t0, 0(a2)
    j restore

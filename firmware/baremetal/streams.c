/* Connects picolibc's standard streams to the UART. The linker drops this if nothing uses them. */

#include <stdio.h>

#include "litepair/baremetal.h"

static int put(char byte, FILE *stream) {
    (void)stream;
    if (byte == '\n') {
        lp_port_write('\r');
    }
    lp_port_write(byte);
    return (unsigned char)byte;
}

/* A terminal's Enter key sends CR. */
static int get(FILE *stream) {
    static bool follows_return;
    const bool was_return = follows_return;
    const char byte = lp_port_read();
    follows_return = byte == '\r';
    if (was_return && byte == '\n') {
        return get(stream);
    }
    return follows_return ? '\n' : (unsigned char)byte;
}

static FILE uart = FDEV_SETUP_STREAM(put, get, NULL, _FDEV_SETUP_RW);
FILE *const stdin = &uart;
FILE *const stdout = &uart;
FILE *const stderr = &uart;

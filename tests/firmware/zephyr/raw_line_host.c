/* Types standard input as one raw line, on the host: argv holds the text either side of it. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "litepair/port.h"
#include "raw_line.h"

void lp_port_write(char byte) { putchar(byte); }
void lp_port_wipe(void) {}

/* No line in these tests uses an engine or the clock. */
void lp_port_wait(const lp_engine *engine, uint32_t cycles) { abort(); }
void lp_port_empty_caches(void) { abort(); }
uint64_t lp_port_cycles(void) { abort(); }
void lp_port_sleep_us(uint32_t microseconds) { abort(); }
size_t lp_port_stack_used(size_t *size) { abort(); }

int main(int argc, char **argv) {
    lp_raw_console.device.resident[0].is_wiped = true;
    lp_raw_line_begin(argv[1], strlen(argv[1]));
    for (int byte; (byte = getchar()) != EOF;) {
        if (!lp_raw_line_type((char)byte)) {
            lp_raw_line_begin(argv[1], strlen(argv[1]));
        }
    }
    lp_raw_line_run(argv[2]);
}

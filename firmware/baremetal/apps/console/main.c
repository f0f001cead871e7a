/* The console, which is the application unless --app names another. */

#include "litepair/baremetal.h"
#include "litepair/console.h"
#include "litepair/random.h"

int main(void) {
    static lp_console console;
    (void)lp_add_seed(&console.device, (lp_bytes){0}); /* `info` reports a failed source. */
    (void)lp_wipe(&console.device);                    /* A reset may have cut a command short. */
    lp_console_greet();
    for (;;) {
        lp_console_receive(&console, lp_port_read());
    }
}

/* libFuzzer's entry. */

#include <stddef.h>

#include "checked_console.h"
#include "fuzz_input.h"
#include "stand_in.h"

/* Enough for `selftest`. It cuts short a `bench` of a thousand runs. */
#define JOB_LIMIT 200
/* Without a limit, inputs grow to a thousand lines, and reach nothing that a few do not. */
#define LINE_LIMIT 8

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size >= STEERING_BYTES) {
        const mishap what = data[MISHAP] < MISHAP_COUNT ? data[MISHAP] : NO_MISHAP;
        reset_engines(what, data[UNLUCKY_JOB], JOB_LIMIT);
        reset_board(what);
        reset_console(data[ENTRANCE] % ENTRANCE_COUNT, NULL);
        for (size_t i = STEERING_BYTES, lines = 0; i < size && lines < LINE_LIMIT; i++) {
            type_byte((char)data[i]);
            lines += data[i] == '\r' || data[i] == '\n';
        }
        type_byte('\n');
    }
    return 0;
}

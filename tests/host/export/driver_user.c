/* A user's program over the exported driver. It prints a line per call: name, status, result. */

#include <stdio.h>

#include "driver_bus.h"
#include "litepair/ecdsa.h"
#include "litepair/port.h"

static lp_device device;
static uint8_t result[LP_GT_WORDS * LP_MAX_FIELD_BYTES];
simulated_bus bus = {.origin = (char *)&device};

void lp_port_wait(const lp_engine *engine, uint32_t cycles) {
    (void)engine;
    bus.wait(cycles);
}

void lp_port_wipe(void) {}

static void report(const char *name, lp_status status, size_t length) {
    printf("%s %d ", name, status);
    for (size_t i = 0; i < length; i++) {
        printf("%02x", result[i]);
    }
    printf("\n");
}

void run(void) {
    const uint8_t short_key[21] = {[20] = 7}, key[32] = {[31] = 7}, digest[32] = {1};
    report("ecmul", lp_ecmul(&device, LP_B163, short_key, NULL, result), 42);
    report("sign", lp_ecdsa_sign(&device, LP_P256, key, (lp_bytes){digest, 32}, result), 64);
    report("wipe", lp_wipe(&device), 0);
    report("pair", lp_pair(&device, LP_BN254, NULL, result), LP_GT_WORDS * 32);
}

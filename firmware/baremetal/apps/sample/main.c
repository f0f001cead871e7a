/* Multiplies each curve's generator by 2, and prints the product's x and the engine's cycles. */

#include <stdio.h>

#include "litepair/litepair.h"

static lp_device device;

static void show_double(const lp_curve *curve) {
    uint8_t scalar[LP_MAX_FIELD_BYTES] = {0}, product[LP_G1_WORDS * LP_MAX_FIELD_BYTES];
    scalar[curve->field_bytes - 1] = 2;
    const uint64_t before = device.cycles;
    const lp_status status = lp_ecmul(&device, curve, scalar, NULL, product);
    if (status != LP_OK) {
        printf("%s: lp_status %d\n", curve->name, (int)status);
        return;
    }
    printf("%s: x=", curve->name);
    for (size_t i = 0; i < curve->field_bytes; i++) {
        printf("%02x", product[i]);
    }
    printf(" in %lu cycles\n", (unsigned long)(device.cycles - before));
}

int main(void) {
    for (const lp_curve *curve = lp_curves; curve < lp_curves + LP_CURVE_COUNT; curve++) {
        if (!curve->programs[LP_PROGRAM_ECMUL].absence) {
            show_double(curve);
        }
    }
    (void)lp_wipe(&device);
    printf("done\n");
    return 0;
}

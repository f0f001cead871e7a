/* The DRBG, which the entropy source feeds, as Zephyr's entropy device. It is not for interrupts.
 */

#define DT_DRV_COMPAT litepair_entropy

#include <errno.h>

#include <zephyr/device.h>
#include <zephyr/drivers/entropy.h>

#include "device_api.h"
#include "litepair/random.h"
#include "litepair/zephyr.h"

static int get_entropy(const struct device *source, uint8_t *buffer, uint16_t length) {
    ARG_UNUSED(source);
    const lp_status status = lp_random(lp_acquire(K_FOREVER), buffer, length);
    lp_release();
    return status == LP_OK ? 0 : -EIO;
}

static DEVICE_API(entropy, entropy_api) = {.get_entropy = get_entropy};

DEVICE_DT_INST_DEFINE(0, NULL, NULL, NULL, NULL, POST_KERNEL, CONFIG_ENTROPY_INIT_PRIORITY,
                      &entropy_api);

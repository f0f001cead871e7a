/* The entropy driver. */

#include <string.h>

#include <zephyr/drivers/entropy.h>
#include <zephyr/random/random.h>
#include <zephyr/ztest.h>

ZTEST(entropy, test_the_chosen_device_gives_new_bytes_each_time) {
    const struct device *const source = DEVICE_DT_GET(DT_CHOSEN(zephyr_entropy));
    uint8_t first[37] = {0}, second[sizeof first] = {0};
    zassert_true(device_is_ready(source));
    zassert_ok(entropy_get_entropy(source, first, sizeof first));
    zassert_ok(sys_csrand_get(second, sizeof second));
    zassert_not_equal(memcmp(&first[32], &second[32], sizeof first - 32), 0);
}

ZTEST_SUITE(entropy, NULL, NULL, NULL, NULL, NULL);

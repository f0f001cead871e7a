/* Point multiplication for the library's own use. */

#pragma once

#include "litepair/litepair.h"

/* As lp_multiply_trusted, but a product leaves only once it is confirmed. */
lp_status lp_multiply_confirmed(lp_device *device, const lp_curve *curve, lp_group group,
                                const uint8_t *scalar, const uint8_t *point, uint8_t *product);

/* LP_FAULT_DETECTED unless a point that an engine has made is in its group. */
lp_status lp_expect_in_group(lp_device *device, const lp_curve *curve, lp_group group,
                             const uint8_t *point);

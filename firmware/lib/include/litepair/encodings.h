/* Points and signatures as OpenSSL and most other software write them. */

#pragma once

#include "litepair/litepair.h"

/*
 * Reads SEC1's 02 or 03 and then x, or its 04, x and y. Any other string is LP_BAD_ENCODING, and
 * so is infinity. The function that takes the point must still check it, as lp_ecdh does.
 */
lp_status lp_decode_point(lp_device *device, const lp_curve *curve, lp_bytes sec1, uint8_t *point);

/*
 * Reads an ECDSA signature in strict DER, and writes r and s. Any other string is LP_BAD_ENCODING.
 * A number that is longer than the order becomes 0, which no valid signature has.
 */
lp_status lp_decode_signature(const lp_curve *curve, lp_bytes der, uint8_t *signature);

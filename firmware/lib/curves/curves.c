/* Finds curves by name, and their generators. */

#include "core/spelling.h"
#include "litepair/eta.h"

const lp_eta_curve *lp_find_eta_curve(const char *name, size_t length) {
    for (const lp_eta_curve *curve = lp_eta_curves; curve->name; curve++) {
        if (lp_is_spelled(name, length, curve->spellings)) {
            return curve;
        }
    }
    return NULL;
}

const lp_curve *lp_find_curve(const char *name, size_t length) {
    for (size_t i = LP_CURVE_COUNT; i-- > 0;) { /* A design's own curves come last, and win. */
        if (lp_is_spelled(name, length, lp_curves[i].spellings)) {
            return &lp_curves[i];
        }
    }
    return NULL;
}

const uint8_t *lp_generator(const lp_curve *curve, lp_group group) {
    return curve->generators + (group == LP_G2) * LP_G1_WORDS * curve->field_bytes;
}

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
    for (const lp_curve *curve = lp_curves; curve < lp_curves + LP_CURVE_COUNT; curve++) {
        if (lp_is_spelled(name, length, curve->spellings)) {
            return curve;
        }
    }
    return NULL;
}

const uint8_t *lp_generator(const lp_curve *curve, lp_group group) {
    return curve->generators + (group == LP_G2) * LP_G1_WORDS * curve->field_bytes;
}

/* Finds curves by name, and their generators. */

#include <ctype.h>

#include "curves/spelling.h"
#include "litepair/eta.h"

/* Returns whether `name` spells the space-terminated `spelling`. */
static bool spells(const char *name, size_t length, const char *spelling) {
    for (size_t i = 0; i < length; i++) {
        if (name[i] == '-' || name[i] == '_') {
            continue;
        }
        if (*spelling == '\0' || tolower((unsigned char)name[i]) != *spelling++) {
            return false;
        }
    }
    return *spelling == ' ' || *spelling == '\0';
}

bool lp_is_spelled(const char *name, size_t length, const char *spellings) {
    for (const char *at = spellings; *at != '\0'; at++) {
        if ((at == spellings || at[-1] == ' ') && spells(name, length, at)) {
            return true;
        }
    }
    return false;
}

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

/* Itoh and Tsujii's inversion: 1/a is the square of a^(2^1222 - 1). */

#include "field.h"

enum { EXPONENT_ONES = DEGREE - 1, EXPONENT_ONES_TOP_BIT = 10 };

void invert(const arithmetic *field, element *inverse, const element *a) {
    element run = *a; /* a^(2^ones - 1) */
    for (int bit = EXPONENT_ONES_TOP_BIT - 1; bit >= 0; bit--) {
        int ones = EXPONENT_ONES >> (bit + 1);
        element shifted = run;
        for (int i = 0; i < ones; i++) {
            field->square(&shifted, &shifted);
        }
        field->multiply(&run, &run, &shifted);
        if (EXPONENT_ONES >> bit & 1) {
            field->square(&run, &run);
            field->multiply(&run, &run, a);
        }
    }
    field->square(inverse, &run);
}

/* GF(q^4) over GF(q), where q = 2^1223, s^2 = s + 1 and t^2 = t + s. */

#pragma once

#include "field.h"

typedef struct {
    element c0, c1; /* c0 + c1 s */
} quadratic;

typedef struct {
    quadratic low, high; /* low + high t */
} quartic;

void quartic_multiply(const arithmetic *field, quartic *product, const quartic *a,
                      const quartic *b);

/* Multiplies f by g + t, in six products. */
void multiply_by_line(const arithmetic *field, quartic *f, const quadratic *g);

/* Raises f to the power q^2 - 1, after which its conjugate is its inverse. */
void make_unitary(const arithmetic *field, quartic *f);

/* Raises f to the power q^2. */
void conjugate(quartic *f);

/* Raises f to the power 2^times. */
void square_repeatedly(const arithmetic *field, quartic *f, int times);

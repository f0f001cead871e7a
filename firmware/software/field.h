/*
 * Constant-time Montgomery arithmetic on 32-bit limbs, for the design `software`.
 *
 * Elements are below the modulus, lowest limb first. A result may be one of its operands.
 */

#pragma once

#include <stdint.h>

#include "field_parameters.h" /* FP_LIMBS, FP_MODULUS and FP_INVERSE. */

typedef struct {
    uint32_t limb[FP_LIMBS];
} fp;

void fp_add(fp *sum, const fp *a, const fp *b);
void fp_subtract(fp *difference, const fp *a, const fp *b);
void fp_negate(fp *negative, const fp *a);
void fp_multiply(fp *product, const fp *a, const fp *b);

/* These first multiply a by 2^shift, where shift is at least 1. */
void fp_scale(fp *scaled, const fp *a, unsigned shift);
void fp_add_scaled(fp *sum, const fp *a, const fp *b, unsigned shift);
void fp_subtract_scaled(fp *difference, const fp *a, const fp *b, unsigned shift);

/* Flags and scalars use the same type. A flag is its top bit. */
void fp_select(fp *chosen, const fp *if_true, const fp *if_false, const fp *flag);
void fp_is_below(fp *flag, const fp *a, const fp *b);
void fp_shift_bits(fp *shifted, const fp *bits, unsigned shift);

/* Generated: the operation under test, and its inputs, which it replaces by its outputs. */
void operation(fp *io);
extern const fp inputs[OPERATION_INPUTS];

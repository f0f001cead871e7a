/* Comparisons and sums of big-endian numbers. None branches on a scalar or indexes by it. */

#pragma once

#include "litepair/litepair.h"

bool lp_is_zero(const uint8_t *bytes, size_t length);
bool lp_are_equal(const uint8_t *a, const uint8_t *b, size_t length);
bool lp_is_below(const uint8_t *number, const uint8_t *limit, size_t length);
/* Halves a number, rounding down, and takes `less` off unless it is 0. Returns what it took off. */
unsigned lp_halve_less(uint8_t *number, size_t length, unsigned less);

/* Replaces a number below the modulus by its negative, if that is wanted. */
void lp_negate_if(bool is_wanted, uint8_t *number, const uint8_t *modulus, size_t length);
/* Copies a number into the other byte order. The two must not overlap. */
void lp_reverse(uint8_t *target, const uint8_t *source, size_t length);

/* These take scalars of `field_bytes` bytes. */

/* Whether it is from 1 to the order less 1. */
bool lp_is_unit(const lp_curve *curve, const uint8_t *scalar);
/* Reduces any value of `order_bytes` bytes modulo the order. */
void lp_reduce_scalar(const lp_curve *curve, const uint8_t *number, uint8_t *scalar);
/* Adds one reduced scalar to another, modulo the order. */
void lp_add_scalar(const lp_curve *curve, uint8_t *sum, const uint8_t *addend);
/* Multiplies a reduced scalar by the cofactor, modulo the order. */
void lp_times_cofactor(const lp_curve *curve, const uint8_t *scalar, uint8_t *product);

/* Replaces a reduced k, which is an operand's words, by (-k - 2) / 256 modulo the order. */
void lp_relate_scalar(const lp_curve *curve, uint32_t *k);

/* Pads a number of `length` bytes to `field_bytes`. */
void lp_widen(const lp_curve *curve, const uint8_t *number, size_t length, uint8_t *word);

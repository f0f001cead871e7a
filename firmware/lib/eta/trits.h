/* Converts elements of GF(3^m) between numbers in base 3 and an engine's two planes of bits. */

#pragma once

#include "litepair/eta.h"

/* Returns false if the number is 3^m or more. */
bool lp_number_to_trits(const lp_eta_curve *curve, const uint8_t *number, uint8_t *word);

void lp_trits_to_number(const lp_eta_curve *curve, const uint8_t *word, uint8_t *number);

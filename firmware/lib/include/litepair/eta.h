/*
 * The eta_T pairings over GF(2^m) and GF(3^m). They are broken, and are here for comparison only.
 * Their curves have a type of their own, so that no protocol can be given one.
 *
 * Numbers are big-endian and `field_bytes` long. An element of GF(3^m) is the sum of a_i * 3^i.
 */

#pragma once

#include "litepair/litepair.h"

#define LP_ETA_PAIR_WORDS 4
#define LP_ETA_MAX_GT_WORDS 6

/* Finds a curve by name, ignoring case, - and _. Returns NULL if there is none. */
const lp_eta_curve *lp_find_eta_curve(const char *name, size_t length);

/*
 * Pairs (xP, yP) with (xQ, yQ), which are checked for range and curve; NULL means the generator
 * twice. It is bilinear on the whole curve, so there is no subgroup check. `gt` takes `gt_words`
 * numbers. It is not guarded, and the conversion from base 3 takes a time that varies.
 */
lp_status lp_eta_pair(lp_device *device, const lp_eta_curve *curve, const uint8_t *pair,
                      uint8_t *gt);

/* Pairs the first stored sample. LP_WRONG_ANSWER if the result is not the stored one. */
lp_status lp_eta_check_known_answer(lp_device *device, const lp_eta_curve *curve);

/* Stored samples on their way through an engine with a Miller stage. Zero it to begin. */
typedef struct {
    unsigned steps;
    uint8_t words[2 * LP_ETA_MAX_GT_WORDS * LP_MAX_ETA_BYTES];
} lp_eta_pipeline;

bool lp_eta_is_pipelined(const lp_eta_curve *curve);

/* Feeds in the next sample, and checks the pairing of the one before, if there was one. */
lp_status lp_eta_check_step(lp_device *device, const lp_eta_curve *curve,
                            lp_eta_pipeline *pipeline);

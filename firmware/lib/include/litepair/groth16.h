/* Groth16 proofs, on bn254, bls12_381 and a design's own pairing curves. */

#pragma once

#include "litepair/sum.h"

/* An input has the curve's `order_bytes`, which is this on both built-in curves. */
#define LP_GROTH16_INPUT_BYTES LP_SUM_SCALAR_BYTES
/* A and C are in G1, and B between them in G2. */
#define LP_GROTH16_PROOF_WORDS (2 * LP_G1_WORDS + LP_G2_WORDS)
/* Alpha in G1; beta, gamma and delta in G2; then IC in G1, a point more than there are inputs. */
#define LP_GROTH16_KEY_WORDS(inputs) (3 * LP_G2_WORDS + ((inputs) + 2) * LP_G1_WORDS)

/*
 * Returns LP_OK only for a valid proof, and LP_INVALID for any other. An input that is not below
 * the order is LP_BAD_PUBLIC_INPUT, and a bad key gives a status that names its fault. A key with
 * two of beta, gamma and delta equal or opposite is LP_FORGEABLE_KEY: anyone can make its proofs.
 */
lp_status lp_groth16_verify(lp_device *device, const lp_curve *curve, const uint8_t *key,
                            const uint8_t *proof, const uint8_t *inputs, size_t count);

/* The same, but it accepts a forgeable key, as tutorials have. Its LP_OK then proves nothing. */
lp_status lp_groth16_verify_insecure_key(lp_device *device, const lp_curve *curve,
                                         const uint8_t *key, const uint8_t *proof,
                                         const uint8_t *inputs, size_t count);

/* Any number of public inputs, in constant memory. The first error sticks. */
typedef struct {
    lp_sum sum;
    lp_status status;
    const uint8_t *key;
} lp_groth16_inputs;

/* The key ends with the first point of IC, and must outlive the inputs. */
lp_status lp_groth16_inputs_start(lp_device *device, lp_groth16_inputs *inputs,
                                  const lp_curve *curve, const uint8_t *key);
/* Takes a further point of IC, and its input. */
lp_status lp_groth16_inputs_add(lp_device *device, lp_groth16_inputs *inputs, const uint8_t *point,
                                const uint8_t *input);
/* Returns as lp_groth16_verify does, or else as its insecure twin. This uses up the inputs. */
lp_status lp_groth16_inputs_verify(lp_device *device, lp_groth16_inputs *inputs,
                                   const uint8_t *proof, bool accepts_forgeable_key);

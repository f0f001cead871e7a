/* BLS12-381's compressed points, as Zcash defined them, and RFC 9380's hashes to its groups. */

#pragma once

#include "litepair/litepair.h"
#include "litepair/sha2.h"

#define LP_BLS12_381_FIELD_BYTES 48
#define LP_BLS12_381_POINT_BYTES(group) (LP_WORDS(group) * LP_BLS12_381_FIELD_BYTES)
#define LP_COMPRESSED_BYTES(group) ((group) * LP_BLS12_381_FIELD_BYTES)
/* The top bits of a compressed point's first byte. */
#define LP_COMPRESSED_FLAG 0x80
#define LP_INFINITY_FLAG 0x40
#define LP_SIGN_FLAG 0x20

#define LP_MAX_EXPANSION_BYTES (255 * LP_SHA256_BYTES)

/* The point is not checked. */
void lp_compress(lp_group group, const uint8_t *point, uint8_t *compressed);

/* Checks the flags, range, curve and subgroup. Infinity passes. */
lp_status lp_decompress(lp_device *device, lp_group group, const uint8_t *compressed,
                        uint8_t *point);

/* The same for a public key, where infinity is LP_INFINITE_KEY. */
lp_status lp_decompress_key(lp_device *device, lp_group group, const uint8_t *compressed,
                            uint8_t *point);

/* A message of any length, given in pieces. Using it does not change it. */
typedef struct {
    lp_hash hash;
} lp_message;

void lp_message_start(lp_message *message);
void lp_message_add(lp_message *message, const void *bytes, size_t length);
/* Starts a message with its first piece, and returns it. */
const lp_message *lp_message_of(lp_message *message, lp_bytes bytes);

/* expand_message_xmd with SHA-256, which is read in pieces. The tag must outlive it. */
typedef struct {
    lp_bytes tag;
    uint8_t long_tag_digest[LP_SHA256_BYTES];
    uint8_t seed[LP_SHA256_BYTES];
    uint8_t block[LP_SHA256_BYTES];
    size_t position;
} lp_expansion;

/* LP_BAD_LENGTH for an empty tag, or a length over LP_MAX_EXPANSION_BYTES. */
lp_status lp_expansion_start(lp_expansion *expansion, const lp_message *message, lp_bytes tag,
                             size_t length);
void lp_expansion_read(lp_expansion *expansion, uint8_t *bytes, size_t length);

/* The suites BLS12381G1_XMD:SHA-256_SSWU_RO_ and BLS12381G2_XMD:SHA-256_SSWU_RO_. */
lp_status lp_hash_to_group(lp_device *device, lp_group group, const lp_message *message,
                           lp_bytes tag, uint8_t *point);

/* Maps one element, of Fp or of Fp2, into the group. */
lp_status lp_map_to_group(lp_device *device, lp_group group, const uint8_t *element,
                          uint8_t *point);

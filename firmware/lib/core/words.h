/* Big-endian numbers as 32-bit words, lowest first. The CPU takes as long for a byte as for a word.
 */

#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define LP_WORDS_FOR(bytes) (((bytes) + 3) / 4)

/* For reading and writing aligned bytes four at a time. */
typedef uint32_t __attribute__((may_alias)) lp_four_bytes;

static inline bool lp_is_aligned(const void *bytes) { return (uintptr_t)bytes % 4 == 0; }

static inline uint32_t lp_read_word(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

static inline void lp_write_word(uint8_t *bytes, uint32_t word) {
    bytes[0] = word >> 24, bytes[1] = word >> 16, bytes[2] = word >> 8, bytes[3] = word;
}

/* Fills `count` words, which are enough for the number's `size` bytes. */
void lp_to_words(uint32_t *words, size_t count, const uint8_t *number, size_t size);

/* Writes the low `size` bytes. */
void lp_from_words(uint8_t *number, size_t size, const uint32_t *words);

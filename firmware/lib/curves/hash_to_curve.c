/* RFC 9380: the CPU expands a message to uniform bytes, and an engine does all the rest. */

#include <string.h>

#include "core/status.h"
#include "curves/bls_programs.h"

#define SIZE LP_BLS12_381_FIELD_BYTES
#define MAX_TAG_BYTES 255
#define HALF_BYTES 32 /* Of the 64 that a part of an element takes. */

void lp_message_start(lp_message *message) {
    static const uint8_t zeros[LP_SHA256_BLOCK_BYTES];
    lp_sha256_start(&message->hash);
    lp_hash_add(&message->hash, zeros, sizeof zeros);
}

void lp_message_add(lp_message *message, const void *bytes, size_t length) {
    lp_hash_add(&message->hash, bytes, length);
}

const lp_message *lp_message_of(lp_message *message, lp_bytes bytes) {
    lp_message_start(message);
    lp_message_add(message, bytes.data, bytes.length);
    return message;
}

static void finish_with_tag(const lp_expansion *expansion, lp_hash *hash, uint8_t counter,
                            uint8_t *digest) {
    const bool is_long = expansion->tag.length > MAX_TAG_BYTES;
    const uint8_t length = is_long ? LP_SHA256_BYTES : expansion->tag.length;
    lp_hash_add(hash, &counter, 1);
    lp_hash_add(hash, is_long ? expansion->long_tag_digest : expansion->tag.data, length);
    lp_hash_add(hash, &length, 1);
    lp_hash_finish(hash, digest);
}

lp_status lp_expansion_start(lp_expansion *expansion, const lp_message *message, lp_bytes tag,
                             size_t length) {
    if (tag.length == 0 || length > LP_MAX_EXPANSION_BYTES) {
        return LP_BAD_LENGTH;
    }
    *expansion = (lp_expansion){.tag = tag};
    lp_hash hash;
    if (tag.length > MAX_TAG_BYTES) {
        const lp_bytes prefix = LP_TEXT("H2C-OVERSIZE-DST-");
        lp_sha256_start(&hash);
        lp_hash_add(&hash, prefix.data, prefix.length);
        lp_hash_add(&hash, tag.data, tag.length);
        lp_hash_finish(&hash, expansion->long_tag_digest);
    }
    hash = message->hash;
    lp_hash_add(&hash, (uint8_t[]){length >> 8, length}, 2);
    finish_with_tag(expansion, &hash, 0, expansion->seed);
    return LP_OK;
}

static void next_block(lp_expansion *expansion) {
    for (size_t i = 0; i < LP_SHA256_BYTES; i++) {
        expansion->block[i] ^= expansion->seed[i];
    }
    lp_hash hash;
    lp_sha256_start(&hash);
    lp_hash_add(&hash, expansion->block, LP_SHA256_BYTES);
    finish_with_tag(expansion, &hash, 1 + expansion->position / LP_SHA256_BYTES, expansion->block);
}

void lp_expansion_read(lp_expansion *expansion, uint8_t *bytes, size_t length) {
    while (length != 0) {
        const size_t used = expansion->position % LP_SHA256_BYTES, left = LP_SHA256_BYTES - used;
        const size_t taken = length < left ? length : left;
        if (used == 0) {
            next_block(expansion);
        }
        memcpy(bytes, &expansion->block[used], taken);
        expansion->position += taken, bytes += taken, length -= taken;
    }
}

lp_status lp_hashed_words(lp_group group, const lp_message *message, lp_bytes tag, uint8_t *words) {
    lp_expansion expansion;
    TRY(lp_expansion_start(&expansion, message, tag, HASHED_WORDS(group) * HALF_BYTES));
    for (size_t i = 0; i < HASHED_WORDS(group); i++, words += SIZE) {
        memset(words, 0, SIZE - HALF_BYTES);
        lp_expansion_read(&expansion, &words[SIZE - HALF_BYTES], HALF_BYTES);
    }
    return LP_OK;
}

lp_status lp_hash_to_group(lp_device *device, lp_group group, const lp_message *message,
                           lp_bytes tag, uint8_t *point) {
    uint8_t words[HASHED_WORDS(LP_G2) * SIZE];
    TRY(lp_hashed_words(group, message, tag, words));
    return lp_run(device, LP_BLS12_381, bls_program(group), LP_ENTRY_HASH, words, point);
}

lp_status lp_map_to_group(lp_device *device, lp_group group, const uint8_t *element,
                          uint8_t *point) {
    TRY(lp_run(device, LP_BLS12_381, bls_program(group), LP_ENTRY_MAP, element, NULL));
    if (device->operands[0] != 1) {
        return LP_OUT_OF_RANGE;
    }
    lp_read_outputs(device, LP_BLS12_381, bls_program(group), 1, LP_WORDS(group), point);
    return LP_OK;
}

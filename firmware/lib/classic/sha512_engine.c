/* SHA-512 on an engine, which compresses the blocks that this pads. */

#include <string.h>

#include "classic/primitives.h"
#include "core/invocation.h"
#include "core/status.h"
#include "litepair_sha2.h"

#define COUNT_BYTES 16

typedef struct {
    uint8_t state[LP_SHA512_BYTES];
    uint8_t blocks[LP_MAX_SHA512_BLOCKS * LP_SHA512_BLOCK_BYTES];
} sha512_job;

static void put_big_endian(uint8_t *end, uint64_t value) {
    for (size_t i = 0; i < sizeof value; i++, value >>= 8) {
        *--end = (uint8_t)value;
    }
}

/* Copies the padded message from `start` on, all but the count at its very end. */
static void copy_padded(uint8_t *blocks, size_t bytes, lp_bytes message, size_t start) {
    const size_t left = start < message.length ? message.length - start : 0;
    const size_t taken = left < bytes ? left : bytes;
    if (taken != 0) {
        memcpy(blocks, &message.data[start], taken);
    }
    memset(&blocks[taken], 0, bytes - taken);
    if (start <= message.length && taken < bytes) {
        blocks[taken] = 0x80;
    }
}

void lp_engine_hash_start(lp_engine_hash *hash) {
    static const uint64_t first_state[] = {LP_SHA512_STATE};
    for (size_t i = 0; i < sizeof first_state / sizeof *first_state; i++) {
        put_big_endian(&hash->state[(i + 1) * sizeof *first_state], first_state[i]);
    }
    hash->length = 0;
}

/* Compresses whole blocks into the state or, given a `digest`, pads them and ends the hash. */
static lp_status compress(lp_device *device, lp_engine_hash *hash, lp_bytes data, uint8_t *digest) {
    const lp_primitive *primitive = lp_find_primitive("sha512", 8 * LP_SHA512_BYTES);
    if (!primitive) {
        return lp_lacking(device, LP_ABSENCE_sha512);
    }
    sha512_job job;
    memcpy(job.state, hash->state, sizeof job.state);
    const size_t blocks = (data.length + COUNT_BYTES) / LP_SHA512_BLOCK_BYTES + (digest != NULL);
    const size_t total = blocks * LP_SHA512_BLOCK_BYTES;
    for (size_t done = 0, bytes; done < total; done += bytes) {
        const size_t registers = (sizeof job.state + total - done) / REGISTER_BYTES;
        const unsigned entry = lp_largest_entry(primitive, registers);
        bytes = primitive->program.entries[entry].inputs * REGISTER_BYTES - sizeof job.state;
        copy_padded(job.blocks, bytes, data, done);
        if (digest && done + bytes == total) {
            put_big_endian(&job.blocks[bytes], 8 * hash->length);
        }
        TRY(lp_run_primitive(device, primitive, entry, (const uint8_t *)&job, job.state));
    }
    memcpy(digest ? digest : hash->state, job.state, sizeof job.state);
    return LP_OK;
}

lp_status lp_engine_hash_add(lp_device *device, lp_engine_hash *hash, lp_bytes piece) {
    while (piece.length != 0) {
        const size_t held = hash->length % LP_SHA512_BLOCK_BYTES,
                     room = sizeof hash->waiting - held;
        size_t taken = piece.length < room ? piece.length : room;
        if (taken == LP_SHA512_BLOCK_BYTES) {
            taken = piece.length - piece.length % LP_SHA512_BLOCK_BYTES;
            TRY(compress(device, hash, (lp_bytes){piece.data, taken}, NULL));
        } else {
            memcpy(&hash->waiting[held], piece.data, taken);
            if (taken == room) {
                TRY(compress(device, hash, (lp_bytes){hash->waiting, sizeof hash->waiting}, NULL));
            }
        }
        hash->length += taken, piece.data += taken, piece.length -= taken;
    }
    return LP_OK;
}

lp_status lp_engine_hash_finish(lp_device *device, lp_engine_hash *hash, uint8_t *digest) {
    const lp_bytes rest = {hash->waiting, hash->length % LP_SHA512_BLOCK_BYTES};
    return compress(device, hash, rest, digest);
}

lp_status lp_sha512_on_engine(lp_device *device, lp_bytes message, uint8_t *digest) {
    lp_engine_hash hash;
    lp_engine_hash_start(&hash);
    hash.length = message.length;
    return compress(device, &hash, message, digest);
}

lp_status lp_handle_sha512(lp_device *device, lp_invocation *call) {
    uint8_t *const digest = lp_answer(call, "out", LP_SHA512_BYTES, 1);
    return call->state ? lp_engine_hash_finish(device, call->state, digest)
                       : lp_sha512_on_engine(device, call->values[0], digest);
}

static lp_status start(lp_device *device, lp_invocation *call) {
    (void)device;
    lp_engine_hash_start(call->state);
    return LP_OK;
}

static lp_status take(lp_device *device, lp_invocation *call, size_t word, lp_bytes bytes) {
    (void)word;
    return lp_engine_hash_add(device, call->state, bytes);
}

const lp_intake lp_sha512_intake = {start, take, NULL};

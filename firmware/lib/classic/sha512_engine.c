/* SHA-512 on an engine, which compresses the blocks that this pads. */

#include <string.h>

#include "classic/primitives.h"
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

lp_status lp_sha512_on_engine(lp_device *device, lp_bytes message, uint8_t *digest) {
    static const uint64_t first_state[] = {LP_SHA512_STATE};
    const lp_primitive *hash = lp_find_primitive("sha512", 8 * LP_SHA512_BYTES);
    if (!hash) {
        return lp_lacking(device, LP_ABSENCE_sha512);
    }
    sha512_job job;
    for (size_t i = 0; i < sizeof first_state / sizeof *first_state; i++) {
        put_big_endian(&job.state[(i + 1) * sizeof *first_state], first_state[i]);
    }
    const size_t blocks = (message.length + COUNT_BYTES) / LP_SHA512_BLOCK_BYTES + 1;
    const size_t total = blocks * LP_SHA512_BLOCK_BYTES;
    for (size_t done = 0, bytes; done < total; done += bytes) {
        const size_t registers = (sizeof job.state + total - done) / REGISTER_BYTES;
        const unsigned entry = lp_largest_entry(hash, registers);
        bytes = hash->program.entries[entry].inputs * REGISTER_BYTES - sizeof job.state;
        copy_padded(job.blocks, bytes, message, done);
        if (done + bytes == total) {
            put_big_endian(&job.blocks[bytes], 8 * (uint64_t)message.length);
        }
        TRY(lp_run_primitive(device, hash, entry, (const uint8_t *)&job, job.state));
    }
    memcpy(digest, job.state, sizeof job.state);
    return LP_OK;
}

/* AES, in jobs of as many blocks as an entry takes. The other direction must undo each. */

#include <string.h>

#include "classic/primitives.h"
#include "core/loader.h"
#include "core/operands.h"
#include "core/scalars.h"
#include "core/status.h"

#define HEADER_REGISTERS 3

typedef struct {
    uint8_t key[2 * REGISTER_BYTES];
    uint8_t chained[LP_AES_BLOCK_BYTES];
    uint8_t blocks[LP_MAX_AES_BLOCKS * LP_AES_BLOCK_BYTES];
} aes_job;

/* Compares one block of the last job's outputs. */
static lp_status expect_block(lp_device *device, const lp_primitive *cipher, size_t index,
                              const uint8_t *expected) {
    uint8_t block[LP_AES_BLOCK_BYTES];
    lp_read_operands(device, &cipher->program, sizeof block, index, 1, block);
    return lp_expect(device, &cipher->program, lp_are_equal(block, expected, sizeof block));
}

/* Leaves the result in the job's blocks. */
static lp_status run_job(lp_device *device, const lp_primitive *cipher, const lp_primitive *inverse,
                         unsigned entry, aes_job *job, const uint8_t *input) {
    const size_t count = cipher->program.entries[entry].outputs;
    uint8_t first[LP_AES_BLOCK_BYTES];
    memcpy(job->blocks, input, count * LP_AES_BLOCK_BYTES);
    /* Each entry has its own instruction for the key, and the trials reach only the first's. */
    if (entry > 0) {
        TRY(lp_run_primitive(device, cipher, 0, (const uint8_t *)job, first));
    }
    TRY(lp_run_primitive(device, cipher, entry, (const uint8_t *)job, job->blocks));
    if (entry > 0) {
        TRY(expect_block(device, cipher, 0, first));
    }
    TRY(lp_run_primitive(device, inverse, entry, (const uint8_t *)job, NULL));
    for (size_t i = 0; i < count; i++) {
        TRY(expect_block(device, inverse, i, &input[i * LP_AES_BLOCK_BYTES]));
    }
    return LP_OK;
}

/* A lasting fault on the key's way gives another cipher, which its own inverse still undoes. */
static lp_status try_known_keys(lp_device *device, const lp_primitive *cipher) {
    const size_t job_bytes = (HEADER_REGISTERS + 1) * REGISTER_BYTES;
    uint32_t checksum = 0;
    for (size_t i = 0; i < LP_AES_TRIAL_KEYS; i++) {
        TRY(lp_run_primitive(device, cipher, 0, &cipher->sample[i * job_bytes], NULL));
        checksum = lp_add_to_checksum(device->operands, &cipher->program, 0, checksum);
    }
    return lp_expect(device, &cipher->program, checksum == cipher->trials_checksum);
}

static const lp_primitive *find_cipher(lp_aes_mode mode, size_t key_bytes) {
    static const char *const operations[] = {"aes", "aes_decrypt", "aes_cbc", "aes_cbc_decrypt"};
    return lp_find_primitive(operations[mode], 8 * key_bytes);
}

static lp_status run_jobs(lp_device *device, lp_aes_mode mode, size_t key_bytes, aes_job *job,
                          lp_bytes input, uint8_t *output) {
    static const lp_aes_mode inverses[] = {LP_AES_DECRYPT, LP_AES_ENCRYPT, LP_AES_CBC_DECRYPT,
                                           LP_AES_CBC_ENCRYPT};
    const lp_primitive *cipher = find_cipher(mode, key_bytes);
    const lp_primitive *inverse = find_cipher(inverses[mode], key_bytes);
    lp_unload(device, &cipher->program);
    TRY(try_known_keys(device, cipher));
    for (size_t done = 0, bytes; done < input.length; done += bytes) {
        const size_t waiting = (input.length - done) / LP_AES_BLOCK_BYTES;
        const unsigned entry = lp_largest_entry(cipher, HEADER_REGISTERS + waiting);
        bytes = cipher->program.entries[entry].outputs * LP_AES_BLOCK_BYTES;
        TRY(run_job(device, cipher, inverse, entry, job, &input.data[done]));
        const uint8_t *ciphertext = mode == LP_AES_CBC_DECRYPT ? &input.data[done] : job->blocks;
        memcpy(job->chained, &ciphertext[bytes - LP_AES_BLOCK_BYTES], LP_AES_BLOCK_BYTES);
        memcpy(&output[done], job->blocks, bytes);
    }
    return LP_OK;
}

lp_status lp_aes(lp_device *device, lp_aes_mode mode, lp_bytes key, const uint8_t *iv,
                 lp_bytes input, uint8_t *output) {
    if (key.length != 16 && key.length != 24 && key.length != 32) {
        return LP_BAD_KEY_LENGTH;
    }
    if (input.length % LP_AES_BLOCK_BYTES != 0) {
        return LP_PARTIAL_BLOCK;
    }
    if (!find_cipher(mode, key.length)) {
        return lp_lacking(device, LP_ABSENCE_aes);
    }
    aes_job job;
    memset(&job, 0, offsetof(aes_job, blocks));
    memcpy(job.key, key.data, key.length);
    if (mode == LP_AES_CBC_ENCRYPT || mode == LP_AES_CBC_DECRYPT) {
        memcpy(job.chained, iv, sizeof job.chained);
    }
    return run_jobs(device, mode, key.length, &job, input, output);
}

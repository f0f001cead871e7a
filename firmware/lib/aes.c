/* AES, in jobs of as many blocks as an entry takes. */

#include <string.h>

#include "checks.h"
#include "primitives.h"

#define HEADER_REGISTERS 3

typedef struct {
    uint8_t key[2 * REGISTER_BYTES];
    uint8_t chained[LP_AES_BLOCK_BYTES];
    uint8_t blocks[LP_MAX_AES_BLOCKS * LP_AES_BLOCK_BYTES];
} aes_job;

static lp_status run_jobs(lp_device *device, const lp_primitive *cipher, lp_aes_mode mode,
                          aes_job *job, lp_bytes input, uint8_t *output) {
    for (size_t done = 0, bytes; done < input.length; done += bytes) {
        const size_t waiting = (input.length - done) / LP_AES_BLOCK_BYTES;
        const unsigned entry = lp_largest_entry(cipher, HEADER_REGISTERS + waiting);
        bytes = cipher->program.entries[entry].outputs * LP_AES_BLOCK_BYTES;
        memcpy(job->blocks, &input.data[done], bytes);
        TRY(lp_run_primitive(device, cipher, entry, (const uint8_t *)job, &output[done]));
        const uint8_t *ciphertext = mode == LP_AES_CBC_DECRYPT ? job->blocks : &output[done];
        memcpy(job->chained, &ciphertext[bytes - LP_AES_BLOCK_BYTES], LP_AES_BLOCK_BYTES);
    }
    return LP_OK;
}

lp_status lp_aes(lp_device *device, lp_aes_mode mode, lp_bytes key, const uint8_t *iv,
                 lp_bytes input, uint8_t *output) {
    static const char *const operations[] = {"aes", "aes_decrypt", "aes_cbc", "aes_cbc_decrypt"};
    if (key.length != 16 && key.length != 24 && key.length != 32) {
        return LP_BAD_KEY_LENGTH;
    }
    if (input.length % LP_AES_BLOCK_BYTES != 0) {
        return LP_PARTIAL_BLOCK;
    }
    const lp_primitive *cipher = lp_find_primitive(operations[mode], 8 * key.length);
    if (!cipher) {
        return lp_lacking(device, LP_ABSENCE_aes);
    }
    aes_job job;
    memset(&job, 0, offsetof(aes_job, blocks));
    memcpy(job.key, key.data, key.length);
    if (mode == LP_AES_CBC_ENCRYPT || mode == LP_AES_CBC_DECRYPT) {
        memcpy(job.chained, iv, sizeof job.chained);
    }
    return LP_GUARDED(device, run_jobs(device, cipher, mode, &job, input, output));
}

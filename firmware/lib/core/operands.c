#include "core/operands.h"

#include "core/words.h"

void lp_write_operands(lp_device *device, const lp_program *program, size_t size, size_t count,
                       const uint8_t *numbers) {
    const size_t stride = lp_engines[program->engine].operand_words;
    for (size_t i = 0; i < count; i++) {
        lp_to_words(&device->operands[i * stride], stride, &numbers[i * size], size);
    }
}

void lp_read_operands(const lp_device *device, const lp_program *program, size_t size, size_t first,
                      size_t count, uint8_t *numbers) {
    const size_t stride = lp_engines[program->engine].operand_words;
    for (size_t i = 0; i < count; i++) {
        lp_from_words(&numbers[i * size], size, &device->operands[(first + i) * stride]);
    }
}

uint32_t lp_add_to_checksum(const uint32_t *outputs, const lp_program *program, unsigned entry,
                            uint32_t checksum) {
    const size_t words =
        program->entries[entry].outputs * lp_engines[program->engine].operand_words;
    for (size_t i = 0; i < words; i++) {
        checksum = (checksum + outputs[i]) * LP_CHECKSUM_FACTOR;
        checksum ^= checksum >> 16;
    }
    return checksum;
}

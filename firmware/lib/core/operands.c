#include "core/operands.h"

/* Converts a big-endian number to an operand, whose words come lowest first. */
static void to_operand(uint32_t *operand, size_t words, const uint8_t *number, size_t size) {
    const uint32_t *const end = operand + words;
    for (; size >= 4; size -= 4) {
        const uint8_t *bytes = &number[size - 4];
        *operand++ = (uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
    }
    uint32_t top = 0;
    for (size_t i = 0; i < size; i++) {
        top = top << 8 | number[i];
    }
    for (; operand < end; top = 0) {
        *operand++ = top;
    }
}

static void from_operand(uint8_t *number, size_t size, const uint32_t *operand) {
    for (; size >= 4; size -= 4) {
        const uint32_t word = *operand++;
        uint8_t *bytes = &number[size - 4];
        bytes[0] = word >> 24, bytes[1] = word >> 16, bytes[2] = word >> 8, bytes[3] = word;
    }
    for (size_t i = 0; i < size; i++) {
        number[size - 1 - i] = *operand >> 8 * i;
    }
}

void lp_write_operands(lp_device *device, const lp_program *program, size_t size, size_t count,
                       const uint8_t *numbers) {
    const size_t stride = lp_engines[program->engine].operand_words;
    for (size_t i = 0; i < count; i++) {
        to_operand(&device->operands[i * stride], stride, &numbers[i * size], size);
    }
}

void lp_read_operands(const lp_device *device, const lp_program *program, size_t size, size_t first,
                      size_t count, uint8_t *numbers) {
    const size_t stride = lp_engines[program->engine].operand_words;
    for (size_t i = 0; i < count; i++) {
        from_operand(&numbers[i * size], size, &device->operands[(first + i) * stride]);
    }
}

uint32_t lp_add_to_checksum(const lp_device *device, const lp_program *program, unsigned entry,
                            uint32_t checksum) {
    const size_t words =
        program->entries[entry].outputs * lp_engines[program->engine].operand_words;
    for (size_t i = 0; i < words; i++) {
        checksum = (checksum + device->operands[i]) * LP_CHECKSUM_FACTOR;
        checksum ^= checksum >> 16;
    }
    return checksum;
}

/* Moves numbers into and out of the device's operands, which are in an engine's own form. */

#pragma once

#include "litepair/litepair.h"

static inline uint32_t *lp_operand(lp_device *device, const lp_program *program, size_t number) {
    return &device->operands[number * lp_engines[program->engine].operand_words];
}

/* Makes `count` big-endian numbers of `size` bytes the device's operands. */
void lp_write_operands(lp_device *device, const lp_program *program, size_t size, size_t count,
                       const uint8_t *numbers);

/* The reverse, from operand number `first` on. */
void lp_read_operands(const lp_device *device, const lp_program *program, size_t size, size_t first,
                      size_t count, uint8_t *numbers);

/* Continues a checksum, which starts from 0, over an entry's outputs. */
uint32_t lp_add_to_checksum(const uint32_t *outputs, const lp_program *program, unsigned entry,
                            uint32_t checksum);

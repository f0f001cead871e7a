/* Joins the exported driver to a simulated bus, through its hooks. */

#pragma once

#include <stdint.h>

typedef struct {
    uint32_t (*access)(uint32_t address, int is_write, uint32_t value);
    void (*wait)(uint32_t cycles); /* Until an interrupt. */
    char *origin;                  /* Bus addresses are signed distances from here. */
} simulated_bus;

extern simulated_bus bus;

#define LP_ENGINE0_BASE 0x100u
#define LP_ENGINE1_BASE 0x200u
#define LP_READ_REGISTER(address) bus.access(address, 0, 0)
#define LP_WRITE_REGISTER(address, value) bus.access(address, 1, value)
#define LP_BUS_ADDRESS(pointer) ((uint32_t)((uintptr_t)(pointer) - (uintptr_t)bus.origin))

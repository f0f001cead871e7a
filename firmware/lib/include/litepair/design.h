/* The shape of the tables that the host tool generates for each design. */

#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "litepair_design.h"

typedef struct {
    uint16_t address;
    uint16_t code_end; /* The instructions that must be loaded for this entry to run. */
    uint8_t inputs;
    uint8_t outputs;
    uint16_t first_page; /* In lp_pages, if its constants outnumber the registers. Else 0. */
    uint32_t cycles;
} lp_entry;

/* A stretch of an entry, which runs once its own constants have been loaded. */
typedef struct {
    const uint32_t *constants; /* NULL ends an entry's pages. */
    uint16_t first_constant;
    uint16_t constant_count;
    uint16_t address;
    uint32_t cycles;
} lp_page;

#define LP_SCRUB_OPERANDS 2

typedef struct {
    uintptr_t base;
    uint32_t signature; /* What the SIGNATURE register must read for this microcode to run. */
    unsigned registers;
    unsigned operand_words;
    unsigned instruction_halves;
    /* The program that overwrites the units' own state, and its first registers. */
    lp_entry scrub;
    const uint32_t *scrub_code;
    const uint32_t *scrub_operands;
} lp_engine;

/* A known answer that shows a lasting fault in a `confirm` entry, or in one that is guarded. */
typedef struct {
    unsigned entry;
    const uint32_t *operands; /* Its inputs, as the engine loads them. */
    uint32_t checksum;        /* Of their outputs. */
} lp_guard_answer;

/* A microcode image. If the design cannot run it, `absence` says why and it has no entry. */
typedef struct {
    const char *absence;
    const char *shortfall; /* If only a smaller form of the program fits: what the whole needs. */
    uint16_t engine;
    uint16_t parts; /* The engines, from that one on, that share a pairing's Miller loop. */
    const uint32_t *code;
    const uint32_t *constants;
    uint16_t base; /* Where the code is loaded. Its entries' addresses count from there. */
    uint16_t first_constant;
    uint16_t constant_count;
    uint16_t entry_count;    /* The program lacks those from here on, and any without outputs. */
    const lp_entry *entries; /* By LP_ENTRY_*, if the program is a curve's. */
    const lp_guard_answer *guard_answer; /* NULL if no secret relies on the program. */
} lp_program;

/* How a secret scalar is hidden. The comb reads `rounds`, and a ladder the swaps and an offset. */
typedef struct {
    uint16_t random_bits;
    uint16_t scale_bits;
    uint16_t mask_bits;
    uint16_t rounds;
    uint16_t low_swaps;
    uint16_t high_swaps;
    const uint32_t *moduli; /* The points' order and the offset; for X25519, then the twist's. */
} lp_blinding;

/* Every number is big-endian and `field_bytes` long, the order too. */
typedef struct {
    const char *name;
    const char *spellings; /* Lower case, without - and _, separated by spaces. */
    const char *absence;   /* Why the firmware has no program for it, if so. */
    size_t field_bytes;
    size_t gt_words; /* The numbers in a pairing's value, if it has a pairing. */
    size_t order_bytes;
    size_t order_bits;
    size_t cofactor_bits;
    const uint8_t *order;
    const uint32_t *order_words; /* The same in 32-bit words, lowest first. */
    const uint8_t *cofactor;
    const uint8_t *modulus;      /* NULL for a binary field. */
    const uint8_t *half_modulus; /* Rounded down. Only a pairing curve has it. */
    const uint8_t *generators;   /* That of G1, then that of G2 if the curve has a pairing. */
    const lp_blinding *blinding; /* NULL if the design leaves multiplications unprotected. */
    bool masks_signatures;
    bool is_left_out; /* By the profile. */
    /* By LP_PROGRAM_*. The curves that are left out share one table, in which all is absent. */
    const lp_program *programs;
} lp_curve;

/* If its program is absent, a curve has only its names. */
typedef struct {
    const char *name; /* NULL ends the table. */
    const char *spellings;
    uint8_t characteristic;
    uint8_t gt_words;
    uint16_t degree;
    uint16_t field_bytes;
    uint16_t word_bytes;       /* Of an element as its engine holds it, as in the next two. */
    const uint8_t *generators; /* The one generator, twice. */
    const uint8_t *samples;    /* A pair and its pairing. With a Miller stage, a second of each. */
    lp_program program;
} lp_eta_curve;

/* AES, SHA-512 or RSA at one size, smallest first. Its program's entries take ever more data. */
typedef struct {
    const char *operation; /* As `bench` names it. NULL ends the table. */
    const char *name;
    uint16_t bits;         /* Of the key, the digest or the modulus. */
    uint16_t payload_bits; /* What the last entry works through. */
    uint16_t register_bytes;
    uint16_t last_entry;
    struct {
        uint16_t width; /* Of a register, in bits. */
        uint16_t digits;
        uint8_t digit_bits;
        bool goes_right_to_left;
    } modular;
    const uint8_t *sample;    /* Inputs for the last entry. */
    uint32_t checksum;        /* Of their outputs. */
    uint32_t trials_checksum; /* AES's: of LP_AES_TRIAL_KEYS jobs of one block, from the sample. */
    lp_program program;
} lp_primitive;

/* An entry of a user's own program, on one curve. If it is absent, it has only its names. */
typedef struct {
    const char *name; /* PROGRAM.ENTRY. NULL ends the table. */
    const char *spelling;
    const char *curve;
    const char *curve_spellings;
    const char *absence;
    uint16_t word_bytes; /* Those of an element of the program's field. */
    uint8_t inputs;
    uint8_t outputs;
    bool is_variable_time;
    const lp_program *program;
    const lp_guard_answer *known; /* It also says which of the program's entries this is. */
} lp_own_entry;

typedef struct {
    const char *operation; /* NULL ends the table. */
    const lp_curve *curve;
    unsigned program;
    unsigned entry;
    const uint8_t *inputs;
    const uint8_t *outputs;
} lp_known_answer;

/* A protocol's console line, with the bytes of its reply. */
typedef struct {
    const char *operation; /* NULL ends the table. */
    const lp_curve *curve;
    const char *line;
    const uint8_t *answer;
    uint16_t answer_length;
    bool is_in_selftest; /* It runs a program that no earlier test does. */
} lp_sample;

extern const char lp_build_id[];
extern const lp_engine lp_engines[LP_ENGINE_COUNT];
extern const lp_curve lp_curves[LP_CURVE_COUNT];
extern const lp_page lp_pages[];
extern const lp_own_entry lp_own_entries[];
extern const lp_eta_curve lp_eta_curves[];
extern const lp_primitive lp_primitives[];
extern const lp_known_answer lp_known_answers[];
extern const lp_sample lp_samples[];

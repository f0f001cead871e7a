/*
 * LitePair's C API. Callers own all buffers.
 *
 * Numbers are big-endian and `field_bytes` long. A point is x then y. An Fp2 value is c0 then c1.
 * All zeros stands for the point at infinity, but an Edwards curve has (0, 1) in its place. After
 * an error, outputs are left as they were.
 */

#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "litepair/design.h"

/* Numbers in a point of G1, a point of G2 and, at most, a pairing's value. */
#define LP_G1_WORDS 2
#define LP_G2_WORDS 4
#define LP_GT_WORDS 12
#define LP_PAIR_WORDS (LP_G1_WORDS + LP_G2_WORDS)

#define LP_X25519_BYTES 32

/* A group's value is the count of numbers in a coordinate. A curve with no pairing has only G1. */
typedef enum { LP_G1 = 1, LP_G2 = 2 } lp_group;
#define LP_WORDS(group) (2u * (group))

typedef struct {
    const uint8_t *data;
    size_t length;
} lp_bytes;

/* The bytes of a string literal, without its terminator. */
#define LP_TEXT(literal) ((lp_bytes){(const uint8_t *)"" literal, sizeof literal - 1})

typedef enum {
    LP_OK,
    LP_UNSUPPORTED, /* The device's `cause` says why. */
    LP_BAD_LENGTH,
    LP_OUT_OF_RANGE,
    LP_NOT_ON_CURVE,
    LP_NOT_IN_SUBGROUP,
    LP_WRONG_ANSWER,
    LP_WRONG_GATEWARE,
    LP_ENGINE_FAULT, /* A job failed or hung, as `cause` says. The next job starts afresh. */
    LP_NO_SENSOR,
    LP_SENSOR_SATURATED,
    LP_SENSOR_MISWIRED,
    LP_INVALID, /* A signature, proof or ciphertext failed its check. */
    LP_BAD_ENCODING,
    LP_BAD_SECRET,
    LP_INFINITE_KEY,
    LP_BAD_PUBLIC_INPUT,
    LP_EMPTY_LIST,
    LP_FAULT_DETECTED, /* An engine's result failed its check, and is withheld. */
    LP_BAD_KEY_LENGTH,
    LP_PARTIAL_BLOCK,
    LP_EVEN_MODULUS,
    LP_BAD_BASE,
    LP_LIST_TOO_LONG,
    LP_FORGEABLE_KEY,
    LP_SMALL_ORDER,
    LP_WRONG_HASH,
    LP_WRONG_PROOF, /* For a precompile that fails, where a check would give LP_INVALID. */
    LP_BAD_PIECE,   /* The pieces of a long input do not belong together. */
    LP_ENTROPY_FAULT,
} lp_status;

typedef enum { LP_SENSOR_ANY, LP_SENSOR_XADC, LP_SENSOR_INA219, LP_SENSOR_INA226 } lp_sensor_kind;

/* Which power sensor to use, and how it is wired. A zero anywhere asks for the default. */
typedef struct {
    lp_sensor_kind kind; /* By default, an INA if one answers, and else the XADC. */
    enum { LP_RAIL_DEFAULT, LP_RAIL_CORE, LP_RAIL_BOARD } rail;
    uint8_t address; /* On I2C. */
    double shunt_ohms;
    double gain;    /* From the shunt to the converter. */
    double divider; /* From the rail to the converter. */
} lp_sensor;

/* Of a job, before the one that ends it; or of the jobs of a split pairing together. */
#define LP_MAX_STEPS (7 + 4 * LP_MAX_PARTS)

/* The programs that the driver keeps track of in one engine. */
#define LP_RESIDENT_PROGRAMS 4

typedef struct {
    uint32_t kind;
    uint32_t address;
    uint16_t first;
    uint16_t count;
} lp_step;

/*
 * The driver's state: one per SoC, zeroed before use, and used by one thread at a time. The
 * engines read and write it as bus masters.
 */
typedef struct {
    uint64_t cycles;   /* Those in which microcode has run. Of parts, the slowest counts. */
    lp_sensor sensor;  /* Callers may set it. */
    const char *cause; /* Of the last LP_UNSUPPORTED or LP_ENGINE_FAULT. */
    unsigned guards;   /* The guarded calls in progress. */
    struct lp_resident {
        const lp_program *program; /* The one whose constants are loaded. */
        struct lp_code {
            const lp_program *program;
            unsigned instructions;    /* How many of its first ones the engine holds. */
        } code[LP_RESIDENT_PROGRAMS]; /* The latest to run comes first. */
        bool is_wiped;
    } resident[LP_ENGINE_COUNT];
    struct lp_prepared_key {
        const lp_curve *curve; /* NULL, or that of the last Groth16 key to pass its checks. */
        uint8_t points[(LP_G1_WORDS + 3 * LP_G2_WORDS) * LP_MAX_FIELD_BYTES];
        uint8_t miller_value[LP_GT_WORDS * LP_MAX_FIELD_BYTES]; /* Of alpha and beta. */
    } prepared_key;
    struct lp_randomness {
        struct lp_drbg {
            uint32_t inner[8], outer[8], value[8];
        } drbg;
        uint32_t mask_key[8];
        uint64_t uses; /* Of the mask key. */
        bool is_started, has_seed;
    } randomness;
    lp_step steps[LP_MAX_STEPS + 1];
    uint32_t operands[LP_MAX_JOB_WORDS];
    uint32_t held_outputs[LP_MAX_OUTPUT_WORDS]; /* Of a guarded job's first run, or of parts. */
} lp_device;

/* Finds a curve by any of its names, ignoring case, - and _. Returns NULL if there is none. */
const lp_curve *lp_find_curve(const char *name, size_t length);

const uint8_t *lp_generator(const lp_curve *curve, lp_group group);

/* LP_UNSUPPORTED unless this firmware has the entry. */
lp_status lp_require_entry(lp_device *device, const lp_curve *curve, unsigned program,
                           unsigned entry);

/*
 * Runs one entry (LP_ENTRY_*) of one of a curve's programs (LP_PROGRAM_*), with no check of its
 * inputs. `inputs` and `outputs` hold as many numbers as the entry says, and may overlap. If
 * `outputs` is NULL, they stay in `device->operands`, in the engine's own form.
 */
lp_status lp_run(lp_device *device, const lp_curve *curve, unsigned program, unsigned entry,
                 const uint8_t *inputs, uint8_t *outputs);

/* Copies `count` of the last run's outputs, from number `first` on. */
void lp_read_outputs(const lp_device *device, const lp_curve *curve, unsigned program, size_t first,
                     size_t count, uint8_t *outputs);

/* Loads an entry's microcode ahead of time. lp_run does so by itself when it has to. */
lp_status lp_load(lp_device *device, const lp_curve *curve, unsigned program, unsigned entry);

/*
 * Within a guarded call, each job runs twice, with its microcode loaded anew, and results that
 * differ are withheld. That catches a passing fault. Against a lasting one, lp_pair and a hash to
 * G2 also run on a known answer, so guard them if a point is secret. A function that takes a secret
 * needs no guard: unless it says otherwise, it checks its own result against both kinds.
 */
#define LP_GUARDED(device, call) ((device)->guards++, lp_end_guard(device, call))
lp_status lp_end_guard(lp_device *device, lp_status status);

/*
 * Overwrites what earlier calls left of their secrets: in the engines, in the device and in this
 * thread's stack below the caller. Call it when you have finished with a key.
 */
lp_status lp_wipe(lp_device *device);

/* Zeroes a buffer, in a way that the compiler cannot drop. */
void lp_wipe_bytes(void *bytes, size_t length);

/* Checks an untrusted point's range, curve and subgroup. Infinity fails as not on the curve. */
lp_status lp_check_point(lp_device *device, const lp_curve *curve, const uint8_t *point);

/*
 * Computes scalar * point, with the design's defences and in a time that does not depend on the
 * scalar. The scalar may be any value of `order_bytes` bytes, padded to `field_bytes`. The point is
 * checked; NULL means the generator.
 */
lp_status lp_ecmul(lp_device *device, const lp_curve *curve, const uint8_t *scalar,
                   const uint8_t *point, uint8_t *product);

/* The same in G2, on the twist of a pairing curve. */
lp_status lp_g2mul(lp_device *device, const lp_curve *curve, const uint8_t *scalar,
                   const uint8_t *point, uint8_t *product);

/* The same in either group, unblinded and unchecked, of a finite point of the subgroup. */
lp_status lp_multiply_trusted(lp_device *device, const lp_curve *curve, lp_group group,
                              const uint8_t *scalar, const uint8_t *point, uint8_t *product);

/*
 * Cofactor ECDH (SP 800-56A): the x of cofactor * secret * peer. The secret is from 1 to the order
 * less 1, and the peer's point is checked in full. cp256_k4 is too weak, and is refused.
 */
lp_status lp_ecdh(lp_device *device, const lp_curve *curve, const uint8_t *secret,
                  const uint8_t *peer, uint8_t *shared);

/* X25519 on the little-endian strings of RFC 7748. A point of small order is LP_SMALL_ORDER. */
lp_status lp_x25519(lp_device *device, const uint8_t *scalar, const uint8_t *u, uint8_t *result);

/* Adds two points of a Weierstrass curve. Each is checked, unless it is infinity. */
lp_status lp_ecadd(lp_device *device, const lp_curve *curve, const uint8_t *points, uint8_t *sum);

/*
 * Computes the optimal ate pairing of `pair`, a point of G1 followed by one of G2. Both are
 * checked, unless they are infinity; NULL means the generators. The coefficient of i^a v^b w^c is
 * number a + 2b + 6c of `gt`. On cp256_k4 it is the Tate pairing, with four numbers and no
 * products.
 */
lp_status lp_pair(lp_device *device, const lp_curve *curve, const uint8_t *pair, uint8_t *gt);

/* The same for points that are known to be finite and in their subgroups. */
lp_status lp_pair_trusted(lp_device *device, const lp_curve *curve, const uint8_t *pair,
                          uint8_t *gt);

/* A product of pairings in progress. */
typedef struct {
    const lp_curve *curve;
    size_t waiting; /* Pairs that follow the running product in `words`. */
    uint8_t words[(LP_GT_WORDS + LP_MAX_BATCH * LP_PAIR_WORDS) * LP_MAX_FIELD_BYTES];
    bool is_empty;
} lp_product;

void lp_product_start(lp_product *product, const lp_curve *curve);

/* Checks a pair and multiplies it in. Either point may be infinity. A refused pair is left out. */
lp_status lp_product_add(lp_device *device, lp_product *product, const uint8_t *pair);

/* The same for a point of G1 and one of G2 that are known to be in their subgroups. */
lp_status lp_product_add_trusted(lp_device *device, lp_product *product, const uint8_t *p,
                                 const uint8_t *q);

/* Applies the one final exponentiation. */
lp_status lp_product_finish(lp_device *device, lp_product *product, uint8_t *gt);

/* Finishes a product, which uses it up. LP_OK if it is one, and else LP_INVALID. */
lp_status lp_product_verify(lp_device *device, lp_product *product);

/* Whether a value is the point at infinity, or the identity of the pairing's target group. */
bool lp_is_infinity(const lp_curve *curve, const uint8_t *point, size_t words);
bool lp_is_gt_one(const lp_curve *curve, const uint8_t *gt);

/* Runs a bare operation on stored operands. LP_WRONG_ANSWER if the result is not the stored one. */
lp_status lp_check_known_answer(lp_device *device, const lp_known_answer *test);

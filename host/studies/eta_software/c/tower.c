#include "tower.h"

static inline void quadratic_add(quadratic *sum, const quadratic *a, const quadratic *b) {
    add(&sum->c0, &a->c0, &b->c0);
    add(&sum->c1, &a->c1, &b->c1);
}

/* Adds a s to the sum, which must not be a. */
static inline void add_times_s(quadratic *sum, const quadratic *a) {
    add(&sum->c0, &sum->c0, &a->c1);
    add(&sum->c1, &sum->c1, &a->c0);
    add(&sum->c1, &sum->c1, &a->c1);
}

static void quadratic_multiply(const arithmetic *field, quadratic *product, const quadratic *a,
                               const quadratic *b) {
    element low, high, a_sum, b_sum;
    add(&a_sum, &a->c0, &a->c1);
    add(&b_sum, &b->c0, &b->c1);
    field->multiply(&low, &a->c0, &b->c0);
    field->multiply(&high, &a->c1, &b->c1);
    field->multiply(&product->c1, &a_sum, &b_sum);
    add(&product->c0, &low, &high);
    add(&product->c1, &product->c1, &low);
}

static void quadratic_square(const arithmetic *field, quadratic *square, const quadratic *a) {
    field->square(&square->c0, &a->c0);
    field->square(&square->c1, &a->c1);
    add(&square->c0, &square->c0, &square->c1);
}

static void quadratic_invert(const arithmetic *field, quadratic *a) {
    element sum, norm, square;
    add(&sum, &a->c0, &a->c1);
    field->multiply(&norm, &a->c0, &sum);
    field->square(&square, &a->c1);
    add(&norm, &norm, &square);
    invert(field, &norm, &norm);
    field->multiply(&a->c0, &sum, &norm);
    field->multiply(&a->c1, &a->c1, &norm);
}

void quartic_multiply(const arithmetic *field, quartic *product, const quartic *a,
                      const quartic *b) {
    quadratic high, a_sum, b_sum;
    quadratic_add(&a_sum, &a->low, &a->high);
    quadratic_add(&b_sum, &b->low, &b->high);
    quadratic_multiply(field, &high, &a->high, &b->high);
    quadratic_multiply(field, &product->low, &a->low, &b->low);
    quadratic_multiply(field, &product->high, &a_sum, &b_sum);
    quadratic_add(&product->high, &product->high, &product->low);
    add_times_s(&product->low, &high);
}

/* (low + high t)(g + t) = (low g + high s) + (high g + low + high) t. */
void multiply_by_line(const arithmetic *field, quartic *f, const quadratic *g) {
    element g_sum, low_sum, high_sum;
    add(&g_sum, &g->c0, &g->c1);
    add(&low_sum, &f->low.c0, &f->low.c1);
    add(&high_sum, &f->high.c0, &f->high.c1);
    element low[3], high[3];
    field->multiply(&low[0], &f->low.c0, &g->c0);
    field->multiply(&high[0], &f->high.c0, &g->c0);
    field->multiply(&low[1], &f->low.c1, &g->c1);
    field->multiply(&high[1], &f->high.c1, &g->c1);
    field->multiply(&low[2], &low_sum, &g_sum);
    field->multiply(&high[2], &high_sum, &g_sum);
    /* All the sums in one pass, which saves most of their loads and stores. */
#pragma omp simd
    for (int i = 0; i < WORDS; i++) {
        uint64_t f0 = f->low.c0.words[i], f1 = f->low.c1.words[i];
        uint64_t f2 = f->high.c0.words[i], f3 = f->high.c1.words[i];
        f->low.c0.words[i] = low[0].words[i] ^ low[1].words[i] ^ f3;
        f->low.c1.words[i] = low[0].words[i] ^ low[2].words[i] ^ f2 ^ f3;
        f->high.c0.words[i] = high[0].words[i] ^ high[1].words[i] ^ f0 ^ f2;
        f->high.c1.words[i] = high[0].words[i] ^ high[2].words[i] ^ f1 ^ f3;
    }
}

/* The conjugate's square, divided by the norm. */
void make_unitary(const arithmetic *field, quartic *f) {
    quadratic shared, high_square, norm;
    quadratic_square(field, &shared, &f->low);
    quadratic_square(field, &high_square, &f->high);
    add_times_s(&shared, &high_square);
    quadratic_multiply(field, &norm, &f->low, &f->high);
    quadratic_add(&norm, &norm, &shared);
    quadratic_invert(field, &norm);
    quadratic_add(&shared, &shared, &high_square);
    quadratic_multiply(field, &f->low, &shared, &norm);
    quadratic_multiply(field, &f->high, &high_square, &norm);
}

void conjugate(quartic *f) { quadratic_add(&f->low, &f->low, &f->high); }

/* Squaring has period 1223 on the coefficients and period 4 on s and t. */
void square_repeatedly(const arithmetic *field, quartic *f, int times) {
    for (int i = 0; i < times % DEGREE; i++) {
        field->square(&f->low.c0, &f->low.c0);
        field->square(&f->low.c1, &f->low.c1);
        field->square(&f->high.c0, &f->high.c0);
        field->square(&f->high.c1, &f->high.c1);
    }
    for (int i = 0; i < times % 4; i++) {
        add(&f->low.c0, &f->low.c0, &f->low.c1);
        add(&f->high.c0, &f->high.c0, &f->high.c1);
        add_times_s(&f->low, &f->high);
    }
}

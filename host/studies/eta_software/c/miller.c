#include "miller.h"

/* The line is g + t. Its constant beta cancels the 1 - delta that is due to yP, so both are left
 * out: a root keeps that 1 as it is. */
static void line(const arithmetic *field, quadratic *g, const points *at) {
    field->multiply(&g->c0, &at->xp, &at->xq);
    add(&g->c1, &at->xp, &at->xq);
    add(&g->c0, &g->c0, &at->yp);
    add(&g->c0, &g->c0, &at->yq);
}

/* G (G + xQ + xP^2 + s), where G is the line. */
void first_step(const arithmetic *field, quartic *f, const points *at) {
    quadratic g;
    line(field, &g, at);
    element offset;
    field->square(&offset, &at->xp);
    add(&offset, &offset, &at->xq);
    *f = (quartic){.low = g};
    add(&f->low.c0, &f->low.c0, &offset);
    f->low.c1.words[0] ^= 1;
    f->high.c0.words[0] = 1;
    multiply_by_line(field, f, &g);
}

void skip_round(const arithmetic *field, points *at) {
    field->root(&at->xp, &at->xp);
    field->square(&at->xq, &at->xq);
    field->root(&at->yp, &at->yp);
    field->square(&at->yq, &at->yq);
}

void run_round(const arithmetic *field, quartic *f, points *at) {
    quadratic g;
    skip_round(field, at);
    line(field, &g, at);
    multiply_by_line(field, f, &g);
}

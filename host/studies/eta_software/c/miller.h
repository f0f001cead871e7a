/* The steps of the eta_T Miller loop on y^2 + y = x^3 + x, where alpha = delta = 0, beta = 1. */

#pragma once

#include "tower.h"

enum { ROUNDS = (DEGREE - 1) / 2 };

typedef struct {
    element xp, yp, xq, yq;
} points;

/* Sets f to the value with which the loop starts. */
void first_step(const arithmetic *field, quartic *f, const points *at);

/* Moves the points on by one round: two roots and two squares. */
void skip_round(const arithmetic *field, points *at);

/* Moves the points on, and multiplies f by their line. */
void run_round(const arithmetic *field, quartic *f, points *at);

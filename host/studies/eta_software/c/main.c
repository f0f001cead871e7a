/* The program that program.py drives, and whose input it has checked.
 *
 *   paths                  Lists the paths that can run here.
 *   PATH pair THREADS      Pairs each xP yP xQ yQ on standard input.
 *   PATH OPERATION TIMES   For each a b there, replaces a so often by its square, root or inverse,
 *                          or by its product with b.
 *
 * An element is 320 hex digits. Each result is a line of JSON, with the time that it took. */

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "pairing.h"
#include "paths.h"
#include "stopwatch.h"

static _Noreturn void refuse(const char *problem, const char *argument) {
    fprintf(stderr, "%s: %s\n", problem, argument);
    exit(2);
}

static bool read_element(element *a) {
    for (int i = WORDS - 1; i >= 0; i--) {
        if (scanf("%16" SCNx64, &a->words[i]) != 1) {
            return false;
        }
    }
    return true;
}

static void print_sample(reading elapsed, const element *values, int count, const team *granted) {
    printf("{\"nanoseconds\": %" PRIu64 ", \"ticks\": %" PRIu64 ", \"values\": [",
           elapsed.nanoseconds, elapsed.ticks);
    for (int i = 0; i < count; i++) {
        printf("%s\"", i ? ", " : "");
        for (int word = WORDS - 1; word >= 0; word--) {
            printf("%016" PRIx64, values[i].words[word]);
        }
        printf("\"");
    }
    printf("], \"bounds\": [");
    for (int i = 0; granted && i <= granted->threads; i++) {
        printf("%s%d", i ? ", " : "", granted->bounds[i]);
    }
    printf("]}\n");
}

static void serve_pairings(const arithmetic *field, int threads) {
    points input;
    step_costs costs = {0};
    while (read_element(&input.xp) && read_element(&input.yp) && read_element(&input.xq) &&
           read_element(&input.yq)) {
        if (costs.round == 0) {
            costs = measure_steps(field, &input);
        }
        quartic gt;
        reading start = now();
        team granted = pair(field, &gt, &input, threads, &costs);
        reading elapsed = since(start);
        print_sample(elapsed, (element[]){gt.low.c0, gt.low.c1, gt.high.c0, gt.high.c1}, 4,
                     &granted);
    }
}

typedef enum { MULTIPLY, SQUARE, ROOT, INVERSE, OPERATIONS } operation;

static operation operation_named(const char *name) {
    static const char *const names[OPERATIONS] = {"multiply", "square", "root", "inverse"};
    for (operation each = 0; each < OPERATIONS; each++) {
        if (strcmp(name, names[each]) == 0) {
            return each;
        }
    }
    refuse("unknown operation", name);
}

static void serve_operation(const arithmetic *field, operation chosen, int times) {
    element a, b;
    while (read_element(&a) && read_element(&b)) {
        reading start = now();
        for (int i = 0; i < times; i++) {
            if (chosen == MULTIPLY) {
                field->multiply(&a, &a, &b);
            } else if (chosen == SQUARE) {
                field->square(&a, &a);
            } else if (chosen == ROOT) {
                field->root(&a, &a);
            } else {
                invert(field, &a, &a);
            }
        }
        print_sample(since(start), &a, 1, NULL);
    }
}

static void serve(const arithmetic *field, const char *job, const char *count_text) {
    int count = atoi(count_text);
    if (strcmp(job, "pair") != 0) {
        serve_operation(field, operation_named(job), count);
    } else if (1 <= count && count <= MAX_THREADS) {
        serve_pairings(field, count);
    } else {
        refuse("bad number of threads", count_text);
    }
}

int main(int argc, char **argv) {
    path paths[MAX_PATHS];
    int count = find_paths(paths);
    if (argc == 2 && strcmp(argv[1], "paths") == 0) {
        for (int i = 0; i < count; i++) {
            puts(paths[i].name);
        }
        return 0;
    }
    if (argc != 4) {
        refuse("usage", "paths | PATH pair THREADS | PATH OPERATION TIMES");
    }
    for (int i = 0; i < count; i++) {
        if (strcmp(argv[1], paths[i].name) == 0) {
            serve(paths[i].field, argv[2], argv[3]);
            return 0;
        }
    }
    refuse("this processor cannot run the path", argv[1]);
}

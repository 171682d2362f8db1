/* A window is 16x16 cells of a field, which the vector kernel brings up to date in one visit. */
#ifndef FIELD_WINDOW_H
#define FIELD_WINDOW_H

#include "grid/ground.h"

enum {
    WINDOW_SIDE = 16,
    WINDOW_CELLS = WINDOW_SIDE * WINDOW_SIDE
};

/* What a field keeps of each cell's next step. Where several steps are equally good, it keeps the
 * one with the lowest code. So the choice cannot depend on the order in which they were found. */
enum {
    NEXT_UNREACHED,
    NEXT_AT_END,
    NEXT_FIRST_MOVE /* This and those after it are the moves, in their order. */
};

/* A field stores the bits of each cost, flipped so that memory full of zeros means infinity. */
#define INFINITY_BITS UINT64_C(0x7FF0000000000000)

FORCE_INLINE double cost_from_stored(uint64_t stored) {
    return real_of(stored ^ INFINITY_BITS);
}

FORCE_INLINE uint64_t stored_from_cost(double g) {
    return bits_of(g) ^ INFINITY_BITS;
}

/* Beside a huge sum a tiny step would be lost in rounding, and next steps could then go in circles.
 * So a step always adds at least this share of the sum, which is its last digit. */
#define LEAST_STEP_SHARE 0x1p-52

FORCE_INLINE double g_after_step(double g, double step) {
    const double least = fabs(g) * LEAST_STEP_SHARE;
    return g + MAX(step, least);
}

/* What is the same for every window of a field. */
typedef struct sweep_rules {
    pricing prices;
    astar_cut_corners cut_corners;
    size_t move_count;
    const grid_ground *ground;
    double upward;             /* It is -1 where steps are walked toward the ends, and else 1. */
    bool may_lose_steps;       /* If it is false, g_after_step is a plain sum. */
    bool may_lose_cheap_steps; /* Costs differ so much that this may happen without any link. */
    bool has_triangles;        /* A cell may be reached at any angle. See kernel_triangles.h. */
    double max_g;
    /* A sweep toward a goal estimates the rest by these prices, as in fast/heuristic.h. */
    double per_long;
    double per_short;
    double across; /* The gap to the goal is first multiplied by these lengths of a cell. */
    double down;
} sweep_rules;

/* A step whose cost is not what the ground says, because of a link or an avoided cell. */
typedef struct step_patch {
    uint16_t cell; /* Its place in the window. */
    uint16_t move; /* Toward the neighbour that it is reached from. */
    double cost;
} step_patch;

typedef struct window {
    /* Each of these points to the top-left cell, and has rows that are `stride` cells apart. */
    uint64_t *costs;
    uint8_t *next;
    cost_plane terrain;
    const double *heights; /* It is NULL on flat ground. */
    size_t stride;
    ptrdiff_t to_upcoming;              /* The next window begins so many cells after this one. */
    const double *lengths[WINDOW_SIDE]; /* For each row, the length of each move from it. */
    astar_point corner;
    const step_patch *patches;
    size_t patch_count;
    double columns_to_goal[WINDOW_SIDE];
    double rows_to_goal[WINDOW_SIDE];

    /* What the visit did. A cell's key is its new cost plus its estimate, or infinity if its cost
     * has not changed. */
    double keys[WINDOW_CELLS];
    uint32_t changed;
    uint32_t newly_reached;
    uint32_t rounds;
} window;

/* Lowers the window's costs until no step inside it can lower any, and sets their next steps. All
 * three give the same results. */
typedef void (*sweep_kernel)(const sweep_rules *rules, window *view);
void astar_sweep_portable(const sweep_rules *rules, window *view);
void astar_sweep_avx2(const sweep_rules *rules, window *view);
void astar_sweep_avx512(const sweep_rules *rules, window *view);

#endif

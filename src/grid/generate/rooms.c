/* Nine areas: two walls across and two down, each with a door at either end and a wide one in the
 * middle. The plan is drawn for a side of 20, and scaled. */
#include "grid/generate/generators.h"

enum {
    PLAN_SIDE = 20,
    SMALLEST_DIVIDED_SIDE = 5
};

/* The plan is symmetric, so a place is measured from the nearer edge. */
static int32_t from_edge(int32_t place, int32_t side) {
    return MIN(place, side - 1 - place);
}

static int32_t scaled(int32_t plan_place, int32_t side) {
    return plan_place * side / PLAN_SIDE;
}

static bool on_wall_line(int32_t place, int32_t side) {
    return side >= SMALLEST_DIVIDED_SIDE && from_edge(place, side) == scaled(7, side);
}

static bool in_doorway(int32_t place, int32_t side) {
    const int32_t depth = from_edge(place, side);
    const int32_t door = scaled(3, side);
    const bool end_door = depth >= door && depth < MAX(scaled(4, side), door + 1);
    return side < SMALLEST_DIVIDED_SIDE || end_door ||
           depth >= MAX(scaled(8, side), scaled(7, side) + 1);
}

bool astar_generate_rooms(astar_grid *grid, const astar_generate_options *options) {
    const int32_t width = options->width;
    const int32_t height = options->height;
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x++) {
            set_wall(grid, x, y,
                     (on_wall_line(x, width) && !in_doorway(y, height)) ||
                         (on_wall_line(y, height) && !in_doorway(x, width)));
        }
    }
    return true;
}

/* A lower bound on distances where rows differ in length, as they do in longitude and latitude.
 *
 * Near a pole a step across is very short, so counting columns says next to nothing. Instead, each
 * row is bent into a circle around one axis, and the cells become points in space. No path can be
 * shorter than the straight line between two of them. */
#include "grid/ground.h"

double astar_ground_chord(const grid_ground *ground, astar_point from, astar_point to) {
    const row_circle a = ground->circles[from.y];
    const row_circle b = ground->circles[to.y];
    const double sine = sin((from.x - to.x) * ground->column_angle / 2);
    return sqrt((a.radius - b.radius) * (a.radius - b.radius) +
                (a.along_axis - b.along_axis) * (a.along_axis - b.along_axis) +
                4 * a.radius * b.radius * sine * sine);
}

/* A row's radius is its step across, divided by the angle between columns. That angle must be so
 * large that the radius never changes by more than a step down. */
static double least_column_angle(const move_lengths *rows, int32_t height) {
    double angle = 0;
    for (int32_t y = 0; y + 1 < height; y++) {
        angle = MAX(angle, fabs(rows[y + 1].of[EAST] - rows[y].of[EAST]) / rows[y].of[SOUTH]);
    }
    return MIN(angle, 1);
}

void astar_ground_fit_circles(grid_ground *ground, int32_t width, int32_t height) {
    const move_lengths *const rows = ground->rows;
    row_circle *const circles = ground->circles;
    ground->column_angle = (ground->given.wrap & ASTAR_WRAP_X) != 0
                               ? 2 * PI / width
                               : least_column_angle(rows, height);
    circles[0] = (row_circle){rows[0].of[EAST] / ground->column_angle, 0};
    for (int32_t y = 1; y < height; y++) {
        const double radius = rows[y].of[EAST] / ground->column_angle;
        const double outward = radius - circles[y - 1].radius;
        const double down = rows[y - 1].of[SOUTH];
        circles[y] = (row_circle){radius, circles[y - 1].along_axis +
                                              sqrt(MAX(down * down - outward * outward, 0))};
    }
    /* Shrinking the whole shape makes the bound hold for every move, whatever the lengths are. */
    double scale = 1;
    for (int32_t y = 0; y < height; y++) {
        for (uint32_t move = 0; move < MOVE_COUNT; move++) {
            if (rows[y].of[move] < HUGE_VAL) {
                const astar_point to = {MOVE_X[move], y + MOVE_Y[move]};
                const double chord = astar_ground_chord(ground, (astar_point){0, y}, to);
                scale = MIN(scale, rows[y].of[move] / chord * (1 - 1e-9));
            }
        }
    }
    for (int32_t y = 0; y < height; y++) {
        circles[y] = (row_circle){circles[y].radius * scale, circles[y].along_axis * scale};
    }
}

#include "cli/view/camera.h"

#include "base/compiler.h"

enum {
    MOST_FITTED_DOTS = 4,
    MOST_DOTS = 8
};

static int32_t cells_in(const camera *eye, int32_t dots) {
    return MAX(1, dots * eye->cells_a_dot / eye->dots_a_cell);
}

static int32_t cells_across(const camera *eye) {
    return cells_in(eye, eye->columns);
}

static int32_t cells_down(const camera *eye) {
    return cells_in(eye, 2 * eye->rows);
}

static int32_t clamp(int32_t value, int32_t least, int32_t most) {
    return MAX(least, MIN(value, most));
}

/* Blocks keep their places on the map, so that panning does not make them shimmer. */
static void settle(camera *eye) {
    const int32_t side = eye->cells_a_dot;
    eye->corner.x =
        clamp(eye->corner.x / side, 0, divide_up(eye->map_width - cells_across(eye), side)) * side;
    eye->corner.y =
        clamp(eye->corner.y / side, 0, divide_up(eye->map_height - cells_down(eye), side)) * side;
}

static camera fitted(camera eye) {
    const int32_t dots = MIN(eye.columns / eye.map_width, 2 * eye.rows / eye.map_height);
    eye.dots_a_cell = clamp(dots / 2 * 2, 1, MOST_FITTED_DOTS);
    eye.cells_a_dot =
        MAX(divide_up(eye.map_width, eye.columns), divide_up(eye.map_height, 2 * eye.rows));
    eye.corner = (astar_point){0, 0};
    eye.zoomed = false;
    return eye;
}

void camera_frame(camera *eye, const scene *shown, int32_t columns, int32_t rows) {
    eye->zoomed &= shown->width == eye->map_width && shown->height == eye->map_height;
    eye->map_width = shown->width;
    eye->map_height = shown->height;
    eye->columns = MAX(columns, 1);
    eye->rows = MAX(rows, 1);
    if (eye->zoomed) {
        settle(eye);
    } else {
        *eye = fitted(*eye);
    }
}

void camera_zoom(camera *eye, bool closer, astar_point anchor) {
    const camera whole = fitted(*eye);
    const int32_t column = (anchor.x - eye->corner.x) * eye->dots_a_cell / eye->cells_a_dot;
    const int32_t dot_row = (anchor.y - eye->corner.y) * eye->dots_a_cell / eye->cells_a_dot;
    if (closer ? eye->cells_a_dot > 1 : eye->dots_a_cell == 1) {
        eye->cells_a_dot = closer ? eye->cells_a_dot / 2 : eye->cells_a_dot * 2;
    } else {
        eye->dots_a_cell = closer ? MIN(eye->dots_a_cell * 2, MOST_DOTS) : eye->dots_a_cell / 2;
    }
    if (eye->dots_a_cell * whole.cells_a_dot <= whole.dots_a_cell * eye->cells_a_dot) {
        *eye = whole;
        return;
    }
    eye->zoomed = true;
    eye->corner = (astar_point){anchor.x - column * eye->cells_a_dot / eye->dots_a_cell,
                                anchor.y - dot_row * eye->cells_a_dot / eye->dots_a_cell};
    camera_reveal(eye, anchor);
}

void camera_pan(camera *eye, int32_t across, int32_t down) {
    eye->corner.x += across * MAX(cells_across(eye) / 4, eye->cells_a_dot);
    eye->corner.y += down * MAX(cells_down(eye) / 4, eye->cells_a_dot);
    settle(eye);
}

void camera_reveal(camera *eye, astar_point cell) {
    eye->corner.x = clamp(eye->corner.x, cell.x - cells_across(eye) + eye->cells_a_dot, cell.x);
    eye->corner.y = clamp(eye->corner.y, cell.y - cells_down(eye) + eye->cells_a_dot, cell.y);
    settle(eye);
}

astar_point camera_clamp(const camera *eye, astar_point cell) {
    return (astar_point){
        clamp(cell.x, eye->corner.x, MIN(eye->corner.x + cells_across(eye), eye->map_width) - 1),
        clamp(cell.y, eye->corner.y, MIN(eye->corner.y + cells_down(eye), eye->map_height) - 1)};
}

block camera_block(const camera *eye, int32_t column, int32_t dot_row) {
    return (block){{eye->corner.x + column * eye->cells_a_dot / eye->dots_a_cell,
                    eye->corner.y + dot_row * eye->cells_a_dot / eye->dots_a_cell},
                   eye->cells_a_dot,
                   eye->cells_a_dot};
}

int32_t camera_used_columns(const camera *eye) {
    return MIN(eye->columns, divide_up(eye->map_width * eye->dots_a_cell, eye->cells_a_dot));
}

#include "cli/view/camera.h"

#include "base/compiler.h"
#include "render/steps.h"

enum {
    MAX_FITTED_DOTS = 4,
    MAX_DOTS = 8
};

static int32_t cells_in(const camera *cam, int32_t dots) {
    return MAX(1, dots * cam->cells_per_dot / cam->dots_per_cell);
}

static int32_t cells_across(const camera *cam) {
    return cells_in(cam, cam->columns);
}

static int32_t cells_down(const camera *cam) {
    return cells_in(cam, 2 * cam->rows);
}

static int32_t clamp(int32_t value, int32_t min, int32_t max) {
    return MAX(min, MIN(value, max));
}

/* Keeps the view on the map. It moves by whole dots, so that each dot always covers the same cells
 * and panning does not flicker. */
static void align(camera *cam) {
    const int32_t side = cam->cells_per_dot;
    cam->corner.x =
        clamp(cam->corner.x / side, 0, divide_up(cam->map_width - cells_across(cam), side)) * side;
    cam->corner.y =
        clamp(cam->corner.y / side, 0, divide_up(cam->map_height - cells_down(cam), side)) * side;
}

static camera fitted(camera cam) {
    const int32_t dots = MIN(cam.columns / cam.map_width, 2 * cam.rows / cam.map_height);
    cam.dots_per_cell = clamp(dots / 2 * 2, 1, MAX_FITTED_DOTS);
    cam.cells_per_dot =
        MAX(divide_up(cam.map_width, cam.columns), divide_up(cam.map_height, 2 * cam.rows));
    cam.corner = (astar_point){0, 0};
    cam.zoomed = false;
    return cam;
}

void camera_frame(camera *cam, const scene *shown, int32_t columns, int32_t rows) {
    cam->zoomed &= shown->width == cam->map_width && shown->height == cam->map_height;
    cam->map_width = shown->width;
    cam->map_height = shown->height;
    cam->hex = astar_grid_moves(shown->grid)->hex;
    cam->columns = MAX(columns, 1);
    cam->rows = MAX(rows, 1);
    if (cam->zoomed) {
        align(cam);
    } else {
        *cam = fitted(*cam);
    }
}

void camera_zoom(camera *cam, bool closer, astar_point anchor) {
    const camera whole = fitted(*cam);
    const int32_t column = (anchor.x - cam->corner.x) * cam->dots_per_cell / cam->cells_per_dot;
    const int32_t dot_row = (anchor.y - cam->corner.y) * cam->dots_per_cell / cam->cells_per_dot;
    if (closer ? cam->cells_per_dot > 1 : cam->dots_per_cell == 1) {
        cam->cells_per_dot = closer ? cam->cells_per_dot / 2 : cam->cells_per_dot * 2;
    } else {
        cam->dots_per_cell =
            closer ? MIN(cam->dots_per_cell * 2, MAX_DOTS) : cam->dots_per_cell / 2;
    }
    if (cam->dots_per_cell * whole.cells_per_dot <= whole.dots_per_cell * cam->cells_per_dot) {
        *cam = whole;
        return;
    }
    cam->zoomed = true;
    cam->corner = (astar_point){anchor.x - column * cam->cells_per_dot / cam->dots_per_cell,
                                anchor.y - dot_row * cam->cells_per_dot / cam->dots_per_cell};
    camera_reveal(cam, anchor);
}

void camera_pan(camera *cam, int32_t across, int32_t down) {
    cam->corner.x += across * MAX(cells_across(cam) / 4, cam->cells_per_dot);
    cam->corner.y += down * MAX(cells_down(cam) / 4, cam->cells_per_dot);
    align(cam);
}

void camera_reveal(camera *cam, astar_point cell) {
    cam->corner.x = clamp(cam->corner.x, cell.x - cells_across(cam) + cam->cells_per_dot, cell.x);
    cam->corner.y = clamp(cam->corner.y, cell.y - cells_down(cam) + cam->cells_per_dot, cell.y);
    align(cam);
}

astar_point camera_clamp(const camera *cam, astar_point cell) {
    return (astar_point){
        clamp(cell.x, cam->corner.x, MIN(cam->corner.x + cells_across(cam), cam->map_width) - 1),
        clamp(cell.y, cam->corner.y, MIN(cam->corner.y + cells_down(cam), cam->map_height) - 1)};
}

static int32_t divide_down(int32_t amount, int32_t by) {
    return (amount < 0 ? amount - by + 1 : amount) / by;
}

/* Hexagons are shown as staggered bricks, which touch in just the same way. */
astar_point camera_dot(const camera *cam, astar_point cell) {
    const int32_t dots = cam->dots_per_cell;
    const int32_t shift = hex_is_shifted(cam->hex, cell) ? dots / 2 : 0;
    return (astar_point){divide_down((cell.x - cam->corner.x) * dots, cam->cells_per_dot) +
                             (has_hex_rows(cam->hex) ? shift : 0),
                         divide_down((cell.y - cam->corner.y) * dots, cam->cells_per_dot) +
                             (has_hex_rows(cam->hex) ? 0 : shift)};
}

block camera_block(const camera *cam, int32_t column, int32_t dot_row) {
    astar_point cell = {cam->corner.x + column * cam->cells_per_dot / cam->dots_per_cell,
                        cam->corner.y + dot_row * cam->cells_per_dot / cam->dots_per_cell};
    const astar_point begins = camera_dot(cam, cell);
    cell.x -= begins.x > column;
    cell.y -= begins.y > dot_row;
    return (block){cell, cam->cells_per_dot, cam->cells_per_dot};
}

int32_t camera_used_columns(const camera *cam) {
    return MIN(cam->columns, divide_up(cam->map_width * cam->dots_per_cell, cam->cells_per_dot) +
                                 (has_hex_rows(cam->hex) ? cam->dots_per_cell / 2 : 0));
}

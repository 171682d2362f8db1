/* Keep-out areas. Each is a rectangle in some coordinate system, so it may be rotated relative to
 * the map. */
#include "base/report.h"
#include "grid/geometry/sight.h"
#include "world/map/longitudes.h"
#include "world/map/place.h"
#include "world/world.h"

/* A mask's cell closes the cells that it covers, not those that it only touches. */
#define MASK_INSET 1e-4

typedef struct box {
    astar_position low;
    astar_position high;
} box;

static box box_around(box whole, astar_position point) {
    return (box){{fmin(whole.low.x, point.x), fmin(whole.low.y, point.y)},
                 {fmax(whole.high.x, point.x), fmax(whole.high.y, point.y)}};
}

/* Two rotated rectangles overlap if their bounding boxes overlap along the axes of both. The caller
 * has tested the grid's axes, and this tests the area's. */
static bool cell_meets(const astar_transform *transform, astar_point cell, box area) {
    if (transform == NULL || (transform->right.y == 0 && transform->down.x == 0)) {
        return true;
    }
    const astar_position centre = astar_transform_to_world(transform, centre_of(cell));
    const double across = (fabs(transform->right.x) + fabs(transform->down.x)) / 2;
    const double down = (fabs(transform->right.y) + fabs(transform->down.y)) / 2;
    return centre.x + across >= area.low.x && centre.x - across <= area.high.x &&
           centre.y + down >= area.low.y && centre.y - down <= area.high.y;
}

astar_status astar_world_keep_out_cells(astar_world *world, astar_rectangle cells) {
    const astar_grid *const whole = world->map->grid;
    if (cells.width < 1 || cells.height < 1) {
        return ASTAR_ERROR_ARGUMENT;
    }
    if (cells.x < 0 || cells.y < 0 || cells.width > whole->width - cells.x ||
        cells.height > whole->height - cells.y) {
        return ASTAR_ERROR_OFF_MAP;
    }
    astar_status status = astar_world_own_floor(state_of(world));
    status = status == ASTAR_OK ? astar_derived_close(state_of(world)->own_floor, cells) : status;
    world->kept_out = state_of(world)->own_floor != NULL ? world->floor->derived.closed : NULL;
    return status;
}

static astar_status close_rectangle(astar_world *world, const astar_transform *transform,
                                    astar_position corner, astar_position opposite) {
    const astar_map *const map = place_of(world);
    if (!isfinite(corner.x + corner.y + opposite.x + opposite.y)) {
        return ASTAR_ERROR_ARGUMENT;
    }
    const box area = box_around((box){corner, corner}, opposite);
    box cells = {{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
    for (int32_t i = 0; i < 4; i++) {
        cells =
            box_around(cells, astar_map_round(map, transform,
                                              (astar_position){i % 2 == 0 ? corner.x : opposite.x,
                                                               i < 2 ? corner.y : opposite.y}));
    }
    const int32_t left = (int32_t)fmin(fmax(cells.low.x, 0), ASTAR_MAX_SIDE);
    const int32_t right = (int32_t)fmax(fmin(cells.high.x, map->grid->width - 1), -1);
    astar_status status = ASTAR_OK;
    for (int32_t y = (int32_t)fmin(fmax(cells.low.y, 0), ASTAR_MAX_SIDE);
         status == ASTAR_OK && y < map->grid->height && y <= cells.high.y; y++) {
        astar_rectangle run = {left, y, 0, 1};
        for (int32_t x = left; x <= right; x++) {
            const bool meets = cell_meets(transform, (astar_point){x, y}, area);
            run.x += !meets && run.width == 0;
            run.width += meets;
        }
        status = run.width > 0 ? astar_world_keep_out_cells(world, run) : ASTAR_OK;
    }
    return status;
}

astar_status astar_world_keep_out(astar_world *world, astar_position corner,
                                  astar_position opposite) {
    astar_status status = astar_world_refresh(world);
    const uint32_t walls = astar_grid_count(world->floor, ASTAR_WALL);
    for (size_t i = 0; status == ASTAR_OK && i < count_turns(world->full_turn); i++) {
        const double shift = turn_shift(i, world->full_turn);
        status =
            close_rectangle(world, world->transform, (astar_position){corner.x + shift, corner.y},
                            (astar_position){opposite.x + shift, opposite.y});
    }
    if (status == ASTAR_OK && astar_grid_count(world->floor, ASTAR_WALL) == walls) {
        note(&state_of(world)->notes, IDLE_KEEP_OUT);
    }
    return status;
}

/* The transform from the map's cells to those of the mask, once that is shifted along x. */
static astar_transform onto_mask(const astar_map *map, const astar_map *mask, double shift) {
    astar_transform shifted = mask->transform;
    shifted.corner.x += shift;
    astar_position at[3] = {{-0.5, -0.5}, {0.5, -0.5}, {-0.5, 0.5}};
    for (size_t i = 0; i < COUNT_OF(at); i++) {
        at[i] = astar_transform_to_grid(&shifted, astar_transform_to_world(&map->transform, at[i]));
    }
    return (astar_transform){
        at[0], {at[1].x - at[0].x, at[1].y - at[0].y}, {at[2].x - at[0].x, at[2].y - at[0].y}};
}

/* As in Nav2, a mask's unknown space closes nothing. */
static bool closes(const astar_map *mask, astar_point cell) {
    const size_t at = (size_t)cell.y * (size_t)mask->grid->width + (size_t)cell.x;
    return !grid_is_free(mask->grid, cell) && (mask->unknown == NULL || mask->unknown[at] == 0);
}

static astar_status close_under_mask(astar_world *world, const astar_map *mask,
                                     astar_transform transform) {
    const astar_grid *const walls = mask->grid;
    const double half = 0.5 - MASK_INSET;
    astar_status status = ASTAR_OK;
    for (int32_t y = 0; y < walls->height; y++) {
        for (int32_t x = 0; status == ASTAR_OK && x < walls->width; x++) {
            const int32_t first = x;
            while (x < walls->width && closes(mask, (astar_point){x, y})) {
                x++;
            }
            if (x > first) {
                status =
                    close_rectangle(world, &transform, (astar_position){first - half, y - half},
                                    (astar_position){x - 1 + half, y + half});
            }
        }
    }
    return status;
}

astar_status astar_world_keep_out_mask(astar_world *world, const astar_map *mask) {
    const astar_map *const map = place_of(world);
    if (map->units == ASTAR_UNITS_NONE || mask->units == ASTAR_UNITS_NONE) {
        return mask->grid->width == map->grid->width && mask->grid->height == map->grid->height
                   ? close_under_mask(world, mask, (astar_transform){{-0.5, -0.5}, {1, 0}, {0, 1}})
                   : ASTAR_ERROR_ARGUMENT;
    }
    astar_status status = ASTAR_OK;
    for (size_t i = 0; status == ASTAR_OK && i < count_turns(map->full_turn); i++) {
        status = close_under_mask(world, mask, onto_mask(map, mask, turn_shift(i, map->full_turn)));
    }
    return status;
}

/* A map's place in the world: setting it, finding cells by it, and cropping the map to a part. */
#include "world/map/place.h"

#include "grid/geometry/sight.h"
#include "world/map/window.h"

void astar_map_place(astar_map *map, astar_units units, astar_transform transform,
                     bool in_degrees) {
    map->units = units;
    map->transform = transform;
    map->full_turn = in_degrees ? 360 : 0;
}

/* Rounding may put the outer edge of the first cell just outside it. */
static double floor_of_cell(double at) {
    return at < 0 && at > -BORDER_TOLERANCE ? 0 : floor(at);
}

/* The arithmetic is that of GDAL's inverse transform, so that a border rounds the same way. */
static astar_position round_as_gdal(const astar_transform *transform, astar_position position) {
    const astar_position corner = transform->corner;
    const astar_position right = transform->right;
    const astar_position down = transform->down;
    if (right.y == 0 && down.x == 0) {
        return (astar_position){floor_of_cell(-corner.x / right.x + 1 / right.x * position.x),
                                floor_of_cell(-corner.y / down.y + 1 / down.y * position.y)};
    }
    const double inverse = 1 / (right.x * down.y - down.x * right.y);
    return (astar_position){
        floor_of_cell((down.x * corner.y - corner.x * down.y) * inverse +
                      down.y * inverse * position.x - down.x * inverse * position.y),
        floor_of_cell((corner.x * right.y - right.x * corner.y) * inverse -
                      right.y * inverse * position.x + right.x * inverse * position.y)};
}

astar_position astar_map_round(const astar_map *map, const astar_transform *transform,
                               astar_position position) {
    return map->units == ASTAR_UNITS_MAP && transform != NULL
               ? round_as_gdal(transform, position)
               : astar_transform_round(transform, position);
}

bool astar_map_cell(const astar_map *map, astar_position position, astar_point *cell) {
    bool found = false;
    for (size_t i = 0; !found && i < count_turns(map->full_turn); i++) {
        const astar_position turned = {position.x + turn_shift(i, map->full_turn), position.y};
        found = astar_transform_cell(NULL, map->grid,
                                     astar_map_round(map, transform_of(map), turned), cell);
    }
    return found;
}

/* Moves a window's rows to the front of an array that has `size` bytes for each cell. */
static void crop_array(void *cells, size_t size, int32_t width, astar_rectangle area) {
    for (size_t y = 0; cells != NULL && y < (size_t)area.height; y++) {
        memmove((char *)cells + y * (size_t)area.width * size,
                (char *)cells + (((size_t)area.y + y) * (size_t)width + (size_t)area.x) * size,
                (size_t)area.width * size);
    }
}

static void crop_mark(const astar_grid *cropped, astar_rectangle area, astar_point *mark,
                      bool *has_mark) {
    *mark = (astar_point){mark->x - area.x, mark->y - area.y};
    *has_mark = *has_mark && astar_grid_contains(cropped, *mark);
}

static astar_status crop_moves(astar_grid *cropped, const astar_grid *whole, astar_rectangle area) {
    astar_moves moves = *astar_grid_moves(whole);
    const astar_array heights =
        moves.elevation != NULL ? array_window(moves.elevation, area) : (astar_array){0};
    moves.elevation = moves.elevation != NULL ? &heights : NULL;
    moves.lengths = moves.lengths != NULL ? moves.lengths + area.y : NULL;
    moves.wrap &= (area.width == whole->width ? ASTAR_WRAP_X : 0U) |
                  (area.height == whole->height ? ASTAR_WRAP_Y : 0U);
    if (moves.hex != ASTAR_HEX_NONE) {
        const bool is_even = hex_is_shifted(moves.hex, (astar_point){area.x, area.y});
        moves.hex =
            (astar_hex)((has_hex_rows(moves.hex) ? ASTAR_HEX_ODD_R : ASTAR_HEX_ODD_Q) + is_even);
    }
    astar_status status = astar_grid_set_moves(cropped, &moves, NULL);
    for (size_t i = 0; status == ASTAR_OK && i < whole->links.count; i++) {
        const astar_link link = whole->links.links[i];
        const astar_link moved = {{link.from.x - area.x, link.from.y - area.y},
                                  {link.to.x - area.x, link.to.y - area.y},
                                  link.cost};
        if (astar_grid_contains(cropped, moved.from) && astar_grid_contains(cropped, moved.to)) {
            status = astar_grid_set_link(cropped, moved);
        }
    }
    return status;
}

astar_status astar_map_crop(astar_map *map, astar_position corner, astar_position opposite,
                            astar_error *error) {
    astar_array costs = astar_grid_costs(map->grid);
    const int32_t width = costs.width;
    const astar_read_options options = {.window = (astar_position[]){corner, opposite},
                                        .full_turn = map->full_turn};
    astar_rectangle area = {0};
    astar_status status =
        choose_window(&options, transform_of(map), width, costs.height, &area, error);
    if (status != ASTAR_OK) {
        return status;
    }
    costs = array_window(&costs, area);
    astar_grid *cropped = NULL;
    status = astar_grid_from_array(&costs, &map->allocator, &cropped);
    status = status == ASTAR_OK ? crop_moves(cropped, map->grid, area) : status;
    if (status != ASTAR_OK) {
        astar_grid_destroy(cropped);
        return failed(error, status);
    }
    astar_grid_destroy(map->grid);
    map->grid = cropped;
    crop_array(map->unknown, 1, width, area);
    crop_array(map->values, sizeof *map->values, width, area);
    crop_mark(cropped, area, &map->start, &map->has_start);
    crop_mark(cropped, area, &map->goal, &map->has_goal);
    if (map->units != ASTAR_UNITS_NONE) {
        map->transform = window_transform(&map->transform, area);
    }
    return ASTAR_OK;
}

/* The true lengths of a map's steps, and whether it goes round the globe. */
#include "world/map/measure.h"

#include "base/memory.h"
#include "base/report.h"
#include "world/map/place.h"

#define MOST_SHEAR 1e-6
#define NOTABLE_SCALE_ERROR 0.02
#define MOST_SCALE_ERROR 0.10
#define POLE_TOLERANCE 0.01 /* in cells; text formats round their coordinates */

static astar_status refuse(const char *reason, astar_error *error) {
    describe_fault(error, 0, 0, "%s; or plan on its cells as they are, with `units=cells`", reason);
    return ASTAR_ERROR_UNSUPPORTED;
}

static astar_status measure_plane(const astar_map *map, double unit, astar_step_lengths *rows,
                                  astar_error *error) {
    const astar_position right = {map->transform.right.x * unit, map->transform.right.y * unit};
    const astar_position down = {map->transform.down.x * unit, map->transform.down.y * unit};
    const double width = hypot(right.x, right.y);
    const double height = hypot(down.x, down.y);
    if (!(fabs(right.x * down.x + right.y * down.y) < MOST_SHEAR * width * height)) {
        return refuse("distances would be wrong, as its cells are sheared; resample it, as with: "
                      "gdalwarp -tr SIZE SIZE IN OUT.tif",
                      error);
    }
    for (int32_t y = 0; y < astar_grid_height(map->grid); y++) {
        rows[y] = (astar_step_lengths){width, height, hypot(width, height),
                                       hypot(2 * width, height), hypot(width, 2 * height)};
    }
    return ASTAR_OK;
}

static astar_status measure_globe(const astar_map *map, astar_step_lengths *rows,
                                  astar_error *error) {
    const astar_transform *const at = &map->transform;
    if (map->geodesy == NULL) {
        return refuse("distances would be wrong: its coordinates look like degrees, but it names "
                      "no coordinate system; assign it one, as with: gdal_translate -a_srs "
                      "EPSG:4326 IN OUT.tif; or if they are no degrees, add `units=map`",
                      error);
    }
    if (at->right.y != 0 || at->down.x != 0) {
        return refuse("distances would be wrong: it is in degrees, but its rows do not follow "
                      "latitudes; resample it, as with: gdalwarp IN OUT.tif",
                      error);
    }
    const double farthest =
        fmax(fabs(at->corner.y + 0.5 * at->down.y),
             fabs(at->corner.y + (astar_grid_height(map->grid) - 0.5) * at->down.y));
    if (!(farthest <= map->full_turn / 4 + POLE_TOLERANCE * fabs(at->down.y))) {
        return refuse("its coordinate system is in degrees, but some of its rows lie beyond a "
                      "pole; assign it the right system",
                      error);
    }
    return map->geodesy->measure_rows(map, rows, error);
}

static astar_status join_longitudes(const astar_map *map, const astar_read_options *options,
                                    astar_moves *moves, astar_error *error) {
    const double excess =
        astar_grid_width(map->grid) - map->full_turn / fabs(map->transform.right.x); /* in cells */
    const bool spans_globe = fabs(excess) < 0.5;
    if (moves->wrap > (spans_globe ? ASTAR_WRAP_X : ASTAR_WRAP_NONE)) {
        return refuse("those edges of a map in degrees do not meet; leave out `wrap`", error);
    }
    if (excess >= 0.5) {
        note(options, "it spans more than 360 degrees, so it does not wrap; `window` can leave out "
                      "the columns that repeat");
    }
    moves->wrap = spans_globe ? ASTAR_WRAP_X : ASTAR_WRAP_NONE;
    return ASTAR_OK;
}

/* Says whether a projection is so far from true that steps need their lengths on the ground. */
static astar_status check_scale(const astar_map *map, const astar_read_options *options,
                                bool *needs_ground, astar_error *error) {
    map_scale scale = {0};
    const double worst = map->geodesy != NULL && map->geodesy->measure_scale(map, &scale)
                             ? fmax(scale.highest - 1, 1 - scale.lowest)
                             : 0;
    *needs_ground = worst > NOTABLE_SCALE_ERROR && scale.depends_on_row;
    if (worst <= NOTABLE_SCALE_ERROR || *needs_ground) {
        return ASTAR_OK;
    }
    char range[64];
    snprintf(range, sizeof range, scale.highest - scale.lowest < 0.01 ? "%.2f" : "%.2f to %.2f",
             scale.lowest, scale.highest);
    if (worst <= MOST_SCALE_ERROR) {
        note(options,
             "its projection has a scale of %s here, so lengths are that many times the true ones; "
             "for true metres, warp it to degrees or to a local projection",
             range);
        return ASTAR_OK;
    }
    describe_fault(
        error, 0, 0,
        "distances would be wrong, as its projection has a scale of %s here; warp it, as with: "
        "gdalwarp -t_srs EPSG:4326 IN OUT.tif; or measure on its plane with `units=map`",
        range);
    return ASTAR_ERROR_UNSUPPORTED;
}

static bool are_flat_squares(const astar_moves *moves) {
    return moves->hex == ASTAR_HEX_NONE && moves->wrap == ASTAR_WRAP_NONE && moves->diagonal == 0 &&
           moves->lengths == NULL && moves->elevation == NULL;
}

static astar_status measure_rows(const astar_map *map, bool is_on_ground, double unit,
                                 const astar_read_options *notes, measures *made,
                                 astar_error *error) {
    if (made->moves.hex != ASTAR_HEX_NONE || made->moves.diagonal != 0) {
        return refuse("its steps have their true lengths, so leave out `hex` and `diagonal`",
                      error);
    }
    made->moves.lengths = made->rows =
        memory_take(&map->allocator, (size_t)astar_grid_height(map->grid), sizeof *made->rows);
    if (made->rows == NULL) {
        return failed(error, ASTAR_ERROR_MEMORY);
    }
    if (made->full_turn == 0) {
        return is_on_ground ? map->geodesy->measure_rows(map, made->rows, error)
                            : measure_plane(map, unit, made->rows, error);
    }
    const astar_status status = measure_globe(map, made->rows, error);
    return status == ASTAR_OK ? join_longitudes(map, notes, &made->moves, error) : status;
}

static astar_status check_units(const astar_map *map, const astar_moves *moves, astar_units units,
                                astar_error *error) {
    if (units > ASTAR_UNITS_CELLS && map->units == ASTAR_UNITS_NONE) {
        describe_fault(error, 0, 0,
                       "it has no size in metres: only a ROS map's YAML or a raster gives one");
        return ASTAR_ERROR_UNSUPPORTED;
    }
    if (units == ASTAR_UNITS_CELLS && moves->elevation != NULL && !has_square_cells(map)) {
        describe_fault(error, 0, 0,
                       "slopes need the true lengths of steps, and its cells are no squares; leave "
                       "out `units=cells`");
        return ASTAR_ERROR_UNSUPPORTED;
    }
    return ASTAR_OK;
}

astar_status astar_map_measure(const astar_map *map, const astar_moves *moves, astar_units units,
                               const astar_read_options *notes, measures *made,
                               astar_error *error) {
    const astar_moves *const own = astar_grid_moves(map->grid);
    const bool in_cells = units == ASTAR_UNITS_CELLS || map->units == ASTAR_UNITS_NONE;
    const double side = map->units != ASTAR_UNITS_NONE ? astar_transform_scale(&map->transform) : 1;
    *made = (measures){.moves = moves != NULL ? *moves : *own,
                       .full_turn =
                           units == ASTAR_UNITS_MAP && map->geodesy == NULL ? 0 : map->full_turn};
    made->moves.diagonal = made->moves.hex != ASTAR_HEX_NONE ? 0 : made->moves.diagonal;
    made->moves.lengths = map->units == ASTAR_UNITS_NONE ? made->moves.lengths : NULL;
    bool is_on_ground = made->full_turn > 0 && !in_cells;
    astar_status status = check_units(map, &made->moves, units, error);
    if (status == ASTAR_OK && map->full_turn == 0 && !in_cells && units != ASTAR_UNITS_MAP) {
        status = check_scale(map, notes, &is_on_ground, error);
    }
    const bool in_metres = is_on_ground || (units == ASTAR_UNITS_METRES && map->unit_metres != 1);
    const bool has_rows =
        !in_cells && (is_on_ground || !astar_transform_is_square(&map->transform));
    /* This is the map's own unit of length, in the units that are measured in. */
    const double unit = in_metres ? map->unit_metres : 1 / (in_cells ? side : 1);
    made->units = in_metres ? ASTAR_UNITS_METRES : map->units;
    made->units = in_cells ? ASTAR_UNITS_CELLS : made->units;
    made->cell_length = has_rows || in_cells ? 1 : side * unit;
    if (map->units != ASTAR_UNITS_NONE) {
        made->moves.unit_length = made->cell_length / unit;
        made->moves.unit_metres = map->unit_metres / unit;
    }
    status = status == ASTAR_OK && has_rows
                 ? measure_rows(map, is_on_ground, unit, notes, made, error)
                 : status;
    made->are_new = (moves != NULL || map->units != ASTAR_UNITS_NONE) &&
                    !(are_flat_squares(&made->moves) && are_flat_squares(own));
    return status;
}

astar_status astar_map_set_moves(astar_map *map, const astar_moves *moves,
                                 const astar_read_options *options, astar_error *error) {
    measures made;
    const char *reason = NULL;
    astar_status status = astar_map_measure(
        map, moves != NULL ? moves : &(astar_moves)ASTAR_MOVES_INIT, ASTAR_UNITS_NONE,
        options != NULL ? options : &(astar_read_options){0}, &made, error);
    if (status == ASTAR_OK && made.are_new) {
        status = astar_grid_set_moves(map->grid, &made.moves, &reason);
        describe_fault(status != ASTAR_OK ? error : NULL, 0, 0, "%s",
                       reason != NULL ? reason : astar_status_text(status));
    }
    memory_free(&map->allocator, made.rows);
    return status;
}

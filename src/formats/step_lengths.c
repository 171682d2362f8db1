/* The true lengths of a map's steps, and whether it goes round the globe. */
#include "base/sized.h"
#include "formats/rasters.h"
#include "io/maps/place.h"

#define MOST_SHEAR 1e-6
#define NOTABLE_SCALE_ERROR 0.02
#define MOST_SCALE_ERROR 0.10
#define POLE_TOLERANCE 0.01 /* in cells; text formats round their coordinates */

static astar_status refuse(const char *reason, astar_error *error) {
    describe_fault(error, 0, 0, "%s; or plan on its cells as they are, with `units=cells`", reason);
    return ASTAR_ERROR_UNSUPPORTED;
}

static astar_status measure_plane(const gdal_grid *grid, astar_step_lengths *rows,
                                  astar_error *error) {
    const astar_position right = grid->transform.right;
    const astar_position down = grid->transform.down;
    const double width = hypot(right.x, right.y);
    const double height = hypot(down.x, down.y);
    if (!(fabs(right.x * down.x + right.y * down.y) < MOST_SHEAR * width * height)) {
        return refuse("distances would be wrong, as its cells are sheared; resample it, as with: "
                      "gdalwarp -tr SIZE SIZE IN OUT.tif",
                      error);
    }
    for (int32_t y = 0; y < grid->height; y++) {
        rows[y] = (astar_step_lengths){width, height, hypot(width, height),
                                       hypot(2 * width, height), hypot(width, 2 * height)};
    }
    return ASTAR_OK;
}

static astar_status measure_globe(const gdal_grid *grid, double full_turn, astar_step_lengths *rows,
                                  astar_error *error) {
    const astar_transform *const at = &grid->transform;
    if (grid->crs == NULL) {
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
    const double farthest = fmax(fabs(at->corner.y + 0.5 * at->down.y),
                                 fabs(at->corner.y + (grid->height - 0.5) * at->down.y));
    if (!(farthest <= full_turn / 4 + POLE_TOLERANCE * fabs(at->down.y))) {
        return refuse("its coordinate system is in degrees, but some of its rows lie beyond a "
                      "pole; assign it the right system",
                      error);
    }
    const gdal_module *const gdal = astar_gdal_load("a map in degrees", error);
    return gdal != NULL ? gdal->measure_rows(grid, rows, error) : ASTAR_ERROR_UNSUPPORTED;
}

static astar_status join_longitudes(const gdal_grid *grid, double full_turn,
                                    const astar_read_options *options, astar_moves *moves,
                                    astar_error *error) {
    const double excess = grid->width - full_turn / fabs(grid->transform.right.x); /* in cells */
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
static astar_status check_scale(const gdal_grid *grid, const astar_read_options *options,
                                bool *needs_ground, astar_error *error) {
    const gdal_module *const gdal = grid->crs != NULL ? astar_gdal_load("", NULL) : NULL;
    gdal_scale scale = {0};
    const double worst = gdal != NULL && gdal->measure_scale(grid, &scale)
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

static astar_status set_moves(astar_grid *grid, const astar_moves *moves, astar_error *error) {
    const char *reason = NULL;
    /* Setting moves is an edit of the whole grid, which most maps can be spared. */
    const astar_status status = are_flat_squares(moves) && are_flat_squares(astar_grid_moves(grid))
                                    ? ASTAR_OK
                                    : astar_grid_set_moves(grid, moves, &reason);
    if (status != ASTAR_OK) {
        describe_fault(error, 0, 0, "%s", reason != NULL ? reason : astar_status_text(status));
    }
    return status;
}

astar_status astar_map_set_moves(astar_map *map, const astar_moves *moves,
                                 const astar_read_options *options, astar_error *error) {
    astar_moves full = ASTAR_MOVES_INIT;
    astar_read_options notes = ASTAR_READ_OPTIONS_INIT;
    if (map == NULL || !sized_copy(&full, moves) || !sized_copy(&notes, options)) {
        return failed(error, ASTAR_ERROR_ARGUMENT);
    }
    char code[CRS_CODE_SIZE];
    const gdal_grid grid = astar_gdal_grid_of(map, code);
    const double side = astar_transform_scale(&grid.transform);
    const bool in_cells = notes.units == ASTAR_UNITS_CELLS;
    const bool in_degrees =
        map->full_turn > 0 && !(notes.units == ASTAR_UNITS_MAP && grid.crs == NULL);
    if (in_cells && full.elevation != NULL && map->distortion != NULL) {
        describe_fault(error, 0, 0,
                       "slopes need the true lengths of steps, and its cells are no squares; leave "
                       "out `units=cells`");
        return ASTAR_ERROR_UNSUPPORTED;
    }
    bool is_on_ground = in_degrees && !in_cells;
    astar_status status = map->full_turn > 0 || in_cells || notes.units == ASTAR_UNITS_MAP
                              ? ASTAR_OK
                              : check_scale(&grid, &notes, &is_on_ground, error);
    full.unit_length = side;
    full.unit_metres = map->unit_metres * (in_cells ? side : 1);
    map->is_on_ground = is_on_ground;
    map->full_turn = in_degrees ? map->full_turn : 0;
    if (status != ASTAR_OK || in_cells ||
        (!is_on_ground && astar_transform_is_square(&grid.transform))) {
        return status == ASTAR_OK ? set_moves(map->grid, &full, error) : status;
    }
    if (full.hex != ASTAR_HEX_NONE || full.diagonal != 0) {
        return refuse("its steps have their true lengths, so leave out `hex` and `diagonal`",
                      error);
    }
    astar_step_lengths *const rows =
        memory_take(&map->allocator, (size_t)grid.height, sizeof *rows);
    if (rows == NULL) {
        return failed(error, ASTAR_ERROR_MEMORY);
    }
    full.lengths = rows;
    full.unit_length = is_on_ground ? 1 / map->unit_metres : 1;
    full.unit_metres = is_on_ground ? 1 : map->unit_metres;
    if (in_degrees) {
        status = measure_globe(&grid, map->full_turn, rows, error);
        status = status == ASTAR_OK ? join_longitudes(&grid, map->full_turn, &notes, &full, error)
                                    : status;
    } else {
        status = is_on_ground ? astar_gdal_load("", NULL)->measure_rows(&grid, rows, error)
                              : measure_plane(&grid, rows, error);
    }
    status = status == ASTAR_OK ? set_moves(map->grid, &full, error) : status;
    memory_free(&map->allocator, rows);
    return status;
}

/* Reads ends, keep-out areas and links into a world's terms. */
#include "astar/formats.h"
#include "base/layout.h"
#include "base/sidecars.h"
#include "files/formats/input.h"
#include "world/world.h"

#include <inttypes.h>

typedef struct placer {
    const astar_world *world;
    astar_world *edited; /* It is the same world, or NULL for a reader of ends. */
    astar_read_options options;
    astar_projection *projection; /* It is made when the first point needs it. */
    astar_ends *ends;
    astar_error error; /* A visitor leaves its reason here, since the reader has only the status. */
} placer;

static placer placer_for(const astar_world *world, const astar_read_options *options,
                         astar_ends *ends) {
    return (placer){.world = world,
                    .options =
                        options != NULL ? *options : (astar_read_options)ASTAR_READ_OPTIONS_INIT,
                    .ends = ends};
}

static astar_status finish(placer *work, astar_status status, astar_error *error) {
    astar_projection_destroy(work->projection);
    if (status != ASTAR_OK && work->error.message[0] != '\0' && error != NULL) {
        *error = work->error;
    }
    return status;
}

/* Adds a point of a text file. */
static astar_status add_listed(placer *work, astar_feature point) {
    const astar_world *const world = work->world;
    const astar_position given = point.position;
    if (work->options.crs != NULL && point.units == ASTAR_UNITS_NONE) {
        const astar_status status = work->projection == NULL
                                        ? astar_projection_create(work->options.crs, world->map,
                                                                  &work->projection, &work->error)
                                        : ASTAR_OK;
        if (status != ASTAR_OK) {
            return status;
        }
        point.position = astar_project(work->projection, given);
        point.units = world->map->units;
    }
    const bool is_cell =
        (point.units != ASTAR_UNITS_NONE ? point.units : world->units) == ASTAR_UNITS_CELLS;
    if (is_cell && !work->options.takes_fractions &&
        (given.x != floor(given.x) || given.y != floor(given.y))) {
        return MALFORMED(
            &work->error, 0, 0,
            "%.15g,%.15g is no cell: on this map a point is a cell, so X and Y are whole numbers",
            given.x, given.y);
    }
    const astar_status status =
        astar_ends_add_part(work->ends, world, point.position, point.units, point.number, point.id);
    return status == ASTAR_ERROR_ARGUMENT
               ? MALFORMED(
                     &work->error, 0, 0,
                     "%.15g,%.15g is no cell: its units are not cells, and this map has no others",
                     given.x, given.y)
               : status;
}

static astar_status add_end(void *context, const astar_feature *feature) {
    placer *const work = context;
    if (feature->kind == ASTAR_FEATURE_LISTED) {
        return add_listed(work, *feature);
    }
    const bool is_placed = feature->kind == ASTAR_FEATURE_POINT && work->world->transform != NULL;
    astar_status status = ASTAR_OK;
    work->ends->has_shapes |= feature->kind != ASTAR_FEATURE_POINT;
    for (int32_t i = 0; status == ASTAR_OK && i < feature->cells.width; i++) {
        status = astar_ends_add_part(
            work->ends, work->world,
            is_placed ? feature->position
                      : (astar_position){feature->cells.x + i, feature->cells.y},
            is_placed ? ASTAR_UNITS_NONE : ASTAR_UNITS_CELLS,
            feature->number + (feature->kind == ASTAR_FEATURE_RASTER ? (uint64_t)i : 0),
            feature->id);
    }
    return status;
}

astar_status astar_ends_read(astar_ends *ends, const astar_world *world, astar_source source,
                             const char *path, const astar_read_options *options,
                             astar_error *error) {
    placer work = placer_for(world, options, ends);
    const size_t before = ends->count;
    const astar_status status = finish(
        &work, astar_features_read(source, path, place_of(world), options, add_end, &work, error),
        error);
    return status != ASTAR_OK || ends->count > before
               ? status
               : MALFORMED(error, 0, 0,
                           "it holds no points, or nothing in it is on the map; write one X,Y a "
                           "line, or check the coordinate systems of both");
}

static astar_status close_feature(void *context, const astar_feature *feature) {
    placer *const work = context;
    if (feature->kind != ASTAR_FEATURE_LISTED) {
        return astar_world_keep_out_cells(work->edited, feature->cells);
    }
    work->ends->count = 0;
    const astar_status status =
        add_listed(work, (astar_feature){.position = feature->position, .units = feature->units});
    const astar_point *const cell = work->ends->cells;
    return status == ASTAR_OK && cell->x >= 0
               ? astar_world_keep_out_cells(work->edited, (astar_rectangle){cell->x, cell->y, 1, 1})
               : status;
}

static astar_status close_mask(astar_world *world, astar_source source, const char *path,
                               astar_read_options options, astar_error *error) {
    const char *const name = options.mask = path != NULL ? path : "-";
    astar_map *mask = NULL;
    astar_status status = astar_formats_read(source, path, &options, &mask, error);
    if (status != ASTAR_OK) {
        return status != ASTAR_ERROR_IO && has_vector_name(name)
                   ? MALFORMED(error, 0, 0,
                               "to keep out of a vector file's features, write `keep-out=@%.200s`",
                               name)
                   : status;
    }
    if (mask->image_path != NULL && options.on_file != NULL) {
        options.on_file(options.note_context, mask->image_path);
    }
    if (astar_map_crs_differs(world->map, mask)) {
        status = MALFORMED(error, 0, 0,
                           "it is in another coordinate system than the map; `keep-out=@%.200s` "
                           "projects it, and closes its cells that are neither 0 nor no-data",
                           name);
    } else if ((status = astar_world_keep_out_mask(world, mask)) == ASTAR_ERROR_ARGUMENT) {
        status =
            MALFORMED(error, 0, 0,
                      "it is %dx%d, but the map is %dx%d; a mask needs the map's size, unless both "
                      "have a place in the world",
                      (int)astar_grid_width(mask->grid), (int)astar_grid_height(mask->grid),
                      (int)astar_grid_width(world->floor), (int)astar_grid_height(world->floor));
    } else if (status != ASTAR_OK) {
        failed(error, status);
    }
    astar_map_destroy(mask);
    return status;
}

astar_status astar_world_read_keep_out(astar_world *world, astar_source source, const char *path,
                                       bool is_mask, const astar_read_options *options,
                                       astar_error *error) {
    astar_ends point = {0};
    placer work = placer_for(world, options, &point);
    work.edited = world;
    work.options.takes_fractions = true;
    const double cells = (double)astar_grid_width(world->floor) * astar_grid_height(world->floor);
    const uint32_t walls = astar_grid_count(world->floor, ASTAR_WALL);
    const astar_status status = is_mask ? close_mask(world, source, path, work.options, error)
                                        : astar_features_read(source, path, place_of(world),
                                                              options, close_feature, &work, error);
    const uint32_t closed = astar_grid_count(world->floor, ASTAR_WALL) - walls;
    if (status == ASTAR_OK && closed == 0) {
        note(&work.options, IDLE_KEEP_OUT);
    } else if (status == ASTAR_OK && is_mask && closed > (cells - walls) / 2) {
        note(&work.options,
             "it closes most of the map: a mask's walls are kept out of, and its no-data too");
    }
    astar_ends_free(&point);
    return finish(&work, status, error);
}

/* The rows of links that deserve one kind of note. */
typedef struct noted_rows {
    const char *remark;
    uint64_t count;
    uint64_t first_line;
} noted_rows;

enum {
    UNUSABLE,
    REPEATED,
    SAME_CELL,
    NO_STEP,
    NOTE_COUNT
};

typedef struct link_placer {
    placer work;
    noted_rows notes[NOTE_COUNT];
    uint64_t count;
} link_placer;

static astar_status find_link_end(placer *work, astar_position at, astar_point *cell) {
    work->ends->count = 0;
    const astar_status status = add_listed(work, (astar_feature){.position = at});
    if (status == ASTAR_OK && work->ends->cells[0].x < 0) {
        return MALFORMED(&work->error, 0, 0, "%.15g,%.15g is off the map, which has %dx%d cells",
                         at.x, at.y, (int)astar_grid_width(work->world->floor),
                         (int)astar_grid_height(work->world->floor));
    }
    *cell = status == ASTAR_OK ? work->ends->cells[0] : *cell;
    return status;
}

static size_t count_links(const astar_grid *grid) {
    size_t count = 0;
    astar_grid_links(grid, &count);
    return count;
}

static int note_for(const astar_grid *grid, astar_link link) {
    if (link.cost == ASTAR_WALL) {
        return is_within_a_move(grid, link.from, link.to) ? NOTE_COUNT : NO_STEP;
    }
    return astar_grid_cost(grid, link.from) == ASTAR_WALL ||
                   astar_grid_cost(grid, link.to) == ASTAR_WALL
               ? UNUSABLE
               : NOTE_COUNT;
}

static astar_status add_link(void *context, const astar_link_row *row) {
    link_placer *const links = context;
    placer *const work = &links->work;
    astar_link link = {.cost = row->cost};
    astar_status status = find_link_end(work, row->from, &link.from);
    status = status == ASTAR_OK ? find_link_end(work, row->to, &link.to) : status;
    int kind = SAME_CELL;
    if (status == ASTAR_OK && (link.from.x != link.to.x || link.from.y != link.to.y)) {
        const size_t before = count_links(work->world->floor);
        status = astar_world_add_link(work->edited, link);
        status = status == ASTAR_ERROR_ARGUMENT
                     ? MALFORMED(&work->error, 0, 0, "the cost must fit a 32-bit float")
                     : status;
        kind = count_links(work->world->floor) == before ? REPEATED
                                                         : note_for(work->world->grid, link);
    }
    if (kind < NOTE_COUNT && links->notes[kind].count++ == 0) {
        links->notes[kind].first_line = row->line;
    }
    links->count++;
    work->error.line = row->line;
    return status;
}

astar_status astar_world_read_links(astar_world *world, astar_source source, const char *path,
                                    const astar_read_options *options, astar_error *error) {
    astar_ends point = {0};
    link_placer links = {
        .work = placer_for(world, options, &point),
        .notes = {
            [UNUSABLE] = {.remark = "the link is unusable, as one of its ends is blocked"},
            [REPEATED] = {.remark = "the link replaces an earlier one between the same cells"},
            [SAME_CELL] = {.remark = "the link has no effect, as both its ends lie in one cell"},
            [NO_STEP] = {.remark = "the wall has no effect, as its cells are not neighbours"}}};
    links.work.edited = world;
    opened_source opened = {0};
    astar_status status = astar_world_refresh(world);
    status = status == ASTAR_OK ? source_open(&opened, source, path, options, error)
                                : failed(error, status);
    status = status == ASTAR_OK ? astar_links_read(opened.source, options, add_link, &links, error)
                                : status;
    source_close(&opened);
    for (const noted_rows *rows = links.notes;
         status == ASTAR_OK && rows < links.notes + NOTE_COUNT; rows++) {
        if (rows->count == 1) {
            note(&links.work.options, "line %" PRIu64 ": %s", rows->first_line, rows->remark);
        } else if (rows->count > 1) {
            note(&links.work.options, "line %" PRIu64 " and %" PRIu64 " more: %s", rows->first_line,
                 rows->count - 1, rows->remark);
        }
    }
    if (status == ASTAR_OK && links.count == 0) {
        note(&links.work.options, "`links` has no effect: the file holds no links");
    }
    astar_ends_free(&point);
    return finish(&links.work, status, error);
}

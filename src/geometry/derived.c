/* Making a derived grid, and keeping it up with its source. */
#include "geometry/derived.h"

#include "astar/robot.h"
#include "base/array.h"
#include "base/sized.h"

static bool is_disc(const astar_grid *grid) {
    return grid->terrain.bytes != grid->costs.bytes;
}

/* An edit affects cells up to `before` to its left and above it, and up to `after` to its right and
 * below it. */
typedef struct reach {
    int32_t before;
    int32_t after;
} reach;

static reach reach_of(const astar_grid *grid) {
    const int32_t around = (int32_t)MIN(ceil(grid->radius + grid->derived.margin), ASTAR_MAX_SIDE);
    return is_disc(grid) ? (reach){around, around} : (reach){grid->derived.square - 1, 0};
}

static astar_rectangle area_affected(const astar_grid *grid, astar_rectangle edited) {
    return area_grown(edited, reach_of(grid).before, reach_of(grid).after, grid_area(grid));
}

/* The cells of the source on which an area of the derived grid depends. */
static astar_rectangle source_window(const astar_grid *grid, astar_rectangle area) {
    return area_grown(area, reach_of(grid).after, reach_of(grid).before, grid_area(grid));
}

static bool reserve_scratch(astar_grid *grid, astar_rectangle area) {
    const astar_rectangle window = source_window(grid, area);
    const size_t for_square =
        grid->derived.square > 1 ? (size_t)cells_of(window) * sizeof(float) : 0;
    const size_t bytes = is_disc(grid) ? astar_disc_scratch_bytes(window) : for_square;
    return ARRAY_RESERVE(&grid->memory, grid->derived.scratch, grid->derived.scratch_bytes, bytes);
}

static void copy_terrain(astar_grid *grid, astar_rectangle area) {
    const derivation *const from = &grid->derived;
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        const uint32_t first = grid_cell(grid, (astar_point){area.x, y});
        if (from->change_count == 0 && !grid_is_real(grid)) {
            memcpy(grid->terrain.bytes + first, from->source->costs.bytes + first,
                   (size_t)area.width);
            continue;
        }
        for (uint32_t cell = first; cell < first + (uint32_t)area.width; cell++) {
            plane_set(grid->terrain, cell, derived_cost(from, cell));
        }
    }
}

static void write_area(astar_grid *grid, astar_rectangle area) {
    if (grid->derived.square > 1) {
        astar_square_write(grid, area, source_window(grid, area));
    } else {
        copy_terrain(grid, area);
    }
    if (is_disc(grid)) {
        astar_disc_write(grid, area, source_window(grid, area));
    }
    grid->derived.is_one_cost = grid->derived.source->uniform && grid->derived.change_count == 0 &&
                                grid->derived.margin == 0;
    astar_grid_end_change(grid, area);
}

static bool is_valid(const astar_unit *unit) {
    bool valid = isfinite(unit->radius) && isfinite(unit->margin) && unit->radius >= 0 &&
                 unit->margin >= 0 && unit->square >= 1 && unit->square <= ASTAR_MAX_SIDE &&
                 (unit->square == 1 || unit->radius + unit->margin == 0) &&
                 (unit->changes != NULL || unit->change_count == 0);
    for (size_t i = 0; valid && i < unit->change_count; i++) {
        valid = float_holds(cost_or_wall(unit->changes[i].cost)) &&
                float_holds(cost_or_wall(unit->changes[i].new_cost));
    }
    return valid;
}

static bool set_up_derivation(astar_grid *grid, const astar_grid *source, const astar_unit *unit) {
    astar_cost_change *const changes =
        memory_take(&grid->memory, unit->change_count, sizeof *changes);
    grid->is_derived = true;
    grid->radius = unit->radius;
    grid->derived = (derivation){.source = source,
                                 .revision = source->edits.revision,
                                 .margin = unit->margin,
                                 .square = unit->square,
                                 .changes = changes,
                                 .change_count = unit->change_count};
    if (unit->radius + unit->margin > 0) {
        grid->terrain.bytes = memory_zeroed(&grid->memory, grid_padded_cells(grid), 1);
    }
    if (changes == NULL || grid->terrain.bytes == NULL) {
        return false;
    }
    bool is_real = grid_is_real(source);
    for (size_t i = 0; i < unit->change_count; i++) {
        changes[i] = (astar_cost_change){(float)cost_or_wall(unit->changes[i].cost),
                                         (float)cost_or_wall(unit->changes[i].new_cost)};
        is_real |= !byte_holds(changes[i].new_cost);
    }
    return (!is_real || astar_grid_make_real(grid)) && reserve_scratch(grid, grid_area(grid));
}

astar_status astar_grid_derive(const astar_grid *source, const astar_unit *unit,
                               astar_grid **derived) {
    *derived = NULL;
    astar_unit full = ASTAR_UNIT_INIT;
    if (!sized_copy(&full, unit) || !is_valid(&full)) {
        return ASTAR_ERROR_ARGUMENT;
    }
    if (source->is_derived) {
        return ASTAR_ERROR_UNSUPPORTED;
    }
    astar_grid *made = NULL;
    if (astar_grid_allocate(source->width, source->height, &source->memory, &made) != ASTAR_OK ||
        !set_up_derivation(made, source, &full)) {
        astar_grid_destroy(made);
        return ASTAR_ERROR_MEMORY;
    }
    write_area(made, grid_area(made));
    memory_free(&made->memory, made->derived.scratch);
    made->derived.scratch = NULL;
    made->derived.scratch_bytes = 0;
    *derived = made;
    return ASTAR_OK;
}

astar_status astar_grid_inflate(const astar_grid *grid, double radius, double margin,
                                astar_grid **inflated) {
    const astar_unit disc = {.size = sizeof disc, .radius = radius, .margin = margin, .square = 1};
    const astar_status status = astar_grid_derive(grid, &disc, inflated);
    if (status == ASTAR_OK) {
        (*inflated)->derived.source = NULL;
    }
    return status;
}

bool astar_grid_is_stale(const astar_grid *derived) {
    const derivation *const from = &derived->derived;
    return from->source != NULL && from->revision != from->source->edits.revision;
}

/* Lists the areas to write again: those of the edits, or the whole grid if that is less work. */
static size_t list_areas(const astar_grid *grid, astar_rectangle areas[LOG_LENGTH]) {
    const derivation *const from = &grid->derived;
    const edit_log *const log = &from->source->edits;
    const bool turns_real = grid_is_real(from->source) && !grid_is_real(grid);
    const bool is_logged = log_reaches(log, from->revision) && !turns_real;
    size_t count = 0;
    uint64_t work = 0;
    for (uint64_t edit = from->revision; is_logged && edit < log->revision; edit++, count++) {
        areas[count] = area_affected(grid, logged_area(log, edit));
        work += 2 * cells_of(source_window(grid, areas[count]));
    }
    if (is_logged && work < cells_of(grid_area(grid))) {
        return count;
    }
    areas[0] = grid_area(grid);
    return 1;
}

astar_status astar_grid_refresh(astar_grid *derived) {
    if (!astar_grid_is_stale(derived)) {
        return ASTAR_OK;
    }
    const astar_grid *const source = derived->derived.source;
    astar_rectangle areas[LOG_LENGTH];
    const size_t count = list_areas(derived, areas);
    bool has_memory = true;
    for (size_t i = 0; has_memory && i < count; i++) {
        has_memory = reserve_scratch(derived, areas[i]);
    }
    if (!has_memory || (grid_is_real(source) && !astar_grid_make_real(derived))) {
        return ASTAR_ERROR_MEMORY;
    }
    for (size_t i = 0; i < count; i++) {
        astar_grid_begin_change(derived, areas[i]);
        write_area(derived, areas[i]);
    }
    derived->derived.revision = source->edits.revision;
    return ASTAR_OK;
}

void astar_unit_init(astar_unit *unit, size_t size) {
    sized_init(unit, size, &(astar_unit)ASTAR_UNIT_INIT);
}

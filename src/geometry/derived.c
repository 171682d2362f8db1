/* Making a derived grid, and keeping it up with its source. */
#include "geometry/derived.h"

#include "astar/robot.h"
#include "base/array.h"
#include "base/sized.h"
#include "grid/ground.h"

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

static size_t scratch_bytes_for(const astar_grid *grid, astar_rectangle area) {
    const astar_rectangle window = source_window(grid, area);
    const size_t for_square =
        grid->derived.square > 1 ? (size_t)cells_of(window) * sizeof(float) : 0;
    return is_disc(grid) ? astar_disc_scratch_bytes(window) : for_square;
}

static bool needs_real_costs(const derivation *from) {
    bool is_real = grid_is_real(from->source);
    for (size_t i = 0; i < from->change_count; i++) {
        is_real |= !byte_holds(from->changes[i].new_cost);
    }
    return is_real;
}

/* Allocates all that writing will need, so that it cannot fail halfway. */
static bool prepare_to_write(astar_grid *grid, size_t scratch_bytes) {
    derivation *const from = &grid->derived;
    const bool is_real = needs_real_costs(from);
    if (!ARRAY_RESERVE(&grid->memory, from->scratch, from->scratch_bytes, scratch_bytes) ||
        (is_real && !astar_grid_add_floats(grid))) {
        return false;
    }
    from->has_real_costs = is_real;
    return true;
}

static void copy_terrain(astar_grid *grid, astar_rectangle area) {
    const derivation *const from = &grid->derived;
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        const uint32_t first = grid_cell(grid, (astar_point){area.x, y});
        if (from->change_count == 0 && grid->terrain.reals == NULL) {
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
    for (size_t i = 0; i < unit->change_count; i++) {
        changes[i] = (astar_cost_change){(float)cost_or_wall(unit->changes[i].cost),
                                         (float)cost_or_wall(unit->changes[i].new_cost)};
    }
    return prepare_to_write(grid, scratch_bytes_for(grid, grid_area(grid)));
}

/* A body is measured on flat squares. */
static bool body_fits(const astar_grid *source, double disc, int32_t square) {
    const astar_moves *const moves = &source->ground->given;
    return (disc == 0 || moves->lengths == NULL) &&
           ((disc == 0 && square == 1) ||
            (moves->hex == ASTAR_HEX_NONE && moves->wrap == ASTAR_WRAP_NONE));
}

/* Copies the source's moves and links, if they have changed since a revision. After a failure, the
 * grid is as it was. */
static bool follow_moves(astar_grid *grid, uint64_t since) {
    const astar_grid *const source = grid->derived.source;
    const grid_ground *ground = NULL;
    const char *reason = NULL;
    if (!astar_links_reserve(grid, source->links.count) ||
        (source->ground_revision > since &&
         astar_ground_create(grid, &source->ground->given, &ground, &reason) != ASTAR_OK)) {
        return false;
    }
    if (ground != NULL) {
        astar_ground_destroy(grid, grid->ground);
        grid->ground = ground;
        grid->ground_revision = grid->edits.revision + 1;
    }
    if (source->links.revision > since) {
        astar_links_copy(grid, source);
    }
    if (since > 0 && MAX(source->ground_revision, source->links.revision) > since) {
        grid_note_new_moves(grid, (astar_rectangle){0, 0, 1, 1});
    }
    return true;
}

astar_status astar_grid_derive(const astar_grid *source, const astar_unit *unit,
                               astar_grid **derived) {
    *derived = NULL;
    astar_unit full = ASTAR_UNIT_INIT;
    if (!sized_copy(&full, unit) || !is_valid(&full)) {
        return ASTAR_ERROR_ARGUMENT;
    }
    if (source->is_derived || !body_fits(source, full.radius + full.margin, full.square)) {
        return ASTAR_ERROR_UNSUPPORTED;
    }
    astar_grid *made = NULL;
    if (astar_grid_allocate(source->width, source->height, &source->memory, &made) != ASTAR_OK ||
        !set_up_derivation(made, source, &full) || !follow_moves(made, 0)) {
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

/* What it would take to refresh a grid edit by edit. */
typedef struct refresh_estimate {
    const astar_grid *grid;
    uint64_t cells;
    size_t scratch_bytes;
} refresh_estimate;

/* Returns false once writing the whole grid would be less work. */
static bool add_to_estimate(void *context, astar_rectangle edited) {
    refresh_estimate *const estimate = context;
    const astar_grid *const grid = estimate->grid;
    const astar_rectangle area = area_affected(grid, edited);
    estimate->cells += cells_of(source_window(grid, area));
    estimate->scratch_bytes = MAX(estimate->scratch_bytes, scratch_bytes_for(grid, area));
    return estimate->cells < cells_of(grid_area(grid));
}

static bool follow_edit(void *context, astar_rectangle edited) {
    astar_grid *const grid = context;
    const astar_rectangle area = area_affected(grid, edited);
    astar_grid_begin_change(grid, area);
    write_area(grid, area);
    return true;
}

astar_status astar_grid_refresh(astar_grid *derived) {
    if (!astar_grid_is_stale(derived)) {
        return ASTAR_OK;
    }
    derivation *const from = &derived->derived;
    const edit_log *const log = &from->source->edits;
    if (!body_fits(from->source, derived->radius + from->margin, from->square)) {
        return ASTAR_ERROR_UNSUPPORTED;
    }
    /* A margin is rounded only among whole costs. When that changes, every margin does. */
    const bool margins_change = from->margin > 0 && from->has_real_costs != needs_real_costs(from);
    refresh_estimate estimate = {derived, 0, 0};
    const bool writes_all = margins_change || !astar_edits_visit(derived, log, from->revision,
                                                                 add_to_estimate, &estimate);
    const bool had_real_costs = from->has_real_costs;
    if (!prepare_to_write(derived, writes_all ? scratch_bytes_for(derived, grid_area(derived))
                                              : estimate.scratch_bytes) ||
        !follow_moves(derived, from->revision)) {
        from->has_real_costs = had_real_costs;
        return ASTAR_ERROR_MEMORY;
    }
    if (writes_all) {
        follow_edit(derived, grid_area(derived));
    } else {
        astar_edits_visit(derived, log, from->revision, follow_edit, derived);
    }
    from->revision = log->revision;
    return ASTAR_OK;
}

void astar_unit_init(astar_unit *unit, size_t size) {
    sized_init(unit, size, &(astar_unit)ASTAR_UNIT_INIT);
}

/* Making a derived grid, and keeping it up with its source. */
#include "grid/geometry/derived.h"

#include "base/array.h"
#include "grid/ground.h"

static bool is_disc(const astar_grid *grid) {
    return grid->terrain.bytes != grid->costs.bytes;
}

static bool leaves(int32_t first, int32_t length, int32_t side) {
    return first < 0 || first + length > side;
}

/* Grows an area. It may reach beyond an edge that is joined, by no more than the grid's side. */
static astar_rectangle grown(const astar_grid *grid, astar_rectangle area, int32_t before,
                             int32_t after) {
    astar_rectangle made = area_grown(area, before, after, grid_area(grid));
    if (grid_wraps(grid, ASTAR_WRAP_X)) {
        made.x = area.x - MIN(before, grid->width);
        made.width = area.x + area.width + MIN(after, grid->width) - made.x;
    }
    if (grid_wraps(grid, ASTAR_WRAP_Y)) {
        made.y = area.y - MIN(before, grid->height);
        made.height = area.y + area.height + MIN(after, grid->height) - made.y;
    }
    return made;
}

/* An edit that reaches over an edge affects whole rows or columns. */
static astar_rectangle area_affected(const astar_grid *grid, astar_rectangle edited) {
    const body_reach most = reach_of(grid, grid->derived.margin);
    const astar_rectangle area = grown(grid, edited, most.before, most.after);
    const bool takes_rows = leaves(area.x, area.width, grid->width);
    const bool takes_columns = leaves(area.y, area.height, grid->height);
    return (astar_rectangle){takes_rows ? 0 : area.x, takes_columns ? 0 : area.y,
                             takes_rows ? grid->width : area.width,
                             takes_columns ? grid->height : area.height};
}

/* The cells of the source on which an area of the derived grid depends. */
static astar_rectangle source_window(const astar_grid *grid, astar_rectangle area) {
    const body_reach most = reach_of(grid, grid->derived.margin);
    return grown(grid, area, most.after, most.before);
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

/* A closed cell is a wall whatever the unit's costs are, and so is one without a height. */
static void close_cells(astar_grid *grid, astar_rectangle area) {
    const double *const heights = grid->ground->heights;
    const uint8_t *const closed = grid->derived.closed;
    for (int32_t y = area.y; y < area.y + area.height && (heights != NULL || closed != NULL); y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            const uint32_t cell = grid_cell(grid, (astar_point){x, y});
            if ((closed != NULL && closed[(size_t)y * (size_t)grid->width + (size_t)x] != 0) ||
                (heights != NULL && isnan(heights[cell]))) {
                plane_set(grid->terrain, cell, ASTAR_WALL);
            }
        }
    }
}

static void write_area(astar_grid *grid, astar_rectangle area) {
    if (grid->derived.square > 1) {
        astar_square_write(grid, area, source_window(grid, area));
    } else {
        copy_terrain(grid, area);
    }
    close_cells(grid, area);
    if (is_disc(grid)) {
        astar_disc_write(grid, area, source_window(grid, area));
    }
    astar_thin_walls_write(grid, area);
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

static bool set_up_derivation(astar_grid *grid, const astar_grid *source, const astar_unit *unit,
                              bool has_own_moves) {
    astar_cost_change *const changes =
        memory_take(&grid->memory, unit->change_count, sizeof *changes);
    grid->is_derived = true;
    grid->radius = unit->radius;
    grid->derived = (derivation){.source = source,
                                 .revision = source->edits.revision,
                                 .margin = unit->margin,
                                 .square = unit->square,
                                 .changes = changes,
                                 .change_count = unit->change_count,
                                 .has_own_moves = has_own_moves};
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
    return true;
}

/* Why a body cannot be measured on this grid, or NULL. */
static const char *body_refusal(const astar_grid *source, double disc, int32_t square) {
    if ((disc > 0 || square > 1) && grid_is_hexagonal(source)) {
        return "with `hex`, a unit is one cell; leave out `radius`, `margin` and `square`";
    }
    return disc > 0 && source->ground->given.lengths != NULL
               ? "`radius` and `margin` need square cells; warp the map to a local projection with "
                 "gdalwarp -t_srs EPSG:CODE -tr SIZE SIZE, or count cells with `units=cells`"
               : NULL;
}

/* Copies the source's moves and links, if they have changed since a revision. After a failure, the
 * grid is as it was. */
static bool follow_moves(astar_grid *grid, uint64_t since) {
    const astar_grid *const source = grid->derived.source;
    const grid_ground *ground = NULL;
    const char *reason = NULL;
    if (!astar_links_reserve(grid, source->links.count + grid->derived.link_count) ||
        (source->ground_revision > since && !grid->derived.has_own_moves &&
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
        for (size_t i = 0; i < grid->derived.link_count; i++) {
            astar_links_set(grid, grid->derived.links[i]);
        }
        grid->links.revision = grid->edits.revision + 1;
    }
    if (since > 0 && MAX(source->ground_revision, source->links.revision) > since) {
        grid_note_new_moves(grid, (astar_rectangle){0, 0, 1, 1});
    }
    return true;
}

astar_status astar_derived_create(const astar_grid *source, const astar_unit *unit,
                                  const astar_moves *moves, astar_grid **derived,
                                  const char **reason) {
    *derived = NULL;
    if (!is_valid(unit)) {
        *reason = "a unit is a `square`, or a disc with a `radius` and a `margin`, and its costs "
                  "must fit a 32-bit float";
        return ASTAR_ERROR_ARGUMENT;
    }
    *reason = body_refusal(source, unit->radius + unit->margin, unit->square);
    if (*reason != NULL) {
        return ASTAR_ERROR_UNSUPPORTED;
    }
    astar_grid *made = NULL;
    astar_status status =
        astar_grid_allocate(source->width, source->height, &source->memory, &made);
    if (status == ASTAR_OK && moves != NULL) {
        status = astar_ground_create(made, moves, &made->ground, reason);
        made->ground_revision = 1;
    }
    if (status == ASTAR_OK &&
        !(set_up_derivation(made, source, unit, moves != NULL) && follow_moves(made, 0) &&
          prepare_to_write(made, scratch_bytes_for(made, grid_area(made))))) {
        status = ASTAR_ERROR_MEMORY;
    }
    if (status != ASTAR_OK) {
        astar_grid_destroy(made);
        return status;
    }
    write_area(made, grid_area(made));
    memory_free(&made->memory, made->derived.scratch);
    made->derived.scratch = NULL;
    made->derived.scratch_bytes = 0;
    *derived = made;
    return ASTAR_OK;
}

astar_status astar_grid_derive(const astar_grid *source, const astar_unit *unit,
                               astar_grid **derived) {
    const char *reason = NULL;
    *derived = NULL;
    return source->is_derived
               ? ASTAR_ERROR_UNSUPPORTED
               : astar_derived_create(source, unit != NULL ? unit : &(astar_unit)ASTAR_UNIT_INIT,
                                      NULL, derived, &reason);
}

astar_status astar_derived_close(astar_grid *derived, astar_rectangle area) {
    derivation *const from = &derived->derived;
    const size_t width = (size_t)derived->width;
    if (from->closed == NULL) {
        from->closed = memory_zeroed(&derived->memory, width, (size_t)derived->height);
    }
    if (from->closed == NULL) {
        return ASTAR_ERROR_MEMORY;
    }
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        memset(from->closed + (size_t)y * width + (size_t)area.x, 1, (size_t)area.width);
    }
    astar_grid_begin_change(derived, area);
    close_cells(derived, area);
    astar_grid_end_change(derived, area);
    return ASTAR_OK;
}

astar_status astar_derived_add_link(astar_grid *derived, astar_link link) {
    derivation *const from = &derived->derived;
    const astar_status status =
        ARRAY_RESERVE(&derived->memory, from->links, from->link_capacity, from->link_count + 1)
            ? astar_links_set(derived, link)
            : ASTAR_ERROR_MEMORY;
    if (status == ASTAR_OK) {
        from->links[from->link_count++] = link;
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
    if (body_refusal(from->source, derived->radius + from->margin, from->square) != NULL) {
        return ASTAR_ERROR_UNSUPPORTED;
    }
    if (!follow_moves(derived, from->revision)) {
        return ASTAR_ERROR_MEMORY;
    }
    /* A margin is rounded only among whole costs. When that changes, every margin does. */
    const bool margins_change = from->margin > 0 && from->has_real_costs != needs_real_costs(from);
    refresh_estimate estimate = {derived, 0, 0};
    const bool writes_all = margins_change || !astar_edits_visit(derived, log, from->revision,
                                                                 add_to_estimate, &estimate);
    if (!prepare_to_write(derived, writes_all ? scratch_bytes_for(derived, grid_area(derived))
                                              : estimate.scratch_bytes)) {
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

/* Making a world, and keeping it up with its map. The unit's costs come first, then the keep-out
 * areas, and then the body. Each part compares versions, so none can be left behind. */
#include "world/world.h"

#include "base/report.h"
#include "grid/geometry/derived.h"
#include "world/map/measure.h"

static void drop_what_was_built(world_state *world) {
    for (size_t rule = 0; rule < RULE_SLOT_COUNT; rule++) {
        astar_regions_destroy(world->regions[rule]);
        for (size_t i = 0; i < STEP_COST_COUNT; i++) {
            astar_index_destroy(world->indexes[rule][i]);
        }
    }
    memset(world->regions, 0, sizeof world->regions);
    memset(world->indexes, 0, sizeof world->indexes);
}

/* Takes a new floor, or NULL for the map's own grid, and fits the body to it. */
static astar_status set_floor(world_state *world, astar_grid *floor, const char **reason) {
    const astar_grid *const source = floor != NULL ? floor : world->place.grid;
    const astar_unit *const body = &world->body;
    astar_grid *grid = NULL;
    const astar_status status = body->radius != 0 || body->margin != 0 || body->square != 1
                                    ? astar_derived_create(source, body, NULL, &grid, reason)
                                    : ASTAR_OK;
    if (status != ASTAR_OK) {
        astar_grid_destroy(floor);
        return status;
    }
    drop_what_was_built(world);
    astar_grid_destroy(world->own_grid);
    world->own_floor = floor;
    world->own_grid = grid;
    world->shown.floor = source;
    world->shown.grid = grid != NULL ? grid : source;
    return ASTAR_OK;
}

astar_status astar_world_own_floor(world_state *world) {
    const char *reason = NULL;
    astar_grid *floor = NULL;
    if (world->own_floor != NULL) {
        return ASTAR_OK;
    }
    const astar_status status = astar_derived_create(
        world->place.grid, &(astar_unit)ASTAR_UNIT_INIT, NULL, &floor, &reason);
    return status == ASTAR_OK ? set_floor(world, floor, &reason) : status;
}

static astar_status build(world_state *world, const astar_rules *rules, const measures *measured,
                          astar_error *error) {
    const astar_map *const map = world->shown.map;
    const bool is_placed = measured->units != ASTAR_UNITS_CELLS;
    world->place.full_turn = measured->full_turn;
    world->units = (frame){.is_world = true,
                           .is_placed = is_placed,
                           .transform = map->transform,
                           .cell_length = measured->cell_length,
                           .height_length = measured->cell_length / measured->moves.unit_length,
                           .full_turn = is_placed ? measured->full_turn : 0};
    world->shown = (astar_world){.map = map,
                                 .transform = transform_of_frame(&world->units),
                                 .units = measured->units,
                                 .cell_length = measured->cell_length,
                                 .full_turn = world->units.full_turn};
    world->body = (astar_unit){.radius = rules->unit.radius / measured->cell_length,
                               .margin = rules->unit.margin / measured->cell_length,
                               .square = rules->unit.square};
    const astar_unit costs = {
        .changes = rules->unit.changes, .change_count = rules->unit.change_count, .square = 1};
    const char *reason = NULL;
    astar_grid *floor = NULL;
    astar_status status =
        measured->are_new || costs.change_count > 0
            ? astar_derived_create(map->grid, &costs, measured->are_new ? &measured->moves : NULL,
                                   &floor, &reason)
            : ASTAR_OK;
    status = status == ASTAR_OK ? set_floor(world, floor, &reason) : status;
    if (status != ASTAR_OK) {
        describe_fault(error, 0, 0, "%s", reason != NULL ? reason : astar_status_text(status));
    }
    return status;
}

astar_status astar_world_create(const astar_map *map, const astar_rules *rules, astar_world **world,
                                astar_error *error) {
    const astar_rules given = rules != NULL ? *rules : (astar_rules)ASTAR_RULES_INIT;
    world_state *const made = memory_zeroed(&map->allocator, 1, sizeof *made);
    *world = NULL;
    if (made == NULL) {
        return failed(error, ASTAR_ERROR_MEMORY);
    }
    made->shown.map = map;
    made->place = *map;
    made->notes = (astar_read_options){.note = given.note, .note_context = given.note_context};
    measures measured;
    astar_status status =
        astar_map_measure(map, given.moves, given.units, &made->notes, &measured, error);
    status = status == ASTAR_OK ? build(made, &given, &measured, error) : status;
    memory_free(&map->allocator, measured.rows);
    if (status != ASTAR_OK) {
        astar_world_destroy(&made->shown);
        return status;
    }
    *world = &made->shown;
    return ASTAR_OK;
}

void astar_world_destroy(astar_world *world) {
    if (world != NULL) {
        world_state *const state = state_of(world);
        const astar_allocator memory = state->place.allocator;
        drop_what_was_built(state);
        astar_planner_destroy(state->planner);
        astar_grid_destroy(state->own_grid);
        astar_grid_destroy(state->own_floor);
        memory_free(&memory, state);
    }
}

astar_status astar_world_add_link(astar_world *world, astar_link link) {
    if (!astar_grid_contains(world->floor, link.from) ||
        !astar_grid_contains(world->floor, link.to)) {
        return ASTAR_ERROR_OFF_MAP;
    }
    const astar_status status = astar_world_own_floor(state_of(world));
    link.cost /= world->cell_length;
    return status == ASTAR_OK ? astar_derived_add_link(state_of(world)->own_floor, link) : status;
}

astar_status astar_world_refresh(astar_world *world) {
    world_state *const state = state_of(world);
    const astar_status status =
        state->own_floor != NULL ? astar_grid_refresh(state->own_floor) : ASTAR_OK;
    return status == ASTAR_OK && state->own_grid != NULL ? astar_grid_refresh(state->own_grid)
                                                         : status;
}

bool astar_world_cell(const astar_world *world, astar_position position, astar_point *cell) {
    return world->transform != NULL ? astar_map_cell(place_of(world), position, cell)
                                    : astar_transform_cell(NULL, world->floor, position, cell);
}

#include "prepare/prepared_map.h"

#include <assert.h>
#include <float.h>
#include <math.h>

static size_t move_rule_of(const astar_options *options) {
    assert(options->cut_corners <= ASTAR_CUT_ALWAYS && options->step_cost <= ASTAR_STEP_MEAN);
    const size_t first = options->neighbours == ASTAR_NEIGHBOURS_16 ? 2 + ASTAR_CUT_ALWAYS : 1;
    return options->neighbours == ASTAR_NEIGHBOURS_4 ? 0 : first + (size_t)options->cut_corners;
}

prepared_map prepared_map_of(astar_map *map, const astar_transform *transform) {
    return (prepared_map){.map = map,
                          .transform = transform,
                          .cell_length =
                              has_step_lengths(map->grid) ? 1 : astar_transform_scale(transform),
                          .body = ASTAR_UNIT_INIT,
                          .grid = map->grid};
}

void prepared_map_free(prepared_map *prepared) {
    for (size_t rule = 0; rule < PREPARED_MOVE_RULES; rule++) {
        astar_regions_destroy(prepared->regions[rule]);
        for (size_t i = 0; i < PREPARED_STEP_COSTS; i++) {
            astar_index_destroy(prepared->indexes[rule][i]);
        }
    }
    astar_grid_destroy(prepared->derived);
    *prepared = (prepared_map){0};
}

astar_status prepared_map_keep_out(prepared_map *prepared, keep_out_area area, uint32_t *closed) {
    astar_map *const map = prepared->map;
    if (area.mask != NULL && astar_map_crs_differs(map, area.mask)) {
        return ASTAR_ERROR_UNSUPPORTED;
    }
    const uint32_t walls = astar_grid_count(map->grid, ASTAR_WALL);
    const astar_status status = area.mask != NULL ? astar_map_keep_out_mask(map, area.mask)
                                                  : astar_map_keep_out(map, prepared->transform,
                                                                       area.corner, area.opposite);
    *closed = astar_grid_count(map->grid, ASTAR_WALL) - walls;
    return status == ASTAR_OK ? prepared_map_refresh(prepared) : status;
}

astar_status prepared_map_set_body(prepared_map *prepared, astar_unit body) {
    /* What was built for another body is of no use to this one. */
    const prepared_map bare = prepared_map_of(prepared->map, prepared->transform);
    prepared_map_free(prepared);
    *prepared = bare;

    body.radius /= prepared->cell_length;
    body.margin /= prepared->cell_length;
    if (body.radius + body.margin > 0 || body.square > 1 || body.change_count > 0) {
        const astar_status status = astar_grid_derive(bare.grid, &body, &prepared->derived);
        if (status != ASTAR_OK) {
            return status;
        }
        prepared->grid = prepared->derived;
    }
    prepared->body = body;
    return ASTAR_OK;
}

const char *prepared_map_body_refusal(const prepared_map *prepared) {
    if (prepared->map->full_turn > 0 && prepared->transform != NULL) {
        return "a unit's size needs square cells, and this map is in degrees; project it with "
               "gdalwarp, or count cells with `units=cells`";
    }
    if (prepared->map->is_on_ground) {
        return "a unit's size needs square cells, and this projection stretches them; warp it to a "
               "local one with gdalwarp, or measure on its plane with `units=map`";
    }
    const astar_moves *const moves = astar_grid_moves(prepared->map->grid);
    return moves->hex != ASTAR_HEX_NONE || moves->wrap != ASTAR_WRAP_NONE
               ? "with `hex` or `wrap`, a unit is one cell; leave out `radius`, `margin` and "
                 "`square`"
               : "`radius` and `margin` need square cells; use `square`, resample the map with "
                 "gdalwarp -tr SIZE SIZE, or count cells with `units=cells`";
}

astar_status prepared_map_check(const prepared_map *prepared, const astar_options *options,
                                const char **reason) {
    if (options->tolerance > 0 && has_step_lengths(prepared->grid)) {
        *reason = "a tolerance needs square cells; use nearest, or count in cells";
        return ASTAR_ERROR_UNSUPPORTED;
    }
    return astar_options_check(prepared->grid, options, reason);
}

double prepared_map_clearance(const prepared_map *prepared, astar_planner *planner) {
    return has_step_lengths(prepared->grid) ? (double)NAN : astar_planner_clearance(planner);
}

astar_status prepared_map_refresh(prepared_map *prepared) {
    astar_status status =
        astar_grid_is_stale(prepared->grid) ? astar_grid_refresh(prepared->derived) : ASTAR_OK;
    for (size_t rule = 0; status == ASTAR_OK && rule < PREPARED_MOVE_RULES; rule++) {
        astar_regions *const regions = prepared->regions[rule];
        if (regions != NULL && astar_regions_are_stale(regions)) {
            status = astar_regions_refresh(regions);
        }
        for (size_t i = 0; i < PREPARED_STEP_COSTS; i++) {
            astar_index **const index = &prepared->indexes[rule][i];
            if (*index != NULL && astar_index_is_stale(*index)) {
                astar_index_destroy(*index);
                *index = NULL;
            }
        }
    }
    return status;
}

astar_options prepared_map_options(const prepared_map *prepared, astar_options asked) {
    /* A tiny limit must not round to 0, which means no limit. */
    if (asked.max_cost != 0) {
        asked.max_cost =
            copysign(fmax(fabs(asked.max_cost) / prepared->cell_length, DBL_MIN), asked.max_cost);
    }
    asked.turn_cost /= prepared->cell_length;
    asked.tolerance /= prepared->cell_length;
    asked.regions = prepared->regions[move_rule_of(&asked)];
    asked.index = prepared->indexes[move_rule_of(&asked)][asked.step_cost];
    return asked;
}

astar_status prepared_map_build(prepared_map *prepared, astar_options *options, bool wants_regions,
                                build_progress progress) {
    astar_regions **const regions = &prepared->regions[move_rule_of(options)];
    astar_index **const index = &prepared->indexes[move_rule_of(options)][options->step_cost];
    /* Under a cost limit, only regions can tell "too expensive" from "no path". */
    const bool uses_regions = wants_regions || options->nearest || options->max_cost > 0;
    const bool uses_index = options->algorithm == ASTAR_ALGORITHM_INDEX;
    astar_status status = ASTAR_OK;
    if (uses_regions && *regions == NULL) {
        status = astar_regions_create(prepared->grid, options->neighbours, options->cut_corners,
                                      regions);
    }
    if (status == ASTAR_OK && uses_index && *index == NULL) {
        const astar_index_options build = {.size = sizeof build,
                                           .progress = progress.report,
                                           .progress_context = progress.context,
                                           .cancel = progress.is_cancelled,
                                           .neighbours = options->neighbours,
                                           .cut_corners = options->cut_corners,
                                           .step_cost = options->step_cost};
        status = astar_index_create(prepared->grid, &build, index);
    }
    options->regions = uses_regions ? *regions : NULL;
    options->index = uses_index ? *index : NULL;
    return status;
}

astar_field_options field_options_of(const astar_options *rules, bool toward) {
    return (astar_field_options){.size = sizeof(astar_field_options),
                                 .toward = toward,
                                 .neighbours = rules->neighbours,
                                 .cut_corners = rules->cut_corners,
                                 .step_cost = rules->step_cost,
                                 .max_cost = rules->max_cost,
                                 .avoid = rules->avoid};
}

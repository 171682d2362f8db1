/* The one check: whether some options can be served together, and which of them have no effect. */
#include "search/textbook/estimate.h"
#include "search/textbook/headings.h"
#include "search/vehicle/body.h"
#include "world/planner/algorithms.h"

static const astar_remark NO_REMARK = {ASTAR_REMARK_IDLE, NULL, NULL, NULL};

static astar_remark invalid(const char *option, const char *sentence) {
    return (astar_remark){ASTAR_REMARK_INVALID, option, NULL, sentence};
}

static astar_remark unserved(const char *option, const char *sentence) {
    return (astar_remark){ASTAR_REMARK_ALGORITHM, option, "algo", sentence};
}

static astar_remark conflict(const char *option, const char *other, const char *sentence) {
    return (astar_remark){ASTAR_REMARK_CONFLICT, option, other, sentence};
}

static astar_remark invalid_value(const astar_options *options) {
    if (astar_algorithm_capabilities(options->algorithm) == NULL) {
        return invalid("algo", "there is no such algorithm");
    }
    if (!move_rule_is_valid(options->neighbours, options->cut_corners)) {
        return invalid("neighbours", "there is no such move rule");
    }
    if (astar_heuristic_name(options->heuristic) == NULL) {
        return invalid("heuristic", "there is no such heuristic");
    }
    if (astar_step_cost_name(options->step_cost) == NULL ||
        astar_ties_name(options->ties) == NULL) {
        return invalid("ties", "there is no such step cost or tie rule");
    }
    if (!(options->max_cost >= 0)) {
        return invalid("max-cost", "`max-cost` must be at least 0");
    }
    if (!(options->tolerance >= 0 && options->within >= 0)) {
        return invalid("tolerance", "`tolerance` and `within` must not be negative");
    }
    if (!float_holds(options->turn_cost) ||
        (options->start_yaw != NULL && !isfinite(*options->start_yaw)) ||
        (options->goal_yaw != NULL && !isfinite(*options->goal_yaw))) {
        return invalid(
            "turn-cost",
            "`turn-cost` must be 0 or a positive 32-bit float, and the yaws must be finite");
    }
    if (options->any_order && options->via.count > 2000) {
        return invalid("any-order", "`any-order` takes at most 2000 via points");
    }
    if (!isfinite(options->weight) || options->weight < 1) {
        return invalid("weight", "`weight` must be at least 1");
    }
    return options->timeout_seconds >= 0 ? NO_REMARK
                                         : invalid("timeout", "`timeout` must not be negative");
}

static astar_remark conflict_of(const astar_grid *grid, const astar_options *options) {
    const bool has_hexagons = grid_is_hexagonal(grid);
    const bool has_knights = options->neighbours == ASTAR_NEIGHBOURS_16;
    const bool draws_lines = options->smooth || astar_algorithm_of(options)->can.any_angle;
    if (options->heuristic == ASTAR_HEURISTIC_HEXAGONAL && !has_hexagons) {
        return conflict("heuristic", "hex", "the hexagonal heuristic needs hexagons");
    }
    if (has_hexagons && options->neighbours >= ASTAR_NEIGHBOURS_16) {
        return conflict("neighbours", "hex", "a hexagon has 6 neighbours, not 16 or any");
    }
    if (has_hexagons && (options->smooth || options->exact_ends)) {
        return conflict(options->smooth ? "smooth" : "exact-ends", "hex",
                        "points on hexagons are rows and columns, so a line between them is not "
                        "straight; leave out `smooth` and `exact-ends`");
    }
    if (has_knights && grid->radius > 0) {
        return conflict(
            "neighbours", "radius",
            "a knight's move would come nearer to a wall than `radius`; use 8 neighbours");
    }
    if (cuts_into_radius(grid, draws_lines ? ASTAR_NEIGHBOURS_8 : options->neighbours,
                         options->cut_corners)) {
        return conflict(
            "cut-corners", "radius",
            "a cut corner would come nearer to a wall than `radius`; use `cut-corners=never`");
    }
    const bool has_headings = options->turn_cost > 0 || options->fewest_turns;
    return has_headings && (uint64_t)grid_padded_cells(grid) << heading_bits(
                               has_knights ? ASTAR_NEIGHBOURS_16
                                           : MIN(options->neighbours, ASTAR_NEIGHBOURS_8),
                               has_hexagons) >
                               UINT32_MAX
               ? conflict("neighbours", "turn-cost",
                          "the map has too many cells to count turns with 16 neighbours; use 8")
               : NO_REMARK;
}

static astar_remark invalid_vehicle(const astar_grid *grid, const astar_vehicle *vehicle,
                                    double cell_length) {
    const char *const fault = astar_footprint_fault(vehicle);
    if (fault != NULL) {
        return invalid("footprint", fault);
    }
    const double diagonal = hypot(grid->width, grid->height) * cell_length;
    if (astar_footprint_span(vehicle) > diagonal ||
        (vehicle->corner_count > 0 &&
         hypot(vehicle->footprint->x, vehicle->footprint->y) > diagonal)) {
        return invalid("footprint",
                       "`footprint` is larger than the map; give it in the map's units");
    }
    if (!(vehicle->turning_radius >= 0 && vehicle->turning_radius <= 1e6 * cell_length)) {
        return invalid("turning-radius",
                       "`turning-radius` must be from 0 to the length of a million cells");
    }
    return vehicle->reverse == 0 || (vehicle->reverse >= 1 && vehicle->reverse <= 1e9)
               ? NO_REMARK
               : invalid("reverse", "`reverse` must be from 1 to 1e9");
}

static astar_remark refusal_of_vehicle(const astar_grid *grid, const astar_options *options) {
    if (!grid_is_plain(grid)) {
        return conflict("footprint", NULL,
                        "a vehicle needs flat square cells, without `hex`, `wrap`, `diagonal`, "
                        "`elevation` or `links`");
    }
    if (grid->derived.square > 1) {
        return conflict("square", "footprint",
                        "a vehicle's body is its `footprint` or its `radius`; leave out `square`");
    }
    if (options->nearest || options->tolerance > 0 || options->within > 0) {
        return conflict("footprint", NULL,
                        "a vehicle's path ends exactly at its poses; leave out `nearest`, "
                        "`tolerance` and `within`");
    }
    return options->any_order
               ? conflict(
                     "any-order", "footprint",
                     "a vehicle takes its via points in the order given; leave out `any-order`")
               : NO_REMARK;
}

#define UNSERVED(option, words)                                                                    \
    {                                                                                              \
        ASTAR_REMARK_ALGORITHM, option, "algo",                                                    \
            "it cannot serve " words "; use astar, dijkstra or auto"                               \
    }

static astar_remark refusal_by_algorithm(const astar_grid *grid, const astar_options *options) {
    /* These are in the order of the features' bits. */
    static const astar_remark features[] = {UNSERVED("hex", "hexagons"),
                                            UNSERVED("units", "cells that are not equal squares"),
                                            UNSERVED("wrap", "edges that wrap"),
                                            UNSERVED("diagonal", "another length of diagonal"),
                                            UNSERVED("elevation", "an elevation"),
                                            UNSERVED("links", "links"),
                                            UNSERVED("neighbours", "16 neighbours"),
                                            UNSERVED("avoid", "avoided cells"),
                                            UNSERVED("turn-cost", "a turn cost"),
                                            UNSERVED("units", "cells whose size differs by row"),
                                            UNSERVED("neighbours", "`neighbours=any`"),
                                            {ASTAR_REMARK_ALGORITHM, "footprint", "algo",
                                             "it cannot serve a vehicle; use astar or auto"}};
    const astar_capabilities *const can = &astar_algorithm_of(options)->can;
    const feature_set missing = features_of(grid, options) & ~astar_algorithm_of(options)->serves;
    if (missing != 0) {
        return features[lowest_bit((missing & HAS_VEHICLE) != 0 ? HAS_VEHICLE : missing)];
    }
    if (options->heuristic != ASTAR_HEURISTIC_DEFAULT && !can->takes_heuristic) {
        return unserved(
            "heuristic",
            "it has no use for `heuristic`; leave that out, or use astar, greedy or jps");
    }
    if (options->weight > 1 && !can->takes_weight) {
        return unserved("weight",
                        "it has no use for `weight`; leave that out, or use astar or jps");
    }
    if (!grid->uniform && !can->serves_weighted_terrain) {
        return grid->derived.margin > 0
                   ? unserved("margin", "it needs all free cells to cost the same, but `margin` "
                                        "gives cells costs; use astar with `smooth`")
                   : unserved("algo",
                              "it needs all free cells to cost the same; use astar with `smooth`");
    }
    if (options->fewest_turns &&
        !(can->takes_fewest_turns && astar_options_are_consistent(grid, options))) {
        return unserved("fewest-turns",
                        "it cannot choose among all the cheapest paths; for the fewest turns use "
                        "astar, with its default heuristic and weight");
    }
    if (options->max_cost < HUGE_VAL && !astar_options_find_cheapest(grid, options)) {
        return unserved("max-cost", "a limit on the cost needs an optimal search; use astar, with "
                                    "its default heuristic and weight");
    }
    return options->partial && !can->observable
               ? unserved("partial",
                          "it expands no cells, so it has no partial path; use jps or astar")
               : NO_REMARK;
}

astar_remark astar_options_refusal(const astar_grid *grid, const astar_options *options,
                                   double cell_length) {
    astar_remark refusal = invalid_value(options);
    if (options->vehicle != NULL) {
        refusal = refusal.sentence != NULL ? refusal
                                           : invalid_vehicle(grid, options->vehicle, cell_length);
        refusal = refusal.sentence != NULL ? refusal : refusal_of_vehicle(grid, options);
    }
    refusal = refusal.sentence != NULL ? refusal : conflict_of(grid, options);
    return refusal.sentence != NULL ? refusal : refusal_by_algorithm(grid, options);
}

static void note_idle_options(const astar_grid *grid, const astar_options *options,
                              astar_remarks *remarks) {
    const astar_capabilities *const can = &astar_algorithm_of(options)->can;
    const bool has_hexagons = grid_is_hexagonal(grid);
    const bool has_four = !has_hexagons && options->neighbours == ASTAR_NEIGHBOURS_4;
    const bool is_any = options->neighbours == ASTAR_NEIGHBOURS_ANY;
    const bool drives = options->vehicle != NULL;
    const char *const on_arcs = "a vehicle has a search of its own, over lines and arcs";
    const bool is_flat = grid->ground->heights == NULL;
    const struct {
        bool is_idle;
        const char *option;
        const char *other;
        const char *sentence;
    } notes[] = {
        {!can->takes_weight, "weight", "algo", "only astar and jps use one"},
        {!can->takes_heuristic, "heuristic", "algo",
         "it is for searches that follow an estimate, such as astar"},
        {!can->takes_ties && astar_algorithm_of(options)->fast == NULL, "ties", "algo",
         "it is for searches that go by f, such as astar"},
        {(can->takes_ties || astar_algorithm_of(options)->fast != NULL) &&
             options->ties == ASTAR_TIES_FASTEST &&
             astar_options_resolve_ties(grid, options) != ASTAR_TIES_FASTEST,
         "ties", NULL, "there is only the textbook search for this"},
        {drives, "neighbours", NULL, on_arcs},
        {drives, "cut-corners", NULL, on_arcs},
        {drives, "step-cost", NULL, on_arcs},
        {drives, "heuristic", NULL, on_arcs},
        {drives, "weight", NULL, on_arcs},
        {drives, "ties", NULL, on_arcs},
        {drives, "smooth", NULL, on_arcs},
        {drives, "fewest-turns", NULL, on_arcs},
        {has_hexagons, "neighbours", "hex", "a hexagon has six"},
        {is_any, "heuristic", "neighbours", "the estimate is the straight line"},
        {is_any, "step-cost", "neighbours", "each cell counts for the length inside it"},
        {is_any, "smooth", "neighbours", "the path is straight already"},
        {is_any, "fewest-turns", "neighbours", "the path is straight already"},
        {has_hexagons, "cut-corners", "hex", "hexagons have no diagonal steps"},
        {has_hexagons, "diagonal", "hex", "hexagons have no diagonal steps"},
        {has_four && !options->smooth, "diagonal", "neighbours", "there are no diagonal steps"},
        {has_four && !options->smooth && !can->any_angle, "cut-corners", "neighbours",
         "there are no diagonal steps"},
        {options->turn_cost == 0 && !drives, "from-yaw", "turn-cost",
         "turning is free without `turn-cost`"},
        {options->turn_cost == 0 && !drives, "to-yaw", "turn-cost",
         "turning is free without `turn-cost`"},
        {options->timeout_seconds == 0 && options->max_cost == HUGE_VAL &&
             options->max_expansions == 0,
         "partial", NULL, "no limit is set"},
        {is_flat, "slope-cost", "elevation", "there are no slopes without `elevation`"},
        {is_flat, "max-slope", "elevation", "there are no slopes without `elevation`"},
        {is_flat, "z-factor", "elevation", "there are no heights without `elevation`"}};
    static_assert(COUNT_OF(notes) < COUNT_OF(remarks->items), "all remarks must fit");
    for (size_t i = 0; i < COUNT_OF(notes); i++) {
        if (notes[i].is_idle) {
            remarks->items[remarks->count++] = (astar_remark){ASTAR_REMARK_IDLE, notes[i].option,
                                                              notes[i].other, notes[i].sentence};
        }
    }
}

astar_status astar_world_check(const astar_world *world, const astar_options *options,
                               astar_remarks *remarks) {
    const astar_options full = options != NULL ? *options : (astar_options)ASTAR_OPTIONS_INIT;
    const astar_remark refusal = astar_options_refusal(world->grid, &full, world->cell_length);
    if (remarks != NULL) {
        remarks->items[0] = refusal;
        remarks->count = refusal.sentence != NULL;
        if (refusal.code != ASTAR_REMARK_INVALID) {
            note_idle_options(world->grid, &full, remarks);
        }
    }
    return status_of_refusal(refusal);
}

astar_status astar_options_check(const astar_grid *grid, const astar_options *options,
                                 const char **reason) {
    const astar_remark refusal = astar_options_refusal(
        grid, options != NULL ? options : &(astar_options)ASTAR_OPTIONS_INIT, 1);
    if (reason != NULL) {
        *reason = refusal.sentence;
    }
    return status_of_refusal(refusal);
}

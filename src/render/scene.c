#include "render/scene.h"

#include "base/views.h"
#include "render/steps.h"

#include <math.h>
#include <stdlib.h>

enum {
    SHORTEST_THIN_WALL = 14 /* scattered walls seldom form a line this long by chance */
};

/* Tones follow a logarithmic scale, so that a cost of 2 still shows beside one of 255. */
scene scene_of(const astar_grid *terrain, const astar_grid *grid) {
    scene made = {.terrain = terrain,
                  .grid = grid,
                  .width = astar_grid_width(grid),
                  .height = astar_grid_height(grid),
                  .is_real = astar_grid_costs(grid).type != ASTAR_TYPE_UINT8};
    astar_grid_cost_range(grid, &made.cheapest, &made.max_cost);
    for (int32_t level = 2; level <= (made.is_real ? UINT8_MAX : made.max_cost); level++) {
        made.tones[level] =
            (uint8_t)(made.is_real ? level * TONE_COUNT / 256
                                   : MAX(1, lround(log(level) / log(fmax(made.max_cost, 9)) *
                                                   (TONE_COUNT - 1))));
    }
    return made;
}

scene scene_of_world(const astar_world *world) {
    scene shown = scene_of(world->floor, world->grid);
    shown.bare = world->map->grid;
    shown.unknown = world->map->unknown;
    shown.kept_out = world->kept_out;
    shown.transform = world->transform;
    return shown;
}

static double field_cost(const scene *shown, astar_point cell) {
    if (shown->field != NULL) {
        return astar_field_cost(shown->field, cell);
    }
    return shown->field_costs != NULL ? shown->field_costs[scene_cell(shown, cell)] : HUGE_VAL;
}

static void measure_field(scene *shown) {
    double lowest = HUGE_VAL;
    double highest = -HUGE_VAL;
    size_t reached = 0;
    for (astar_point cell = {0, 0}; cell.y < shown->height; cell.y++) {
        for (cell.x = 0; cell.x < shown->width; cell.x++) {
            const double cost = field_cost(shown, cell);
            if (cost < HUGE_VAL) {
                reached++;
                lowest = MIN(lowest, cost);
                highest = MAX(highest, cost);
            }
        }
    }
    shown->reached_count = reached;
    shown->min_field_cost = reached > 0 ? lowest : 0;
    shown->max_field_cost = reached > 0 ? highest : 0;
}

void scene_show_field(scene *shown, const astar_field *field, astar_layer layer) {
    shown->field = field;
    shown->layer = layer;
    measure_field(shown);
}

void scene_show_costs(scene *shown, const double *costs) {
    shown->field_costs = costs;
    shown->layer = ASTAR_LAYER_COST;
    measure_field(shown);
}

/* The cells of a corridor's cheapest path differ by rounding, which must not show as a range. */
double scene_heat(const scene *shown, astar_point cell) {
    const double range = shown->max_field_cost - shown->min_field_cost;
    return range > 1e-9 * fabs(shown->max_field_cost)
               ? (field_cost(shown, cell) - shown->min_field_cost) / range
               : 0;
}

static int32_t onto_map(double coordinate, int32_t side) {
    return ((int32_t)floor(coordinate + 0.5) % side + side) % side;
}

/* An exact end may be a whole turn of longitude away. */
astar_position scene_path_offset(const scene *shown, size_t point) {
    const astar_point cell = shown->path[point];
    const astar_position at =
        shown->positions != NULL
            ? astar_transform_to_grid(shown->transform, shown->positions[point])
            : (astar_position){cell.x, cell.y};
    return (astar_position){fabs(at.x - cell.x) < 1 ? round(1e4 * (at.x - cell.x)) / 1e4 : 0,
                            round(1e4 * (at.y - cell.y)) / 1e4};
}

/* A line that runs along a wall's edge marks the cell on the free side. */
static void mark_cell_at(const scene *shown, astar_position at, uint8_t *marks) {
    for (int32_t i = 0; i < 4; i++) {
        const astar_point cell = {onto_map(at.x - i % 2 * 1e-6, shown->width),
                                  onto_map(at.y - (i >= 2) * 1e-6, shown->height)};
        if (astar_grid_cost(shown->terrain, cell) != ASTAR_WALL) {
            marks[scene_cell(shown, cell)] |= MARK_PATH;
            return;
        }
    }
}

void scene_mark_path(const scene *shown, uint8_t *marks) {
    for (size_t i = 0; i < shown->path_count; i++) {
        const size_t before = i > 0 ? i - 1 : 0;
        const drawn_step line = path_step(shown, i);
        const astar_position offsets[] = {scene_path_offset(shown, before),
                                          scene_path_offset(shown, i)};
        const astar_position from = {shown->path[before].x + offsets[0].x,
                                     shown->path[before].y + offsets[0].y};
        const astar_position way = {line.end.x + offsets[1].x - from.x,
                                    line.end.y + offsets[1].y - from.y};
        const double steps = line.kind != STEP_LINK ? ceil(fmax(fabs(way.x), fabs(way.y))) : 0;
        for (int32_t step = 1; step < steps; step++) {
            mark_cell_at(
                shown,
                (astar_position){from.x + step / steps * way.x, from.y + step / steps * way.y},
                marks);
        }
        marks[scene_cell(shown, shown->path[i])] |=
            astar_grid_cost(shown->terrain, shown->path[i]) != ASTAR_WALL ? MARK_PATH : 0;
    }
}

static uint32_t level_of(const scene *shown, double cost) {
    if (!shown->is_real || cost <= 0) {
        return (uint32_t)cost;
    }
    const int64_t least = magnitude_of((float)shown->cheapest);
    const int64_t level = 1 + (magnitude_of((float)cost) - least) * (UINT8_MAX - 1) /
                                  MAX(magnitude_of((float)shown->max_cost) - least, 1);
    return (uint32_t)MAX(1, MIN(level, UINT8_MAX));
}

static void count_cell(const scene *shown, astar_point point, bool is_wall, double cost,
                       block_summary *summary) {
    const size_t cell = scene_cell(shown, point);
    const uint8_t marks = shown->marks != NULL ? shown->marks[cell] : 0;
    const bool is_kept_out = shown->kept_out != NULL && shown->kept_out[cell] != 0 &&
                             astar_grid_cost(shown->bare, point) != ASTAR_WALL;
    const bool is_reached = field_cost(shown, point) < HUGE_VAL;
    summary->cells++;
    summary->marks |= marks;
    if (is_reached) {
        summary->is_reached = true;
        summary->reached = point;
    }
    if (shown->unknown != NULL && shown->unknown[cell] != 0 && marks == 0 && !is_kept_out &&
        !is_reached) {
        summary->unknown++;
    } else {
        summary->walls += is_wall;
        summary->kept_out += is_kept_out;
        summary->too_near += !is_wall && cost <= 0;
        summary->level_sum += level_of(shown, cost);
    }
}

static astar_point moved(astar_point from, astar_point direction, int32_t steps) {
    return (astar_point){from.x + steps * direction.x, from.y + steps * direction.y};
}

static bool is_known_wall(const scene *shown, astar_point cell) {
    return astar_grid_cost(shown->terrain, cell) == ASTAR_WALL &&
           astar_grid_contains(shown->terrain, cell) &&
           (shown->unknown == NULL || shown->unknown[scene_cell(shown, cell)] == 0);
}

/* Counts the steps, up to `most`, for which a wall goes on in a direction. With each step it may
 * also shift by one cell along `sideways`, either way. */
static int32_t follow_wall(const scene *shown, astar_point cell, astar_point direction,
                           astar_point sideways, int32_t most) {
    for (int32_t steps = 0; steps < most; steps++) {
        const astar_point ahead = moved(cell, direction, 1);
        cell = is_known_wall(shown, ahead) ? ahead : moved(ahead, sideways, 1);
        cell = is_known_wall(shown, cell) ? cell : moved(ahead, sideways, -1);
        if (!is_known_wall(shown, cell)) {
            return steps;
        }
    }
    return most;
}

/* The same in both directions from a cell, which is counted too. */
static int32_t wall_extent(const scene *shown, astar_point cell, astar_point direction,
                           astar_point sideways, int32_t most) {
    const astar_point back = {-direction.x, -direction.y};
    const int32_t extent = 1 + follow_wall(shown, cell, direction, sideways, most - 1);
    return extent + follow_wall(shown, cell, back, sideways, most - extent);
}

/* Looks along one edge of a block for a long wall that crosses it, and is thinner than the edge is
 * long. Such a wall has too few cells to show by their number. */
static bool edge_has_thin_wall(const scene *shown, astar_point corner, astar_point along,
                               int32_t length) {
    const astar_point across = {along.y, along.x};
    for (int32_t i = 0; i < length; i++) {
        const astar_point cell = moved(corner, along, i);
        if (is_known_wall(shown, cell) &&
            wall_extent(shown, cell, along, (astar_point){0, 0}, length) < length &&
            wall_extent(shown, cell, across, along, SHORTEST_THIN_WALL) == SHORTEST_THIN_WALL) {
            return true;
        }
    }
    return false;
}

static bool is_mostly_wall(block_summary summary) {
    return 5 * summary.walls > 2 * summary.cells;
}

block_summary scene_summarise(const scene *shown, block area, int32_t most_samples) {
    /* An odd stride does not fall in step with a checkerboard or a maze. */
    const int32_t side = MAX(area.width, area.height);
    const int32_t stride = side <= most_samples ? 1 : divide_up(side, most_samples) | 1;
    const int32_t right = MIN(area.corner.x + area.width, shown->width);
    const int32_t bottom = MIN(area.corner.y + area.height, shown->height);
    const astar_array costs = astar_grid_costs(shown->grid);
    block_summary summary = {0};
    for (int32_t y = area.corner.y; y < bottom; y += stride) {
        const uint8_t *const terrain = astar_grid_row(shown->terrain, y);
        for (int32_t x = area.corner.x; x < right; x += stride) {
            count_cell(shown, (astar_point){x, y}, terrain[x] == ASTAR_WALL, array_at(&costs, x, y),
                       &summary);
        }
    }
    summary.thin_walls = side > 1 && !is_mostly_wall(summary) &&
                         (edge_has_thin_wall(shown, area.corner, (astar_point){1, 0}, area.width) ||
                          edge_has_thin_wall(shown, area.corner, (astar_point){0, 1}, area.height));
    return summary;
}

uint8_t summary_level(block_summary summary) {
    const uint32_t usable = summary.cells - summary.walls - summary.unknown - summary.too_near;
    return (uint8_t)(usable > 0 ? (summary.level_sum + usable / 2) / usable : ASTAR_WALL);
}

static shade field_shade(const scene *shown, astar_point cell) {
    if (shown->layer == ASTAR_LAYER_NEAREST) {
        const int64_t end = astar_field_nearest(shown->field, cell);
        return (shade)(SHADE_REGION +
                       (shown->end_numbers != NULL ? shown->end_numbers[end] : end) % REGION_COUNT);
    }
    return (shade)(SHADE_HEAT +
                   (int32_t)fmin(scene_heat(shown, cell) * HEAT_COUNT, HEAT_COUNT - 1));
}

shade scene_floor_shade(const scene *shown, block_summary summary) {
    const bool is_backward = (summary.marks & MARK_BACKWARD) != 0;
    shade first = SHADE_FLOOR;
    if (summary.is_reached) {
        return field_shade(shown, summary.reached);
    }
    if ((summary.marks & MARK_FRONTIER) != 0) {
        first = is_backward ? SHADE_BACK_FRONTIER : SHADE_FRONTIER;
    } else if ((summary.marks & MARK_EXPANDED) != 0) {
        first = is_backward ? SHADE_BACK_EXPANDED : SHADE_EXPANDED;
    }
    return (shade)(first + shown->tones[summary_level(summary)]);
}

shade scene_shade(const scene *shown, block_summary summary) {
    if (is_mostly_wall(summary) || summary.thin_walls > 0) {
        return 2 * summary.kept_out > summary.walls ? SHADE_KEPT_OUT : SHADE_WALL;
    }
    if (2 * summary.unknown > summary.cells) {
        return SHADE_UNKNOWN;
    }
    if (2 * (summary.walls + summary.too_near) > summary.cells) {
        return SHADE_TOO_NEAR;
    }
    return scene_floor_shade(shown, summary);
}

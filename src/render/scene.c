#include "render/scene.h"

#include "base/compiler.h"

#include <math.h>
#include <stdlib.h>

scene scene_of(const astar_grid *terrain, const astar_grid *grid, const uint8_t *unknown) {
    scene made = {.terrain = terrain,
                  .grid = grid,
                  .unknown = unknown,
                  .width = astar_grid_width(grid),
                  .height = astar_grid_height(grid),
                  .dearest = UINT8_MAX};
    while (made.dearest > ASTAR_FREE && astar_grid_count(grid, made.dearest) == 0) {
        made.dearest--;
    }
    /* A logarithmic scale, so that a cost of 2 still shows beside one of 255. */
    for (int32_t cost = 2; cost <= made.dearest; cost++) {
        const double share = log(cost) / log(MAX(made.dearest, 9));
        made.tones[cost] = (uint8_t)MAX(1, lround(share * (TONE_COUNT - 1)));
    }
    return made;
}

void scene_set_ends(scene *shown, astar_point start, astar_point goal) {
    shown->start = start;
    shown->goal = goal;
    shown->has_start = astar_grid_contains(shown->grid, start);
    shown->has_goal = astar_grid_contains(shown->grid, goal);
}

void scene_mark_path(const scene *shown, uint8_t *marks) {
    for (size_t i = 0; i < shown->path_count; i++) {
        const astar_point from = shown->path[i > 0 ? i - 1 : 0];
        const astar_point to = shown->path[i];
        const int32_t steps = MAX(1, MAX(abs(to.x - from.x), abs(to.y - from.y)));
        for (int32_t step = 1; step <= steps; step++) {
            const double share = (double)step / steps;
            const astar_point cell = {(int32_t)lround(from.x + share * (to.x - from.x)),
                                      (int32_t)lround(from.y + share * (to.y - from.y))};
            if (astar_grid_cost(shown->terrain, cell) != ASTAR_WALL) {
                marks[scene_cell(shown, cell)] |= MARK_PATH;
            }
        }
    }
}

tally scene_tally(const scene *shown, block area, int32_t most_samples) {
    /* An odd stride does not fall in step with a checkerboard or a maze. */
    const int32_t side = MAX(area.width, area.height);
    const int32_t stride = side <= most_samples ? 1 : divide_up(side, most_samples) | 1;
    const int32_t right = MIN(area.corner.x + area.width, shown->width);
    const int32_t bottom = MIN(area.corner.y + area.height, shown->height);
    tally held = {0};
    for (int32_t y = area.corner.y; y < bottom; y += stride) {
        const uint8_t *const terrain = astar_grid_row(shown->terrain, y);
        const uint8_t *const costs = astar_grid_row(shown->grid, y);
        for (int32_t x = area.corner.x; x < right; x += stride) {
            const size_t cell = scene_cell(shown, (astar_point){x, y});
            const uint8_t marks = shown->marks != NULL ? shown->marks[cell] : 0;
            held.cells++;
            held.marks |= marks;
            if (shown->unknown != NULL && shown->unknown[cell] != 0 && marks == 0) {
                held.unknown++;
            } else {
                held.walls += terrain[x] == ASTAR_WALL;
                held.too_near += terrain[x] != ASTAR_WALL && costs[x] == ASTAR_WALL;
                held.cost_sum += costs[x];
            }
        }
    }
    return held;
}

uint8_t tally_cost(tally held) {
    const uint32_t usable = held.cells - held.walls - held.unknown - held.too_near;
    return (uint8_t)(usable > 0 ? (held.cost_sum + usable / 2) / usable : ASTAR_WALL);
}

shade scene_floor_shade(const scene *shown, tally held) {
    shade first = SHADE_FLOOR;
    if ((held.marks & MARK_FRONTIER) != 0) {
        first = SHADE_FRONTIER;
    } else if ((held.marks & MARK_EXPANDED) != 0) {
        first = SHADE_EXPANDED;
    }
    return (shade)(first + shown->tones[tally_cost(held)]);
}

shade scene_shade(const scene *shown, tally held) {
    if (5 * held.walls > 2 * held.cells) {
        return SHADE_WALL;
    }
    if (2 * held.unknown > held.cells) {
        return SHADE_UNKNOWN;
    }
    if (2 * (held.walls + held.too_near) > held.cells) {
        return SHADE_TOO_NEAR;
    }
    return scene_floor_shade(shown, held);
}

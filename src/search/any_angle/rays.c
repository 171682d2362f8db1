/* The graph of corners and of the rays between them. It grows as searches need it. */
#include "search/any_angle/corners.h"

enum {
    MAX_RAYS = 1 << 22 /* Beyond these, all rays are forgotten. */
};

/* Gives each corner that was just seen a node. */
static bool number_seen(corner_search *state) {
    const point_list *const seen = &state->view.seen;
    node_table *const numbers = &state->numbers;
    bool has_memory = ARRAY_RESERVE(state->task->memory, state->corners, state->corner_capacity,
                                    numbers->count + seen->count);
    while (has_memory && !table_has_room(numbers, seen->count + 1)) {
        has_memory = astar_table_grow(numbers, state->task->memory);
    }
    for (size_t i = 0; has_memory && i < seen->count; i++) {
        const uint32_t count = numbers->count;
        if (number_of(numbers, pack_point(seen->points[i])) == count) {
            corner_node *const made = &state->corners[count];
            *made = (corner_node){.at = centre_of(seen->points[i])};
            const astar_point wall =
                astar_corner_wall(&state->view, seen->points[i], &made->is_gap);
            made->wall[0] = (int8_t)wall.x;
            made->wall[1] = (int8_t)wall.y;
        }
    }
    return has_memory;
}

bool astar_corners_look_around(corner_search *state, astar_position from) {
    bool has_memory = true;
    state->view.seen.count = 0;
    for (direction way = NORTH; has_memory && way < NO_DIRECTION; way++) {
        has_memory = (is_diagonal(way) ? astar_look_between : astar_look_along)(
            &state->view, from, (astar_point){STEP_X[way], STEP_Y[way]});
    }
    return has_memory && number_seen(state);
}

static int by_angle(const void *first, const void *second) {
    const ray *const one = first;
    const ray *const other = second;
    const int32_t order = one->away * other->along - other->away * one->along;
    return order != 0 ? order : one->along + one->away - other->along - other->away;
}

bool astar_corners_find_rays(corner_search *state, uint32_t number, size_t side) {
    const corner_node from = state->corners[number];
    const astar_point signs = {side == 0 ? from.wall[0] : -from.wall[0],
                               side == 0 ? -from.wall[1] : from.wall[1]};
    outlook *const view = &state->view;
    view->seen.count = 0;
    if (!astar_look_along(view, from.at, (astar_point){signs.x, 0}) ||
        !astar_look_along(view, from.at, (astar_point){0, signs.y}) ||
        !astar_look_between(view, from.at, signs) || !number_seen(state)) {
        return false;
    }
    if (state->ray_count + view->seen.count > MAX_RAYS) {
        for (size_t i = state->ray_count = 0; i < state->numbers.count; i++) {
            state->corners[i].first_ray[0] = state->corners[i].first_ray[1] = 0;
        }
    }
    if (!ARRAY_RESERVE(view->memory, state->rays, state->ray_capacity,
                       state->ray_count + view->seen.count + 1)) {
        return false;
    }
    ray *const rays = state->rays + state->ray_count;
    for (size_t i = 0; i < view->seen.count; i++) {
        const astar_point to = view->seen.points[i];
        const int16_t extents[] = {(int16_t)fabs(to.x - from.at.x),
                                   (int16_t)fabs(to.y - from.at.y)};
        rays[i] =
            (ray){number_of(&state->numbers, pack_point(to)), extents[side], extents[1 - side]};
    }
    qsort(rays, view->seen.count, sizeof *rays, by_angle);
    state->corners[number].first_ray[side] = (uint32_t)state->ray_count + 1;
    state->corners[number].ray_count[side] = (uint32_t)view->seen.count;
    state->ray_count += view->seen.count;
    return true;
}

static void flip_avoided(corner_search *state) {
    for (size_t i = 0; i < state->avoided.count; i++) {
        for (direction way = EAST; way <= WEST; way++) {
            const uint32_t bit =
                board_position(&state->task->grid->scans, way, state->avoided.points[i]);
            state->avoided_bits[bit / 8] ^= (uint8_t)(1U << bit % 8);
        }
    }
}

static bool set_avoided(corner_search *state, const avoided_cells *avoided) {
    const search_task *const task = state->task;
    flip_avoided(state);
    state->avoided.count = 0;
    if (avoided != NULL && state->avoided_bits == NULL) {
        state->avoided_bits = memory_zeroed(task->memory, 1, task->grid->scans.plane_bytes);
    }
    if (avoided != NULL &&
        (state->avoided_bits == NULL || !ARRAY_RESERVE(task->memory, state->avoided.points,
                                                       state->avoided.capacity, avoided->count))) {
        return false;
    }
    for (size_t i = 0; avoided != NULL && i < avoided->count; i++) {
        state->avoided.points[state->avoided.count] = avoided->cells[i];
        state->avoided.count += is_unusable(avoided, grid_cell(task->grid, avoided->cells[i]));
    }
    flip_avoided(state);
    return true;
}

bool astar_corners_take_walls(corner_search *state) {
    const search_task *const task = state->task;
    const avoided_cells *const avoided = task->avoided;
    const bool may_squeeze = task->options->cut_corners == ASTAR_CUT_ALWAYS;
    /* A list with lifted cells is like no other. */
    const uint64_t changes = avoided == NULL              ? 0
                             : avoided->lifted.count == 0 ? avoided->changes
                                                          : UINT64_MAX;
    if (++state->search != 0 && state->revision == task->grid->wall_edits.revision &&
        state->view.may_squeeze == may_squeeze && changes == state->avoided_changes &&
        changes != UINT64_MAX) {
        return true;
    }
    state->search = 1;
    state->ray_count = 0;
    state->revision = 0;
    astar_table_restart(&state->numbers);
    if (!set_avoided(state, avoided)) {
        return false;
    }
    state->revision = task->grid->wall_edits.revision;
    state->avoided_changes = changes;
    state->view.grid = task->grid;
    state->view.memory = task->memory;
    state->view.avoided = avoided != NULL ? state->avoided_bits : NULL;
    state->view.may_squeeze = may_squeeze;
    return true;
}

/* Crosses an uncontracted core. A* continues from the nodes that the start's upward search reached,
 * until it meets those of the goal's. */
#include "search/index/workspace.h"

/* Bounds on the goal's distance to each landmark; rounding leaves one unit open at each step. */
typedef struct goal_bounds {
    landmark_distances low;
    landmark_distances high;
    astar_point cell;
} goal_bounds;

/* For a node v and the exits e, the cost from v to the goal is at least
 * d(v, L) - max(d(e, L) - descent(e)) and at least min(d(e, L) + descent(e)) - d(v, L). */
static goal_bounds locate_goal(const astar_index *index, const upward_search *down,
                               astar_point goal) {
    goal_bounds bounds = {.cell = goal};
    for (size_t i = 0; i < LANDMARK_COUNT; i++) {
        bounds.low.to[i] = INT16_MAX;
    }
    for (size_t j = down->first_in_core; j < down->count; j++) {
        const uint32_t exit = down->reached[j];
        const landmark_distances *const from = &index->landmarks[exit - index->core_start];
        const int32_t descent =
            (int32_t)MIN(visit_cost(down->visits[exit]) / index->landmark_unit, INT16_MAX);
        for (size_t i = 0; i < LANDMARK_COUNT; i++) {
            bounds.low.to[i] = (int16_t)MIN(bounds.low.to[i], from->to[i] + descent);
            bounds.high.to[i] = (int16_t)MAX(bounds.high.to[i], from->to[i] - descent);
        }
    }
    return bounds;
}

/* By the triangle inequality, with one unit off for the rounding. */
static uint64_t estimate_in_core(const astar_index *index, const goal_bounds *goal, uint32_t from) {
    const landmark_distances *const here = &index->landmarks[from - index->core_start];
    int16_t most = 1;
    for (size_t i = 0; i < LANDMARK_COUNT; i++) {
        const int16_t before = (int16_t)(goal->low.to[i] - here->to[i]);
        const int16_t beyond = (int16_t)(here->to[i] - goal->high.to[i]);
        const int16_t either = (int16_t)MAX(before, beyond);
        most = (int16_t)MAX(most, either);
    }
    const uint64_t by_landmarks = (uint64_t)(most - 1) * index->landmark_unit;
    const uint64_t by_octile = octile_cost(unpack_point(index->nodes.points[from]), goal->cell);
    return MAX(by_landmarks, by_octile);
}

/* The tag keeps the low bits of the cost, which tell a leftover entry from a live one. */
static void open_node(const astar_index *index, index_workspace *work, const goal_bounds *goal,
                      uint32_t which) {
    const uint64_t cost = visit_cost(work->up.visits[which]);
    heap_push(&work->open,
              (heap_entry){cost + estimate_in_core(index, goal, which), which, (uint32_t)cost});
}

static bool make_room(index_workspace *work, size_t more) {
    heap *const open = &work->open;
    return ARRAY_RESERVE(work->memory, open->entries, open->capacity,
                         heap_capacity_for(open->count + more));
}

bool astar_index_cross_by_search(const astar_index *index, index_workspace *work, search_task *task,
                                 meeting *best) {
    if (work->down.first_in_core == work->down.count) {
        return true;
    }
    upward_search *const up = &work->up;
    const goal_bounds goal = locate_goal(index, &work->down, task->goals.points[0]);
    work->open.count = 0;
    if (!make_room(work, up->count - up->first_in_core)) {
        return false;
    }
    for (size_t i = up->first_in_core; i < up->count; i++) {
        open_node(index, work, &goal, up->reached[i]);
    }
    while (work->open.count > 0 && work->open.entries[1].key < best->cost) {
        const heap_entry next = heap_pop(&work->open);
        const uint32_t from = next.item;
        const uint64_t so_far = visit_cost(up->visits[from]);
        if (next.tag != (uint32_t)so_far) {
            continue;
        }
        task->counts.expanded++;
        if (so_far + visit_cost(work->down.visits[from]) < best->cost) {
            *best = (meeting){so_far + visit_cost(work->down.visits[from]), from, from, {0}};
        }
        const arc *const end = index->arcs + index->spans[from].end;
        const arc *way = index->arcs + index->spans[from].first;
        if (!make_room(work, (size_t)(end - way))) {
            return false;
        }
        for (; way < end; way++) {
            visit *const known = &up->visits[way->to];
            if (so_far + way->cost < visit_cost(*known)) {
                up->reached[up->count] = way->to;
                up->count += known->saved == 0;
                *known = visit_at(so_far + way->cost, from, way->steps);
                open_node(index, work, &goal, way->to);
            }
        }
    }
    return true;
}

#include "render/links.h"

static int compare_cells(astar_point first, astar_point second) {
    return first.y != second.y ? first.y - second.y : first.x - second.x;
}

static int compare_links(const void *left, const void *right) {
    const shown_link *const first = left;
    const shown_link *const second = right;
    const int order = compare_cells(first->from, second->from);
    return order != 0 ? order : compare_cells(first->to, second->to);
}

link_list links_to_show(const astar_grid *grid) {
    size_t count = 0;
    const astar_link *const all = astar_grid_links(grid, &count);
    link_list list = {.links = calloc(count + 1, sizeof *list.links)};
    if (list.links == NULL) {
        return list;
    }
    for (size_t i = 0; i < count; i++) {
        const astar_link link = all[i];
        const shown_link shown = {link.from, link.to, step_between(grid, link.from, link.to),
                                  link.cost == ASTAR_WALL, false};
        if (astar_grid_cost(grid, link.from) != ASTAR_WALL &&
            astar_grid_cost(grid, link.to) != ASTAR_WALL &&
            !(shown.is_barrier && shown.step.kind == STEP_LINK)) {
            list.links[list.count++] = shown;
        }
    }
    qsort(list.links, list.count, sizeof *list.links, compare_links);
    for (shown_link *link = list.links; link < list.links + list.count; link++) {
        const shown_link *const back = bsearch(&(shown_link){.from = link->to, .to = link->from},
                                               list.links, list.count, sizeof *link, compare_links);
        link->is_mutual = back != NULL && back->is_barrier == link->is_barrier;
    }
    return list;
}

char barrier_glyph(astar_hex hex, const shown_link *barrier) {
    const astar_point from = doubled_place(hex, barrier->from);
    const astar_point to = doubled_place(hex, barrier->step.end);
    const int32_t across = to.x - from.x;
    const int32_t down = to.y - from.y;
    if (!barrier->is_mutual) {
        return (char)(abs(across) >= abs(down) ? "><"[across > 0] : "v^"[down > 0]);
    }
    return (char)(across * down != 0 ? "\\/"[across * down > 0] : "_|"[down == 0]);
}

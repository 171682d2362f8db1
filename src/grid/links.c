#include "grid/grid.h"

#include "base/array.h"

bool astar_links_reserve(astar_grid *grid, size_t count) {
    link_set *const set = &grid->links;
    if (set->first == NULL && count > 0) {
        set->first = memory_zeroed(&grid->memory, grid_padded_cells(grid), sizeof *set->first);
    }
    return count == 0 || (set->first != NULL && count < UINT32_MAX &&
                          ARRAY_RESERVE(&grid->memory, set->links, set->link_capacity, count) &&
                          ARRAY_RESERVE(&grid->memory, set->entries, set->entry_capacity, count));
}

/* Makes a link's neighbours in one of its lists point to other links. */
static void repoint(link_set *set, link_side end, link_entry entry, uint32_t from_before,
                    uint32_t from_after) {
    *(entry.previous[end] != 0 ? &set->entries[entry.previous[end] - 1].next[end]
                               : &set->first[entry.cells[end]][end]) = from_before;
    if (entry.next[end] != 0) {
        set->entries[entry.next[end] - 1].previous[end] = from_after;
    }
}

static uint32_t list_length(const link_set *set, link_side end, uint32_t cell) {
    return set->first[cell][end] != 0 ? set->entries[set->first[cell][end] - 1].length[end] : 0;
}

static void add_link(astar_grid *grid, astar_link link) {
    link_set *const set = &grid->links;
    const uint32_t number = (uint32_t)++set->count;
    link_entry *const entry = &set->entries[number - 1];
    set->links[number - 1] = link;
    *entry = (link_entry){.cells = {grid_cell(grid, link.from), grid_cell(grid, link.to)}};
    for (link_side end = LEAVING; end <= ENTERING; end++) {
        entry->next[end] = set->first[entry->cells[end]][end];
        entry->length[end] = list_length(set, end, entry->cells[end]) + 1;
        repoint(set, end, *entry, number, number);
        set->longest_list = MAX(set->longest_list, entry->length[end]);
    }
}

/* The last link takes the place of the one that goes. */
static void remove_link(link_set *set, uint32_t number) {
    const uint32_t last = (uint32_t)set->count--;
    for (link_side end = LEAVING; end <= ENTERING; end++) {
        const link_entry gone = set->entries[number - 1];
        const uint32_t left = list_length(set, end, gone.cells[end]) - 1;
        repoint(set, end, gone, gone.next[end], gone.previous[end]);
        if (left > 0) {
            set->entries[set->first[gone.cells[end]][end] - 1].length[end] = left;
        }
    }
    for (link_side end = LEAVING; number != last && end <= ENTERING; end++) {
        repoint(set, end, set->entries[last - 1], number, number);
    }
    set->links[number - 1] = set->links[last - 1];
    set->entries[number - 1] = set->entries[last - 1];
}

void astar_links_copy(astar_grid *grid, const astar_grid *source) {
    link_set *const set = &grid->links;
    for (size_t i = 0; i < set->count; i++) {
        set->first[set->entries[i].cells[LEAVING]][LEAVING] = 0;
        set->first[set->entries[i].cells[ENTERING]][ENTERING] = 0;
    }
    set->count = source->links.count;
    set->longest_list = source->links.longest_list;
    for (size_t i = 0; i < set->count; i++) {
        set->links[i] = source->links.links[i];
        set->entries[i] = source->links.entries[i];
        for (link_side end = LEAVING; end <= ENTERING; end++) {
            const uint32_t cell = set->entries[i].cells[end];
            set->first[cell][end] = source->links.first[cell][end];
        }
    }
}

static astar_status check_ends(const astar_grid *grid, astar_point from, astar_point to) {
    if (!astar_grid_contains(grid, from) || !astar_grid_contains(grid, to)) {
        return ASTAR_ERROR_OFF_MAP;
    }
    return grid->is_derived ? ASTAR_ERROR_UNSUPPORTED : ASTAR_OK;
}

static void note_edit(astar_grid *grid, astar_point from, astar_point to) {
    grid_note_new_moves(grid, (astar_rectangle){from.x, from.y, 1, 1});
    grid_note_new_moves(grid, (astar_rectangle){to.x, to.y, 1, 1});
    grid->links.revision = grid->edits.revision;
}

astar_status astar_grid_set_link(astar_grid *grid, astar_link link) {
    const astar_status status = check_ends(grid, link.from, link.to);
    return status == ASTAR_OK ? astar_links_set(grid, link) : status;
}

astar_status astar_links_set(astar_grid *grid, astar_link link) {
    if (!float_holds(link.cost) || same_point(link.from, link.to)) {
        return ASTAR_ERROR_ARGUMENT;
    }
    link_set *const set = &grid->links;
    const uint32_t number = find_link(set, grid_cell(grid, link.from), grid_cell(grid, link.to));
    if (number != 0 && set->links[number - 1].cost == link.cost) {
        return ASTAR_OK;
    }
    if (number != 0) {
        set->links[number - 1] = link;
    } else if (astar_links_reserve(grid, set->count + 1)) {
        add_link(grid, link);
    } else {
        return ASTAR_ERROR_MEMORY;
    }
    note_edit(grid, link.from, link.to);
    return ASTAR_OK;
}

astar_status astar_grid_remove_link(astar_grid *grid, astar_point from, astar_point to) {
    const astar_status status = check_ends(grid, from, to);
    const uint32_t number =
        status == ASTAR_OK ? find_link(&grid->links, grid_cell(grid, from), grid_cell(grid, to))
                           : 0;
    if (number != 0) {
        remove_link(&grid->links, number);
        note_edit(grid, from, to);
    }
    return status;
}

const astar_link *astar_grid_links(const astar_grid *grid, size_t *count) {
    *count = grid->links.count;
    return grid->links.links;
}

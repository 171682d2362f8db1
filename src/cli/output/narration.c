#include "cli/output/narration.h"

#include "base/array.h"
#include "cli/messages.h"

#include <inttypes.h>
#include <math.h>

enum {
    MAX_LISTED = 12
};

static void put_event(row *line, const narration *narrator, const astar_event *event) {
    const loaded_map *const loaded = narrator->entry->loaded;
    const astar_position position = position_of(loaded, event->cell);
    const astar_position parent = position_of(loaded, event->parent);
    put_count(line, "order", true, narrator->order);
    put_word(line, "kind", event->kind == ASTAR_EVENT_OPENED ? "opened" : "expanded");
    put_number(line, "x", position.x);
    put_number(line, "y", position.y);
    put_cost(line, "g", event->g);
    put_cost(line, "h", event->h);
    put_cost(line, "f", event->f);
    put_number(line, "parent_x", parent.x);
    put_number(line, "parent_y", parent.y);
    row_end(line);
}

/* The textbook search's order: the lowest f, and then the tie rule. */
static bool is_taken_before(const narration *narrator, open_cell newer, open_cell older) {
    const astar_ties ties = narrator->ties;
    if (fabs(newer.f - older.f) > narrator->tie_width) {
        return newer.f < older.f;
    }
    return ties == ASTAR_TIES_GOAL ? newer.h < older.h : ties != ASTAR_TIES_FIRST;
}

/* Returns whether the cell was on the list. */
static bool remove_cell(open_cells *open, astar_point cell) {
    for (size_t i = open->count; i-- > 0;) {
        if (open->cells[i].cell.x == cell.x && open->cells[i].cell.y == cell.y) {
            memmove(open->cells + i, open->cells + i + 1,
                    (--open->count - i) * sizeof *open->cells);
            return true;
        }
    }
    return false;
}

/* The events show f only after rounding, so the search itself has the last word on what is next. */
static void put_first(open_cells *open, const astar_event *next) {
    if (remove_cell(open, next->cell)) {
        open->cells[open->count++] = (open_cell){next->cell, next->f, next->h};
    }
}

static void insert_cell(const narration *narrator, open_cells *open, open_cell newer) {
    must_fit(ARRAY_RESERVE(&LIBC_MEMORY, open->cells, open->capacity, open->count + 1));
    size_t at = open->count++;
    for (; at > 0 && !is_taken_before(narrator, newer, open->cells[at - 1]); at--) {
        open->cells[at] = open->cells[at - 1];
    }
    open->cells[at] = newer;
}

/* In a bidirectional search, a cell that one side has expanded is never taken by the other. */
static void update_open_lists(narration *narrator, const astar_event *event) {
    const size_t cell =
        (size_t)event->cell.y * (size_t)astar_grid_width(narrator->entry->loaded->grid) +
        (size_t)event->cell.x;
    remove_cell(&narrator->open[event->backward], event->cell);
    if (event->kind == ASTAR_EVENT_OPENED &&
        (narrator->is_closed == NULL || !narrator->is_closed[cell])) {
        insert_cell(narrator, &narrator->open[event->backward],
                    (open_cell){event->cell, event->f, event->h});
    } else if (event->kind == ASTAR_EVENT_EXPANDED && narrator->is_closed != NULL) {
        remove_cell(&narrator->open[!event->backward], event->cell);
        narrator->is_closed[cell] = true;
    }
}

static void clear_open_lists(narration *narrator) {
    const astar_grid *const grid = narrator->entry->loaded->grid;
    narrator->open[0].count = narrator->open[1].count = 0;
    if (narrator->entry->options.algorithm == ASTAR_ALGORITHM_BIDIRECTIONAL) {
        free(narrator->is_closed);
        narrator->is_closed = must_have(
            calloc((size_t)astar_grid_width(grid), (size_t)astar_grid_height(grid) * sizeof(bool)));
    }
}

static void explain_expansion(narration *narrator) {
    const loaded_map *const loaded = narrator->entry->loaded;
    const astar_event *const event = &narrator->expanded;
    const open_cells *const open = &narrator->open[event->backward];
    FILE *const out = narrator->explanation;
    if (event->kind != ASTAR_EVENT_EXPANDED) {
        return;
    }
    fprintf(out, "%" PRIu64 ". %s%s g=%s h=%s f=%s", ++narrator->expansions,
            event->backward ? "back " : "", position_text(position_of(loaded, event->cell)).text,
            brief_number(event->g).text, brief_number(event->h).text, brief_number(event->f).text);
    narrator->expanded.kind = ASTAR_EVENT_OPENED;
    if (narrator->entry->options.turn_cost > 0) {
        fputc('\n', out);
        return;
    }
    fputs("  open:", out);
    for (size_t i = 0; i < MIN(open->count, MAX_LISTED); i++) {
        const open_cell listed = open->cells[open->count - 1 - i];
        fprintf(out, " %s(%s)", position_text(position_of(loaded, listed.cell)).text,
                brief_number(listed.f).text);
    }
    if (open->count > MAX_LISTED) {
        fprintf(out, " and %zu more", open->count - MAX_LISTED);
    }
    fputs(open->count > 0 ? "\n" : " none\n", out);
}

void narration_observe(void *context, const astar_event *event) {
    narration *const narrator = context;
    if (narrator->trace->stream != NULL) {
        put_event(&(row){.out = narrator->trace->stream, .style = ROW_CSV}, narrator, event);
        narrator->order++;
    }
    if (narrator->explanation == NULL) {
        return;
    }
    /* A start that is opened after an expansion begins the next leg's search. */
    const bool is_start = event->cell.x == event->parent.x && event->cell.y == event->parent.y;
    if (event->kind == ASTAR_EVENT_OPENED && is_start &&
        narrator->expanded.kind == ASTAR_EVENT_EXPANDED) {
        explain_expansion(narrator);
        clear_open_lists(narrator);
    }
    if (event->kind == ASTAR_EVENT_EXPANDED) {
        put_first(&narrator->open[event->backward], event);
        explain_expansion(narrator);
        narrator->expanded = *event;
    }
    update_open_lists(narrator, event);
}

FILE *result_stream(const output_settings *output) {
    return output->trace != NULL && names_standard_output(output->trace) ? stderr : stdout;
}

/* BFS has a queue and DFS a stack, which act as the tie rules `first` and `last`. */
static astar_ties ties_in_force(const astar_grid *grid, astar_options options) {
    options.observer = narration_observe;
    if (options.algorithm == ASTAR_ALGORITHM_BFS || options.algorithm == ASTAR_ALGORITHM_DFS) {
        return options.algorithm == ASTAR_ALGORITHM_BFS ? ASTAR_TIES_FIRST : ASTAR_TIES_LAST;
    }
    return astar_options_ties(grid, &options);
}

/* On whole costs, two values of f that are equal on paper count as a tie. Some estimates are
 * rounded, and can leave them this far apart. */
static double tie_width(const record *entry) {
    const astar_options *const options = &entry->options;
    const bool is_rounded =
        options->weight > 1 || astar_options_heuristic(options) == ASTAR_HEURISTIC_EUCLIDEAN;
    return is_rounded && !loaded_map_scene(entry->loaded).is_real
               ? 4e-6 * entry->loaded->world->cell_length
               : 0;
}

static void begin_explanation(narration *narrator, const output_settings *output) {
    narrator->explanation = output->format == FORMAT_TEXT ? result_stream(output) : stderr;
    narrator->ties = ties_in_force(narrator->entry->loaded->grid, narrator->entry->options);
    narrator->tie_width = tie_width(narrator->entry);
    clear_open_lists(narrator);
    if (narrator->entry->options.turn_cost > 0) {
        say("with --turn-cost, a cell is expanded once for each heading; the open list is not "
            "shown");
    }
    if (narrator->ties == ASTAR_TIES_FASTEST) {
        say("the fast search takes cells of nearly equal f in any order, so only the first of each "
            "open list is sure to be in its place; use --ties goal for an exact order");
    } else if (narrator->entry->options.fewest_turns) {
        say("with --fewest-turns a cell is opened once for each direction, but listed only once, "
            "so "
            "the first on an open list may not be the next");
    }
}

bool narration_begin(narration *narrator, const output_settings *output, const record *entry,
                     output_file *trace) {
    *narrator = (narration){.entry = entry, .trace = trace};
    if (output->trace != NULL) {
        if (!output_open(trace, output->trace)) {
            return false;
        }
        put_event(&(row){.out = narrator->trace->stream, .style = ROW_CSV_HEADER}, narrator,
                  &(astar_event){0});
    }
    if (output->explain) {
        begin_explanation(narrator, output);
    }
    return true;
}

bool narration_end(narration *narrator) {
    if (narrator->explanation != NULL) {
        explain_expansion(narrator);
        fputs(narrator->explanation == stdout ? "\n" : "", stdout);
    }
    free(narrator->open[0].cells);
    free(narrator->open[1].cells);
    free(narrator->is_closed);
    return output_finish(narrator->trace);
}

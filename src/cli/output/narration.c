#include "cli/output/narration.h"

#include "base/array.h"
#include "cli/messages.h"

#include <inttypes.h>
#include <math.h>

enum {
    MOST_LISTED = 12
};

/* BFS orders by steps, which are no distance. */
static double f_unit(const narration *told) {
    return told->entry->options.algorithm == ASTAR_ALGORITHM_BFS ? 1 : told->entry->loaded->unit;
}

static void put_event(row *line, const narration *told, const astar_event *event) {
    const loaded_map *const loaded = told->entry->loaded;
    const astar_position position = position_of(loaded, event->cell);
    const astar_position parent = position_of(loaded, event->parent);
    put_count(line, "order", true, told->order);
    put_word(line, "kind", event->kind == ASTAR_EVENT_OPENED ? "opened" : "expanded");
    put_number(line, "x", position.x);
    put_number(line, "y", position.y);
    put_cost(line, "g", event->g * loaded->unit);
    put_cost(line, "h", event->h * loaded->unit);
    put_cost(line, "f", event->f * f_unit(told));
    put_number(line, "parent_x", parent.x);
    put_number(line, "parent_y", parent.y);
    row_end(line);
}

static bool is_taken_before(const astar_options *options, open_cell fresh, open_cell older) {
    if (fabs(fresh.f - older.f) > 1e-6 * fmin(older.f, 1)) {
        return fresh.f < older.f;
    }
    if (options->algorithm == ASTAR_ALGORITHM_BFS || options->ties == ASTAR_TIES_FIRST) {
        return false;
    }
    return options->ties != ASTAR_TIES_GOAL || fresh.h < older.h * (1 - 1e-9);
}

static void follow_event(open_cells *open, const astar_options *options, const astar_event *event) {
    for (size_t i = open->count; i-- > 0;) {
        if (open->cells[i].cell.x == event->cell.x && open->cells[i].cell.y == event->cell.y) {
            memmove(open->cells + i, open->cells + i + 1,
                    (--open->count - i) * sizeof *open->cells);
            break;
        }
    }

    if (event->kind == ASTAR_EVENT_OPENED) {
        const open_cell fresh = {event->cell, event->f, event->h};
        must_fit(ARRAY_RESERVE(&LIBC_MEMORY, open->cells, open->capacity, open->count + 1));
        size_t at = open->count++;
        for (; at > 0 && !is_taken_before(options, fresh, open->cells[at - 1]); at--) {
            open->cells[at] = open->cells[at - 1];
        }
        open->cells[at] = fresh;
    }
}

static void explain_expansion(narration *told) {
    const loaded_map *const loaded = told->entry->loaded;
    const astar_event *const event = &told->expanded;
    const open_cells *const open = &told->open[event->backward];
    FILE *const out = told->explanation;
    if (event->kind != ASTAR_EVENT_EXPANDED) {
        return;
    }
    fprintf(out, "%" PRIu64 ". %s%s g=%s h=%s f=%s  open:", ++told->expansions,
            event->backward ? "back " : "", position_text(position_of(loaded, event->cell)).text,
            brief_number(event->g * loaded->unit).text, brief_number(event->h * loaded->unit).text,
            brief_number(event->f * f_unit(told)).text);
    for (size_t i = 0; i < MIN(open->count, MOST_LISTED); i++) {
        const open_cell listed = open->cells[open->count - 1 - i];
        fprintf(out, " %s(%s)", position_text(position_of(loaded, listed.cell)).text,
                brief_number(listed.f * f_unit(told)).text);
    }
    if (open->count > MOST_LISTED) {
        fprintf(out, " and %zu more", open->count - MOST_LISTED);
    }
    fputs(open->count > 0 ? "\n" : " none\n", out);
    told->expanded.kind = ASTAR_EVENT_OPENED;
}

void narration_observe(void *context, const astar_event *event) {
    narration *const told = context;
    if (told->trace.stream != NULL) {
        put_event(&(row){told->trace.stream, ROW_CSV, 0}, told, event);
        told->order++;
    }
    if (told->explanation == NULL) {
        return;
    }
    /* A start that is opened after an expansion begins the next leg's search. */
    const bool is_start = event->cell.x == event->parent.x && event->cell.y == event->parent.y;
    if (event->kind == ASTAR_EVENT_OPENED && is_start &&
        told->expanded.kind == ASTAR_EVENT_EXPANDED) {
        explain_expansion(told);
        told->open[0].count = told->open[1].count = 0;
    }
    if (event->kind == ASTAR_EVENT_EXPANDED) {
        explain_expansion(told);
        told->expanded = *event;
    }
    follow_event(&told->open[event->backward], &told->entry->options, event);
}

bool narration_begin(narration *told, const output_settings *output, const record *entry) {
    *told = (narration){.entry = entry};
    if (output->explain) {
        told->explanation = output->format == FORMAT_TEXT ? stdout : stderr;
    }
    if (output->trace == NULL) {
        return true;
    }
    if (!output_open(&told->trace, output->trace)) {
        return false;
    }
    put_event(&(row){told->trace.stream, ROW_CSV_HEADER, 0}, told, &(astar_event){0});
    return true;
}

bool narration_end(narration *told) {
    if (told->explanation != NULL) {
        explain_expansion(told);
        fputs(told->explanation == stdout ? "\n" : "", stdout);
    }
    free(told->open[0].cells);
    free(told->open[1].cells);
    return told->trace.stream == NULL || output_commit(&told->trace);
}

/* astar field: the cost between some ends and every cell, or a corridor between two sets of ends.
 */
#include "cli/commands/commands.h"
#include "cli/notes.h"
#include "cli/output/advice.h"
#include "cli/output/drawing.h"
#include "cli/output/matrix_file.h"
#include "cli/output/picture.h"
#include "cli/starting_costs.h"

#include "base/clock.h"
#include "base/number.h"
#include "base/report.h"
#include "base/views.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    SLICE = 1 << 22,
    CELLS_PER_SHOWN_END = 10 /* more marks than this would hide the field */
};

/* The starts or the goals, with their field. They are given as points or as starting costs. */
typedef struct side {
    const char *noun;
    astar_ends *points;
    const char *costs_file;
    astar_field *field;
} side;

typedef struct field_run {
    const loaded_map *loaded;
    astar_options rules;
    astar_layer layer;
    side from;
    side to;
    void *numbers;
    astar_array values; /* a view of `numbers` */
    size_t reached;
    double time_us;
} field_run;

static astar_points cells_of_side(const side *half) {
    return cells_of_list(half->points);
}

static bool is_corridor(const field_run *run) {
    return cells_of_side(&run->from).count > 0 && cells_of_side(&run->to).count > 0;
}

static size_t count_cells(const astar_grid *grid) {
    return (size_t)astar_grid_width(grid) * (size_t)astar_grid_height(grid);
}

static void fill(field_run *run, side *half) {
    const bool toward = half == &run->to;
    const astar_grid *const grid = run->loaded->grid;
    const double free_cells = (double)(count_cells(grid) - astar_grid_count(grid, ASTAR_WALL));
    must_work(astar_world_begin_field(
        run->loaded->world, &half->field, run->from.points->count > 0 ? run->from.points : NULL,
        run->to.points->count > 0 ? run->to.points : NULL, toward, &run->rules));
    while (astar_field_horizon(half->field) < HUGE_VAL) {
        progress_tick(toward ? "filling the field toward the goal" : "filling the field",
                      (double)astar_field_reached_count(half->field) / free_cells);
        must_work(astar_field_step(half->field, SLICE));
    }
    progress_erase();
}

static void make_corridor(field_run *run) {
    double *const costs = run->numbers;
    const double started_at = clock_seconds();
    fill(run, &run->from);
    fill(run, &run->to);
    must_work(astar_field_corridor(run->from.field, run->to.field, run->rules.max_cost, 1, costs));
    run->time_us = 1e6 * (clock_seconds() - started_at);
    for (size_t i = count_cells(run->loaded->grid); i-- > 0;) {
        run->reached += costs[i] < HUGE_VAL;
    }
}

static void make_field(field_run *run, side *only) {
    const double started_at = clock_seconds();
    fill(run, only);
    run->time_us = 1e6 * (clock_seconds() - started_at);
    run->reached = astar_field_reached_count(only->field);
    must_work(astar_field_layer(only->field, run->layer, 1, run->numbers));
    if (run->layer == ASTAR_LAYER_NEAREST && only->costs_file == NULL) {
        /* The library numbers the ends' cells, but a line or a polygon is one end. */
        int32_t *const nearest = run->numbers;
        for (size_t i = count_cells(run->loaded->grid); i-- > 0;) {
            nearest[i] = nearest[i] >= 0 ? only->points->features[nearest[i]] : -1;
        }
    }
}

static void put_values(row *line, const astar_array *values) {
    put_name(line, "values", true);
    for (int32_t y = 0; y < values->height && !ferror(line->out); y++) {
        fputs(y > 0 ? "],[" : "[[", line->out);
        for (int32_t x = 0; x < values->width; x++) {
            const double value = array_at(values, x, y);
            fputs_unlocked(x > 0 ? "," : "", line->out);
            if (isfinite(value)) {
                fprintf(line->out, "%.*f",
                        values->type == ASTAR_TYPE_DOUBLE ? cost_decimals(value) : 0, value);
            } else {
                fputs_unlocked("null", line->out);
            }
        }
    }
    fputs("]]", line->out);
}

static void print(const field_run *run, const panel *part, const output_settings *output) {
    static const char *const layers[] = {"cost", "next", "nearest", "yaw"};
    const bool has_matrix = output->file == NULL;
    row line = {.out = stdout, .style = output->format == FORMAT_JSON ? ROW_JSON : ROW_LINES};
    if (output->format == FORMAT_CSV) {
        if (has_matrix) {
            astar_map_write(stdout, ASTAR_FORMAT_CSV, run->loaded->map, &run->values, NULL);
        }
        return;
    }
    if (output->format == FORMAT_TEXT && has_matrix) {
        drawing_print_field(stdout, &part->search.shown, &run->values, output->coloured);
    }
    put_count(&line, "width", true, (uint64_t)run->values.width);
    put_count(&line, "height", true, (uint64_t)run->values.height);
    put_text(&line, "layer", layers[output->layer]);
    put_count(&line, "reached", true, run->reached);
    put_decimal(&line, "time_us", run->time_us, 3);
    if (output->format == FORMAT_JSON && has_matrix) {
        put_values(&line, &run->values);
    }
    row_end(&line);
}

static astar_points shown_ends(const field_run *run, const side *half) {
    const bool would_hide =
        half->costs_file != NULL &&
        half->points->count > 1 + count_cells(run->loaded->grid) / CELLS_PER_SHOWN_END;
    return would_hide ? (astar_points){0} : cells_of_side(half);
}

static void show(const field_run *run, const side *only, panel *part) {
    scene *const shown = &part->search.shown;
    shown->starts = shown_ends(run, &run->from);
    shown->goals = shown_ends(run, &run->to);
    if (is_corridor(run)) {
        scene_show_costs(shown, run->numbers);
        snprintf(part->title, sizeof part->title, "corridor");
    } else {
        shown->end_numbers = only->points->features;
        scene_show_field(shown, only->field, run->layer);
        snprintf(part->title, sizeof part->title, "%s",
                 only == &run->to ? "toward the goal" : "from the start");
    }
}

static size_t count_blocked(const field_run *run, astar_points cells) {
    size_t blocked = 0;
    for (size_t i = 0; i < cells.count; i++) {
        blocked += astar_grid_cost(run->loaded->grid, cells.points[i]) == ASTAR_WALL;
    }
    return blocked;
}

/* Says which ends are blocked. False if there are some, and all of them are. */
static bool check_blocked(const field_run *run, const side *half) {
    const astar_points cells = cells_of_side(half);
    const size_t blocked = count_blocked(run, cells);
    if (blocked > 0 && half->costs_file != NULL) {
        say("%s: %zu of its %zu cells with a cost are blocked, and are skipped",
            shown_path(half->costs_file), blocked, cells.count);
    } else if (blocked > 0 && blocked == cells.count) {
        advise_blocked(run->loaded, half->points, 0, half->noun, "");
    } else {
        note_blocked_points(run->loaded, half->points, half->noun);
    }
    return blocked == 0 || blocked < cells.count;
}

static bool ends_are_joined(field_run *run) {
    const astar_points goals = cells_of_side(&run->to);
    bool any = false;
    if (run->rules.max_cost < HUGE_VAL) {
        run->rules.max_cost = HUGE_VAL;
        fill(run, &run->from);
    }
    for (size_t i = 0; i < goals.count; i++) {
        any |= astar_field_cost(run->from.field, goals.points[i]) < HUGE_VAL;
    }
    return any;
}

static exit_status conclude(field_run *run) {
    const bool has_start = check_blocked(run, &run->from);
    if (!check_blocked(run, &run->to) || !has_start) {
        return EXIT_NO_PATH;
    }
    if (run->reached > 0) {
        return EXIT_DONE;
    }
    if (is_corridor(run) && !ends_are_joined(run)) {
        say("the corridor is empty: no path joins a start to a goal");
        return EXIT_NO_PATH;
    }
    say("no cell is within --max-cost");
    return EXIT_LIMIT;
}

static exit_status field_on(field_run *run, const output_settings *output, picture *image,
                            matrix_file *matrix) {
    const loaded_map *const loaded = run->loaded;
    panel part = {.search.shown = loaded_map_scene(loaded)};
    figure sheet = {.panels = &part, .count = 1, .columns = 1, .labelled = true};
    if (!picture_fit(image, &sheet)) {
        return EXIT_BAD_INPUT;
    }
    const astar_type type = layer_is_real(run->layer) ? ASTAR_TYPE_DOUBLE : ASTAR_TYPE_INT32;
    run->numbers = must_have(calloc(count_cells(loaded->grid), type_bytes(type)));
    run->values = packed_array(run->numbers, type, astar_grid_width(loaded->grid),
                               astar_grid_height(loaded->grid));
    side *const only = cells_of_side(&run->from).count > 0 ? &run->from : &run->to;
    if (is_corridor(run)) {
        make_corridor(run);
    } else {
        make_field(run, only);
    }
    if (output->image != NULL || (output->format == FORMAT_TEXT && output->file == NULL)) {
        show(run, only, &part);
    } else if (!is_corridor(run)) {
        /* Writing a GeoTIFF takes about as much memory as the field holds. */
        astar_field_destroy(only->field);
        only->field = NULL;
    }
    if (!picture_fit(image, &sheet) || !picture_write(image, &sheet) ||
        !matrix_file_write(matrix, loaded->map, &run->values) || !output_commit(&image->file)) {
        return EXIT_BAD_INPUT;
    }
    print(run, &part, output);
    return conclude(run);
}

static bool check_options(const end_settings *asked, astar_layer layer) {
    if ((asked->from.count > 0 && asked->from_costs != NULL) ||
        (asked->to.count > 0 && asked->to_costs != NULL)) {
        const char *const option =
            asked->from.count > 0 && asked->from_costs != NULL ? "from" : "to";
        return REFUSE("give --%s or --%s-costs, not both", option, option);
    }
    const bool has_both = (asked->from.count > 0 || asked->from_costs != NULL) &&
                          (asked->to.count > 0 || asked->to_costs != NULL);
    return !has_both || layer == ASTAR_LAYER_COST ||
           REFUSE(
               "a corridor has only --layer cost; for the other layers, give --from or --to alone");
}

/* The map's default start serves only if no end at all is given. */
static bool open_sides(field_run *run, ends *query, const settings *asked) {
    const end_settings *const given_ends = &asked->ends;
    const bool has_other_ends =
        given_ends->to.count > 0 || given_ends->to_costs != NULL || given_ends->from_costs != NULL;
    if (!ends_open(query, run->loaded, given_ends)) {
        return false;
    }
    if (given_ends->from.count == 0 && has_other_ends) {
        astar_ends_free(&query->starts);
    }
    if (given_ends->to.count == 0) {
        astar_ends_free(&query->goals);
    }
    run->from =
        (side){.noun = "start", .points = &query->starts, .costs_file = given_ends->from_costs};
    run->to = (side){.noun = "goal", .points = &query->goals, .costs_file = given_ends->to_costs};
    bool is_open = ends_check(run->loaded, query);
    side *const sides[] = {&run->from, &run->to};
    for (size_t i = 0; is_open && i < COUNT_OF(sides); i++) {
        is_open =
            sides[i]->costs_file == NULL ||
            starting_costs_read(sides[i]->points, sides[i]->costs_file, run->loaded, &asked->map);
    }
    return is_open;
}

static bool can_fill(const field_run *run) {
    astar_options rules = run->rules;
    rules.max_cost = HUGE_VAL; /* a field's may be negative */
    if (rules.neighbours == ASTAR_NEIGHBOURS_ANY &&
        astar_grid_moves(run->loaded->grid)->elevation != NULL) {
        say_about_file(NULL, ASTAR_FIELD_SLOPES_REFUSAL);
        return false;
    }
    if (rules.neighbours == ASTAR_NEIGHBOURS_ANY && run->layer == ASTAR_LAYER_NEXT) {
        return REFUSE("at any angle there is no next cell; --layer yaw gives the direction");
    }
    return loaded_map_serves(run->loaded, &rules);
}

exit_status command_field(const settings *asked) {
    picture image = {0};
    matrix_file matrix = {0};
    loaded_map loaded = {0};
    ends query = {0};
    field_run run = {.loaded = &loaded, .layer = asked->output.layer};
    exit_status status = EXIT_BAD_INPUT;
    if (check_options(&asked->ends, run.layer) && picture_open(&image, &asked->output) &&
        matrix_file_open(&matrix, &asked->output) &&
        loaded_map_open(&loaded, &asked->map, asked->maps.names[0], asked->map.generate.seed) &&
        open_sides(&run, &query, asked)) {
        run.rules = loaded_map_options(&loaded, asked->search.options, ASTAR_ALGORITHM_DIJKSTRA);
        if (can_fill(&run)) {
            notes_print(asked);
            status = field_on(&run, &asked->output, &image, &matrix);
        }
    }
    output_abandon(&image.file);
    output_abandon(&matrix.file);
    free(run.numbers);
    astar_field_destroy(run.from.field);
    astar_field_destroy(run.to.field);
    free(query.starts.costs);
    free(query.goals.costs);
    ends_free(&query);
    loaded_map_close(&loaded);
    return status;
}

/* astar field: the cost between some ends and every cell. */
#include "cli/commands/commands.h"
#include "cli/output/advice.h"
#include "cli/output/drawing.h"
#include "cli/output/matrix_file.h"
#include "cli/output/picture.h"

#include "base/clock.h"
#include "grid/array.h"
#include "io/text/number.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    SLICE = 1 << 20
};

typedef struct filled_field {
    const loaded_map *loaded;
    astar_field *field;
    astar_array values;
    double time_us;
} filled_field;

static void fill(filled_field *made, astar_points sources, const astar_options *rules,
                 bool toward) {
    const astar_grid *const grid = made->loaded->grid;
    const astar_field_options options = field_options_of(rules, toward);
    const double cells = (double)astar_grid_width(grid) * astar_grid_height(grid) -
                         astar_grid_count(grid, ASTAR_WALL);
    const double started_at = clock_seconds();
    must_work(astar_field_create(grid, &made->field));
    must_work(astar_field_begin(made->field, sources, &options));
    while (astar_field_horizon(made->field) < HUGE_VAL) {
        progress_tick("filling the field", (double)astar_field_reached_count(made->field) / cells);
        must_work(astar_field_step(made->field, SLICE));
    }
    made->time_us = 1e6 * (clock_seconds() - started_at);
    progress_erase();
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

static void print(const filled_field *made, const scene *shown, const output_settings *output) {
    static const char *const layers[] = {"cost", "next", "nearest"};
    const bool has_matrix = output->file == NULL;
    row line = {stdout, output->format == FORMAT_JSON ? ROW_JSON : ROW_LINES, 0};
    if (output->format == FORMAT_CSV) {
        if (has_matrix) {
            astar_map_write(stdout, ASTAR_FORMAT_CSV, made->loaded->map, &made->values, NULL);
        }
        return;
    }
    if (output->format == FORMAT_TEXT && has_matrix) {
        drawing_print_field(stdout, shown, &made->values, made->loaded->unit, output->coloured);
    }
    put_count(&line, "width", true, (uint64_t)made->values.width);
    put_count(&line, "height", true, (uint64_t)made->values.height);
    put_text(&line, "layer", layers[output->layer]);
    put_count(&line, "reached", true, astar_field_reached_count(made->field));
    put_decimal(&line, "time_us", made->time_us, 3);
    if (output->format == FORMAT_JSON && has_matrix) {
        put_values(&line, &made->values);
    }
    row_end(&line);
}

/* The library numbers the sources' cells, but a line or a polygon is one source. */
static void number_by_feature(int32_t *nearest, size_t count, const map_points *sources) {
    for (size_t i = 0; i < count; i++) {
        nearest[i] = nearest[i] >= 0 ? sources->features[nearest[i]] : -1;
    }
}

static exit_status field_on(const loaded_map *loaded, ends query, astar_options rules,
                            const output_settings *output, picture *image, matrix_file *matrix) {
    const bool toward = query.starts.count == 0;
    const map_points *const sources = toward ? &query.goals : &query.starts;
    panel only = {.search.shown = loaded_map_scene(loaded), .unit = loaded->unit};
    figure sheet = {.panels = &only, .count = 1, .columns = 1, .labelled = true};
    scene *const shown = &only.search.shown;
    if (!ends_check(loaded, &query) || !picture_fit(image, &sheet)) {
        return EXIT_BAD_INPUT;
    }
    filled_field made = {.loaded = loaded};
    fill(&made, cells_of_list(sources), &rules, toward);
    const astar_type type =
        output->layer == ASTAR_LAYER_COST ? ASTAR_TYPE_DOUBLE : ASTAR_TYPE_INT32;
    void *const numbers =
        must_have(calloc((size_t)shown->width * (size_t)shown->height, type_bytes(type)));
    must_work(astar_field_layer(made.field, output->layer, loaded->unit, numbers));
    if (output->layer == ASTAR_LAYER_NEAREST) {
        number_by_feature(numbers, (size_t)shown->width * (size_t)shown->height, sources);
    }
    made.values = packed_array(numbers, type, shown->width, shown->height);
    ends_show(&query, shown);
    if (output->image != NULL || (output->format == FORMAT_TEXT && output->file == NULL)) {
        shown->end_numbers = sources->features;
        scene_show_field(shown, made.field, output->layer);
    }
    snprintf(only.title, sizeof only.title, "%s", toward ? "toward the goal" : "from the start");
    const bool is_written = matrix_file_write(matrix, loaded->map, &made.values) &&
                            picture_fit(image, &sheet) && picture_write(image, &sheet);
    const bool is_empty = astar_field_reached_count(made.field) == 0;
    if (is_written) {
        print(&made, shown, output);
        note_blocked_points(loaded, sources, toward ? "goal" : "start");
    }
    if (is_written && is_empty) {
        advise_blocked(loaded, sources, 0, toward ? "goal" : "start", "");
    }

    free(numbers);
    astar_field_destroy(made.field);
    if (!is_written) {
        return EXIT_BAD_INPUT;
    }
    return is_empty ? EXIT_NO_PATH : EXIT_DONE;
}

exit_status command_field(const settings *asked) {
    const bool toward = asked->ends.to.count > 0;
    picture image = {0};
    matrix_file matrix = {0};
    loaded_map loaded = {0};
    ends query = {0};
    exit_status status = EXIT_BAD_INPUT;
    if (toward && asked->ends.from.count > 0) {
        say("a field is --from some sources or --to some goals, not both; astar plan joins the "
            "two");
    } else if (picture_open(&image, &asked->output) && matrix_file_open(&matrix, &asked->output) &&
               loaded_map_open(&loaded, &asked->map, asked->maps.names[0],
                               asked->map.generate.seed) &&
               ends_open(&query, &loaded, &asked->ends)) {
        note_idle_map_options(&asked->map, !loaded.generated, loaded.map->unknown != NULL);
        map_points_free(toward ? &query.starts : &query.goals);
        status =
            field_on(&loaded, query,
                     loaded_map_options(&loaded, asked->search.options, ASTAR_ALGORITHM_DIJKSTRA),
                     &asked->output, &image, &matrix);
    }
    output_abandon(&image.file);
    output_abandon(&matrix.file);
    ends_free(&query);
    loaded_map_close(&loaded);
    return status;
}

/* astar plan: one path. */
#include "cli/commands/commands.h"
#include "cli/output/advice.h"
#include "cli/output/picture.h"

typedef struct trace {
    output_file file;
    const record *entry;
    uint64_t order;
} trace;

static void put_event(row *line, const trace *log, const astar_event *event) {
    const loaded_map *const loaded = log->entry->loaded;
    const astar_position position = position_of(loaded, event->cell);
    const bool counts_steps = log->entry->options.algorithm == ASTAR_ALGORITHM_BFS;
    put_count(line, "order", true, log->order);
    put_word(line, "kind", event->kind == ASTAR_EVENT_OPENED ? "opened" : "expanded");
    put_number(line, "x", position.x);
    put_number(line, "y", position.y);
    put_decimal(line, "g", event->g * loaded->unit, 6);
    put_decimal(line, "h", event->h * loaded->unit, 6);
    put_decimal(line, "f", counts_steps ? event->f : event->f * loaded->unit, 6);
    row_end(line);
}

static void write_event(void *context, const astar_event *event) {
    trace *const log = context;
    put_event(&(row){log->file.stream, ROW_CSV, 0}, log, event);
    log->order++;
}

static bool check_options(const settings *asked) {
    if (asked->algorithm_count > 1) {
        return REFUSE("astar plan runs one algorithm; astar compare takes a list");
    }
    const astar_capabilities *const can = astar_algorithm_capabilities(asked->algorithms[0]);
    if (is_given(asked, OPTION_WEIGHT) && !can->takes_weight) {
        return REFUSE("%s has no use for --weight; leave it out, or use --algo astar or jps",
                      can->name);
    }
    if (is_given(asked, OPTION_HEURISTIC) && !can->takes_heuristic) {
        return REFUSE(
            "%s has no use for --heuristic; leave it out, or use --algo astar, greedy or jps",
            can->name);
    }
    if (!can->observable && (is_given(asked, OPTION_TRACE) || is_given(asked, OPTION_EXPLORED))) {
        return REFUSE("%s does not search the grid, so --trace and --explored have nothing to "
                      "show; use --algo astar or jps",
                      can->name);
    }
    if (is_given(asked, OPTION_TRACE) && is_given(asked, OPTION_IMAGE) &&
        same_file(asked->given[OPTION_TRACE], asked->given[OPTION_IMAGE])) {
        return REFUSE("--trace and --image name the same file");
    }
    return true;
}

static bool spares_map(const loaded_map *loaded, const settings *asked, option_id output) {
    return !is_given(asked, output) || !loaded_map_is_read_from(loaded, asked->given[output]);
}

/* Only a search that someone is to see is observed: any other takes the faster loops. */
static bool search(const settings *asked, record *entry, spectator *watcher) {
    watcher->options = entry->options;
    if (!is_given(asked, OPTION_TRACE) && !is_given(asked, OPTION_EXPLORED) &&
        !is_given(asked, OPTION_IMAGE)) {
        must_work(astar_planner_create(entry->loaded->grid, &watcher->planner));
        record_run(entry, watcher->planner);
        return true;
    }
    trace log = {.entry = entry};
    if (is_given(asked, OPTION_TRACE)) {
        if (!output_open(&log.file, asked->given[OPTION_TRACE])) {
            return false;
        }
        put_event(&(row){log.file.stream, ROW_CSV_HEADER, 0}, &log, &(astar_event){0});
        watcher->options.observer = write_event;
        watcher->options.observer_context = &log;
    }
    must_work(spectator_run(watcher));
    watcher->options = entry->options;
    entry->result = watcher->result;
    entry->marks = is_given(asked, OPTION_EXPLORED) ? watcher->marks : NULL;
    return log.file.stream == NULL || output_commit(&log.file);
}

static exit_status status_of(astar_outcome outcome) {
    if (outcome == ASTAR_FOUND || outcome == ASTAR_NEAREST) {
        return EXIT_DONE;
    }
    return outcome == ASTAR_LIMIT ? EXIT_LIMIT : EXIT_NO_PATH;
}

static exit_status plan_on(loaded_map *loaded, const settings *asked, picture *image) {
    const astar_options options = loaded_map_options(loaded, asked, asked->algorithms[0]);
    panel only = {.search.shown = loaded_map_scene(loaded)};
    figure sheet = {.panels = &only, .count = 1};
    ends query;
    if (!ends_choose(loaded, asked, &query) || !ends_check(loaded, asked, &query) ||
        !loaded_map_serves(loaded, &options) || !spares_map(loaded, asked, OPTION_IMAGE) ||
        !spares_map(loaded, asked, OPTION_TRACE) || !picture_fit(image, asked, &sheet)) {
        return EXIT_BAD_INPUT;
    }
    loaded_map_prepare_index(loaded, asked);
    scene_set_ends(&only.search.shown, query.start, query.goal);
    record entry = record_begin(loaded, asked, options.algorithm, query);
    exit_status status = EXIT_BAD_INPUT;
    if (search(asked, &entry, &only.search)) {
        record_measure(&entry, only.search.planner);
        record_print_header(asked);
        record_print(stdout, asked, &entry);
        must_flush();
        advise(asked, &entry);
        status = picture_write(image, &sheet) ? status_of(entry.result.outcome) : EXIT_BAD_INPUT;
    }
    spectator_free(&only.search);
    return status;
}

exit_status command_plan(const settings *asked) {
    picture image = {0};
    loaded_map loaded = {0};
    const bool ready = check_options(asked) && picture_open(&image, asked) &&
                       loaded_map_open(&loaded, asked, asked->maps.names[0], asked->generate.seed);
    const exit_status status = ready ? plan_on(&loaded, asked, &image) : EXIT_BAD_INPUT;
    output_abandon(&image.file);
    loaded_map_close(&loaded);
    return status;
}

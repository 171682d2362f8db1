/* astar fleet: many agents at once. */
#include "base/array.h"
#include "base/threads.h"
#include "cli/batch/machine.h"
#include "cli/batch/map_cache.h"
#include "cli/commands/commands.h"
#include "cli/input_file.h"
#include "cli/notes.h"
#include "cli/output/picture.h"
#include "cli/output/row.h"

#include <assert.h>
#include <inttypes.h>
#include <signal.h>

typedef struct fleet_job {
    const settings *asked;
    const char *file; /* NULL for random agents */
    map_cache named;
    shared_map *shared; /* The map of --map is the job's own. */
    astar_fleet *fleet;
    astar_ends ends; /* Each agent's start, and then its goal. */
    uint64_t *lines;
    size_t line_capacity;
} fleet_job;

static volatile sig_atomic_t is_interrupted;

static void interrupt(int number) {
    (void)number;
    is_interrupted = 1;
}

static bool show_progress(void *context, const astar_fleet_result *so_far) {
    char label[96] = "looking for a first plan";
    (void)context;
    if (so_far->outcome == ASTAR_FOUND) {
        snprintf(label, sizeof label, "sum of costs %" PRIu64 ", lower bound %" PRIu64,
                 so_far->sum_of_costs, so_far->lower_bound);
    }
    progress_tick(label, -1);
    return !is_interrupted;
}

static bool create_fleet(fleet_job *job) {
    const settings *const asked = job->asked;
    astar_fleet_options options = ASTAR_FLEET_OPTIONS_INIT;
    astar_error error;
    options.neighbours = asked->search.options.neighbours;
    options.cut_corners = job->shared->loaded.cut_corners;
    options.seed = asked->map.generate.seed;
    options.improve_seconds = asked->fleet.improve;
    options.timeout_seconds = given(asked, "timeout") != NULL
                                  ? asked->search.options.timeout_seconds
                                  : options.timeout_seconds;
    options.progress = show_progress;
    options.run_together = run_together;
    options.threads = (size_t)(asked->batch.threads > 0 ? asked->batch.threads : machine_cores());
    if (astar_fleet_create(job->shared->loaded.world, &options, &job->fleet, &error) != ASTAR_OK) {
        say_about_file(NULL, error.message);
    }
    return job->fleet != NULL && loaded_map_serves(&job->shared->loaded, &asked->search.options);
}

static bool refuse_pair(const fleet_job *job, size_t first, size_t second, size_t end) {
    assert(job->lines != NULL); /* Random agents never share an end. */
    return REFUSE("%s: lines %" PRIu64 " and %" PRIu64 " have the same %s, %s",
                  shown_path(job->file), job->lines[first], job->lines[second],
                  end == 0 ? "start" : "goal",
                  position_text(job->ends.positions[2 * second + end]).text);
}

static bool find_map(fleet_job *job, const astar_query *query) {
    if (job->asked->maps.count > 0) {
        return query->map == NULL || shared_map_fits(job->shared, query) ||
               REFUSE("%s:%" PRIu64 ": the scenario is for a map of another size",
                      shown_path(job->file), query->line);
    }
    if (query->map == NULL) {
        return REFUSE("%s names no map; add --map", shown_path(job->file));
    }
    shared_map *const named = map_cache_find(&job->named, job->file, query);
    if (named != NULL && job->shared != NULL && named != job->shared) {
        return REFUSE("%s:%" PRIu64 ": a fleet has one map, and this is another",
                      shown_path(job->file), query->line);
    }
    job->shared = named;
    return named != NULL && (job->fleet != NULL || create_fleet(job));
}

static bool add_agent(fleet_job *job, const astar_query *query) {
    const loaded_map *const loaded = &job->shared->loaded;
    const size_t number = job->ends.count / 2;
    must_fit(ARRAY_RESERVE(&LIBC_MEMORY, job->lines, job->line_capacity, number + 1));
    job->lines[number] = query->line;
    for (size_t end = 0; end < 2; end++) {
        astar_position at = end == 0 ? query->from : query->to;
        astar_units units = query->map != NULL ? ASTAR_UNITS_CELLS : query->units;
        point_project(loaded, &at, &units);
        const char *fault = point_error(loaded, at, units);
        must_work(fault == NULL ? astar_ends_add(&job->ends, loaded->world, at, units) : ASTAR_OK);
        fault = fault == NULL && job->ends.cells[job->ends.count - 1].x < 0 ? "it is off the map"
                                                                            : fault;
        if (fault != NULL) {
            return REFUSE("%s:%" PRIu64 ": %s: %s", shown_path(job->file), query->line,
                          position_text(at).text, fault);
        }
    }
    size_t agent = 0;
    const astar_status status = astar_fleet_add(job->fleet, job->ends.cells[2 * number],
                                                job->ends.cells[2 * number + 1], &agent);
    must_work(status == ASTAR_ERROR_ARGUMENT ? ASTAR_OK : status);
    return status == ASTAR_OK || refuse_pair(job, agent, number, 0);
}

static bool read_agents(fleet_job *job) {
    const uint64_t wanted = job->asked->fleet.agents;
    input_file file;
    if (!input_open(&file, job->file)) {
        return input_refuse(&file);
    }
    const astar_read_options options = input_options(&file, NULL);
    astar_query_reader *reader = NULL;
    must_work(astar_query_reader_create(input_source(&file), &options, &reader));
    bool is_valid = true;
    for (bool has_more = true;
         is_valid && has_more && (wanted == 0 || job->ends.count < 2 * wanted);) {
        const astar_query *query = NULL;
        astar_error error;
        is_valid = input_finish(&file, astar_query_read(reader, &query, &error), &error);
        has_more = is_valid && query != NULL;
        is_valid = is_valid && (query == NULL || (find_map(job, query) && add_agent(job, query)));
    }
    astar_query_reader_destroy(reader);
    input_close(&file);
    return is_valid && (job->ends.count >= 2 * MAX(wanted, 1) ||
                        REFUSE("%s has %zu agents, which is too few", shown_path(job->file),
                               job->ends.count / 2));
}

static bool add_random_agents(const fleet_job *job) {
    const uint64_t count = job->asked->fleet.agents;
    const astar_status status = astar_fleet_add_random(job->fleet, (size_t)count);
    must_work(status == ASTAR_ERROR_ARGUMENT ? ASTAR_OK : status);
    return status == ASTAR_OK ||
           REFUSE("--agents %" PRIu64 " is more than the map's largest region has cells", count);
}

static void print_paths(const fleet_job *job, size_t count, bool is_json) {
    for (size_t agent = 0; agent < count; agent++) {
        const astar_points path = astar_fleet_path(job->fleet, agent);
        const char *const opening = agent > 0 ? ",[" : "[";
        for (size_t time = 0; time < path.count; time++) {
            const short_text at =
                position_text(position_of(&job->shared->loaded, path.points[time]));
            if (is_json) {
                printf("%s[%s]%s", time > 0 ? "," : opening, at.text,
                       time + 1 == path.count ? "]" : "");
            } else {
                printf("%zu,%zu,%s\n", agent, time, at.text);
            }
        }
    }
}

static void print_result(const fleet_job *job, const astar_fleet_result *result) {
    const output_settings *const output = &job->asked->output;
    const bool is_found = result->outcome == ASTAR_FOUND;
    if (output->format == FORMAT_CSV) {
        fputs(output->no_header ? "" : "agent,time,x,y\n", stdout);
        print_paths(job, result->agents, false);
        return;
    }
    row line = {.out = stdout, .style = output->format == FORMAT_JSON ? ROW_JSON : ROW_LINES};
    put_text(&line, "status", astar_outcome_name(result->outcome));
    put_count(&line, "agents", true, result->agents);
    put_count(&line, "sum_of_costs", is_found, result->sum_of_costs);
    put_count(&line, "makespan", is_found, result->makespan);
    put_count(&line, "lower_bound", is_found || result->lower_bound > 0, result->lower_bound);
    put_word(&line, "optimal", result->optimal ? "true" : "false");
    put_decimal(&line, "first_plan_us", is_found ? result->first_plan_us : (double)NAN, 3);
    put_decimal(&line, "time_us", result->time_us, 3);
    if (line.style == ROW_JSON && put_name(&line, "paths", true)) {
        putchar('[');
        print_paths(job, result->agents, true);
        putchar(']');
    }
    row_end(&line);
}

static void explain(const fleet_job *job, const astar_fleet_result *result) {
    const size_t agent = result->culprit;
    if (agent != SIZE_MAX && job->file != NULL) {
        const size_t end = result->outcome != ASTAR_START_BLOCKED;
        say("agent %zu, on line %" PRIu64 ": its %s %s is %s", agent, job->lines[agent],
            end == 0 ? "start" : "goal", position_text(job->ends.positions[2 * agent + end]).text,
            result->outcome == ASTAR_NO_PATH ? "cut off from it" : "blocked");
    } else if (result->outcome == ASTAR_NO_PATH) {
        say("no plan exists: the agents cannot get past each other");
    } else if (result->outcome == ASTAR_LIMIT) {
        say("gave up without a plan, at --timeout or at the search's 512 MiB; there may be none");
    }
}

static exit_status plan_fleet(const fleet_job *job, picture *image) {
    panel only = {.search.shown = loaded_map_scene(&job->shared->loaded)};
    figure sheet = {.panels = &only, .count = 1, .columns = 1};
    astar_fleet_result result;
    if (!picture_fit(image, &sheet)) {
        return EXIT_BAD_INPUT;
    }
    notes_print(job->asked);
    struct sigaction before;
    sigaction(SIGINT, &(struct sigaction){.sa_handler = interrupt, .sa_flags = SA_RESTART},
              &before);
    const astar_status status = astar_fleet_plan(job->fleet, &result);
    sigaction(SIGINT, &before, NULL);
    progress_erase();
    if (status == ASTAR_ERROR_ARGUMENT) {
        refuse_pair(job, result.rival, result.culprit, 1);
        return EXIT_BAD_INPUT;
    }
    if (status == ASTAR_ERROR_TOO_LARGE) {
        say("too many agents for this map: agents times free cells may be at most %d",
            ASTAR_MAX_FLEET_DISTANCES);
        return EXIT_BAD_INPUT;
    }
    must_work(status);
    print_result(job, &result);
    must_flush();
    explain(job, &result);
    only.search.shown.fleet = job->fleet;
    return picture_write(image, &sheet) && output_commit(&image->file) ? status_of(result.outcome)
                                                                       : EXIT_BAD_INPUT;
}

exit_status command_fleet(const settings *asked) {
    const name_list files = asked->batch.files;
    fleet_job job = {.asked = asked,
                     .file = files.count > 0 ? files.names[0] : NULL,
                     .named = {.asked = asked, .threads = 1}};
    picture image = {0};
    bool is_ready =
        (files.count == 1 || (files.count == 0 && asked->fleet.agents > 0) ||
         REFUSE("astar fleet takes one FILE of agents, or --agents N for random ones")) &&
        picture_open(&image, &asked->output);
    if (is_ready && asked->maps.count > 0) {
        job.shared = shared_map_open(asked, asked->maps.names[0]);
        is_ready = job.shared != NULL && create_fleet(&job);
    }
    is_ready = is_ready && (job.file != NULL ? read_agents(&job) : add_random_agents(&job));
    const exit_status status = is_ready ? plan_fleet(&job, &image) : EXIT_BAD_INPUT;
    output_abandon(&image.file);
    astar_fleet_destroy(job.fleet);
    astar_ends_free(&job.ends);
    free(job.lines);
    if (asked->maps.count > 0 && job.shared != NULL) {
        shared_map_close(job.shared);
    }
    map_cache_free(&job.named);
    return status;
}

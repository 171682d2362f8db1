/* Times a scenario's queries through the library, and prints a Markdown table: JPS with and without
 * the jumps that a planner remembers, and the index beside only writing as many cells as its paths
 * have. Each argument is a Moving AI map, with MAP.scen beside it. */
#include <astar/astar.h>

#include "base/array.h"
#include "base/clock.h"
#include "search/legs.h"

#include <math.h>

enum {
    ROUNDS = 3
};

typedef enum kind {
    JPS,
    FORGETFUL_JPS, /* as if the map were edited before each query */
    INDEX,
    WRITING,
    KIND_COUNT
} kind;

typedef struct trip {
    astar_point start;
    astar_point goal;
    size_t cells;
} trip;

typedef struct job {
    astar_map *map;
    astar_index *index;
    trip *trips;
    size_t count;
    size_t capacity;
    astar_point *written;
} job;

static void check(astar_status status) {
    if (status != ASTAR_OK) {
        fprintf(stderr, "%s\n", astar_status_text(status));
        exit(1);
    }
}

static void read_trips(job *work, const char *map_path) {
    char path[FILENAME_MAX];
    snprintf(path, sizeof path, "%s.scen", map_path);
    FILE *const file = fopen(path, "rb");
    if (file == NULL) {
        perror(path);
        exit(1);
    }
    astar_query_reader *reader = NULL;
    const astar_query *query = NULL;
    check(astar_query_reader_create(astar_source_from_file(file), NULL, &reader));
    for (check(astar_query_read(reader, &query, NULL)); query != NULL;
         check(astar_query_read(reader, &query, NULL))) {
        check(ARRAY_RESERVE(&LIBC_MEMORY, work->trips, work->capacity, work->count + 1)
                  ? ASTAR_OK
                  : ASTAR_ERROR_MEMORY);
        work->trips[work->count++] = (trip){{(int32_t)query->from.x, (int32_t)query->from.y},
                                            {(int32_t)query->to.x, (int32_t)query->to.y},
                                            0};
    }
    astar_query_reader_destroy(reader);
    fclose(file);
}

/* The mean microseconds of a query, with a new planner for the whole scenario. */
static double time_trips(const job *work, kind what) {
    astar_options options = ASTAR_OPTIONS_INIT;
    options.algorithm = what == INDEX ? ASTAR_ALGORITHM_INDEX : ASTAR_ALGORITHM_JPS;
    options.index = work->index;
    astar_planner *planner = NULL;
    check(astar_planner_create(work->map->grid, &planner));
    const double started_at = clock_seconds();
    for (trip *each = work->trips; each < work->trips + work->count; each++) {
        if (what == WRITING) {
            write_leg(work->written, each->start, EAST, (int32_t)each->cells);
            continue;
        }
        astar_result result = ASTAR_RESULT_INIT;
        check(what == FORGETFUL_JPS ? astar_planner_set_grid(planner, work->map->grid) : ASTAR_OK);
        check(astar_find(planner, each->start, each->goal, &options, &result));
        each->cells = result.path_count;
    }
    const double seconds = clock_seconds() - started_at;
    astar_planner_destroy(planner);
    return 1e6 * seconds / (double)work->count;
}

static void measure(const char *map_path) {
    job work = {0};
    check(astar_map_load(map_path, NULL, &work.map, NULL));
    const astar_grid *const grid = work.map->grid;
    check(astar_index_create(grid, NULL, &work.index));
    read_trips(&work, map_path);
    work.written =
        calloc((size_t)astar_grid_width(grid) * (size_t)astar_grid_height(grid) + SPARE_POINTS + 1,
               sizeof *work.written);
    check(work.written != NULL ? ASTAR_OK : ASTAR_ERROR_MEMORY);
    double best[KIND_COUNT] = {INFINITY, INFINITY, INFINITY, INFINITY};
    for (int32_t round = 0; round < ROUNDS; round++) {
        for (kind what = JPS; what < KIND_COUNT; what++) {
            best[what] = fmin(best[what], time_trips(&work, what));
        }
    }
    printf("| %s | %.2f | %.2f | %.2f | %.1f |\n", map_path, best[JPS],
           best[FORGETFUL_JPS] / best[JPS], best[INDEX], best[INDEX] / best[WRITING]);
    free(work.written);
    free(work.trips);
    astar_index_destroy(work.index);
    astar_map_destroy(work.map);
}

int main(int count, char **arguments) {
    puts("| map | JPS µs | after an edit, times as long | index µs | times as long as writing "
         "|\n|---|--:|--:|--:|--:|");
    for (int i = 1; i < count; i++) {
        measure(arguments[i]);
    }
    return 0;
}

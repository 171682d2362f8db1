/* The program's arguments, one on each line. A vehicle that is accepted is then driven. */
#include "cli/args/options.h"
#include "cli/messages.h"
#include "feed.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

static void drive(const astar_vehicle *vehicle) {
    astar_options options = ASTAR_OPTIONS_INIT;
    options.vehicle = vehicle;
    options.max_expansions = 20;
    astar_grid *grid = NULL;
    astar_planner *planner = NULL;
    astar_result result;
    must_work(astar_generate(ASTAR_GENERATOR_ROOMS, NULL, &grid));
    must_work(astar_planner_create(grid, &planner));
    const astar_status status =
        astar_find(planner, (astar_point){4, 4}, (astar_point){15, 15}, &options, &result);
    if (status != astar_options_check(grid, &options, NULL)) {
        abort();
    }
    astar_planner_destroy(planner);
    astar_grid_destroy(grid);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static char message[MESSAGE_SIZE];
    static char program[] = "astar";
    char *const text = strndup((const char *)data, size);
    char *arguments[16] = {program};
    int count = 1;
    for (char *rest = text; rest != NULL && count < 15; count++) {
        arguments[count] = strsep(&rest, "\n");
    }
    messages_divert(message);
    optind = 0;
    settings asked;
    if (settings_parse(&asked, count, arguments) && asked.search.options.vehicle != NULL) {
        drive(asked.search.options.vehicle);
    }
    settings_free(&asked);
    free(text);
    return 0;
}

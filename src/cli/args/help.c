#include "cli/args/options.h"

#include <string.h>

typedef struct command_help {
    const char *usage;
    const char *summary;
    const char *details;
    const char *examples;
} command_help;

static const command_help HELP[COMMAND_COUNT] = {
    [COMMAND_PLAN] =
        {"[plan] --map MAP", "one path, with its statistics",
         "X is the column and Y the row, from 0,0 at the top left; on a ROS map, both are\n"
         "metres. The default algorithm is astar.\n",
         "  astar --map rooms --from 0,0 --to 19,19\n"
         "  astar --map maze --size 41x15 --algo bfs --explored\n"
         "  astar --map random --size 500 --algo jps --format json\n"
         "  astar --map rooms --size 60 --image search.gif\n"
         "  astar --map maps/office.yaml --from 1,1 --to 8.5,1 --radius 0.2 --smooth\n"},
    [COMMAND_COMPARE] =
        {"compare [--map MAP]...", "algorithms side by side, in one table",
         "--map may be repeated, or be all; the default is rooms. --algo takes a list; the\n"
         "default is bfs,dijkstra,greedy,astar,jps. JSON and CSV give every single result.\n",
         "  astar compare\n"
         "  astar compare --map all --size 200\n"
         "  astar compare --map random --seeds 1-100 --algo greedy,astar\n"
         "  astar compare --map maze --size 41 --image race.gif\n"},
    [COMMAND_BATCH] =
        {"batch [--map MAP] FILE...", "many queries, from scenarios or lists",
         "A FILE is a Moving AI scenario, or has x1 y1 x2 y2 on each line; - is standard\n"
         "input. --algo takes a list, and --map may be repeated. The default format is csv.\n",
         "  astar batch --check --algo jps --summary maps/rooms.map.scen\n"
         "  echo 0 0 19 19 | astar batch --map rooms --format json --paths -\n"
         "  astar batch --map city.map --algo index --shard 2/8 queries.csv\n"},
    [COMMAND_MAP] = {"map --map MAP", "print or convert a map",
                     "Walls and costs always read back the same.\n",
                     "  astar map --map maze --size 31x11 --seed 4\n"
                     "  astar map --map floor.png --format movingai > floor.map\n"
                     "  astar map --map maps/office.yaml --radius 0.2 --image office.png\n"},
    [COMMAND_VIEW] = {
        "view [--map MAP]", "watch the search, live, in the terminal",
        "The default map is rooms. A list for --algo races them. Press ? for the keys.\n",
        "  astar view --map maze --size 41\n"
        "  astar view --algo dijkstra,astar,greedy,jps\n"}};

static void print_commands(void) {
    for (command action = COMMAND_PLAN; action < COMMAND_COUNT; action++) {
        printf("  astar %-28s %s\n", HELP[action].usage, HELP[action].summary);
    }
}

void help_print_overview(void) {
    puts("astar finds shortest paths on grids.\n\nUsage:");
    print_commands();
    puts("\nTry:\n  astar --map rooms --from 0,0 --to 19,19\n  astar compare\n  astar view\n\n"
         "astar COMMAND --help lists a command's options, with examples.");
}

static void print_options(command action) {
    const char *heading = NULL;
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        const option_info *const option = &OPTIONS[id];
        heading = option->heading != NULL ? option->heading : heading;
        if (!option_serves(id, action)) {
            continue;
        }
        if (heading != NULL) {
            printf("\n%s:\n", heading);
            heading = NULL;
        }
        const bool is_map_format = id == OPTION_FORMAT && action == COMMAND_MAP;
        printf("  --%s %-*s %s\n", option->name, 18 - (int)strlen(option->name),
               option->value != NULL ? option->value : "",
               is_map_format ? "map (default), movingai or csv" : option->help);
    }
}

void help_print(command action) {
    const command_help *const help = &HELP[action];
    if (action == COMMAND_PLAN) {
        puts("Usage:");
        print_commands();
        puts("\nThis page is for plan; each command has its own --help.");
    } else {
        printf("Usage: astar %s [OPTION...]\n  %s\n\n", help->usage, help->summary);
    }
    printf("%s\nExamples:\n%s", help->details, help->examples);
    print_options(action);
    if (option_serves(OPTION_ALGO, action)) {
        puts("\nAlgorithms:");
        const astar_capabilities *can = NULL;
        for (astar_algorithm each = 0; (can = astar_algorithm_capabilities(each)) != NULL; each++) {
            printf("  %-9s %s\n", can->name, can->summary);
        }
    }
    puts("\nExit status: 0 done; 1 no path, or a wrong length under --check; 2 bad usage or\n"
         "input, or output that could not be written; 3 a limit was reached.");
}

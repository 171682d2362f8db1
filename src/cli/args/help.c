/* The help, the manual page and the words for completion, all from the tables. */
#include "cli/args/options.h"

#include <string.h>

typedef struct command_help {
    const char *usage;
    const char *summary;
    const char *details;
    const char *examples;
    const char *statuses; /* besides 0 and 2 */
} command_help;

#define POINTS_ARE                                                                                 \
    "POINTS is X,Y, a list 'X,Y;X,Y', or @FILE. X is the column and Y the row, from\n0,0 at the "  \
    "top left; on a ROS map or a raster, both are its own coordinates.\n"

static const command_help HELP[COMMAND_COUNT] = {
    [COMMAND_PLAN] =
        {"[plan] --map MAP", "one path, with its statistics", POINTS_ARE,
         "  astar --map rooms --from 0,0 --to 19,19\n"
         "  astar --map maze --size 41x15 --algo bfs --explored\n"
         "  astar --map rooms --size 60 --image search.gif\n"
         "  astar --map maps/office.yaml --from 1,1 --to 8.5,1 --radius 0.2 --smooth\n",
         "1 no path; 3 a limit was reached;\n"},
    [COMMAND_COMPARE] =
        {"compare [--map MAP]...", "algorithms side by side, in one table",
         "--map may be repeated, or be all; the default is rooms. These take lists:\n"
         "--algo --heuristic --weight --ties --neighbours --cut-corners --size --density.\n"
         "JSON and CSV give every single result, or with --summary the table's means.\n",
         "  astar compare\n"
         "  astar compare --map random --seeds 1-100 --algo greedy,astar\n"
         "  astar compare --heuristic octile,manhattan --weight 1,2\n"
         "  astar compare --algo astar --ties goal,first,last --size 20,40\n"
         "  astar compare --map maze --size 41 --image race.gif\n",
         ""},
    [COMMAND_BATCH] =
        {"batch [--map MAP] FILE...", "many queries, from scenarios or lists",
         "A FILE is a Moving AI scenario, or has x1 y1 x2 y2 on each line; - is standard\n"
         "input. --algo takes a list, and --map may be repeated. The default format is csv.\n",
         "  astar batch --check --algo jps --summary maps/rooms.map.scen\n"
         "  echo 0 0 19 19 | astar batch --map rooms --format json --paths -\n"
         "  astar batch --map city.map --all-pairs stations.csv\n"
         "  astar batch --map cost.tif --all-pairs towns.gpkg --output roads.gpkg\n",
         "1 a wrong length under --check;\n"},
    [COMMAND_FIELD] = {"field --map MAP", "the cost between some ends and every cell",
                       "With --from, the cost from the cheapest source; with --to, to the cheapest "
                       "goal.\nWith both, a corridor: the cost of the cheapest path through each "
                       "cell.\n" POINTS_ARE,
                       "  astar field --map maps/marsh.txt --image costs.png\n"
                       "  astar field --map rooms --to '0,0;19,19' --layer next\n"
                       "  astar field --map maps/valley.tif --output costs.tif\n",
                       "1 every end is blocked, or no path joins a corridor's ends;\n3 no cell is "
                       "within --max-cost;\n"},
    [COMMAND_FLEET] =
        {"fleet [--map MAP] [FILE]", "many agents at once, without a collision",
         "FILE is a scenario or a query list, with an agent in each row. In each tick, an\n"
         "agent waits or makes one move. Ctrl-C prints the best plan so far.\n",
         "  astar fleet --map rooms --agents 30 --image fleet.gif\n"
         "  astar fleet maps/rooms.map.scen --agents 10 --improve 1 --format csv\n",
         "1 no plan exists; 3 none was found in time;\n"},
    [COMMAND_MAP] = {"map --map MAP", "print or convert a map",
                     "Walls and costs always read back the same.\n",
                     "  astar map --map maze --size 31x11 --seed 4\n"
                     "  astar map --map floor.png --format movingai > floor.map\n"
                     "  astar map --map maps/office.yaml --radius 0.2 --output office.npy\n",
                     ""},
    [COMMAND_VIEW] = {
        "view [--map MAP]", "watch the search, live, in the terminal",
        "The default map is rooms. A list for --algo races them. Press ? for the keys.\n",
        "  astar view --map maze --size 41\n"
        "  astar view --algo dijkstra,astar,greedy,jps\n",
        ""}};

/* An option that has no help text is described by its choices. */
static const char *help_of(const option_info *option, command action, char choices[CHOICES_SIZE]) {
    option_choices(option, action, choices);
    if (action == COMMAND_FLEET && option->fleet_help != NULL) {
        return option->fleet_help;
    }
    return option->help != NULL ? option->help : choices;
}

static void print_option(const option_info *option, command action) {
    char choices[CHOICES_SIZE];
    printf("  --%s %-*s %s\n", option->name, 17 - (int)strlen(option->name),
           option->value != NULL ? option->value : "", help_of(option, action, choices));
}

static void print_algorithms(const char *format_start) {
    const astar_capabilities *can = NULL;
    for (astar_algorithm each = 0; (can = astar_algorithm_capabilities(each)) != NULL; each++) {
        printf("%s%-14s %s\n", format_start, can->name, can->summary);
    }
}

static void print_statuses(command action) {
    printf("\nExit status: 0 done; %s2 bad usage or input, or output that could not be written.\n",
           HELP[action].statuses);
}

static void print_basic_options(void) {
    printf("\n%s\nThe commonest options:\n", POINTS_ARE);
    for (const option_info *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        if ((option->traits & IS_BASIC) != 0) {
            print_option(option, COMMAND_PLAN);
        }
    }
    int column = printf("\nThe others:");
    for (const option_info *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        if ((option->traits & IS_BASIC) == 0 && option_serves(option, COMMAND_PLAN)) {
            column = column + (int)strlen(option->name) > 76 ? printf("\n   ") : column;
            column += printf(" --%s", option->name);
        }
    }
    puts("\n\nAlgorithms:");
    print_algorithms("  ");
    print_statuses(COMMAND_PLAN);
}

void help_print_overview(bool with_options) {
    puts("astar finds shortest paths on grids.\n\nUsage:");
    for (command action = COMMAND_PLAN; action < COMMAND_COUNT; action++) {
        printf("  astar %-28s %s\n", HELP[action].usage, HELP[action].summary);
    }
    puts("\nExamples:\n  astar --map rooms --from 0,0 --to 19,19\n  astar compare");
    if (with_options) {
        print_basic_options();
    }
    puts("\nastar COMMAND --help lists a command's options, with examples.");
}

void help_print(command action) {
    const command_help *const help = &HELP[action];
    const char *heading = NULL;
    printf("Usage: astar %s [OPTION...]\n  %s\n\n%s\nExamples:\n%s", help->usage, help->summary,
           help->details, help->examples);
    for (const option_info *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        heading = option->heading != NULL ? option->heading : heading;
        if (option_serves(option, action) && heading != NULL) {
            printf("\n%s:\n", heading);
            heading = NULL;
        }
        if (option_serves(option, action)) {
            print_option(option, action);
        }
    }
    if (option_serves(option_named("algo"), action)) {
        puts("\nAlgorithms:");
        print_algorithms("  ");
    }
    print_statuses(action);
}

static void print_troff(const char *before, const char *text, const char *after) {
    fputs(before, stdout);
    for (; *text != '\0'; text++) {
        fputs(*text == '-' ? "\\" : "", stdout);
        putchar(*text);
    }
    fputs(after, stdout);
}

static void print_manual_option(const option_info *option) {
    char choices[CHOICES_SIZE];
    if (option->heading != NULL) {
        printf(".SS %s\n", option->heading);
    }
    print_troff(".TP\n\\fB\\-\\-", option->name, "\\fR");
    print_troff(" \\fI", option->value != NULL ? option->value : "", "\\fR\n");
    print_troff("", help_of(option, COMMAND_PLAN, choices), "\n");
    const bool serves_all = option->commands + 1 == 1U << COMMAND_COUNT;
    const char *joint = "(";
    for (command action = COMMAND_PLAN; !serves_all && action < COMMAND_COUNT; action++) {
        if (option_serves(option, action)) {
            printf("%s%s", joint, COMMAND_NAMES[action]);
            joint = ", ";
        }
    }
    fputs(serves_all ? "" : ")\n", stdout);
}

void help_print_manual(void) {
    puts(".\\\" Written by: astar help man\n.TH ASTAR 1 \"\" \"astar\" \"User Commands\"\n.SH "
         "NAME\nastar \\- find shortest paths on grids\n.SH COMMANDS");
    for (const command_help *help = HELP; help < HELP + COMMAND_COUNT; help++) {
        print_troff(".TP\n\\fBastar ", help->usage, "\\fR\n");
        print_troff("", help->summary, ".\n");
        print_troff("", help->details, ".IP\n");
        print_troff(".nf\n", help->examples, ".fi\n");
    }
    puts(".SH OPTIONS");
    for (const option_info *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        print_manual_option(option);
    }
    puts(".SH ALGORITHMS\n.nf");
    print_algorithms("");
    puts(".fi\n.SH EXIT STATUS\n0 done; 1 no path, a blocked end, or a wrong length; 2 bad usage "
         "or input, or output that\n"
         "could not be written; 3 a limit was reached.\n.SH SEE ALSO\nThe manual, installed "
         "under\n.IR share/doc/astar .");
}

void help_print_words(const char *command_name, const char *option_name) {
    command action = COMMAND_PLAN;
    for (command each = COMMAND_PLAN; each < COMMAND_COUNT; each++) {
        action =
            command_name != NULL && strcmp(command_name, COMMAND_NAMES[each]) == 0 ? each : action;
        printf("%s%s", command_name == NULL ? COMMAND_NAMES[each] : "",
               command_name == NULL ? " " : "");
    }
    for (const option_info *option = OPTIONS;
         command_name != NULL && option < OPTIONS + OPTION_COUNT; option++) {
        char choices[CHOICES_SIZE];
        option_choices(option, action, choices);
        if (option_name == NULL && option_serves(option, action)) {
            printf("--%s ", option->name);
        } else if (option_name != NULL &&
                   strcmp(option_name + strspn(option_name, "-"), option->name) == 0) {
            fputs(choices, stdout);
        }
    }
    for (astar_generator each = 0; option_name != NULL && strcmp(option_name, "--map") == 0 &&
                                   astar_generator_name(each) != NULL;
         each++) {
        printf("%s ", astar_generator_name(each));
    }
    putchar('\n');
}

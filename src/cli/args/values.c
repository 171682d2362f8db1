/* The values of options. */
#include "cli/args/options.h"
#include "cli/messages.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Each `take` reads something from the front of the text, and moves past it and any spaces. */

static bool take_mark(const char **text, const char *marks) {
    const bool found = **text != '\0' && strchr(marks, **text) != NULL;
    *text += found;
    *text += strspn(*text, " ");
    return found;
}

static bool take_count(const char **text, uint64_t *count) {
    *text += strspn(*text, " ");
    if (!isdigit((uint8_t) * *text)) {
        return false;
    }
    char *end = NULL;
    errno = 0;
    *count = strtoull(*text, &end, 10);
    *text = end + strspn(end, " ");
    return errno == 0;
}

static bool take_number(const char **text, double *number) {
    char *end = NULL;
    *number = strtod(*text, &end);
    const size_t length = (size_t)(end - *text);
    const bool is_decimal = length > 0 && strspn(*text, " +-.0123456789eE") >= length;
    *text = end + strspn(end, " ");
    return is_decimal && isfinite(*number);
}

static bool expected(option_id option, const char *wanted, const char *value) {
    return REFUSE("--%s takes %s, not '%s'", OPTIONS[option].name, wanted, value);
}

static bool read_count(option_id option, const char *value, uint64_t least, uint64_t most,
                       uint64_t *count) {
    const char *rest = value;
    if (take_count(&rest, count) && *rest == '\0' && *count >= least && *count <= most) {
        return true;
    }
    return REFUSE("--%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                  OPTIONS[option].name, least, most, value);
}

static bool read_number(option_id option, const char *value, double least, double most,
                        const char *wanted, double *number) {
    const char *rest = value;
    return (take_number(&rest, number) && *rest == '\0' && *number >= least && *number <= most) ||
           expected(option, wanted, value);
}

static bool read_position(option_id option, const char *value, astar_position *position) {
    const char *rest = value;
    const bool bracketed = take_mark(&rest, "([");
    return (take_number(&rest, &position->x) && take_mark(&rest, ",") &&
            take_number(&rest, &position->y) && bracketed == take_mark(&rest, ")]") &&
            *rest == '\0') ||
           expected(option, "a point as X,Y, such as 3,4", value);
}

static bool read_size(const char *value, astar_generate_options *options) {
    const char *rest = value;
    uint64_t width = 0;
    bool valid = take_count(&rest, &width);
    uint64_t height = width;
    valid = valid && (!take_mark(&rest, "xX") || take_count(&rest, &height)) && *rest == '\0';
    const astar_status status =
        astar_grid_check_size((int64_t)MIN(width, INT32_MAX), (int64_t)MIN(height, INT32_MAX));
    if (status == ASTAR_ERROR_TOO_LARGE) {
        return REFUSE("--size %s is too large: %s", value, astar_status_text(status));
    }
    if (!valid || status != ASTAR_OK) {
        return expected(OPTION_SIZE, "N or WxH of at least 1, such as 64 or 80x24", value);
    }
    options->width = (int32_t)width;
    options->height = (int32_t)height;
    return true;
}

static bool read_seeds(const char *value, settings *asked) {
    const char *rest = value;
    bool valid = true;
    asked->seed_range_count = 0;
    do {
        seed_range *const range = &asked->seeds[asked->seed_range_count++];
        valid = take_count(&rest, &range->first);
        range->last = range->first;
        valid = valid && (!take_mark(&rest, "-") || take_count(&rest, &range->last)) &&
                range->first <= range->last;
    } while (valid && asked->seed_range_count < MOST_SEED_RANGES && take_mark(&rest, ","));
    return (valid && *rest == '\0') ||
           expected(OPTION_SEEDS, "up to 32 seeds or rising ranges, such as 1-100 or 1,5,9", value);
}

static bool read_shard(const char *value, settings *asked) {
    const char *rest = value;
    return (take_count(&rest, &asked->shard) && take_mark(&rest, "/") &&
            take_count(&rest, &asked->shard_count) && *rest == '\0' && asked->shard >= 1 &&
            asked->shard <= asked->shard_count) ||
           expected(OPTION_SHARD, "K/N with K from 1 to N, such as 2/8", value);
}

/* The place of a word among the choices, which end with NULL; or -1 after listing them. */
static int32_t choose(option_id option, const char *word, const char *const *choices) {
    char listed[256] = "";
    size_t used = 0;
    for (int32_t i = 0; choices[i] != NULL; i++) {
        if (strcasecmp(word, choices[i]) == 0) {
            return i;
        }
        const char *const joint = choices[i + 1] != NULL ? ", " : " or ";
        used += (size_t)snprintf(listed + used, sizeof listed - used, "%s%s", i > 0 ? joint : "",
                                 choices[i]);
    }
    expected(option, listed, word);
    return -1;
}

#define CHOICES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Lists add up when the option is repeated; `plan` takes the last. */
static bool read_algorithms(const char *value, settings *asked) {
    const char *names[MOST_ALGORITHMS] = {NULL};
    for (astar_algorithm each = 0; astar_algorithm_capabilities(each) != NULL; each++) {
        names[each] = astar_algorithm_capabilities(each)->name;
    }
    if (asked->action == COMMAND_PLAN) {
        asked->algorithm_count = 0;
    }
    const char *rest = value + strspn(value, " ");
    do {
        char word[64];
        const size_t length = strcspn(rest, ", ");
        snprintf(word, sizeof word, "%.*s", (int)MIN(length, sizeof word - 1), rest);
        rest += length + strspn(rest + length, ", ");
        const int32_t chosen =
            choose(OPTION_ALGO, strcasecmp(word, "a*") == 0 ? "astar" : word, names);
        if (chosen < 0) {
            return false;
        }
        if (asked->algorithm_count == MOST_ALGORITHMS) {
            return REFUSE("--algo takes at most %d names", MOST_ALGORITHMS);
        }
        asked->algorithms[asked->algorithm_count++] = (astar_algorithm)chosen;
    } while (*rest != '\0');
    return true;
}

static int32_t read_heuristic(const char *value, astar_options *search) {
    const char *names[16] = {NULL};
    for (astar_heuristic each = ASTAR_HEURISTIC_MANHATTAN; astar_heuristic_name(each) != NULL;
         each++) {
        names[each - ASTAR_HEURISTIC_MANHATTAN] = astar_heuristic_name(each);
    }
    const int32_t chosen = choose(OPTION_HEURISTIC, value, names);
    search->heuristic = (astar_heuristic)(chosen + ASTAR_HEURISTIC_MANHATTAN);
    return chosen;
}

static int32_t read_format(const char *value, settings *asked) {
    if (asked->action != COMMAND_MAP) {
        const int32_t chosen =
            choose(OPTION_FORMAT, value, CHOICES("text", "map", "path", "json", "csv"));
        asked->format = (output_format)MAX(chosen, 0);
        return chosen;
    }
    static const output_format formats[] = {FORMAT_MAP, FORMAT_MOVINGAI, FORMAT_CSV};
    const int32_t chosen = choose(OPTION_FORMAT, value, CHOICES("map", "movingai", "csv"));
    asked->format = formats[MAX(chosen, 0)];
    return chosen;
}

/* Options whose value is a word from a list. Returns -1 if it is not one of them. */
static int32_t apply_choice(settings *asked, option_id option, const char *value) {
    int32_t chosen = 0;
    switch (option) {
    case OPTION_CELLS:
        chosen = choose(option, value, CHOICES("walls", "costs"));
        asked->read.cells = chosen == 1 ? ASTAR_CELLS_COSTS : ASTAR_CELLS_WALLS;
        return chosen;
    case OPTION_NEIGHBOURS:
        chosen = choose(option, value, CHOICES("4", "8"));
        asked->search.neighbours = chosen == 0 ? ASTAR_NEIGHBOURS_4 : ASTAR_NEIGHBOURS_8;
        return chosen;
    case OPTION_CUT_CORNERS:
        chosen = choose(option, value, CHOICES("never", "one", "always"));
        asked->search.cut_corners = (astar_cut_corners)MAX(chosen, 0);
        return chosen;
    case OPTION_UNKNOWN:
        chosen = choose(option, value, CHOICES("wall", "free"));
        asked->read.unknown_is_free = chosen == 1;
        return chosen;
    case OPTION_UNITS:
        chosen = strcasecmp(value, "meters") == 0
                     ? 0
                     : choose(option, value, CHOICES("metres", "cells"));
        asked->in_cells = chosen == 1;
        return chosen;
    case OPTION_COLOR:
        return choose(option, value, CHOICES("auto", "always", "never"));
    case OPTION_HEURISTIC:
        return read_heuristic(value, &asked->search);
    case OPTION_FORMAT:
        return read_format(value, asked);
    default:
        return 0;
    }
}

static bool add_name(option_id option, const char *value, name_list *list) {
    list->names[list->count++] = value;
    return *value != '\0' || expected(option, "a name", value);
}

bool option_apply(settings *asked, option_id option, const char *value) {
    astar_options *const search = &asked->search;
    asked->given[option] = value;
    switch (option) {
    case OPTION_MAP:
        return add_name(option, value, &asked->maps);
    case OPTION_MAP_DIR:
        return add_name(option, value, &asked->map_dirs);
    case OPTION_FROM:
        return read_position(option, value, &asked->from);
    case OPTION_TO:
        return read_position(option, value, &asked->to);
    case OPTION_SIZE:
        return read_size(value, &asked->generate);
    case OPTION_SEED:
        return read_count(option, value, 0, UINT64_MAX, &asked->generate.seed);
    case OPTION_SEEDS:
        return read_seeds(value, asked);
    case OPTION_DENSITY:
        return read_number(option, value, 0, 1, "a number from 0 to 1", &asked->generate.density);
    case OPTION_ALGO:
        return read_algorithms(value, asked);
    case OPTION_WEIGHT:
        return read_number(option, value, 1, HUGE_VAL, "a number of at least 1", &search->weight);
    case OPTION_TIMEOUT:
        return read_number(option, value, 1e-300, HUGE_VAL, "a number of seconds above 0",
                           &search->timeout_seconds);
    case OPTION_MAX_EXPANSIONS:
        return read_count(option, value, 1, UINT64_MAX, &search->max_expansions);
    case OPTION_RADIUS:
    case OPTION_MARGIN:
        return read_number(option, value, 0, 1e9, "a distance from 0 to 1e9",
                           option == OPTION_RADIUS ? &asked->radius : &asked->margin);
    case OPTION_THREADS:
        return read_count(option, value, 1, MOST_THREADS, &asked->threads);
    case OPTION_SHARD:
        return read_shard(value, asked);
    case OPTION_SCALE:
        return read_count(option, value, 1, 1024, &asked->scale);
    default:
        return apply_choice(asked, option, value) >= 0;
    }
}

bool generator_named(const char *name, astar_generator *generator) {
    const char *const usual = strcmp(name, "random_obstacles") == 0 ? "random" : name;
    for (*generator = 0; astar_generator_name(*generator) != NULL; (*generator)++) {
        if (strcmp(usual, astar_generator_name(*generator)) == 0) {
            return true;
        }
    }
    return false;
}

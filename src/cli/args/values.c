/* The functions that read the value of an option. */
#include "base/array.h"
#include "base/number.h"
#include "cli/args/options.h"
#include "cli/messages.h"

#include <inttypes.h>
#include <strings.h>
#include <unistd.h>

/* All readers have the same parameters, though most use only some of them. */
#define READER(name)                                                                               \
    bool name(const option_info *option MAY_BE_UNUSED, const char *value MAY_BE_UNUSED,            \
              void *target MAY_BE_UNUSED, settings *asked MAY_BE_UNUSED)

/* Each `take` reads something from the front of the text, and moves past it and any spaces. */

static bool take_mark(const char **text, const char *marks) {
    const bool found = is_one_of(**text, marks);
    *text += found;
    *text += strspn(*text, " ");
    return found;
}

static bool take_count(const char **text, uint64_t *count) {
    *text += strspn(*text, " ");
    if (!is_digit(**text)) {
        return false;
    }
    char *end = NULL;
    errno = 0;
    *count = strtoull(*text, &end, 10);
    *text = end + strspn(end, " ");
    return errno == 0;
}

static bool take_number(const char **text, double *number) {
    *text += strspn(*text, " ");
    const span digits = {*text, strspn(*text, "+-.0123456789eE")};
    *text += digits.length + strspn(*text + digits.length, " ");
    return parse_number(digits, number);
}

bool take_numbers(const char **text, double *numbers, size_t count) {
    *text += strspn(*text, " ");
    const bool bracketed = take_mark(text, "([");
    bool valid = true;
    for (size_t i = 0; valid && i < count; i++) {
        valid = (i == 0 || take_mark(text, ",")) && take_number(text, &numbers[i]);
    }
    return valid && bracketed == take_mark(text, ")]");
}

static bool expected(const option_info *option, const char *wanted, const char *value) {
    return REFUSE("--%s takes %s, not '%s'", option->name, wanted, value);
}

void name_list_add(name_list *list, const char *name) {
    must_fit(ARRAY_RESERVE(&LIBC_MEMORY, list->names, list->capacity, list->count + 1));
    list->names[list->count++] = name;
}

bool take_point(const char **text, astar_position *point) {
    double numbers[2] = {0, 0};
    const bool is_valid = take_numbers(text, numbers, 2) && (**text == '\0' || **text == ';');
    *point = (astar_position){numbers[0], numbers[1]};
    *text += strspn(*text, "; ");
    return is_valid;
}

READER(read_points) {
    name_list *const list = target;
    list->count = (option->traits & IS_REPEATED) != 0 ? list->count : 0;
    name_list_add(list, value);
    const char *rest = value;
    astar_position point;
    while (*value != '@' && take_point(&rest, &point)) {
        if (*rest == '\0') {
            return true;
        }
    }
    return *value == '@' ||
           expected(option, "a point as X,Y, such as 3,4, or a list as 'X,Y;X,Y' or @FILE", value);
}

READER(read_footprint) {
    outline *const shape = target;
    const char *rest = value;
    double at[2];
    if (take_number(&rest, &at[0]) && take_mark(&rest, "xX") && take_number(&rest, &at[1]) &&
        *rest == '\0') {
        const double x = at[0] / 2;
        const double y = at[1] / 2;
        *shape = (outline){{{x, y}, {-x, y}, {-x, -y}, {x, -y}}, 4};
        return (x > 0 && y > 0) || expected(option, "a length and a width above 0", value);
    }
    rest = value + strspn(value, " ");
    const bool is_nested =
        *rest == '[' && is_one_of(rest[1 + strspn(rest + 1, " ")], "[(") && take_mark(&rest, "[");
    bool valid = true;
    shape->count = 0;
    do {
        valid = shape->count < ASTAR_MAX_FOOTPRINT && take_numbers(&rest, at, 2);
        if (valid) {
            shape->corners[shape->count++] = (astar_position){at[0], at[1]};
        }
    } while (valid && take_mark(&rest, is_nested ? "," : ";") && *rest != '\0' && *rest != ']');
    return (valid && is_nested == take_mark(&rest, "]") && *rest == '\0') ||
           expected(option, "LxW, or up to 64 corners as 'X,Y;X,Y;...' or '[[X,Y],...]'", value);
}

READER(read_window) {
    map_settings *const map = target;
    const char *rest = value;
    double at[4];
    if (!take_numbers(&rest, at, 4) || *rest != '\0') {
        return expected(option, "two corners, as X1,Y1,X2,Y2", value);
    }
    map->window[0] = (astar_position){at[0], at[1]};
    map->window[1] = (astar_position){at[2], at[3]};
    map->has_window = true;
    return true;
}

READER(read_switch) {
    *(bool *)target = true;
    return true;
}

READER(read_text) {
    *(const char **)target = value;
    return true;
}

READER(read_name) {
    name_list_add(target, value);
    return *value != '\0' || expected(option, "a value", value);
}

READER(read_count) {
    const uint64_t min = (uint64_t)option->min;
    const uint64_t max = isinf(option->max) ? UINT64_MAX : (uint64_t)option->max;
    uint64_t *const count = target;
    const char *rest = value;
    return (take_count(&rest, count) && *rest == '\0' && *count >= min && *count <= max) ||
           REFUSE("--%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                  option->name, min, max, value);
}

READER(read_number) {
    double *const number = target;
    const char *rest = value;
    return (take_number(&rest, number) && *rest == '\0' && *number >= option->min &&
            *number <= option->max) ||
           expected(option, option->words, value);
}

READER(read_threshold) {
    astar_read_options *const read = target;
    uint64_t grey = 0;
    read->has_threshold = read_count(option, value, &grey, asked);
    read->threshold = (uint8_t)grey;
    return read->has_threshold;
}

READER(read_size) {
    astar_generate_options *const options = target;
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
        return expected(option, "N or WxH of at least 1, such as 64 or 80x24", value);
    }
    options->width = (int32_t)width;
    options->height = (int32_t)height;
    return true;
}

READER(read_seeds) {
    const char *rest = value;
    bool valid = true;
    asked->seed_range_count = 0;
    do {
        seed_range *const range = &asked->seeds[asked->seed_range_count++];
        valid = take_count(&rest, &range->first);
        range->last = range->first;
        valid = valid && (!take_mark(&rest, "-") || take_count(&rest, &range->last)) &&
                range->first <= range->last;
    } while (valid && asked->seed_range_count < MAX_SEED_RANGES && take_mark(&rest, ","));
    return (valid && *rest == '\0') ||
           expected(option, "up to 32 seeds or rising ranges, such as 1-100 or 1,5,9", value);
}

READER(read_shard) {
    batch_settings *const batch = target;
    const char *rest = value;
    return (take_count(&rest, &batch->shard) && take_mark(&rest, "/") &&
            take_count(&rest, &batch->shard_count) && *rest == '\0' && batch->shard >= 1 &&
            batch->shard <= batch->shard_count) ||
           expected(option, "K/N with K from 1 to N, such as 2/8", value);
}

void option_choices(const option_info *option, command action, char choices[CHOICES_SIZE]) {
    static const char *const formats[COMMAND_COUNT] = {[COMMAND_PLAN] =
                                                           "text map path poses json csv geojson",
                                                       [COMMAND_FIELD] = "text csv json",
                                                       [COMMAND_FLEET] = "text csv json",
                                                       [COMMAND_MAP] = "map movingai csv"};
    const char *words = option->read != read_number && option->words != NULL ? option->words : "";
    if (option->read == read_format) {
        words = formats[formats[action] != NULL ? action : COMMAND_PLAN];
    }
    int used = snprintf(choices, CHOICES_SIZE, "%s", words);
    for (astar_algorithm each = 0;
         option->read == read_algorithms && astar_algorithm_capabilities(each) != NULL; each++) {
        used += snprintf(choices + used, CHOICES_SIZE - (size_t)used, "%s%s", each > 0 ? " " : "",
                         astar_algorithm_capabilities(each)->name);
    }
}

/* The position of a word in a list of choices, or -1. */
static int32_t position_among(span word, const char *choices) {
    span rest = span_of(choices);
    int32_t place = 0;
    for (span choice; (choice = span_take_word(&rest, " ")).length > 0; place++) {
        if (choice.length == word.length && strncasecmp(choice.text, word.text, word.length) == 0) {
            return place;
        }
    }
    return -1;
}

/* The enum value that a word stands for. For an unknown word, it lists the choices and gives -1. */
static int32_t choose(const option_info *option, command action, span word) {
    char choices[CHOICES_SIZE];
    option_choices(option, action, choices);
    const int32_t place = position_among(word, choices);
    if (place >= 0) {
        return place + (int32_t)option->min;
    }
    char listed[2 * CHOICES_SIZE];
    size_t used = 0;
    for (const char *c = choices; *c != '\0'; c++) {
        const char *const joint = c == strrchr(choices, ' ') ? " or " : ", ";
        used += (size_t)(*c == ' ' ? snprintf(listed + used, sizeof listed - used, "%s", joint)
                                   : snprintf(listed + used, sizeof listed - used, "%c", *c));
    }
    say("--%s takes %s, not '%.*s'", option->name, used > 0 ? listed : "", (int)word.length,
        word.text);
    return -1;
}

_Static_assert(sizeof(astar_cells) == sizeof(int32_t), "a choice is stored in an enum");

READER(read_choice) {
    const int32_t chosen = choose(option, asked->action, span_of(value));
    memcpy(target, &chosen, sizeof chosen);
    return chosen >= 0;
}

READER(read_units) {
    return read_choice(option, strcasecmp(value, "meters") == 0 ? "metres" : value, target, asked);
}

READER(read_unknown) {
    map_settings *const map = target;
    const int32_t chosen = choose(option, asked->action, span_of(value));
    map->read.unknown_is_free = chosen == 1;
    map->has_unknown_rule = true;
    return chosen >= 0;
}

READER(read_neighbours) {
    const int32_t chosen = choose(option, asked->action, span_of(value));
    *(astar_neighbours *)target = chosen == 3
                                      ? ASTAR_NEIGHBOURS_ANY
                                      : (astar_neighbours)(ASTAR_NEIGHBOURS_4 << MAX(chosen, 0));
    return chosen >= 0;
}

READER(read_format) {
    *(output_format *)target = (output_format)MAX(
        position_among(span_of(value), "text map path poses json csv geojson movingai"), 0);
    return choose(option, asked->action, span_of(value)) >= 0;
}

READER(read_colour) {
    const int32_t chosen = choose(option, asked->action, span_of(value));
    const char *const refused = getenv("NO_COLOR");
    const char *const terminal = getenv("TERM");
    *(bool *)target = chosen == 1 || (chosen == 0 && (refused == NULL || *refused == '\0') &&
                                      (terminal == NULL || strcmp(terminal, "dumb") != 0) &&
                                      isatty(STDOUT_FILENO));
    return chosen >= 0;
}

/* When --algo is repeated, its names add up. Only `plan` starts again from none. */
READER(read_algorithms) {
    search_settings *const search = target;
    span rest = span_of(value);
    search->algorithm_count = asked->action == COMMAND_PLAN ? 0 : search->algorithm_count;
    do {
        const span word = span_take_word(&rest, ", ");
        const int32_t chosen =
            choose(option, asked->action, span_is(word, "a*") ? span_of("astar") : word);
        if (chosen < 0 || search->algorithm_count == MAX_ALGORITHMS) {
            return chosen >= 0 && REFUSE("--algo takes at most %d names", MAX_ALGORITHMS);
        }
        search->algorithms[search->algorithm_count++] = (astar_algorithm)chosen;
    } while (span_trim(rest, ", ").length > 0);
    return true;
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

bool is_random_map(const char *name) {
    astar_generator generator;
    return generator_named(name, &generator) && generator == ASTAR_GENERATOR_RANDOM;
}

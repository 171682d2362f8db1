/* The commands and options. One table gives the parser, the help, the manual page and the
 * completions. */
#ifndef CLI_ARGS_OPTIONS_H
#define CLI_ARGS_OPTIONS_H

#include "cli/args/settings.h"

typedef struct option_info option_info;

/* Stores a value at `target`. False after saying what is wrong with it. */
typedef bool option_reader(const option_info *option, const char *value, void *target,
                           settings *asked);

typedef enum option_traits {
    IS_BASIC = 1,    /* it is described on the first page of help */
    IS_INPUT = 2,    /* it may name a file to read, or - for standard input */
    IS_REPEATED = 4, /* each use adds a value; for any other option, the last use counts */
    IS_LIST = 8,     /* astar compare takes several values, with commas between them */
    HAS_POINTS = 16  /* its value is POINTS, and its target is a name_list */
} option_traits;

struct option_info {
    const char *name;
    const char *value; /* what the help calls its value; NULL for a switch */
    uint32_t commands; /* a bit for each command that takes it */
    uint32_t traits;
    option_reader *read; /* NULL for an option that stores nothing */
    size_t offset;       /* where in the settings its value goes */
    const char *help;
    const char *words; /* its choices, in their enum's order; or what a number must be */
    double min;        /* the lowest number allowed, or the enum value of the first choice */
    double max;
    const char *heading;    /* on the first option of a group */
    const char *fleet_help; /* where a fleet has other values */
};

extern const option_info OPTIONS[];
extern const size_t OPTION_COUNT;
extern const char *const COMMAND_NAMES[COMMAND_COUNT];

static inline bool option_serves(const option_info *option, command action) {
    return (option->commands >> action & 1U) != 0;
}

static inline void *option_target(const option_info *option, settings *asked) {
    return (char *)asked + option->offset;
}

/* An option's values that count: all of them if it is IS_REPEATED, and otherwise the last. */
name_list values_in_force(const settings *asked, const option_info *option);

/* NULL if there is none. */
const option_info *option_named(const char *name);

enum {
    CHOICES_SIZE = 160
};

/* The words that an option takes, with spaces between; empty if it has no such list. */
void option_choices(const option_info *option, command action, char choices[CHOICES_SIZE]);

option_reader read_switch, read_text, read_name, read_count, read_number, read_choice;
option_reader read_size, read_seeds, read_shard, read_threshold, read_unknown, read_units,
    read_neighbours;
option_reader read_footprint, read_points, read_window, read_algorithms, read_format, read_colour;

/* Checks each value of an option with the trait IS_LIST, and stores the first. */
bool list_read(const option_info *option, const char *list, settings *asked);

void name_list_add(name_list *list, const char *name);

/* Reads numbers with commas between them, perhaps in brackets, from the front of the text. */
bool take_numbers(const char **text, double *numbers, size_t count);

/* Reads the next point of 'X,Y;X,Y' from the front of the text. */
bool take_point(const char **text, astar_position *point);

/* The generator with this name, if there is one. */
bool generator_named(const char *name, astar_generator *generator);
bool is_random_map(const char *name);

void help_print_overview(bool with_options);
void help_print(command action);

/* The manual page, in troff. */
void help_print_manual(void);

/* For shell completion: an option's choices, or a command's options, or else the commands. */
void help_print_words(const char *command_name, const char *option_name);

#endif

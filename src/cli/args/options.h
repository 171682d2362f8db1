/* The commands and options: one table for parsing and for help. */
#ifndef CLI_ARGS_OPTIONS_H
#define CLI_ARGS_OPTIONS_H

#include "cli/args/settings.h"

typedef struct option_info {
    const char *name;
    const char *value; /* NULL for a switch */
    uint32_t commands; /* a bit for each that takes it */
    const char *help;
    const char *heading; /* on the first option of a group */
} option_info;

extern const option_info OPTIONS[OPTION_COUNT];
extern const char *const COMMAND_NAMES[COMMAND_COUNT];

static inline bool option_serves(option_id option, command action) {
    return (OPTIONS[option].commands >> action & 1U) != 0;
}

/* Stores an option's value. False after saying what is wrong with it. */
bool option_apply(settings *asked, option_id option, const char *value);

/* The generator with this name, if there is one. */
bool generator_named(const char *name, astar_generator *generator);

void help_print_overview(void);
void help_print(command action);

#endif

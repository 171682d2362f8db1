/* One function for each command. It prints its own errors, and returns the exit status. */
#ifndef CLI_COMMANDS_COMMANDS_H
#define CLI_COMMANDS_COMMANDS_H

#include "cli/args/settings.h"
#include "cli/messages.h"

static inline exit_status status_of(astar_outcome outcome) {
    if (outcome == ASTAR_FOUND || outcome == ASTAR_NEAREST) {
        return EXIT_DONE;
    }
    return outcome == ASTAR_LIMIT ? EXIT_LIMIT : EXIT_NO_PATH;
}

exit_status command_plan(const settings *asked);
exit_status command_compare(const settings *asked);
exit_status command_batch(const settings *asked);
exit_status command_field(const settings *asked);
exit_status command_fleet(const settings *asked);
exit_status command_map(const settings *asked);
exit_status command_view(const settings *asked);

#endif

/* One function for each command. It prints its own errors, and returns the exit status. */
#ifndef CLI_COMMANDS_COMMANDS_H
#define CLI_COMMANDS_COMMANDS_H

#include "cli/args/settings.h"
#include "cli/messages.h"

exit_status command_plan(const settings *asked);
exit_status command_compare(const settings *asked);
exit_status command_batch(const settings *asked);
exit_status command_field(const settings *asked);
exit_status command_map(const settings *asked);
exit_status command_view(const settings *asked);

#endif

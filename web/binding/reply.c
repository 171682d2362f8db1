/* How the binding says why a call failed. */
#include "binding.h"

#include <inttypes.h>

web_reply reply;

EXPORT(web_reply *, web_reply_address, void) {
    return &reply;
}

astar_status explained(astar_status status, const astar_error *error) {
    if (status != ASTAR_OK && error->line > 0) {
        snprintf(reply.message, sizeof reply.message, "line %" PRIu64 ": %s", error->line,
                 error->message);
    } else if (status != ASTAR_OK) {
        snprintf(reply.message, sizeof reply.message, "%s", error->message);
    }
    return status;
}

astar_status refused(astar_status status, const astar_world *world, const astar_options *options) {
    astar_remarks remarks;
    if (status != ASTAR_OK && astar_world_check(world, options, &remarks) != ASTAR_OK &&
        remarks.count > 0) {
        const astar_remark *const refusal = &remarks.items[0];
        reply.option = refusal->code == ASTAR_REMARK_ALGORITHM ? "algo" : refusal->option;
        snprintf(reply.message, sizeof reply.message, "%s", refusal->sentence);
    }
    return status;
}

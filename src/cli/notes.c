#include "cli/notes.h"

#include "cli/args/options.h"
#include "cli/messages.h"

#include <string.h>

static bool has_seen_file;
static bool has_seen_unknown_space;
static bool has_seen_search;
static astar_remarks idle; /* those that every search has had */

void notes_see_map(const loaded_map *loaded) {
    has_seen_file |= !loaded->generated;
    has_seen_unknown_space |= loaded->map->unknown != NULL;
}

void notes_see_remarks(const astar_remarks *remarks) {
    const astar_remarks before = has_seen_search ? idle : *remarks;
    idle.count = 0;
    has_seen_search = true;
    for (size_t i = 0; i < before.count; i++) {
        bool is_shared = false;
        for (size_t other = 0; other < remarks->count; other++) {
            is_shared |= strcmp(before.items[i].option, remarks->items[other].option) == 0;
        }
        idle.items[idle.count] = before.items[i];
        idle.count += is_shared;
    }
}

/* In the view, keys can change the algorithm and the neighbours. The last pose has --to-yaw. */
static bool may_yet_count(const settings *asked, astar_remark remark) {
    const bool has_poses = asked->output.format == FORMAT_POSES || asked->output.spacing > 0;
    const bool follows_keys = remark.other == NULL || strcmp(remark.other, "algo") == 0 ||
                              strcmp(remark.other, "neighbours") == 0;
    return (asked->action == COMMAND_VIEW && follows_keys) ||
           (has_poses && strcmp(remark.option, "to-yaw") == 0);
}

static void say_idle(const settings *asked, const char *option, const char *reason) {
    char message[MESSAGE_SIZE / 4];
    snprintf(message, sizeof message, "--%s has no effect%s", option, reason);
    if (given(asked, option) != NULL) {
        say_once(NULL, message);
    }
}

void notes_print(const settings *asked) {
    static const char *const for_files[] = {"terrain", "cells",  "threshold",
                                            "band",    "window", "min-cost"};
    for (size_t i = 0; !has_seen_file && i < COUNT_OF(for_files); i++) {
        say_idle(asked, for_files[i], " on a generated map");
    }
    if (!has_seen_unknown_space) {
        say_idle(asked, "unknown", ": the map has no unknown space");
    }
    for (size_t i = 0; i < idle.count; i++) {
        char reason[MESSAGE_SIZE / 8];
        snprintf(reason, sizeof reason, ": %s", idle.items[i].sentence);
        if (!may_yet_count(asked, idle.items[i])) {
            say_idle(asked, idle.items[i].option, reason);
        }
    }
}

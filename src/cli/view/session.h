/* What the live view shows and does, apart from the terminal: a map, its ends, and racing
 * searches. */
#ifndef CLI_VIEW_SESSION_H
#define CLI_VIEW_SESSION_H

#include "cli/ends.h"
#include "cli/messages.h"
#include "render/watched_search.h"

typedef struct pane_search {
    watched_search search;
    const char *refusal; /* why its algorithm cannot run here; else NULL */
    char spelt[MESSAGE_SIZE];
} pane_search;

typedef struct session {
    map_settings map; /* keys can change these three */
    search_settings search;
    end_settings typed;
    loaded_map loaded;
    loaded_map first;   /* the file that it began with, while a generated map is shown */
    ends query;         /* the first start and goal can be moved */
    astar_field *field; /* of the goal, while it is shown */
    pane_search panes[MAX_ALGORITHMS];
    size_t pane_count;

    bool paused;
    bool at_full_speed;  /* after an edit, the searches run at full speed */
    double speed;        /* cells a second */
    double carried_over; /* the fraction of a cell that is left from the last frame */
} session;

/* False after saying why. Close it either way. */
bool session_open(session *live, const settings *asked);
void session_close(session *live);

/* These restart the searches. */
void session_restart(session *live);
void session_generate(session *live, astar_generator generator);
void session_reopen_file(session *live);
void session_next_seed(session *live);
void session_next_algorithm(session *live, size_t pane_number);
void session_next_neighbours(session *live);
void session_next_corner_rule(session *live);
void session_next_heuristic(session *live);
void session_toggle_field(session *live);

/* Edits. After one, the searches run again at full speed. Call session_apply_walls after setting
 * walls. */
void session_move_end(session *live, bool is_goal, astar_point cell);
void session_set_wall(session *live, astar_point cell, bool is_wall);
void session_apply_walls(session *live);

bool session_is_searching(const session *live);

/* Expands `budget` cells in every search. */
void session_step(session *live, uint64_t budget);

/* Expands as many cells as the speed allows in this time, but never works for longer than a
 * frame. */
void session_advance(session *live, double seconds);

/* Writes the map as it is now. It says how that went. */
void session_save(const session *live, const char *name);

#endif

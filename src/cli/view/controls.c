/* What the keys and the mouse do. */
#include "cli/view/screen.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool is_wall(const screen *view, astar_point cell) {
    return astar_grid_cost(view->live.loaded.map->grid, cell) == ASTAR_WALL;
}

/* Draws or erases a line of walls. It is one dot wide, so that it can be seen at any zoom. */
static void paint(screen *view, astar_point from, astar_point to, bool walls) {
    const int32_t side = view->camera.cells_per_dot;
    astar_point dot = {from.x / side, from.y / side};
    for (const astar_point last = {to.x / side, to.y / side};;) {
        for (int32_t y = dot.y * side; y < MIN((dot.y + 1) * side, view->camera.map_height); y++) {
            for (int32_t x = dot.x * side; x < MIN((dot.x + 1) * side, view->camera.map_width);
                 x++) {
                session_set_wall(&view->live, (astar_point){x, y}, walls);
            }
        }
        if (abs(last.x - dot.x) > abs(last.y - dot.y)) {
            dot.x += last.x > dot.x ? 1 : -1;
        } else if (last.y != dot.y) {
            dot.y += last.y > dot.y ? 1 : -1;
        } else {
            break;
        }
    }
    session_apply_walls(&view->live);
}

/* Zoomed out, it is hard to hit one cell, so an end goes to the nearest free one. */
static void put_end(screen *view, bool is_goal) {
    astar_point cell = view->cursor;
    if (view->camera.dots_per_cell == 1) {
        astar_grid_nearest_free(view->live.loaded.grid, view->cursor, &cell);
    }
    session_move_end(&view->live, is_goal, cell);
}

static void pan(screen *view, astar_point direction) {
    camera_pan(&view->camera, direction.x, direction.y);
    view->cursor = camera_clamp(&view->camera, view->cursor);
}

static void move_cursor(screen *view, astar_point direction) {
    const astar_point next = {view->cursor.x + direction.x * view->camera.cells_per_dot,
                              view->cursor.y + direction.y * view->camera.cells_per_dot};
    camera_reveal(&view->camera, next);
    view->cursor = camera_clamp(&view->camera, next);
}

static void change_speed(session *live, double factor) {
    live->speed = fmax(1, fmin(live->speed * factor, 1 << 26));
    say("speed: %.0f cells a second", live->speed);
}

static void press_search_key(session *live, size_t focus, char key) {
    switch (key) {
    case '0':
        session_reopen_file(live);
        break;
    case 'e':
        session_next_seed(live);
        break;
    case 'a':
        session_next_algorithm(live, focus);
        break;
    case 'n':
        session_next_neighbours(live);
        break;
    case 'c':
        session_next_corner_rule(live);
        break;
    case 'h':
        session_next_heuristic(live);
        break;
    case 'd':
        session_toggle_field(live);
        break;
    case 'r':
        session_restart(live);
        break;
    case ' ':
        live->paused = !live->paused;
        live->at_full_speed = false;
        break;
    case '.':
        live->paused = true;
        live->at_full_speed = false;
        session_step(live, 1);
        break;
    case '\n':
        live->at_full_speed = true;
        break;
    case '+':
    case '=':
    case '-':
        change_speed(live, key == '-' ? 0.5 : 2);
        break;
    default:
        if (key >= '1' && key <= '5') {
            session_generate(live, (astar_generator)(key - '1'));
        }
    }
}

static void press_key(screen *view, char key) {
    switch (key) {
    case 'q':
    case 'Q':
        view->mode = MODE_DONE;
        break;
    case '?':
        view->mode = MODE_HELP;
        break;
    case 'w':
        view->mode = MODE_NAMING;
        view->name_is_offered = true;
        break;
    case '\t':
        view->focus = (view->focus + 1) % view->live.pane_count;
        break;
    case 's':
    case 'g':
        put_end(view, key == 'g');
        break;
    case 'x':
        paint(view, view->cursor, view->cursor, !is_wall(view, view->cursor));
        break;
    case 'z':
    case 'Z':
        camera_zoom(&view->camera, key == 'z', view->cursor);
        break;
    case 'f':
        view->camera.zoomed = false;
        break;
    case 'H':
    case 'J':
    case 'K':
    case 'L':
        pan(view, (astar_point){(key == 'L') - (key == 'H'), (key == 'J') - (key == 'K')});
        break;
    default:
        press_search_key(&view->live, view->focus, key);
    }
}

static void type_name(screen *view, char key) {
    char *const name = view->file_name;
    size_t length =
        view->name_is_offered && key != '\n' && key != CHARACTER_ERASE && key != CHARACTER_ESCAPE
            ? 0
            : strlen(name);
    view->name_is_offered = false;
    struct stat there;
    if (key == CHARACTER_ESCAPE || (key == '\n' && (length == 0 || strcmp(name, "-") == 0))) {
        view->mode = MODE_WATCHING;
    } else if (key == '\n' && lstat(name, &there) == 0) {
        view->mode = MODE_CONFIRMING;
    } else if (key == '\n') {
        view->mode = MODE_WATCHING;
        session_save(&view->live, name);
    } else if (key == CHARACTER_ERASE) {
        while (length > 0 && (name[--length] & 0xC0) == 0x80) {
        }
    } else if ((uint8_t)key >= ' ' && length + 1 < sizeof view->file_name) {
        name[length++] = key;
    }
    name[length] = '\0';
}

static void type(screen *view, char key) {
    const screen_mode mode = view->mode;
    view->message[0] = '\0';
    if (mode == MODE_WATCHING) {
        press_key(view, key);
    } else if (mode == MODE_NAMING) {
        type_name(view, key);
    } else {
        view->mode = mode == MODE_HELP && key == 'q' ? MODE_DONE : MODE_WATCHING;
        if (mode == MODE_CONFIRMING && (key == 'y' || key == 'Y')) {
            session_save(&view->live, view->file_name);
        } else if (mode == MODE_CONFIRMING) {
            say("not saved");
        }
    }
}

/* Finds the cells under the mouse, and moves the cursor there. False if it is not on a map. */
static bool point_at(screen *view, astar_point at, block *under) {
    size_t pane = 0;
    astar_point within = {0, 0};
    const bool is_in_pane = screen_pane_at(view, at, &pane, &within);
    *under = camera_block(&view->camera, within.x, 2 * within.y);
    if (!is_in_pane || !astar_grid_contains(view->live.loaded.grid, under->corner)) {
        return false;
    }
    under->height *= view->camera.dots_per_cell == 1 ? 2 : 1;
    view->focus = pane;
    view->cursor = under->corner;
    return true;
}

static drag drag_from(const screen *view, block under) {
    if (block_holds(under, view->live.query.starts.cells[0])) {
        return DRAG_START;
    }
    if (block_holds(under, view->live.query.goals.cells[0])) {
        return DRAG_GOAL;
    }
    return is_wall(view, view->cursor) ? DRAG_FLOOR : DRAG_WALLS;
}

static void use_mouse(screen *view, input event) {
    const astar_point before = view->cursor;
    const size_t pane_before = view->focus;
    block under;
    const bool on_map = point_at(view, event.at, &under);
    const bool begins = on_map && event.kind == INPUT_PRESS && view->dragging == DRAG_NONE;
    const bool moved =
        on_map && !begins && (before.x != view->cursor.x || before.y != view->cursor.y);
    if (begins) {
        view->dragging = drag_from(view, under);
    }
    if (on_map && event.kind == INPUT_WHEEL) {
        camera_zoom(&view->camera, event.direction.y < 0, view->cursor);
    } else if (on_map && event.kind == INPUT_RIGHT_PRESS) {
        put_end(view, true);
    } else if (view->dragging >= DRAG_WALLS && (begins || moved)) {
        paint(view, moved && pane_before == view->focus ? before : view->cursor, view->cursor,
              view->dragging == DRAG_WALLS);
    } else if (view->dragging != DRAG_NONE && moved) {
        put_end(view, view->dragging == DRAG_GOAL);
    }
    if (event.kind == INPUT_RELEASE) {
        view->dragging = DRAG_NONE;
    }
}

void controls_handle(screen *view, input event) {
    if (event.kind == INPUT_QUIT) {
        view->mode = MODE_DONE;
    } else if (event.kind == INPUT_CHARACTER) {
        type(view, event.character);
    } else if (event.kind == INPUT_NONE || view->mode != MODE_WATCHING) {
        return;
    } else if (event.kind == INPUT_ARROW) {
        move_cursor(view, event.direction);
    } else if (event.kind == INPUT_SHIFTED_ARROW) {
        pan(view, event.direction);
    } else {
        use_mouse(view, event);
    }
    screen_lay_out(view);
}

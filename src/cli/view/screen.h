/* The state of the live view's screen, its drawing, and its controls. */
#ifndef CLI_VIEW_SCREEN_H
#define CLI_VIEW_SCREEN_H

#include "cli/view/camera.h"
#include "cli/view/session.h"
#include "cli/view/terminal.h"

typedef enum screen_mode {
    MODE_WATCHING,
    MODE_HELP,
    MODE_NAMING,     /* a file to save to */
    MODE_CONFIRMING, /* that it may be replaced */
    MODE_DONE
} screen_mode;

/* What the mouse does while its button is down. */
typedef enum drag {
    DRAG_NONE,
    DRAG_START,
    DRAG_GOAL,
    DRAG_WALLS,
    DRAG_FLOOR
} drag;

typedef struct screen {
    session live;
    terminal_shape shape;
    camera eye;
    astar_point first_pane; /* its top left character */
    int32_t pane_pitch;
    size_t focus; /* the pane under the cursor */
    astar_point cursor;
    screen_mode mode;
    drag dragging;
    char file_name[256];
    bool name_is_offered;       /* and gives way to the first thing typed */
    char message[MESSAGE_SIZE]; /* shown until the next key */
} screen;

/* Places the panes for the terminal and the map as they are now. */
void screen_lay_out(screen *view);

void screen_draw(screen *view);

/* Draws a pane's map with its top left at a character. */
void pane_draw(const screen *view, size_t pane_number, astar_point origin);

/* How a character of the map is drawn, on a cell of this colour. */
look pane_look(const screen *view, char glyph, colour ground);

void controls_handle(screen *view, input event);

#endif

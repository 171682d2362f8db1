/* The state of the live view's screen, its drawing, and its controls. */
#ifndef CLI_VIEW_SCREEN_H
#define CLI_VIEW_SCREEN_H

#include "cli/view/camera.h"
#include "cli/view/session.h"
#include "cli/view/terminal.h"

enum {
    FOOTER_ROWS = 3,  /* the legend, and two lines of keys */
    HEADING_ROWS = 3, /* the size of a pane's heading in a race */
    HEADING_COLUMNS = 18
};

typedef enum screen_mode {
    MODE_WATCHING,
    MODE_HELP,
    MODE_NAMING,     /* typing the name of a file to save to */
    MODE_CONFIRMING, /* asking whether that file may be replaced */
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

/* Where the panes stand, in characters. */
typedef struct layout {
    int32_t across;       /* panes in one line; the rest wrap to further lines */
    astar_point origin;   /* the top left of the first pane's map */
    astar_point pitch;    /* from one pane to the next, across and down */
    astar_point map_room; /* the columns and rows that a map may fill */
    bool headings_beside; /* a race's headings stand to the right of the maps, not above them */
    int32_t footer_rows;
} layout;

typedef struct screen {
    session live;
    terminal_shape shape;
    camera camera;
    layout panes;
    size_t focus; /* the pane under the cursor */
    astar_point cursor;
    screen_mode mode;
    drag dragging;
    char file_name[256];
    bool name_is_offered;       /* the first key that is typed replaces it */
    char message[MESSAGE_SIZE]; /* shown until the next key */
} screen;

/* Places the panes for the terminal and the map as they are now. */
void screen_lay_out(screen *view);

/* Finds the pane that holds a character, and the character's place in it. False if there is
 * none. */
bool screen_pane_at(const screen *view, astar_point at, size_t *pane_number, astar_point *within);

/* The top left of a pane's map. */
astar_point screen_pane_origin(const screen *view, size_t pane_number);

void screen_draw(screen *view);

/* Draws a pane's map with its top left at a character. */
void pane_draw(const screen *view, size_t pane_number, astar_point origin);

/* How a character of the map is drawn, on a cell of this colour. */
text_style pane_style(const screen *view, char glyph, colour background);

void controls_handle(screen *view, input event);

#endif

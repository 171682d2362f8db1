/* Which cells a pane shows where. A "dot" is the upper or lower half of a character: it is square.
 */
#ifndef CLI_VIEW_CAMERA_H
#define CLI_VIEW_CAMERA_H

#include "render/scene.h"

typedef struct camera {
    int32_t map_width;
    int32_t map_height;
    int32_t columns; /* of a pane, in characters */
    int32_t rows;
    bool zoomed;         /* else it keeps the whole map in view */
    int32_t dots_a_cell; /* 1, or an even number; then the other is 1 */
    int32_t cells_a_dot;
    astar_point corner; /* the cell at the top left */
} camera;

/* Takes a new size of map or pane. */
void camera_frame(camera *eye, const scene *shown, int32_t columns, int32_t rows);

/* Zooms about a cell, which stays where it is on the screen if it can. */
void camera_zoom(camera *eye, bool closer, astar_point anchor);

/* Moves by quarters of the pane. */
void camera_pan(camera *eye, int32_t across, int32_t down);

/* Moves as little as brings a cell into view. */
void camera_reveal(camera *eye, astar_point cell);

/* The cell of the map, and in view, that is nearest to this one. */
astar_point camera_clamp(const camera *eye, astar_point cell);

/* The cells under a dot, which may lie off the map. */
block camera_block(const camera *eye, int32_t column, int32_t dot_row);

/* The columns that the map takes up. */
int32_t camera_used_columns(const camera *eye);

#endif

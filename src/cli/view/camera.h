/* Zooming and panning. The unit of the screen is the dot: the upper or lower half of a character,
 * which is about square. */
#ifndef CLI_VIEW_CAMERA_H
#define CLI_VIEW_CAMERA_H

#include "render/scene.h"

typedef struct camera {
    int32_t map_width;
    int32_t map_height;
    astar_hex hex;
    int32_t columns; /* of a pane, in characters */
    int32_t rows;
    bool zoomed;           /* if not, the whole map is kept in view */
    int32_t dots_per_cell; /* 1 or an even number; one of these two is always 1 */
    int32_t cells_per_dot;
    astar_point corner; /* the cell at the top left */
} camera;

/* Adapts to a new size of map or pane. */
void camera_frame(camera *cam, const scene *shown, int32_t columns, int32_t rows);

/* Zooms about a cell, which stays where it is on the screen if it can. */
void camera_zoom(camera *cam, bool closer, astar_point anchor);

/* Moves by quarters of the pane. */
void camera_pan(camera *cam, int32_t across, int32_t down);

/* Moves just far enough to bring a cell into view. */
void camera_reveal(camera *cam, astar_point cell);

/* The cell of the map, and in view, that is nearest to this one. */
astar_point camera_clamp(const camera *cam, astar_point cell);

/* The cells under a dot, which may lie off the map. */
block camera_block(const camera *cam, int32_t column, int32_t dot_row);

/* The column and the row of dots at which a cell begins. It may be out of view. */
astar_point camera_dot(const camera *cam, astar_point cell);

/* The columns that the map takes up. */
int32_t camera_used_columns(const camera *cam);

#endif

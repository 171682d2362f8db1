/* Arranges the panes on the screen, so that each shows the map as large as possible. */
#include "cli/view/screen.h"

enum {
    STATUS_ROWS = 1,
    PANE_GAP = 2
};

/* Panes never touch: at least one blank column or row stands between two of them. */
static layout arrange(const screen *view, int32_t across, bool headings_beside,
                      int32_t footer_rows) {
    const int32_t count = (int32_t)view->live.pane_count;
    const int32_t down = divide_up(count, across);
    const int32_t heading_rows = count > 1 && !headings_beside ? HEADING_ROWS : 0;
    const int32_t gap = count > 1 ? 1 : 0;
    const astar_point pitch = {MAX(1, view->shape.columns / across),
                               MAX(1, (view->shape.rows - STATUS_ROWS - footer_rows + 1) / down)};
    return (layout){.across = across,
                    .origin = {0, STATUS_ROWS + heading_rows},
                    .pitch = pitch,
                    .map_room = {pitch.x - gap - (headings_beside ? HEADING_COLUMNS : 0),
                                 pitch.y - 1 - heading_rows},
                    .headings_beside = headings_beside,
                    .footer_rows = footer_rows};
}

/* The dots that one cell gets when the whole map is in view. */
static double scale_of(const screen *view, layout panes) {
    camera whole = {0};
    camera_frame(&whole, &view->live.panes[0].search.shown, panes.map_room.x, panes.map_room.y);
    return panes.map_room.x > 0 && panes.map_room.y > 0
               ? (double)whole.dots_per_cell / whole.cells_per_dot
               : 0;
}

/* The plainest layout is one line of panes. Another is taken only if it shows the map larger. It
 * may give up a line of the footer, which is how four panes of 20x20 cells fit on 80x24. */
static layout best_layout(const screen *view) {
    const int32_t count = (int32_t)view->live.pane_count;
    layout best = arrange(view, count, false, FOOTER_ROWS);
    for (int32_t footer_rows = FOOTER_ROWS; count > 1 && footer_rows >= FOOTER_ROWS - 1;
         footer_rows--) {
        for (int32_t across = count; across > 0; across--) {
            for (int32_t beside = 0; beside <= 1; beside++) {
                const layout other = arrange(view, across, beside == 1, footer_rows);
                best = scale_of(view, other) > scale_of(view, best) ? other : best;
            }
        }
    }
    return best;
}

void screen_lay_out(screen *view) {
    layout panes = best_layout(view);
    camera_frame(&view->camera, &view->live.panes[0].search.shown, panes.map_room.x,
                 panes.map_room.y);
    if (!panes.headings_beside) {
        panes.pitch.x =
            MIN(panes.pitch.x, MAX(camera_used_columns(&view->camera), HEADING_COLUMNS) + PANE_GAP);
    }
    view->panes = panes;
    view->cursor = camera_clamp(&view->camera, view->cursor);
}

astar_point screen_pane_origin(const screen *view, size_t pane_number) {
    const layout *const panes = &view->panes;
    return (astar_point){panes->origin.x + (int32_t)pane_number % panes->across * panes->pitch.x,
                         panes->origin.y + (int32_t)pane_number / panes->across * panes->pitch.y};
}

bool screen_pane_at(const screen *view, astar_point at, size_t *pane_number, astar_point *within) {
    for (*pane_number = 0; *pane_number < view->live.pane_count; (*pane_number)++) {
        const astar_point origin = screen_pane_origin(view, *pane_number);
        *within = (astar_point){at.x - origin.x, at.y - origin.y};
        if (within->x >= 0 && within->x < MIN(view->camera.columns, view->panes.pitch.x) &&
            within->y >= 0 && within->y < view->camera.rows) {
            return true;
        }
    }
    return false;
}

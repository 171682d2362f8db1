/* Pictures for notebooks, drawn by the same renderer as the astar command's. */
#include "core.h"

#include "render/canvas.h"
#include "render/figure.h"

static PyObject *pixels_of(scene shown) {
    panel only = {.search.shown = shown};
    figure sheet = {.panels = &only, .count = 1, .columns = 1};
    if (!figure_lay_out(&sheet, 0, true)) {
        return none_or_raise(ASTAR_ERROR_TOO_LARGE, NULL);
    }
    canvas picture = canvas_create(sheet.width, sheet.height);
    const Py_ssize_t bytes = (Py_ssize_t)sizeof *picture.pixels * sheet.width * sheet.height;
    PyObject *const result =
        picture.pixels != NULL && figure_paint(&sheet, &picture.brush)
            ? Py_BuildValue("iiy#", sheet.width, sheet.height, picture.pixels, bytes)
            : PyErr_NoMemory();
    free(picture.pixels);
    return result;
}

/* Draws a world with a path, which may be empty, and perhaps a field's costs, as doubles. It gives
 * the width, the height and the RGB bytes. It keeps the GIL, so no thread can edit the map. */
static PyObject *draw(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const astar_world *world = NULL;
    astar_points path;
    const astar_arrival *arrivals = NULL;
    Py_ssize_t arrival_bytes = 0;
    const astar_position *positions = NULL;
    Py_ssize_t position_bytes = 0;
    Py_buffer field_costs;
    if (!PyArg_ParseTuple(arguments, "O&O&y#y#z*", to_world, &world, to_points, &path, &arrivals,
                          &arrival_bytes, &positions, &position_bytes, &field_costs)) {
        return NULL;
    }
    scene shown = scene_of_world(world);
    if (path.count > 0) {
        shown.arrivals = (size_t)arrival_bytes == path.count * sizeof *arrivals ? arrivals : NULL;
        shown.positions =
            (size_t)position_bytes == path.count * sizeof *positions ? positions : NULL;
        shown.path = path.points;
        shown.path_count = path.count;
        shown.starts = (astar_points){path.points, 1};
        shown.goals = (astar_points){path.points + path.count - 1, 1};
    }
    if (field_costs.len == (Py_ssize_t)sizeof(double) * shown.width * shown.height) {
        scene_show_costs(&shown, field_costs.buf);
    }
    PyObject *const result = pixels_of(shown);
    PyBuffer_Release(&field_costs);
    return result;
}

PyMethodDef PICTURE_METHODS[] = {{"draw", draw, METH_VARARGS, NULL}, {0}};

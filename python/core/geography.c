/* Coordinate systems, and files of features and paths. These calls keep the GIL, so no other thread
 * can edit the map meanwhile. */
#include "core.h"

/* Gives the cells, their exact places on the grid, their features' numbers, the names by number,
 * and whether any is from a shape. It frees the list. */
static PyObject *close_ends(astar_ends *ends, const astar_world *world) {
    PyObject *ids = PyDict_New();
    for (size_t i = 0; ids != NULL && i < ends->count; i++) {
        ends->positions[i] = astar_transform_to_grid(world->transform, ends->positions[i]);
        const char *const id = ends->ids[i];
        if (id != NULL && (i == 0 || ends->features[i] != ends->features[i - 1])) {
            PyObject *const number = PyLong_FromLong(ends->features[i]);
            PyObject *const name = PyUnicode_DecodeUTF8(id, (Py_ssize_t)strlen(id), "replace");
            if (number == NULL || name == NULL || PyDict_SetItem(ids, number, name) != 0) {
                Py_CLEAR(ids);
            }
            Py_XDECREF(number);
            Py_XDECREF(name);
        }
    }
    const Py_ssize_t count = (Py_ssize_t)ends->count;
    PyObject *const result =
        Py_BuildValue("y#y#y#Ni", ends->cells, count * (Py_ssize_t)sizeof *ends->cells,
                      ends->positions, count * (Py_ssize_t)sizeof *ends->positions, ends->features,
                      count * (Py_ssize_t)sizeof *ends->features, ids, ends->has_shapes);
    astar_ends_free(ends);
    return result;
}

/* Finds the cells of some positions, which are in `crs` or else in the world's units. */
static PyObject *locate(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const astar_world *world = NULL;
    const astar_position *positions = NULL;
    Py_ssize_t bytes = 0;
    const char *crs = NULL;
    if (!PyArg_ParseTuple(arguments, "O&y#z", to_world, &world, &positions, &bytes, &crs)) {
        return NULL;
    }
    astar_projection *projection = NULL;
    astar_error error = {0};
    astar_ends ends = {0};
    astar_status status =
        crs != NULL ? astar_projection_create(crs, world->map, &projection, &error) : ASTAR_OK;
    for (size_t i = 0; status == ASTAR_OK && i < (size_t)bytes / sizeof *positions; i++) {
        status = crs != NULL ? astar_ends_add(&ends, world, astar_project(projection, positions[i]),
                                              world->map->units)
                             : astar_ends_add(&ends, world, positions[i], ASTAR_UNITS_NONE);
    }
    astar_projection_destroy(projection);
    PyObject *const result =
        status == ASTAR_OK ? close_ends(&ends, world) : none_or_raise(status, error.message);
    astar_ends_free(&ends);
    return result;
}

/* Gives a file's ends, and the reader's log. GeoJSON may take the place of the file. */
static PyObject *read_ends(PyObject *Py_UNUSED(module), PyObject *arguments) {
    reader_log log;
    astar_read_options options = options_with_log(&log);
    const astar_world *world = NULL;
    const char *path = NULL;
    text_source shapes;
    if (!PyArg_ParseTuple(arguments, "O&(yzz#)z", to_world, &world, &path, &options.crs,
                          &shapes.text, &shapes.length, &options.id)) {
        return NULL;
    }
    astar_ends ends = {0};
    astar_error error = {0};
    options.takes_fractions = true;
    const astar_status status = astar_ends_read(
        &ends, world, source_of(&shapes), shapes.text != NULL ? NULL : path, &options, &error);
    PyObject *const told = close_log(&log, status, path, &error);
    PyObject *const result =
        told != NULL ? Py_BuildValue("NN", close_ends(&ends, world), told) : NULL;
    astar_ends_free(&ends);
    return result;
}

static PyObject *save_sidecars(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const astar_map *map = NULL;
    const char *path = NULL;
    astar_error error = {0};
    return PyArg_ParseTuple(arguments, "O&y", to_map, &map, &path)
               ? none_or_raise(astar_formats_save_sidecars(path, map, &error), error.message)
               : NULL;
}

static PyObject *save_paths(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const astar_map *map = NULL;
    const char *path = NULL;
    const char *geojson = NULL;
    if (!PyArg_ParseTuple(arguments, "O&ys", to_map, &map, &path, &geojson)) {
        return NULL;
    }
    astar_error error = {0};
    const astar_status status = astar_formats_save_paths(path, map, geojson, &error);
    reader_log log = {0};
    snprintf(log.notes, sizeof log.notes, "%s", error.message);
    return close_log(&log, status, path, &error);
}

/* Takes and gives the bytes of positions. */
static PyObject *cut_path(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const astar_position *path = NULL;
    Py_ssize_t bytes = 0;
    double full_turn = 0;
    if (!PyArg_ParseTuple(arguments, "y#d", &path, &bytes, &full_turn)) {
        return NULL;
    }
    astar_position *const cut = calloc((size_t)bytes + 1, 4);
    if (cut == NULL) {
        return PyErr_NoMemory();
    }
    const size_t count = astar_lines_cut(path, (size_t)bytes / sizeof *path, full_turn, cut);
    PyObject *const result = Py_BuildValue("y#", cut, (Py_ssize_t)(count * sizeof *cut));
    free(cut);
    return result;
}

PyMethodDef GEOGRAPHY_METHODS[] = {{"cut_at_date_line", cut_path, METH_VARARGS, NULL},
                                   {"locate", locate, METH_VARARGS, NULL},
                                   {"read_ends", read_ends, METH_VARARGS, NULL},
                                   {"save_sidecars", save_sidecars, METH_VARARGS, NULL},
                                   {"save_paths", save_paths, METH_VARARGS, NULL},
                                   {0}};

/* Files of heights and slopes. */
#include "core.h"

/* Writes a height for each of the map's cells to an array of doubles. It gives the reader's log. */
static PyObject *read_elevation(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const astar_map *map = NULL;
    const char *path = NULL;
    reader_log log;
    astar_read_options options = options_with_log(&log);
    Py_buffer heights;
    if (!PyArg_ParseTuple(arguments, "O&ydw*", to_map, &map, &path, &options.z_factor, &heights)) {
        return NULL;
    }
    astar_error error = {0};
    const astar_status status =
        astar_elevation_read(ASTAR_FROM_PATH, path, map, &options, heights.buf, &error);
    PyBuffer_Release(&heights);
    return close_log(&log, status, path, &error);
}

/* Gives the table's bytes, and the reader's log. */
static PyObject *read_slope_costs(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const char *path = NULL;
    if (!PyArg_ParseTuple(arguments, "y", &path)) {
        return NULL;
    }
    FILE *const file = fopen(path, "rb");
    if (file == NULL) {
        return PyErr_SetFromErrnoWithFilename(PyExc_OSError, path);
    }
    reader_log log;
    const astar_read_options options = options_with_log(&log);
    astar_error error = {0};
    astar_slope_cost *rows = NULL;
    size_t count = 0;
    const astar_status status =
        astar_slope_costs_read(astar_source_from_file(file), &options, &rows, &count, &error);
    fclose(file);
    PyObject *const result = Py_BuildValue("y#N", rows, (Py_ssize_t)(count * sizeof *rows),
                                           close_log(&log, status, path, &error));
    free(rows);
    return result;
}

PyMethodDef MOVE_METHODS[] = {{"read_elevation", read_elevation, METH_VARARGS, NULL},
                              {"read_slope_costs", read_slope_costs, METH_VARARGS, NULL},
                              {0}};

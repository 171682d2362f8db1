/* A map's moves, and the files of heights and slopes. */
#include "core.h"

#include "grid/array.h"

static size_t count_cells(const astar_map *map) {
    return (size_t)astar_grid_width(map->grid) * (size_t)astar_grid_height(map->grid);
}

/* The heights are doubles, row by row, or None. It gives the notes, if they are wanted, and whether
 * steps have their true lengths. No other thread may have the map yet. */
static PyObject *set_moves(PyObject *Py_UNUSED(module), PyObject *arguments) {
    astar_map *map = NULL;
    astar_units units = ASTAR_UNITS_NONE;
    int wants_notes = 0;
    astar_moves moves;
    Py_ssize_t table_bytes = 0;
    Py_buffer heights;
    if (!PyArg_ParseTuple(arguments, "O&ipO&y#z*", to_map, &map, &units, &wants_notes, to_moves,
                          &moves, &moves.slope_costs, &table_bytes, &heights)) {
        return NULL;
    }
    const astar_array elevation = packed_array(
        heights.buf, ASTAR_TYPE_DOUBLE, astar_grid_width(map->grid), astar_grid_height(map->grid));
    moves.elevation = (size_t)heights.len == count_cells(map) * sizeof(double) ? &elevation : NULL;
    moves.slope_cost_count = (size_t)table_bytes / sizeof *moves.slope_costs;
    moves.slope_costs = moves.slope_cost_count > 0 ? moves.slope_costs : NULL;
    reader_log log;
    astar_read_options notes = options_with_log(&log);
    notes.note = wants_notes ? notes.note : NULL;
    notes.units = units;
    astar_error error = {0};
    const astar_status status = astar_map_set_moves(map, &moves, &notes, &error);
    PyBuffer_Release(&heights);
    return status == ASTAR_OK ? Py_BuildValue("yi", log.notes, has_step_lengths(map->grid))
                              : none_or_raise(status, error.message);
}

/* Gives a height for each of the map's cells as doubles, the reader's notes, and the names of the
 * other files that it used. */
static PyObject *read_elevation(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const astar_map *map = NULL;
    const char *path = NULL;
    double z_factor = 0;
    if (!PyArg_ParseTuple(arguments, "O&yd", to_map, &map, &path, &z_factor)) {
        return NULL;
    }
    FILE *const file = fopen(path, "rb");
    if (file == NULL) {
        return PyErr_SetFromErrnoWithFilename(PyExc_OSError, path);
    }
    reader_log log;
    astar_read_options options = options_with_log(&log);
    options.z_factor = z_factor;
    astar_error error = {0};
    PyObject *const heights =
        PyByteArray_FromStringAndSize(NULL, (Py_ssize_t)(count_cells(map) * sizeof(double)));
    const astar_status status =
        heights != NULL ? astar_elevation_read(astar_source_from_file(file), path, map, &options,
                                               (void *)PyByteArray_AsString(heights), &error)
                        : ASTAR_ERROR_MEMORY;
    fclose(file);
    PyObject *const result = status == ASTAR_OK ? Py_BuildValue("Oyy#", heights, log.notes,
                                                                log.files != NULL ? log.files : "",
                                                                (Py_ssize_t)log.files_size)
                                                : raise_read_error(status, path, &error);
    Py_XDECREF(heights);
    free(log.files);
    return result;
}

/* Gives the table's bytes, and the reader's notes. */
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
    PyObject *const result =
        status == ASTAR_OK
            ? Py_BuildValue("y#y", rows, (Py_ssize_t)(count * sizeof *rows), log.notes)
            : raise_read_error(status, path, &error);
    free(rows);
    return result;
}

PyMethodDef MOVE_METHODS[] = {{"set_moves", set_moves, METH_VARARGS, NULL},
                              {"read_elevation", read_elevation, METH_VARARGS, NULL},
                              {"read_slope_costs", read_slope_costs, METH_VARARGS, NULL},
                              {0}};

/* Links, and files of them. */
#include "core.h"

/* A link whose cost is NaN is removed. It gives the number of links that end on a wall. */
static PyObject *set_links(PyObject *Py_UNUSED(module), PyObject *arguments) {
    astar_map *map = NULL;
    const char *links = NULL;
    Py_ssize_t bytes = 0;
    if (!PyArg_ParseTuple(arguments, "O&y#", to_map, &map, &links, &bytes)) {
        return NULL;
    }
    astar_grid *const grid = map->grid;
    astar_status status = ASTAR_OK;
    size_t unusable = 0;
    for (size_t i = 0; status == ASTAR_OK && i < (size_t)bytes / sizeof(astar_link); i++) {
        astar_link link;
        memcpy(&link, links + i * sizeof link, sizeof link);
        status = isnan(link.cost) ? astar_grid_remove_link(grid, link.from, link.to)
                                  : astar_grid_set_link(grid, link);
        unusable += link.cost > 0 && (astar_grid_cost(grid, link.from) == ASTAR_WALL ||
                                      astar_grid_cost(grid, link.to) == ASTAR_WALL);
    }
    return status == ASTAR_OK ? PyLong_FromSize_t(unusable) : none_or_raise(status, NULL);
}

static bool append_bytes(PyObject *array, const void *bytes, size_t size) {
    const Py_ssize_t before = PyByteArray_Size(array);
    if (PyByteArray_Resize(array, before + (Py_ssize_t)size) != 0) {
        return false;
    }
    memcpy(PyByteArray_AsString(array) + before, bytes, size);
    return true;
}

static astar_status keep_row(void *rows, const astar_link_row *row) {
    const double numbers[] = {(double)row->line, row->from.x, row->from.y,
                              row->to.x,         row->to.y,   row->cost};
    return append_bytes(rows, numbers, sizeof numbers) ? ASTAR_OK : ASTAR_ERROR_MEMORY;
}

/* Gives each row's line and its five numbers as doubles, and the reader's notes. */
static PyObject *read_links(PyObject *Py_UNUSED(module), PyObject *arguments) {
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
    PyObject *const rows = PyByteArray_FromStringAndSize(NULL, 0);
    const astar_status status = rows != NULL ? astar_links_read(astar_source_from_file(file),
                                                                &options, keep_row, rows, &error)
                                             : ASTAR_ERROR_MEMORY;
    fclose(file);
    PyObject *const result = status == ASTAR_OK ? Py_BuildValue("Oy", rows, log.notes)
                                                : raise_read_error(status, path, &error);
    Py_XDECREF(rows);
    return result;
}

/* Gives the pairs of a cell and its next one, for each end of a link that a field reaches. */
static PyObject *next_at_links(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *capsule = NULL;
    request asked;
    if (!PyArg_ParseTuple(arguments, "OO&", &capsule, to_request, &asked)) {
        return NULL;
    }
    const astar_field *const field = unwrap(capsule, KIND_FIELD);
    PyObject *pairs = field != NULL ? PyByteArray_FromStringAndSize(NULL, 0) : NULL;
    size_t count = 0;
    const astar_link *const links = astar_grid_links(asked.prepared->grid, &count);
    for (size_t i = 0; pairs != NULL && i < 2 * count; i++) {
        astar_point pair[2] = {i % 2 == 0 ? links[i / 2].from : links[i / 2].to};
        if (astar_field_next(field, pair[0], &pair[1]) && !append_bytes(pairs, pair, sizeof pair)) {
            Py_CLEAR(pairs);
        }
    }
    return pairs;
}

PyMethodDef LINK_METHODS[] = {{"set_links", set_links, METH_VARARGS, NULL},
                              {"read_links", read_links, METH_VARARGS, NULL},
                              {"next_at_links", next_at_links, METH_VARARGS, NULL},
                              {0}};

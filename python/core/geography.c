/* Coordinate systems, and files of features and paths. These calls keep the GIL, so no other thread
 * can edit the map meanwhile. */
#include "core.h"

#include "prepare/date_line.h"

static PyObject *set_crs(PyObject *Py_UNUSED(module), PyObject *arguments) {
    astar_map *map = NULL;
    const char *crs = NULL;
    astar_error error = {0};
    return PyArg_ParseTuple(arguments, "O&s", to_map, &map, &crs)
               ? none_or_raise(astar_map_set_crs(map, crs, &error), error.message)
               : NULL;
}

/* Projects an array of (x, y) into the map's system, in place. */
static PyObject *project(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const astar_map *map = NULL;
    const char *crs = NULL;
    Py_buffer buffer;
    if (!PyArg_ParseTuple(arguments, "O&sw*", to_map, &map, &crs, &buffer)) {
        return NULL;
    }
    astar_projection *projection = NULL;
    astar_error error = {0};
    const astar_status status = astar_projection_create(crs, map, &projection, &error);
    astar_position *const positions = buffer.buf;
    for (size_t i = 0; status == ASTAR_OK && i < (size_t)buffer.len / sizeof *positions; i++) {
        positions[i] = astar_project(projection, positions[i]);
    }
    astar_projection_destroy(projection);
    PyBuffer_Release(&buffer);
    return none_or_raise(status, error.message);
}

static astar_status append_part(void *list, const astar_feature *part) {
    PyObject *const id =
        part->id != NULL ? PyUnicode_DecodeUTF8(part->id, (Py_ssize_t)strlen(part->id), "replace")
                         : Py_NewRef(Py_None);
    PyObject *const item = Py_BuildValue(
        "iKN(iii)(dd)i", part->kind, (unsigned long long)part->number, id, part->cells.x,
        part->cells.y, part->cells.width, part->position.x, part->position.y, part->units);
    const bool is_added =
        item != NULL && PyList_Append(list, item) == 0 && PyErr_CheckSignals() == 0;
    Py_XDECREF(item);
    return is_added ? ASTAR_OK : ASTAR_ERROR_CANCELLED;
}

/* Gives a list of the parts of a file's features, and the reader's notes. GeoJSON may take the
 * place of the file. */
static PyObject *features(PyObject *Py_UNUSED(module), PyObject *arguments) {
    reader_log log;
    astar_read_options options = options_with_log(&log);
    const astar_map *map = NULL;
    const char *path = NULL;
    char *text = NULL;
    Py_ssize_t length = 0;
    if (!PyArg_ParseTuple(arguments, "O&yzz|s#", to_map, &map, &path, &options.id, &options.crs,
                          &text, &length)) {
        return NULL;
    }
    FILE *const file = text != NULL ? fmemopen(text, (size_t)length, "rb") : NULL;
    PyObject *const parts = PyList_New(0);
    astar_error error = {0};
    astar_status status = ASTAR_ERROR_MEMORY;
    if (parts != NULL && text == NULL) {
        status = astar_features_load(path, map, &options, append_part, parts, &error);
    } else if (parts != NULL && file != NULL) {
        status = astar_features_read(astar_source_from_file(file), NULL, map, &options, append_part,
                                     parts, &error);
    }
    if (file != NULL) {
        fclose(file);
    }
    free(log.files);
    PyObject *const result = status == ASTAR_OK ? Py_BuildValue("Oy", parts, log.notes)
                                                : raise_read_error(status, path, &error);
    Py_XDECREF(parts);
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
    return status == ASTAR_OK ? PyBytes_FromString(error.message)
                              : raise_read_error(status, path, &error);
}

/* Takes and gives the bytes of positions. */
static PyObject *cut_path(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const astar_position *path = NULL;
    Py_ssize_t bytes = 0;
    double full_turn = 0;
    if (!PyArg_ParseTuple(arguments, "y#d", &path, &bytes, &full_turn)) {
        return NULL;
    }
    astar_position *const cut = calloc((size_t)bytes + 1, CUT_POSITIONS_PER_POINT);
    if (cut == NULL) {
        return PyErr_NoMemory();
    }
    const size_t count = cut_at_date_line(path, (size_t)bytes / sizeof *path, full_turn, cut);
    PyObject *const result = Py_BuildValue("y#", cut, (Py_ssize_t)(count * sizeof *cut));
    free(cut);
    return result;
}

PyMethodDef GEOGRAPHY_METHODS[] = {{"cut_at_date_line", cut_path, METH_VARARGS, NULL},
                                   {"set_crs", set_crs, METH_VARARGS, NULL},
                                   {"project", project, METH_VARARGS, NULL},
                                   {"features", features, METH_VARARGS, NULL},
                                   {"save_sidecars", save_sidecars, METH_VARARGS, NULL},
                                   {"save_paths", save_paths, METH_VARARGS, NULL},
                                   {0}};

/* Making, editing, reading and writing maps. */
#include "core.h"

#include "base/layout.h"

typedef struct held_array {
    Py_buffer buffer;
    astar_array array;
} held_array;

/* Views a NumPy array without a copy. The caller releases the buffer. */
static bool hold_array(PyObject *object, held_array *held) {
    static const char types[] = "Bifd";
    const Py_buffer *const buffer = &held->buffer;
    if (PyObject_GetBuffer(object, &held->buffer, PyBUF_RECORDS_RO) != 0) {
        return false;
    }
    const char code = buffer->format[strlen(buffer->format) - 1];
    const char *const type = strchr(types, code == 'l' && buffer->itemsize == 4 ? 'i' : code);
    const astar_status status = buffer->ndim == 2 && type != NULL
                                    ? astar_grid_check_size(buffer->shape[1], buffer->shape[0])
                                    : ASTAR_ERROR_ARGUMENT;
    if (status != ASTAR_OK) {
        PyBuffer_Release(&held->buffer);
        none_or_raise(status, NULL);
        return false;
    }
    held->array = (astar_array){buffer->buf,
                                (astar_type)(type - types),
                                (int32_t)buffer->shape[1],
                                (int32_t)buffer->shape[0],
                                buffer->strides[1],
                                buffer->strides[0]};
    return true;
}

static const char *cost_error(astar_status status) {
    return status == ASTAR_ERROR_ARGUMENT ? "a cost is beyond the range of a 32-bit float" : NULL;
}

static PyObject *from_array(PyObject *Py_UNUSED(module), PyObject *costs) {
    held_array held;
    if (!hold_array(costs, &held)) {
        return NULL;
    }
    astar_grid *grid = NULL;
    astar_map *map = NULL;
    astar_status status = astar_grid_from_array(&held.array, NULL, &grid);
    PyBuffer_Release(&held.buffer);
    status = status == ASTAR_OK ? astar_map_create(grid, &map) : status;
    return status == ASTAR_OK ? wrap(status, KIND_MAP, map)
                              : none_or_raise(status, cost_error(status));
}

/* Reads a file, given by name, or an array of numbers. It gives the map, the reader's log, and a
 * costmap's scale and numbers. */
static PyObject *read_map(PyObject *Py_UNUSED(module), PyObject *arguments) {
    reader_log log;
    astar_read_options options = options_with_log(&log);
    astar_position window[2] = {{NAN, NAN}, {NAN, NAN}};
    long long band = 0;
    PyObject *source = NULL;
    int unknown_is_free = 0;
    int threshold = 0;
    held_array held = {0};
    if (!PyArg_ParseTuple(arguments, "Oizpi|dL(dddd)", &source, &options.cells, &options.terrain,
                          &unknown_is_free, &threshold, &options.min_cost, &band, &window[0].x,
                          &window[0].y, &window[1].x, &window[1].y) ||
        (!PyBytes_Check(source) && !hold_array(source, &held))) {
        return NULL;
    }
    options.unknown_is_free = unknown_is_free;
    options.has_threshold = threshold >= 0;
    options.threshold = (uint8_t)threshold;
    options.band = band;
    options.window = isnan(window[0].x) ? NULL : window;
    const char *const path = PyBytes_Check(source) ? PyBytes_AsString(source) : NULL;
    astar_map *map = NULL;
    astar_error error = {0};
    astar_status status = ASTAR_OK;
    if (path != NULL) {
        const job work = job_begin(Py_None);
        status = astar_formats_load(path, &options, &map, &error);
        job_end(&work);
    } else {
        status = astar_map_from_array(&held.array, &options, &map, &error);
        PyBuffer_Release(&held.buffer);
    }
    PyObject *const told = close_log(&log, status, path != NULL ? path : "the array", &error);
    if (told == NULL) {
        astar_map_destroy(map);
        return NULL;
    }
    const astar_cells scale = map->scale;
    const Py_ssize_t value_bytes = scale != ASTAR_CELLS_DEFAULT
                                       ? (Py_ssize_t)sizeof(double) * astar_grid_width(map->grid) *
                                             astar_grid_height(map->grid)
                                       : 0;
    return Py_BuildValue("NN(iy#)", wrap(status, KIND_MAP, map), told, scale,
                         value_bytes > 0 ? (const char *)map->values : "", value_bytes);
}

static PyObject *generate(PyObject *Py_UNUSED(module), PyObject *arguments) {
    astar_generate_options options = ASTAR_GENERATE_OPTIONS_INIT;
    astar_generator generator = ASTAR_GENERATOR_EMPTY;
    unsigned long long seed = 0;
    if (!PyArg_ParseTuple(arguments, "iiiKd", &generator, &options.height, &options.width, &seed,
                          &options.density)) {
        return NULL;
    }
    options.seed = seed;
    astar_grid *grid = NULL;
    astar_map *map = NULL;
    const job work = job_begin(Py_None);
    astar_status status = astar_generate(generator, &options, &grid);
    status = status == ASTAR_OK ? astar_map_create(grid, &map) : status;
    job_end(&work);
    return Py_BuildValue("Ni", wrap(status, KIND_MAP, map), astar_generator_cut_corners(generator));
}

static PyObject *describe(PyObject *Py_UNUSED(module), PyObject *capsule) {
    const astar_map *map = NULL;
    if (!to_map(capsule, &map)) {
        return NULL;
    }
    const astar_transform *const transform =
        map->units != ASTAR_UNITS_NONE ? &map->transform : NULL;
    return Py_BuildValue("(ii)iy#idzd", astar_grid_height(map->grid), astar_grid_width(map->grid),
                         map->units, transform, (Py_ssize_t)sizeof *transform, map->epsg,
                         map->full_turn, map->crs, map->unit_metres);
}

static PyObject *place(PyObject *Py_UNUSED(module), PyObject *arguments) {
    astar_map *map = NULL;
    astar_units units = ASTAR_UNITS_NONE;
    const astar_transform *transform = NULL;
    int epsg = 0;
    const char *crs = NULL;
    double full_turn = 0;
    double unit_metres = 1;
    if (!PyArg_ParseTuple(arguments, "O&iO&iz|dd", to_map, &map, &units, to_transform, &transform,
                          &epsg, &crs, &full_turn, &unit_metres)) {
        return NULL;
    }
    if (transform != NULL) {
        full_turn = isnan(full_turn)
                        ? 360.0 * seems_in_degrees(*transform, astar_grid_width(map->grid),
                                                   astar_grid_height(map->grid))
                        : full_turn;
        astar_map_place(map, units, *transform, full_turn > 0);
        map->unit_metres = unit_metres;
        map->full_turn = full_turn;
        map->epsg = epsg;
    }
    astar_error error = {0};
    return none_or_raise(crs != NULL ? astar_map_set_crs(map, crs, &error) : ASTAR_OK,
                         error.message);
}

static PyObject *frame_transform(PyObject *Py_UNUSED(module), PyObject *arguments) {
    astar_pose origin;
    double resolution = 0;
    int height = 0;
    if (!PyArg_ParseTuple(arguments, "ddddi", &resolution, &origin.x, &origin.y, &origin.yaw,
                          &height)) {
        return NULL;
    }
    const astar_transform transform = astar_transform_from_origin(origin, resolution, height);
    return Py_BuildValue("y#", &transform, (Py_ssize_t)sizeof transform);
}

/* A copy of a rectangle's costs, as bytes or floats. */
static PyObject *costs(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const astar_grid *grid = NULL;
    astar_rectangle area;
    if (!PyArg_ParseTuple(arguments, "O&iiii", to_grid, &grid, &area.y, &area.x, &area.height,
                          &area.width)) {
        return NULL;
    }
    const astar_array all = astar_grid_costs(grid);
    if (area.x < 0 || area.y < 0 || area.width < 0 || area.height < 0 ||
        area.width > all.width - area.x || area.height > all.height - area.y) {
        return none_or_raise(ASTAR_ERROR_OFF_MAP, NULL);
    }
    const Py_ssize_t row = area.width * all.x_stride;
    PyObject *const copy = PyByteArray_FromStringAndSize(NULL, row * area.height);
    for (int32_t y = 0; copy != NULL && y < area.height; y++) {
        memcpy(PyByteArray_AsString(copy) + y * row,
               (const char *)all.data + (area.y + y) * all.y_stride + area.x * all.x_stride,
               (size_t)row);
    }
    return Py_BuildValue("Ns", copy, all.type == ASTAR_TYPE_UINT8 ? "uint8" : "float32");
}

/* A costmap's own numbers are copied to their view in the same call, so Ctrl-C cannot come between.
 */
static PyObject *paste(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *view = NULL;
    PyObject *numbers = NULL;
    astar_grid *grid = NULL;
    astar_point corner;
    PyObject *values = NULL;
    held_array held;
    if (!PyArg_ParseTuple(arguments, "O&iiO|OO", to_grid, &grid, &corner.y, &corner.x, &values,
                          &view, &numbers) ||
        !hold_array(values, &held)) {
        return NULL;
    }
    const astar_status status = astar_grid_paste(grid, corner, &held.array);
    PyBuffer_Release(&held.buffer);
    const bool has_failed =
        status == ASTAR_OK && numbers != NULL && PyObject_SetItem(view, Py_Ellipsis, numbers) != 0;
    return has_failed ? NULL : none_or_raise(status, cost_error(status));
}

static PyObject *write_map(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const astar_map *map = NULL;
    const char *path = NULL;
    PyObject *values = NULL;
    astar_format format = ASTAR_FORMAT_CSV;
    held_array held = {0};
    if (!PyArg_ParseTuple(arguments, "O&yO", to_map, &map, &path, &values)) {
        return NULL;
    }
    if (!astar_format_of_name(path, &format)) {
        return none_or_raise(
            ASTAR_ERROR_ARGUMENT,
            "the name must end in .csv, .npy, .asc or .tif, or for a map .txt or .map");
    }
    if (values != Py_None && !hold_array(values, &held)) {
        return NULL;
    }
    FILE *const file = fopen(path, "w+b");
    astar_error error = {0};
    astar_status status =
        file != NULL
            ? astar_formats_write(file, format, map, values != Py_None ? &held.array : NULL, &error)
            : ASTAR_ERROR_IO;
    status = file != NULL && fclose(file) != 0 ? ASTAR_ERROR_IO : status;
    PyBuffer_Release(&held.buffer);
    return none_or_raise(status, error.message);
}

PyMethodDef MAP_METHODS[] = {{"from_array", from_array, METH_O, NULL},
                             {"read", read_map, METH_VARARGS, NULL},
                             {"generate", generate, METH_VARARGS, NULL},
                             {"describe", describe, METH_O, NULL},

                             {"place", place, METH_VARARGS, NULL},
                             {"frame_transform", frame_transform, METH_VARARGS, NULL},
                             {"costs", costs, METH_VARARGS, NULL},
                             {"paste", paste, METH_VARARGS, NULL},
                             {"write", write_map, METH_VARARGS, NULL},
                             {0}};

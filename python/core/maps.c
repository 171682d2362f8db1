/* Making, editing, reading and writing maps. */
#include "core.h"

#include "io/maps/raster.h"

#include <astar/formats.h>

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

static void keep_note(void *context, const char *message) {
    reader_log *const log = context;
    const size_t length = strlen(log->notes);
    snprintf(log->notes + length, sizeof log->notes - length, "%s\n", message);
}

static void keep_file(void *context, const char *path) {
    reader_log *const log = context;
    const size_t size = strlen(path) + 1;
    char *const grown = realloc(log->files, log->files_size + size);
    if (grown != NULL) {
        memcpy(grown + log->files_size, path, size);
        log->files = grown;
        log->files_size += size;
    }
}

astar_read_options options_with_log(reader_log *log) {
    *log = (reader_log){0};
    return (astar_read_options){.size = sizeof(astar_read_options),
                                .note = keep_note,
                                .on_file = keep_file,
                                .note_context = log};
}

PyObject *raise_read_error(astar_status status, const char *name, const astar_error *error) {
    char line[32];
    char reason[4096];
    snprintf(line, sizeof line, ", line %llu", (unsigned long long)error->line);
    snprintf(reason, sizeof reason, "%s%s: %s", name, error->line > 0 ? line : "", error->message);
    return none_or_raise(status == ASTAR_ERROR_OFF_MAP ? ASTAR_ERROR_ARGUMENT : status, reason);
}

/* Reads a file, given by name, or an array of numbers. It gives the map, the reader's notes, the
 * names of the other files that it used, and a costmap's scale and numbers. */
static PyObject *read_map(PyObject *Py_UNUSED(module), PyObject *arguments) {
    reader_log log;
    astar_read_options options = options_with_log(&log);
    astar_position window[2] = {{NAN, NAN}, {NAN, NAN}};
    long long band = 0;
    PyObject *source = NULL;
    int unknown_is_free = 0;
    int threshold = 0;
    held_array held = {0};
    if (!PyArg_ParseTuple(arguments, "Oizpi|dL(dddd)z", &source, &options.cells, &options.terrain,
                          &unknown_is_free, &threshold, &options.min_cost, &band, &window[0].x,
                          &window[0].y, &window[1].x, &window[1].y, &options.mask) ||
        (!PyBytes_Check(source) && !hold_array(source, &held))) {
        free(log.files);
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
    if (status == ASTAR_OK && map->image_path != NULL) {
        keep_file(&log, map->image_path);
    }
    const astar_cells scale = status == ASTAR_OK ? map->scale : ASTAR_CELLS_DEFAULT;
    const Py_ssize_t value_bytes = scale != ASTAR_CELLS_DEFAULT
                                       ? (Py_ssize_t)sizeof(double) * astar_grid_width(map->grid) *
                                             astar_grid_height(map->grid)
                                       : 0;
    char *const files = log.files;
    PyObject *const result =
        status == ASTAR_OK
            ? Py_BuildValue("Nyy#(iy#)", wrap(status, KIND_MAP, map), log.notes,
                            files != NULL ? files : "", (Py_ssize_t)log.files_size, scale,
                            value_bytes > 0 ? (const char *)map->values : "", value_bytes)
            : raise_read_error(status, path != NULL ? path : "the array", &error);
    free(files);
    return result;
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
    return Py_BuildValue("(ii)iy#didzd", astar_grid_height(map->grid), astar_grid_width(map->grid),
                         map->units, transform, (Py_ssize_t)sizeof *transform,
                         astar_transform_scale(transform), map->epsg, map->full_turn, map->crs,
                         map->unit_metres);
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
    if (crs != NULL && (map->crs = strdup(crs)) == NULL) {
        return PyErr_NoMemory();
    }
    Py_RETURN_NONE;
}

static PyObject *frame_transform(PyObject *Py_UNUSED(module), PyObject *arguments) {
    astar_frame frame;
    int height = 0;
    if (!PyArg_ParseTuple(arguments, "ddddi", &frame.resolution, &frame.origin.x, &frame.origin.y,
                          &frame.yaw, &height)) {
        return NULL;
    }
    const astar_transform transform = astar_frame_transform(&frame, height);
    return Py_BuildValue("y#", &transform, (Py_ssize_t)sizeof transform);
}

/* Gives the cell that holds a position, and the position as a fractional row and column. */
static PyObject *locate(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const astar_map *map = NULL;
    const astar_transform *transform = NULL;
    astar_position at;
    astar_point cell;
    if (!PyArg_ParseTuple(arguments, "O&O&dd", to_map, &map, to_transform, &transform, &at.x,
                          &at.y)) {
        return NULL;
    }
    if (!(transform != NULL ? astar_map_cell(map, at, &cell)
                            : astar_transform_cell(NULL, map->grid, at, &cell))) {
        return none_or_raise(ASTAR_ERROR_OFF_MAP, NULL);
    }
    if (transform != NULL && map->full_turn > 0) {
        const double centre =
            astar_transform_to_world(transform, (astar_position){cell.x, cell.y}).x;
        at.x = centre + remainder(at.x - centre, map->full_turn);
    }
    const astar_position exact = astar_transform_to_grid(transform, at);
    return Py_BuildValue("(ii)(dd)", cell.y, cell.x, exact.y, exact.x);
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

static PyObject *paste(PyObject *Py_UNUSED(module), PyObject *arguments) {
    astar_grid *grid = NULL;
    astar_point corner;
    PyObject *values = NULL;
    held_array held;
    if (!PyArg_ParseTuple(arguments, "O&iiO", to_grid, &grid, &corner.y, &corner.x, &values) ||
        !hold_array(values, &held)) {
        return NULL;
    }
    const astar_status status = astar_grid_paste(grid, corner, &held.array);
    PyBuffer_Release(&held.buffer);
    return none_or_raise(status, cost_error(status));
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
                             {"locate", locate, METH_VARARGS, NULL},
                             {"costs", costs, METH_VARARGS, NULL},
                             {"paste", paste, METH_VARARGS, NULL},
                             {"write", write_map, METH_VARARGS, NULL},
                             {0}};

/* What is made from a grid and kept: derived grids, regions, indexes and fields. */
#include "core.h"

enum {
    FIELD_SLICE = 1 << 16
};

static PyObject *derive(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const astar_grid *source = NULL;
    astar_unit unit = ASTAR_UNIT_INIT;
    Py_ssize_t bytes = 0;
    if (!PyArg_ParseTuple(arguments, "O&ddiy#", to_grid, &source, &unit.radius, &unit.margin,
                          &unit.square, &unit.changes, &bytes)) {
        return NULL;
    }
    unit.change_count = (size_t)bytes / sizeof *unit.changes;
    astar_grid *derived = NULL;
    const errand work = errand_begin(Py_None);
    const astar_status status = astar_grid_derive(source, &unit, &derived);
    errand_end(&work);
    return status == ASTAR_OK
               ? wrap(status, KIND_GRID, derived)
               : conclude(status, status == ASTAR_ERROR_ARGUMENT
                                      ? "a unit is a square, or a disc with a radius and margin, "
                                        "and its costs must fit a 32-bit float"
                                      : NULL);
}

static PyObject *make_regions(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const astar_grid *grid = NULL;
    astar_options options;
    astar_regions *regions = NULL;
    if (!PyArg_ParseTuple(arguments, "O&O&", to_grid, &grid, to_options, &options)) {
        return NULL;
    }
    const errand work = errand_begin(Py_None);
    const astar_status status =
        astar_regions_create(grid, options.neighbours, options.cut_corners, &regions);
    errand_end(&work);
    return wrap(status, KIND_REGIONS, regions);
}

static PyObject *make_index(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const astar_grid *grid = NULL;
    astar_options options;
    astar_index *index = NULL;
    if (!PyArg_ParseTuple(arguments, "O&O&", to_grid, &grid, to_options, &options)) {
        return NULL;
    }
    errand work = errand_begin(Py_None);
    const astar_index_options build = {
        sizeof build,     NULL, &work, errand_is_cancelled, options.neighbours, options.cut_corners,
        options.step_cost};
    const astar_status status = astar_index_create(grid, &build, &index);
    errand_end(&work);
    return wrap(work.is_cancelled ? ASTAR_ERROR_CANCELLED : status, KIND_INDEX, index);
}

/* Of a grid, regions or a field. */
static PyObject *refresh(PyObject *Py_UNUSED(module), PyObject *capsule) {
    astar_regions *const regions =
        PyCapsule_IsValid(capsule, "regions") ? unwrap(capsule, KIND_REGIONS) : NULL;
    astar_field *const field =
        PyCapsule_IsValid(capsule, "field") ? unwrap(capsule, KIND_FIELD) : NULL;
    astar_grid *grid = NULL;
    if (regions == NULL && field == NULL && !to_grid(capsule, &grid)) {
        return NULL;
    }
    const errand work = errand_begin(Py_None);
    astar_status status = grid != NULL ? astar_grid_refresh(grid) : ASTAR_OK;
    status = regions != NULL ? astar_regions_refresh(regions) : status;
    status = field != NULL ? astar_field_refresh(field) : status;
    errand_end(&work);
    return conclude(status, NULL);
}

static PyObject *make_field(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const astar_grid *grid = NULL;
    astar_options rules;
    astar_points ends;
    int toward = 0;
    if (!PyArg_ParseTuple(arguments, "O&O&O&p", to_grid, &grid, to_options, &rules, to_points,
                          &ends, &toward)) {
        return NULL;
    }
    const astar_field_options options = {sizeof options,    toward,          rules.neighbours,
                                         rules.cut_corners, rules.step_cost, rules.max_cost};
    astar_field *field = NULL;
    errand work = errand_begin(Py_None);
    astar_status status = astar_field_create(grid, &field);
    status = status == ASTAR_OK ? astar_field_begin(field, ends, &options) : status;
    while (status == ASTAR_OK && astar_field_horizon(field) < HUGE_VAL) {
        status = errand_is_cancelled(&work) ? ASTAR_ERROR_CANCELLED
                                            : astar_field_step(field, FIELD_SLICE);
    }
    errand_end(&work);
    return wrap(status, KIND_FIELD, field);
}

/* Into an array of the grid's shape and the layer's type. */
static PyObject *copy_layer(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *capsule = NULL;
    astar_layer layer = ASTAR_LAYER_COST;
    double unit = 1;
    Py_buffer numbers;
    if (!PyArg_ParseTuple(arguments, "Oidw*", &capsule, &layer, &unit, &numbers)) {
        return NULL;
    }
    const astar_field *const field = unwrap(capsule, KIND_FIELD);
    const errand work = errand_begin(Py_None);
    const astar_status status =
        field != NULL ? astar_field_layer(field, layer, unit, numbers.buf) : ASTAR_ERROR_ARGUMENT;
    errand_end(&work);
    PyBuffer_Release(&numbers);
    return conclude(status, NULL);
}

PyMethodDef PREPARED_METHODS[] = {{"derive", derive, METH_VARARGS, NULL},
                                  {"regions", make_regions, METH_VARARGS, NULL},
                                  {"index", make_index, METH_VARARGS, NULL},
                                  {"refresh", refresh, METH_O, NULL},
                                  {"field", make_field, METH_VARARGS, NULL},
                                  {"copy_layer", copy_layer, METH_VARARGS, NULL},
                                  {0}};

/* Fields. Python calls for one slice at a time, so Ctrl-C can stop a fill or a refresh. */
#include "core.h"

#include "prepare/corridor.h"

static int to_field(PyObject *capsule, void *field) {
    return (*(astar_field **)field = unwrap(capsule, KIND_FIELD)) != NULL;
}

/* Takes the cells, and their starting costs: doubles, in cells, or none. */
static int to_ends(PyObject *pair, void *made) {
    corridor_ends *const ends = made;
    Py_ssize_t bytes = 0;
    if (!PyArg_ParseTuple(pair, "O&y#", to_points, &ends->cells, &ends->costs, &bytes)) {
        return 0;
    }
    ends->costs = (size_t)bytes == ends->cells.count * sizeof(double) ? ends->costs : NULL;
    return 1;
}

/* Begins a field. If it is half of a corridor, the other half's ends come last. */
static PyObject *begin_field(PyObject *Py_UNUSED(module), PyObject *arguments) {
    request asked;
    int toward = 0;
    corridor_ends own;
    corridor_ends other = {0};
    if (!PyArg_ParseTuple(arguments, "O&pO&|O&", to_request, &asked, &toward, to_ends, &own,
                          to_ends, &other)) {
        return NULL;
    }
    astar_field_options options = field_options_of(&asked.options, toward);
    options.start_costs = own.costs;
    const astar_grid *const grid = asked.prepared->grid;
    astar_field *field = NULL;
    const job work = job_begin(Py_None);
    astar_status status = astar_field_create(grid, &field);
    if (status == ASTAR_OK) {
        status = other.cells.count > 0 ? corridor_begin_field(field, grid, own, other, options)
                                       : astar_field_begin(field, own.cells, &options);
    }
    job_end(&work);
    return wrap(status, KIND_FIELD, field);
}

/* Takes in any edits of the grid, does one slice of work, and gives the horizon. */
static PyObject *step_field(PyObject *Py_UNUSED(module), PyObject *arguments) {
    astar_field *field = NULL;
    unsigned long long budget = 0;
    if (!PyArg_ParseTuple(arguments, "O&K", to_field, &field, &budget)) {
        return NULL;
    }
    const job work = job_begin(Py_None);
    astar_status status = astar_field_is_stale(field) ? astar_field_begin_refresh(field) : ASTAR_OK;
    status = status == ASTAR_OK ? astar_field_step(field, budget) : status;
    job_end(&work);
    return status == ASTAR_OK ? PyFloat_FromDouble(astar_field_horizon(field))
                              : none_or_raise(status, NULL);
}

/* The array must have the grid's shape and the layer's type. */
static PyObject *copy_layer(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const astar_field *field = NULL;
    astar_layer layer = ASTAR_LAYER_COST;
    double unit = 1;
    Py_buffer numbers;
    if (!PyArg_ParseTuple(arguments, "O&idw*", to_field, &field, &layer, &unit, &numbers)) {
        return NULL;
    }
    const job work = job_begin(Py_None);
    const astar_status status = astar_field_layer(field, layer, unit, numbers.buf);
    job_end(&work);
    PyBuffer_Release(&numbers);
    return none_or_raise(status, NULL);
}

/* The array must have the grid's shape, and hold doubles. */
static PyObject *copy_corridor(PyObject *Py_UNUSED(module), PyObject *arguments) {
    request asked;
    const astar_field *from = NULL;
    const astar_field *toward = NULL;
    Py_buffer costs;
    if (!PyArg_ParseTuple(arguments, "O&O&O&w*", to_request, &asked, to_field, &from, to_field,
                          &toward, &costs)) {
        return NULL;
    }
    const job work = job_begin(Py_None);
    const astar_status status = astar_field_corridor(from, toward, asked.options.max_cost,
                                                     asked.prepared->cell_length, costs.buf);
    job_end(&work);
    PyBuffer_Release(&costs);
    return none_or_raise(status, NULL);
}

PyMethodDef FIELD_METHODS[] = {{"field", begin_field, METH_VARARGS, NULL},
                               {"step_field", step_field, METH_VARARGS, NULL},
                               {"copy_layer", copy_layer, METH_VARARGS, NULL},
                               {"copy_corridor", copy_corridor, METH_VARARGS, NULL},
                               {0}};

/* Fields. Python calls for one slice at a time, so Ctrl-C can stop a fill or a refresh. */
#include "core.h"

#include "base/report.h"

static int to_field(PyObject *capsule, void *field) {
    return (*(astar_field **)field = unwrap(capsule, KIND_FIELD)) != NULL;
}

/* Takes the cells, and their starting costs: doubles, or none. */
static int to_ends(PyObject *pair, void *made) {
    astar_ends *const ends = made;
    Py_ssize_t cell_bytes = 0;
    Py_ssize_t cost_bytes = 0;
    if (!PyArg_ParseTuple(pair, "y#y#", &ends->cells, &cell_bytes, &ends->costs, &cost_bytes)) {
        return 0;
    }
    ends->count = (size_t)cell_bytes / sizeof *ends->cells;
    ends->costs = (size_t)cost_bytes == ends->count * sizeof(double) ? ends->costs : NULL;
    return 1;
}

/* Begins a field. If it is half of a corridor, the other half's ends come last. */
static PyObject *begin_field(PyObject *Py_UNUSED(module), PyObject *arguments) {
    request asked;
    int toward = 0;
    astar_ends own = {0};
    astar_ends other = {0};
    if (!PyArg_ParseTuple(arguments, "O&pO&|O&", to_request, &asked, &toward, to_ends, &own,
                          to_ends, &other)) {
        return NULL;
    }
    const astar_ends *const sides[] = {&own, other.count > 0 ? &other : NULL};
    astar_field *field = NULL;
    const job work = job_begin(Py_None);
    const astar_status status = astar_world_begin_field(asked.world, &field, sides[toward],
                                                        sides[!toward], toward, &asked.options);
    job_end(&work);
    if (status == ASTAR_ERROR_UNSUPPORTED) {
        none_or_raise(status, ASTAR_FIELD_SLOPES_REFUSAL);
    }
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
    Py_buffer numbers;
    if (!PyArg_ParseTuple(arguments, "O&iw*", to_field, &field, &layer, &numbers)) {
        return NULL;
    }
    const job work = job_begin(Py_None);
    const astar_status status = astar_field_layer(field, layer, 1, numbers.buf);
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
    const astar_status status =
        astar_field_corridor(from, toward, asked.options.max_cost, 1, costs.buf);
    job_end(&work);
    PyBuffer_Release(&costs);
    return none_or_raise(status, NULL);
}

PyMethodDef FIELD_METHODS[] = {{"field", begin_field, METH_VARARGS, NULL},
                               {"step_field", step_field, METH_VARARGS, NULL},
                               {"copy_layer", copy_layer, METH_VARARGS, NULL},
                               {"copy_corridor", copy_corridor, METH_VARARGS, NULL},
                               {0}};

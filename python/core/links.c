/* Links. */
#include "core.h"

/* Edits a map's links, and in the same call the dictionary that lists them, so that Ctrl-C cannot
 * come between. A link whose cost is NaN is removed. The changes are in the order of the links. */
static PyObject *set_links(PyObject *Py_UNUSED(module), PyObject *arguments) {
    astar_grid *grid = NULL;
    const astar_link *link = NULL;
    Py_ssize_t bytes = 0;
    PyObject *changes = NULL;
    PyObject *listed = NULL;
    if (!PyArg_ParseTuple(arguments, "O&y#O!O!", to_grid, &grid, &link, &bytes, &PyDict_Type,
                          &changes, &PyDict_Type, &listed)) {
        return NULL;
    }
    PyObject *pair = NULL;
    PyObject *cost = NULL;
    astar_status status = ASTAR_OK;
    for (Py_ssize_t at = 0; status == ASTAR_OK && PyDict_Next(changes, &at, &pair, &cost); link++) {
        const bool is_removed = isnan(link->cost);
        status = is_removed ? astar_grid_remove_link(grid, link->from, link->to)
                            : astar_grid_set_link(grid, *link);
        if (status == ASTAR_OK && (PyDict_SetItem(listed, pair, cost) != 0 ||
                                   (is_removed && PyDict_DelItem(listed, pair) != 0))) {
            return NULL;
        }
    }
    return none_or_raise(status, NULL);
}

/* Adds links to a world, and gives the number of them that end on a wall. */
static PyObject *add_links(PyObject *Py_UNUSED(module), PyObject *arguments) {
    astar_world *world = NULL;
    const astar_link *links = NULL;
    Py_ssize_t bytes = 0;
    if (!PyArg_ParseTuple(arguments, "O&y#", to_world, &world, &links, &bytes)) {
        return NULL;
    }
    astar_status status = ASTAR_OK;
    size_t unusable = 0;
    for (size_t i = 0; status == ASTAR_OK && i < (size_t)bytes / sizeof *links; i++) {
        status = astar_world_add_link(world, links[i]);
        unusable +=
            links[i].cost > 0 && (astar_grid_cost(world->floor, links[i].from) == ASTAR_WALL ||
                                  astar_grid_cost(world->floor, links[i].to) == ASTAR_WALL);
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
    const astar_link *const links = astar_grid_links(asked.world->grid, &count);
    for (size_t i = 0; pairs != NULL && i < 2 * count; i++) {
        astar_point pair[2] = {i % 2 == 0 ? links[i / 2].from : links[i / 2].to};
        if (astar_field_next(field, pair[0], &pair[1]) && !append_bytes(pairs, pair, sizeof pair)) {
            Py_CLEAR(pairs);
        }
    }
    return pairs;
}

PyMethodDef LINK_METHODS[] = {{"set_links", set_links, METH_VARARGS, NULL},
                              {"add_links", add_links, METH_VARARGS, NULL},
                              {"next_at_links", next_at_links, METH_VARARGS, NULL},
                              {0}};

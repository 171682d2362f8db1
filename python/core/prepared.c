/* Prepared maps, and requests that are prepared for them. */
#include "core.h"

/* Each run of cells is three numbers: its first column, its row, and its width. */
static astar_status keep_out_runs(astar_map *map, PyObject *bytes) {
    const int32_t *run = (const void *)PyBytes_AsString(bytes);
    const int32_t *const end = run + (size_t)PyBytes_Size(bytes) / sizeof *run;
    astar_status status = ASTAR_OK;
    for (; status == ASTAR_OK && run + 3 <= end; run += 3) {
        status = astar_map_keep_out(map, NULL, (astar_position){run[0], run[1]},
                                    (astar_position){run[0] + run[2] - 1, run[1]});
    }
    return status;
}

/* An area is a mask, a tuple of a rectangle's x1, y1, x2 and y2, or the bytes of runs of cells. */
static bool keep_out(prepared_map *prepared, PyObject *given) {
    keep_out_area area = {0};
    uint32_t closed = 0;
    if (PyTuple_Check(given) ? !PyArg_ParseTuple(given, "dddd", &area.corner.x, &area.corner.y,
                                                 &area.opposite.x, &area.opposite.y)
                             : !PyBytes_Check(given) && !to_map(given, &area.mask)) {
        return false;
    }
    const astar_status status = PyBytes_Check(given)
                                    ? keep_out_runs(prepared->map, given)
                                    : prepared_map_keep_out(prepared, area, &closed);
    if (status == ASTAR_ERROR_UNSUPPORTED) {
        none_or_raise(status,
                      "the mask is in another coordinate system than the map; keep_out=\"@FILE\" "
                      "projects it, and closes its cells that are neither 0 nor no-data");
    } else if (status != ASTAR_OK) {
        none_or_raise(status,
                      status == ASTAR_ERROR_ARGUMENT
                          ? "a mask needs the map's size, unless both have a place in the world"
                          : NULL);
    }
    return status == ASTAR_OK;
}

static bool set_body(prepared_map *prepared, astar_unit body) {
    const job work = job_begin(Py_None);
    const astar_status status = prepared_map_set_body(prepared, body);
    job_end(&work);
    if (status == ASTAR_ERROR_UNSUPPORTED) {
        none_or_raise(status, prepared_map_body_refusal(prepared));
    } else if (status != ASTAR_OK) {
        none_or_raise(status, status == ASTAR_ERROR_ARGUMENT
                                  ? "a unit is a square, or a disc with a radius and margin, "
                                    "and its costs must fit a 32-bit float"
                                  : NULL);
    }
    return status == ASTAR_OK;
}

/* The areas to keep out of become walls of the map itself, so pass a copy if there are any. */
static PyObject *make_prepared_map(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *map_capsule = NULL;
    astar_map *map = NULL;
    const astar_transform *transform = NULL;
    PyObject *areas = NULL;
    astar_unit body;
    Py_ssize_t change_bytes = 0;
    if (!PyArg_ParseTuple(arguments, "OO&O!O&y#", &map_capsule, to_transform, &transform,
                          &PyTuple_Type, &areas, to_body, &body, &body.changes, &change_bytes) ||
        !to_map(map_capsule, &map)) {
        return NULL;
    }
    body.change_count = (size_t)change_bytes / sizeof *body.changes;
    owned_prepared_map *const owned = calloc(1, sizeof *owned);
    if (owned == NULL) {
        return PyErr_NoMemory();
    }
    owned->map_capsule = Py_NewRef(map_capsule);
    if (transform != NULL) {
        owned->transform = *transform;
    }
    owned->prepared = prepared_map_of(map, transform != NULL ? &owned->transform : NULL);
    bool is_made = true;
    for (Py_ssize_t i = 0; is_made && i < PyTuple_Size(areas); i++) {
        is_made = keep_out(&owned->prepared, PyTuple_GetItem(areas, i));
    }
    is_made = is_made && set_body(&owned->prepared, body);
    return wrap(is_made ? ASTAR_OK : ASTAR_ERROR_ARGUMENT, KIND_PREPARED, owned);
}

/* Checks a request against the map as it is now, and gives it back in cells. For a search, it also
 * builds the regions and the index that are needed. The cells to avoid must outlive the result. */
static PyObject *prepare(PyObject *Py_UNUSED(module), PyObject *arguments) {
    prepared_map *prepared = NULL;
    request asked;
    int is_search = 0;
    int wants_regions = 0;
    astar_points avoid;
    if (!PyArg_ParseTuple(arguments, "O&O&ppO&", to_prepared, &prepared, to_request, &asked,
                          &is_search, &wants_regions, to_points, &avoid)) {
        return NULL;
    }
    astar_options *const options = &asked.options;
    options->avoid = avoid;
    /* Regions end a hopeless search at once. That would change a trace, or what a limit gives. */
    const bool must_search =
        asked.wants_trace || options->timeout_seconds > 0 || options->max_expansions > 0;
    const bool uses_regions = options->tolerance > 0 || (wants_regions && !must_search);
    const char *reason = NULL;
    job work = job_begin(Py_None);
    astar_status status = prepared_map_refresh(prepared);
    *options = prepared_map_options(prepared, *options);
    astar_options checked = *options;
    if (!is_search) {
        checked.max_cost = 0; /* a field's may be negative */
    }
    status = status == ASTAR_OK ? prepared_map_check(prepared, &checked, &reason) : status;
    if (status == ASTAR_OK && is_search) {
        const build_progress progress = {.is_cancelled = job_is_cancelled, .context = &work};
        status = prepared_map_build(prepared, options, uses_regions, progress);
    } else {
        options->regions = NULL;
        options->index = NULL;
    }
    job_end(&work);
    if (status == ASTAR_ERROR_UNSUPPORTED && is_search && reason != NULL) {
        return PyErr_Format(PyExc_ValueError, "%s cannot run on this grid: %s",
                            astar_algorithm_capabilities(options->algorithm)->name, reason);
    }
    asked.prepared = prepared;
    return status == ASTAR_OK && !work.is_cancelled
               ? Py_BuildValue("y#", &asked, (Py_ssize_t)sizeof asked)
               : none_or_raise(work.is_cancelled ? ASTAR_ERROR_CANCELLED : status, reason);
}

PyMethodDef PREPARED_METHODS[] = {{"prepared_map", make_prepared_map, METH_VARARGS, NULL},
                                  {"prepare", prepare, METH_VARARGS, NULL},
                                  {0}};

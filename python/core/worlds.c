/* Worlds, and requests that are prepared for them. A world is changed only with the GIL held, or
 * before any other thread has it. */
#include "core.h"

#include "base/views.h"

/* The heights are doubles, row by row, or None. It gives the world, its log, and its length of 1.
 */
static PyObject *make_world(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *map_capsule = NULL;
    astar_moves moves;
    astar_rules rules = {.moves = &moves};
    Py_ssize_t change_bytes = 0;
    Py_ssize_t table_bytes = 0;
    Py_buffer heights;
    if (!PyArg_ParseTuple(arguments, "OiO&y#O&y#z*", &map_capsule, &rules.units, to_body,
                          &rules.unit, &rules.unit.changes, &change_bytes, to_moves, &moves,
                          &moves.slope_costs, &table_bytes, &heights)) {
        return NULL;
    }
    const astar_map *const map = unwrap(map_capsule, KIND_MAP);
    owned_world *const owned = map != NULL ? calloc(1, sizeof *owned) : NULL;
    if (owned == NULL) {
        PyBuffer_Release(&heights);
        return none_or_raise(ASTAR_ERROR_MEMORY, NULL);
    }
    const astar_array elevation = packed_array(
        heights.buf, ASTAR_TYPE_DOUBLE, astar_grid_width(map->grid), astar_grid_height(map->grid));
    moves.elevation = heights.buf != NULL ? &elevation : NULL;
    moves.slope_cost_count = (size_t)table_bytes / sizeof *moves.slope_costs;
    moves.slope_costs = moves.slope_cost_count > 0 ? moves.slope_costs : NULL;
    rules.unit.change_count = (size_t)change_bytes / sizeof *rules.unit.changes;
    rules.note = options_with_log(&owned->log).note;
    rules.note_context = &owned->log;
    owned->map_capsule = Py_NewRef(map_capsule);
    astar_error error = {0};
    const job work = job_begin(Py_None);
    const astar_status status = astar_world_create(map, &rules, &owned->world, &error);
    job_end(&work);
    PyBuffer_Release(&heights);
    PyObject *const told = close_log(&owned->log, status, NULL, &error);
    const double unit = status == ASTAR_OK ? owned->world->cell_length : 0;
    return Py_BuildValue("NNd", wrap(status, KIND_WORLD, owned), told, unit);
}

/* Takes a tuple of a rectangle's x1, y1, x2 and y2, or the bytes of rectangles of cells. It gives
 * the log. */
static PyObject *keep_out(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *capsule = NULL;
    PyObject *area = NULL;
    astar_position at[2];
    owned_world *const owned =
        PyArg_ParseTuple(arguments, "OO", &capsule, &area) ? unwrap(capsule, KIND_WORLD) : NULL;
    if (owned == NULL ||
        (!PyBytes_Check(area) &&
         !PyArg_ParseTuple(area, "dddd", &at[0].x, &at[0].y, &at[1].x, &at[1].y))) {
        return NULL;
    }
    astar_status status =
        PyBytes_Check(area) ? ASTAR_OK : astar_world_keep_out(owned->world, at[0], at[1]);
    const astar_rectangle *const runs =
        PyBytes_Check(area) ? (const void *)PyBytes_AsString(area) : NULL;
    for (size_t i = 0;
         status == ASTAR_OK && runs != NULL && i < (size_t)PyBytes_Size(area) / sizeof *runs; i++) {
        status = astar_world_keep_out_cells(owned->world, runs[i]);
    }
    return close_log(&owned->log, status, NULL, &(astar_error){0});
}

/* Reads "links", a "mask" or "features" to keep out of into a world. It gives the reader's log. */
static PyObject *read_into(PyObject *Py_UNUSED(module), PyObject *arguments) {
    reader_log log;
    astar_read_options options = options_with_log(&log);
    astar_world *world = NULL;
    const char *path = NULL;
    const char *what = NULL;
    text_source shapes;
    if (!PyArg_ParseTuple(arguments, "O&(yzz#)s", to_world, &world, &path, &options.crs,
                          &shapes.text, &shapes.length, &what)) {
        return NULL;
    }
    astar_error error = {0};
    const astar_status status =
        strcmp(what, "links") == 0
            ? astar_world_read_links(world, ASTAR_FROM_PATH, path, &options, &error)
            : astar_world_read_keep_out(world, source_of(&shapes),
                                        shapes.text != NULL ? NULL : path,
                                        strcmp(what, "mask") == 0, &options, &error);
    return close_log(&log, status, path, &error);
}

/* A dictionary from each option that would have no effect to the reason. */
static PyObject *list_idle(const astar_remarks *remarks) {
    PyObject *idle = PyDict_New();
    for (size_t i = 0; idle != NULL && i < remarks->count; i++) {
        PyObject *const reason = spelt(remarks->items[i].sentence);
        if (reason == NULL || PyDict_SetItemString(idle, remarks->items[i].option, reason) != 0) {
            Py_CLEAR(idle);
        }
        Py_XDECREF(reason);
    }
    return idle;
}

/* Checks a request against the world as it is now. For a search, it also builds the regions and the
 * index that are needed. It gives the request and its idle options. The cells to avoid must outlive
 * the result. */
static PyObject *prepare(PyObject *Py_UNUSED(module), PyObject *arguments) {
    astar_world *world = NULL;
    request asked;
    int is_search = 0;
    int wants_regions = 0;
    astar_options *const options = &asked.options;
    if (!PyArg_ParseTuple(arguments, "O&O&ppO&", to_world, &world, to_request, &asked, &is_search,
                          &wants_regions, to_points, &options->avoid)) {
        return NULL;
    }
    astar_options checked = *options;
    checked.max_cost = is_search ? checked.max_cost : HUGE_VAL; /* A field's may be negative. */
    astar_remarks remarks = {0};
    astar_status status = astar_world_refresh(world);
    status = status == ASTAR_OK ? astar_world_check(world, &checked, &remarks) : status;
    if (status != ASTAR_OK) {
        const astar_remark refusal = remarks.items[0];
        char reason[512];
        snprintf(reason, sizeof reason, "`algorithm=%s`: %s",
                 astar_algorithm_capabilities(options->algorithm)->name,
                 remarks.count > 0 ? refusal.sentence : "");
        return none_or_raise(status,
                             refusal.code == ASTAR_REMARK_ALGORITHM ? reason : refusal.sentence);
    }
    /* Regions end a hopeless search at once. That would change a trace, or what a limit gives. */
    const bool must_search =
        asked.wants_trace || options->timeout_seconds > 0 || options->max_expansions > 0;
    if (is_search) {
        job work = job_begin(Py_None);
        status = astar_world_prepare(
            world, options, options->tolerance > 0 || (wants_regions && !must_search),
            &(astar_index_options){.cancel = job_is_cancelled, .progress_context = &work});
        job_end(&work);
        status = work.is_cancelled ? ASTAR_ERROR_CANCELLED : status;
    }
    static uint64_t requests; /* The GIL guards it. */
    options->avoid_version = ++requests;
    asked.world = world;
    return status == ASTAR_OK
               ? Py_BuildValue("y#N", &asked, (Py_ssize_t)sizeof asked, list_idle(&remarks))
               : none_or_raise(status, NULL);
}

PyMethodDef WORLD_METHODS[] = {{"world", make_world, METH_VARARGS, NULL},
                               {"keep_out", keep_out, METH_VARARGS, NULL},
                               {"read_into", read_into, METH_VARARGS, NULL},
                               {"prepare", prepare, METH_VARARGS, NULL},
                               {0}};

/* Searches. A call gathers its results as bytes, without the GIL, and then makes them objects. */
#include "core.h"

#include "geometry/yaw.h"
#include "prepare/path_parts.h"

enum {
    SLICE = 1 << 13,
    QUERIES_BETWEEN_CHECKS = 16
};

typedef struct byte_list {
    char *bytes;
    size_t size;
    size_t capacity;
    bool has_failed;
} byte_list;

/* In a list of answers, each is followed by its path, its poses, its events and its parts. */
typedef struct answer {
    astar_result result;
    double clearance;
    size_t turns;
    size_t pose_count;
    size_t event_bytes;
    size_t part_bytes;
} answer;

typedef struct searcher {
    astar_planner *planner;
    request asked;
    byte_list events;
} searcher;

static void append(byte_list *list, const void *bytes, size_t size) {
    if (!list->has_failed && size > list->capacity - list->size) {
        list->capacity = 2 * (list->size + size) + 256;
        char *const larger = realloc(list->bytes, list->capacity);
        list->has_failed = larger == NULL;
        list->bytes = larger != NULL ? larger : list->bytes;
    }
    if (!list->has_failed && bytes != NULL && size > 0) {
        memcpy(list->bytes + list->size, bytes, size);
        list->size += size;
    }
}

static void keep_event(void *events, const astar_event *event) {
    const double row[] = {event->kind,   event->backward, event->cell.y,
                          event->cell.x, event->parent.y, event->parent.x,
                          event->g,      event->h,        event->f};
    append(events, row, sizeof row);
}

/* Whether a path may be more than the straight lines between its points. */
static bool may_jump(const astar_grid *grid) {
    size_t link_count = 0;
    astar_grid_links(grid, &link_count);
    return link_count > 0 || astar_grid_moves(grid)->wrap != ASTAR_WRAP_NONE;
}

/* Otherwise Python derives the poses from the path, when it is asked for them. */
static bool needs_poses(const request *asked) {
    const astar_grid *const grid = asked->prepared->grid;
    return asked->spacing > 0 || asked->options.start_yaw != NULL ||
           asked->options.goal_yaw != NULL || may_jump(grid) || has_step_lengths(grid) ||
           astar_grid_moves(grid)->hex != ASTAR_HEX_NONE;
}

static astar_status find(searcher *tools, astar_points starts, astar_points goals, job *work,
                         byte_list *answers) {
    const request *const asked = &tools->asked;
    answer found = {.result = ASTAR_RESULT_INIT, .clearance = NAN};
    const astar_pose *poses = NULL;
    tools->events.size = 0;
    astar_status status = astar_begin_any(tools->planner, starts, goals, &asked->options);
    status = status == ASTAR_OK ? astar_step(tools->planner, SLICE, &found.result) : status;
    while (status == ASTAR_OK && found.result.outcome == ASTAR_SEARCHING) {
        status = job_is_cancelled(work) ? ASTAR_ERROR_CANCELLED
                                        : astar_step(tools->planner, SLICE, &found.result);
    }
    if (status == ASTAR_OK && needs_poses(asked) && found.result.path_count > 0) {
        status = astar_planner_poses(tools->planner, asked->prepared->transform, asked->spacing,
                                     &poses, &found.pose_count);
    }
    if (status != ASTAR_OK) {
        return status;
    }
    found.clearance = asked->wants_clearance
                          ? prepared_map_clearance(asked->prepared, tools->planner)
                          : found.clearance;
    found.turns = astar_planner_turns(tools->planner);
    found.result.ascent *= prepared_map_height_length(asked->prepared);
    found.result.descent *= prepared_map_height_length(asked->prepared);
    if (found.result.path_count == 0 ||
        astar_grid_moves(asked->prepared->grid)->elevation == NULL) {
        found.result.ascent = found.result.descent = NAN;
    }
    found.event_bytes = tools->events.size;
    const astar_points path = {found.result.path, found.result.path_count};
    astar_position *parts = NULL;
    if (path.count > 0 && may_jump(asked->prepared->grid)) {
        parts = calloc(path.count, PART_POSITIONS_PER_POINT * sizeof *parts);
        if (parts == NULL) {
            return ASTAR_ERROR_MEMORY;
        }
        found.part_bytes = path_in_parts(asked->prepared, path, parts) * sizeof *parts;
    }
    append(answers, &found, sizeof found);
    append(answers, found.result.path, found.result.path_count * sizeof(astar_point));
    append(answers, poses, found.pose_count * sizeof *poses);
    append(answers, tools->events.bytes, found.event_bytes);
    append(answers, parts, found.part_bytes);
    free(parts);
    return answers->has_failed || tools->events.has_failed ? ASTAR_ERROR_MEMORY : ASTAR_OK;
}

/* Tuples in the order of `Facts`, in route.py. */
static PyObject *list_answers(const byte_list *answers) {
    PyObject *list = PyList_New(0);
    for (size_t at = 0; list != NULL && at < answers->size;) {
        answer found;
        memcpy(&found, answers->bytes + at, sizeof found);
        const astar_result *const result = &found.result;
        const char *const path = answers->bytes + at + sizeof found;
        const char *const poses = path + result->path_count * sizeof(astar_point);
        const char *const events = poses + found.pose_count * sizeof(astar_pose);
        PyObject *const facts = Py_BuildValue(
            "iddiKKdnnnndiiny#y#y#zzKddy#", result->outcome, result->cost, result->length,
            result->optimal, (unsigned long long)result->expanded,
            (unsigned long long)result->generated, result->time_us, result->start_index,
            result->goal_index, result->leg, found.turns, found.clearance, result->exact_start,
            result->exact_goal, result->way_out_steps, path, poses - path, poses, events - poses,
            events, found.event_bytes, astar_algorithm_capabilities(result->algorithm)->name,
            result->ties != ASTAR_TIES_DEFAULT ? astar_ties_name(result->ties) : NULL,
            (unsigned long long)result->peak_open, result->ascent, result->descent,
            events + found.event_bytes, found.part_bytes);
        if (facts == NULL || PyList_Append(list, facts) != 0) {
            Py_CLEAR(list);
        }
        Py_XDECREF(facts);
        at = (size_t)(events - answers->bytes) + found.event_bytes + found.part_bytes;
    }
    return list;
}

static astar_status find_pairs(searcher *tools, astar_points starts, astar_points goals, job *work,
                               byte_list *answers) {
    astar_status status = starts.count == goals.count ? ASTAR_OK : ASTAR_ERROR_ARGUMENT;
    for (size_t i = 0; status == ASTAR_OK && i < starts.count; i++) {
        status = i % QUERIES_BETWEEN_CHECKS == 0 && job_is_cancelled(work)
                     ? ASTAR_ERROR_CANCELLED
                     : find(tools, (astar_points){starts.points + i, 1},
                            (astar_points){goals.points + i, 1}, work, answers);
        if (tools->asked.options.exact_starts != NULL) {
            tools->asked.options.exact_starts++;
            tools->asked.options.exact_goals++;
        }
    }
    return status;
}

/* Finds one route from any start to any goal. If it is given an event that can stop it, it finds a
 * route from each start to its own goal instead. The planner must be on the request's map. */
static PyObject *search(PyObject *Py_UNUSED(module), PyObject *arguments) {
    searcher tools = {0};
    PyObject *planner = NULL;
    PyObject *stop = NULL;
    astar_options *const options = &tools.asked.options;
    astar_points starts;
    astar_points goals;
    const astar_position *exact = NULL;
    Py_ssize_t exact_bytes = 0;
    if (!PyArg_ParseTuple(arguments, "OO&O&O&O&y#O", &planner, to_request, &tools.asked, to_points,
                          &starts, to_points, &goals, to_points, &options->via, &exact,
                          &exact_bytes, &stop)) {
        return NULL;
    }
    tools.planner = unwrap(planner, KIND_PLANNER);
    if (tools.planner == NULL) {
        return NULL;
    }
    double *const yaws = tools.asked.yaws;
    for (size_t end = 0; end < 2; end++) {
        if (!isnan(yaws[end])) {
            yaws[end] = yaw_to_grid(tools.asked.prepared->transform, yaws[end]);
            *(end == 0 ? &options->start_yaw : &options->goal_yaw) = &yaws[end];
        }
    }
    options->observer = tools.asked.wants_trace ? keep_event : NULL;
    options->observer_context = &tools.events;
    if ((size_t)exact_bytes == (starts.count + goals.count) * sizeof *exact) {
        options->exact_starts = exact;
        options->exact_goals = exact + starts.count;
    }
    byte_list answers = {0};
    job work = job_begin(stop);
    const astar_status status =
        (stop != Py_None ? find_pairs : find)(&tools, starts, goals, &work, &answers);
    job_end(&work);
    const char *reason =
        status == ASTAR_ERROR_TOO_LARGE ? "this spacing would make over ten million poses" : NULL;
    if (status == ASTAR_ERROR_UNSUPPORTED &&
        astar_options_check(tools.asked.prepared->grid, options, &reason) == ASTAR_OK) {
        reason = "this algorithm joins one start to one goal; for a list, use astar, dijkstra, "
                 "greedy or bfs";
    }
    PyObject *const list =
        status == ASTAR_OK ? list_answers(&answers) : none_or_raise(status, reason);
    free(answers.bytes);
    free(tools.events.bytes);
    return list;
}

static PyObject *make_planner(PyObject *Py_UNUSED(module), PyObject *capsule) {
    const prepared_map *prepared = NULL;
    astar_planner *planner = NULL;
    if (!to_prepared(capsule, &prepared)) {
        return NULL;
    }
    const astar_status status = astar_planner_create(prepared->grid, &planner);
    return wrap(status, KIND_PLANNER, planner);
}

static PyObject *move_planner(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *capsule = NULL;
    const prepared_map *prepared = NULL;
    if (!PyArg_ParseTuple(arguments, "OO&", &capsule, to_prepared, &prepared)) {
        return NULL;
    }
    astar_planner *const planner = unwrap(capsule, KIND_PLANNER);
    return planner != NULL ? none_or_raise(astar_planner_set_grid(planner, prepared->grid), NULL)
                           : NULL;
}

static PyObject *check_path(PyObject *Py_UNUSED(module), PyObject *arguments) {
    request asked;
    astar_points path;
    return PyArg_ParseTuple(arguments, "O&O&", to_request, &asked, to_points, &path)
               ? PyLong_FromSize_t(astar_path_check(asked.prepared->grid, path, &asked.options))
               : NULL;
}

PyMethodDef SEARCH_METHODS[] = {{"search", search, METH_VARARGS, NULL},
                                {"planner", make_planner, METH_O, NULL},
                                {"move_planner", move_planner, METH_VARARGS, NULL},
                                {"check_path", check_path, METH_VARARGS, NULL},
                                {0}};

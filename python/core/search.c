/* Searches. All of a call's results are gathered without the GIL, and become objects at its end. */
#include "core.h"

enum {
    SLICE = 1 << 13,
    QUERIES_A_LOOK = 16
};

typedef struct byte_list {
    char *bytes;
    size_t size;
    size_t capacity;
    bool has_failed;
} byte_list;

/* In a list of answers, each is followed by its path, its poses and its events. */
typedef struct answer {
    astar_result result;
    double clearance;
    size_t turns;
    size_t pose_count;
    size_t event_bytes;
} answer;

typedef struct request {
    astar_planner *planner;
    astar_options options;
    const astar_transform *transform;
    double spacing;
    int wants_clearance;
    byte_list events;
} request;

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

static astar_status find(request *asked, astar_points starts, astar_points goals, errand *work,
                         byte_list *answers) {
    answer found = {.result = ASTAR_RESULT_INIT, .clearance = NAN};
    const astar_pose *poses = NULL;
    asked->events.size = 0;
    astar_status status = astar_begin_any(asked->planner, starts, goals, &asked->options);
    status = status == ASTAR_OK ? astar_step(asked->planner, SLICE, &found.result) : status;
    while (status == ASTAR_OK && found.result.outcome == ASTAR_SEARCHING) {
        status = errand_is_cancelled(work) ? ASTAR_ERROR_CANCELLED
                                           : astar_step(asked->planner, SLICE, &found.result);
    }
    if (status == ASTAR_OK && asked->spacing > 0 && found.result.path_count > 0) {
        status = astar_planner_poses(asked->planner, asked->transform, asked->spacing, &poses,
                                     &found.pose_count);
    }
    if (status != ASTAR_OK) {
        return status;
    }
    found.clearance =
        asked->wants_clearance ? astar_planner_clearance(asked->planner) : found.clearance;
    found.turns = astar_planner_turns(asked->planner);
    found.event_bytes = asked->events.size;
    append(answers, &found, sizeof found);
    append(answers, found.result.path, found.result.path_count * sizeof(astar_point));
    append(answers, poses, found.pose_count * sizeof *poses);
    append(answers, asked->events.bytes, found.event_bytes);
    return answers->has_failed || asked->events.has_failed ? ASTAR_ERROR_MEMORY : ASTAR_OK;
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
            "iddiKKdnnnndiiny#y#y#", result->outcome, result->cost, result->length, result->optimal,
            (unsigned long long)result->expanded, (unsigned long long)result->generated,
            result->time_us, result->start_index, result->goal_index, result->leg, found.turns,
            found.clearance, result->exact_start, result->exact_goal, result->way_out_steps, path,
            poses - path, poses, events - poses, events, found.event_bytes);
        if (facts == NULL || PyList_Append(list, facts) != 0) {
            Py_CLEAR(list);
        }
        Py_XDECREF(facts);
        at = (size_t)(events - answers->bytes) + found.event_bytes;
    }
    return list;
}

static astar_status find_pairs(request *asked, astar_points starts, astar_points goals,
                               errand *work, byte_list *answers) {
    astar_status status = starts.count == goals.count ? ASTAR_OK : ASTAR_ERROR_ARGUMENT;
    for (size_t i = 0; status == ASTAR_OK && i < starts.count; i++) {
        status = i % QUERIES_A_LOOK == 0 && errand_is_cancelled(work)
                     ? ASTAR_ERROR_CANCELLED
                     : find(asked, (astar_points){starts.points + i, 1},
                            (astar_points){goals.points + i, 1}, work, answers);
        if (asked->options.exact_starts != NULL) {
            asked->options.exact_starts++;
            asked->options.exact_goals++;
        }
    }
    return status;
}

/* From any start to any goal; or, given an event that can stop it, from each start to its goal. */
static PyObject *search(PyObject *Py_UNUSED(module), PyObject *arguments) {
    request asked = {0};
    PyObject *planner = NULL;
    PyObject *regions = NULL;
    PyObject *index = NULL;
    PyObject *stop = NULL;
    const astar_grid *grid = NULL;
    astar_points starts;
    astar_points goals;
    const astar_position *exact = NULL;
    Py_ssize_t exact_bytes = 0;
    int wants_events = 0;
    if (!PyArg_ParseTuple(arguments, "O(O&OO)(O&O&dpp)O&O&O&y#O", &planner, to_grid, &grid,
                          &regions, &index, to_options, &asked.options, to_transform,
                          &asked.transform, &asked.spacing, &asked.wants_clearance, &wants_events,
                          to_points, &starts, to_points, &goals, to_points, &asked.options.via,
                          &exact, &exact_bytes, &stop)) {
        return NULL;
    }
    asked.planner = unwrap(planner, KIND_PLANNER);
    asked.options.regions = unwrap(regions, KIND_REGIONS);
    asked.options.index = unwrap(index, KIND_INDEX);
    asked.options.observer = wants_events ? keep_event : NULL;
    asked.options.observer_context = &asked.events;
    if ((size_t)exact_bytes == (starts.count + goals.count) * sizeof *exact) {
        asked.options.exact_starts = exact;
        asked.options.exact_goals = exact + starts.count;
    }
    if (asked.planner == NULL || PyErr_Occurred()) {
        return conclude(ASTAR_ERROR_ARGUMENT, NULL);
    }
    byte_list answers = {0};
    errand work = errand_begin(stop);
    astar_status status = astar_planner_set_grid(asked.planner, grid);
    status = status == ASTAR_OK
                 ? (stop != Py_None ? find_pairs : find)(&asked, starts, goals, &work, &answers)
                 : status;
    errand_end(&work);
    const char *reason =
        status == ASTAR_ERROR_TOO_LARGE ? "this spacing would make over ten million poses" : NULL;
    if (status == ASTAR_ERROR_UNSUPPORTED &&
        astar_options_check(grid, &asked.options, &reason) == ASTAR_OK) {
        reason = "this algorithm joins one start to one goal; for a list, use astar, dijkstra, "
                 "greedy or bfs";
    }
    PyObject *const list = status == ASTAR_OK ? list_answers(&answers) : conclude(status, reason);
    free(answers.bytes);
    free(asked.events.bytes);
    return list;
}

static PyObject *make_options(PyObject *Py_UNUSED(module), PyObject *arguments) {
    astar_options options;
    unsigned long long max_expansions = 0;
    int flags[4] = {0};
    astar_options_init(&options, sizeof options);
    if (!PyArg_ParseTuple(arguments, "iiiiiiddddKpppp", &options.algorithm, &options.neighbours,
                          &options.cut_corners, &options.step_cost, &options.heuristic,
                          &options.ties, &options.weight, &options.timeout_seconds,
                          &options.max_cost, &options.tolerance, &max_expansions, &flags[0],
                          &flags[1], &flags[2], &flags[3])) {
        return NULL;
    }
    options.max_expansions = max_expansions;
    options.nearest = flags[0];
    options.smooth = flags[1];
    options.partial = flags[2];
    options.fewest_turns = flags[3];
    const astar_capabilities *const can = astar_algorithm_capabilities(options.algorithm);
    if (can == NULL || (options.weight > 1 && !can->takes_weight) ||
        (options.heuristic != ASTAR_HEURISTIC_DEFAULT && !can->takes_heuristic)) {
        return conclude(
            ASTAR_ERROR_ARGUMENT,
            "this algorithm has no use for that weight or heuristic; astar and jps take both");
    }
    return Py_BuildValue("y#", &options, (Py_ssize_t)sizeof options);
}

static PyObject *check_options(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const astar_grid *grid = NULL;
    astar_options options;
    const char *reason = NULL;
    if (!PyArg_ParseTuple(arguments, "O&O&", to_grid, &grid, to_options, &options)) {
        return NULL;
    }
    const astar_status status = astar_options_check(grid, &options, &reason);
    return conclude(status, reason);
}

static PyObject *make_planner(PyObject *Py_UNUSED(module), PyObject *capsule) {
    const astar_grid *grid = NULL;
    astar_planner *planner = NULL;
    const astar_status status =
        to_grid(capsule, &grid) ? astar_planner_create(grid, &planner) : ASTAR_ERROR_ARGUMENT;
    return wrap(status, KIND_PLANNER, planner);
}

static PyObject *check_path(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const astar_grid *grid = NULL;
    astar_options options;
    astar_points path;
    return PyArg_ParseTuple(arguments, "O&O&O&", to_grid, &grid, to_options, &options, to_points,
                            &path)
               ? PyLong_FromSize_t(astar_path_check(grid, path, &options))
               : NULL;
}

PyMethodDef SEARCH_METHODS[] = {{"search", search, METH_VARARGS, NULL},
                                {"options", make_options, METH_VARARGS, NULL},
                                {"check_options", check_options, METH_VARARGS, NULL},
                                {"planner", make_planner, METH_O, NULL},
                                {"check_path", check_path, METH_VARARGS, NULL},
                                {0}};

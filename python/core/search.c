/* Searches. A call gathers its results as bytes, without the GIL, and then makes them objects. */
#include "core.h"

#include "base/compiler.h"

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

enum {
    PATH,
    POSES,
    EVENTS,
    LINES,
    POSITIONS,
    ARRIVALS,
    GEARS,
    VIA_ORDER,
    ARRAY_COUNT
};

/* In a list of answers, each is followed by its arrays. */
typedef struct answer {
    astar_result result;
    double clearance;
    size_t turns;
    size_t bytes[ARRAY_COUNT];
} answer;

typedef struct searcher {
    astar_planner *planner;
    request asked;
    byte_list events;
    byte_list gears;
    const char *yaws; /* two doubles for each pair of ends, or none */
    Py_ssize_t yaw_bytes;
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

/* Otherwise Python derives the poses and the lines from the positions, when it is asked for them.
 */
static bool needs_details(const request *asked, const astar_result *result) {
    const astar_moves *const moves = astar_grid_moves(asked->world->grid);
    bool jumps = false;
    for (size_t i = 1; result->arrivals != NULL && i < result->path_count; i++) {
        const astar_point offset = result->arrivals[i].offset;
        jumps |= result->path[i - 1].x + offset.x != result->path[i].x ||
                 result->path[i - 1].y + offset.y != result->path[i].y;
    }
    return result->path_count > 0 &&
           (jumps || asked->has_vehicle || asked->spacing > 0 || asked->options.start_yaw != NULL ||
            asked->options.goal_yaw != NULL || asked->options.exact_ends ||
            moves->hex != ASTAR_HEX_NONE || moves->lengths != NULL);
}

static astar_status find(searcher *tools, astar_ends starts, astar_ends goals, job *work,
                         byte_list *answers) {
    const request *const asked = &tools->asked;
    answer found = {.result = ASTAR_RESULT_INIT};
    const astar_result *const result = &found.result;
    tools->events.size = 0;
    astar_status status =
        astar_world_begin(asked->world, &tools->planner, &starts, &goals, &asked->options);
    status = status == ASTAR_OK ? astar_step(tools->planner, SLICE, &found.result) : status;
    while (status == ASTAR_OK && result->outcome == ASTAR_SEARCHING) {
        status = job_is_cancelled(work) ? ASTAR_ERROR_CANCELLED
                                        : astar_step(tools->planner, SLICE, &found.result);
    }
    const astar_pose *poses = NULL;
    const astar_position *lines = NULL;
    size_t pose_count = 0;
    size_t line_count = 0;
    if (status == ASTAR_OK && needs_details(asked, result)) {
        status = astar_planner_poses(tools->planner, NULL, asked->spacing, &poses, &pose_count);
        status =
            status == ASTAR_OK ? astar_planner_lines(tools->planner, &lines, &line_count) : status;
    }
    if (status != ASTAR_OK) {
        return status;
    }
    found.clearance =
        asked->wants_clearance ? astar_planner_clearance(tools->planner) : (double)NAN;
    found.turns = astar_planner_turns(tools->planner);
    tools->gears.size = 0;
    for (size_t i = 0; asked->vehicle.reverse > 0 && i < pose_count; i++) {
        append(&tools->gears, &(int8_t){(int8_t)astar_pose_gear(poses, pose_count, i)}, 1);
    }
    if (result->path_count == 0 || astar_grid_moves(asked->world->grid)->elevation == NULL) {
        found.result.ascent = found.result.descent = NAN;
    }
    const struct {
        const void *items;
        size_t bytes;
    } arrays[] = {
        [PATH] = {result->path, result->path_count * sizeof *result->path},
        [POSES] = {poses, pose_count * sizeof *poses},
        [EVENTS] = {tools->events.bytes, tools->events.size},
        [LINES] = {lines, line_count * sizeof *lines},
        [POSITIONS] = {result->positions, result->path_count * sizeof *result->positions},
        [ARRIVALS] = {result->arrivals, result->path_count * sizeof *result->arrivals},
        [GEARS] = {tools->gears.bytes, tools->gears.size},
        [VIA_ORDER] = {result->via_order, asked->options.via.count * sizeof *result->via_order}};
    for (size_t i = 0; i < ARRAY_COUNT; i++) {
        found.bytes[i] = arrays[i].items != NULL ? arrays[i].bytes : 0;
    }
    append(answers, &found, sizeof found);
    for (size_t i = 0; i < ARRAY_COUNT; i++) {
        append(answers, arrays[i].items, found.bytes[i]);
    }
    return answers->has_failed || tools->events.has_failed || tools->gears.has_failed
               ? ASTAR_ERROR_MEMORY
               : ASTAR_OK;
}

/* Tuples in the order of `Facts`, in route.py. */
static PyObject *list_answers(const byte_list *answers) {
    PyObject *list = PyList_New(0);
    for (size_t at = 0; list != NULL && at < answers->size;) {
        answer found;
        memcpy(&found, answers->bytes + at, sizeof found);
        at += sizeof found;
        const astar_result *const result = &found.result;
        PyObject *arrays[ARRAY_COUNT];
        for (size_t i = 0; i < ARRAY_COUNT; at += found.bytes[i++]) {
            arrays[i] = PyBytes_FromStringAndSize(answers->bytes + at, (Py_ssize_t)found.bytes[i]);
        }
        PyObject *const facts = Py_BuildValue(
            "iddiKKdnnnndiinNNNzzKddNNNnNN(ii)", result->outcome, result->cost, result->length,
            result->optimal, (unsigned long long)result->expanded,
            (unsigned long long)result->generated, result->time_us, result->start_index,
            result->goal_index, result->leg, found.turns, found.clearance, result->exact_start,
            result->exact_goal, result->way_out_steps, arrays[PATH], arrays[POSES], arrays[EVENTS],
            astar_algorithm_capabilities(result->algorithm)->name,
            result->ties != ASTAR_TIES_DEFAULT ? astar_ties_name(result->ties) : NULL,
            (unsigned long long)result->peak_open, result->ascent, result->descent, arrays[LINES],
            arrays[POSITIONS], arrays[ARRIVALS], result->reversals, arrays[GEARS],
            arrays[VIA_ORDER], result->wall.y, result->wall.x);
        if (facts == NULL || PyList_Append(list, facts) != 0) {
            Py_CLEAR(list);
        }
        Py_XDECREF(facts);
    }
    return list;
}

static astar_ends one_of(astar_ends ends, size_t i) {
    return (astar_ends){.count = 1,
                        .cells = ends.cells + i,
                        .positions = ends.positions != NULL ? ends.positions + i : NULL};
}

static void point_at_yaws(searcher *tools) {
    const double *const yaws = tools->asked.yaws;
    tools->asked.options.start_yaw = isnan(yaws[0]) ? NULL : &yaws[0];
    tools->asked.options.goal_yaw = isnan(yaws[1]) ? NULL : &yaws[1];
}

static astar_status find_pairs(searcher *tools, astar_ends starts, astar_ends goals, job *work,
                               byte_list *answers) {
    astar_status status = starts.count == goals.count ? ASTAR_OK : ASTAR_ERROR_ARGUMENT;
    for (size_t i = 0; status == ASTAR_OK && i < starts.count; i++) {
        if ((size_t)tools->yaw_bytes == starts.count * sizeof tools->asked.yaws) {
            memcpy(tools->asked.yaws, tools->yaws + i * sizeof tools->asked.yaws,
                   sizeof tools->asked.yaws);
            point_at_yaws(tools);
        }
        status = i % QUERIES_BETWEEN_CHECKS == 0 && job_is_cancelled(work)
                     ? ASTAR_ERROR_CANCELLED
                     : find(tools, one_of(starts, i), one_of(goals, i), work, answers);
    }
    return status;
}

/* Finds one route from any start to any goal. If it is given an event that can stop it, it finds a
 * route from each start to its own goal instead. Exact ends are places on the grid: first the
 * starts', then the goals', and then the via points'. */
static PyObject *search(PyObject *Py_UNUSED(module), PyObject *arguments) {
    searcher tools = {0};
    PyObject *planner = NULL;
    PyObject *stop = NULL;
    astar_options *const options = &tools.asked.options;
    astar_ends starts = {0};
    astar_ends goals = {0};
    const astar_position *exact = NULL;
    Py_ssize_t bytes[3];
    if (!PyArg_ParseTuple(arguments, "OO&y#y#O&y#Oy#", &planner, to_request, &tools.asked,
                          &starts.cells, &bytes[0], &goals.cells, &bytes[1], to_points,
                          &options->via, &exact, &bytes[2], &stop, &tools.yaws, &tools.yaw_bytes)) {
        return NULL;
    }
    tools.planner = unwrap(planner, KIND_PLANNER);
    if (tools.planner == NULL) {
        return NULL;
    }
    starts.count = (size_t)bytes[0] / sizeof *starts.cells;
    goals.count = (size_t)bytes[1] / sizeof *goals.cells;
    point_at_yaws(&tools);
    options->observer = tools.asked.wants_trace ? keep_event : NULL;
    options->observer_context = &tools.events;
    const size_t exact_count = starts.count + goals.count + options->via.count;
    if ((size_t)bytes[2] == exact_count * sizeof *exact) {
        starts.positions = malloc((size_t)bytes[2] + 1);
        if (starts.positions == NULL) {
            return PyErr_NoMemory();
        }
        goals.positions = starts.positions + starts.count;
        options->via_positions = goals.positions + goals.count;
        for (size_t i = 0; i < exact_count; i++) {
            starts.positions[i] = astar_transform_to_world(tools.asked.world->transform, exact[i]);
        }
    }
    byte_list answers = {0};
    job work = job_begin(stop);
    const astar_status status =
        (stop != Py_None ? find_pairs : find)(&tools, starts, goals, &work, &answers);
    job_end(&work);
    const char *reason =
        status == ASTAR_ERROR_TOO_LARGE ? "this spacing would make over ten million poses" : NULL;
    PyObject *const list =
        status == ASTAR_OK ? list_answers(&answers) : none_or_raise(status, reason);
    free(answers.bytes);
    free(starts.positions);
    free(tools.events.bytes);
    free(tools.gears.bytes);
    return list;
}

static PyObject *make_planner(PyObject *Py_UNUSED(module), PyObject *capsule) {
    const astar_world *world = NULL;
    astar_planner *planner = NULL;
    if (!to_world(capsule, &world)) {
        return NULL;
    }
    const astar_status status = astar_planner_create(world->grid, &planner);
    return wrap(status, KIND_PLANNER, planner);
}

static PyObject *check_path(PyObject *Py_UNUSED(module), PyObject *arguments) {
    request asked;
    astar_points path;
    return PyArg_ParseTuple(arguments, "O&O&", to_request, &asked, to_points, &path)
               ? PyLong_FromSize_t(astar_path_check(asked.world->grid, path, &asked.options))
               : NULL;
}

PyMethodDef SEARCH_METHODS[] = {{"search", search, METH_VARARGS, NULL},
                                {"planner", make_planner, METH_O, NULL},
                                {"check_path", check_path, METH_VARARGS, NULL},
                                {0}};

/* Fleets. Python keeps a fleet's world alive, and lets one thread at a time use it. */
#include "core.h"

#include "base/threads.h"

/* Only planning, which releases the GIL, reports its progress. It does so on the caller's thread.
 */
static _Thread_local job *running;

static bool goes_on(void *Py_UNUSED(context), const astar_fleet_result *Py_UNUSED(so_far)) {
    return !job_is_cancelled(running);
}

static int to_fleet(PyObject *capsule, void *fleet) {
    return (*(astar_fleet **)fleet = unwrap(capsule, KIND_FLEET)) != NULL;
}

static PyObject *create(PyObject *Py_UNUSED(module), PyObject *arguments) {
    request asked;
    astar_fleet_options options = ASTAR_FLEET_OPTIONS_INIT;
    unsigned long long seed = 0;
    if (!PyArg_ParseTuple(arguments, "O&Kddn", to_request, &asked, &seed, &options.improve_seconds,
                          &options.timeout_seconds, &options.threads)) {
        return NULL;
    }
    options.neighbours = asked.options.neighbours;
    options.cut_corners = asked.options.cut_corners;
    options.seed = seed;
    options.progress = goes_on;
    options.run_together = run_together;
    astar_fleet *fleet = NULL;
    astar_error error;
    const astar_status status = astar_fleet_create(asked.world, &options, &fleet, &error);
    return status == ASTAR_OK ? wrap(status, KIND_FLEET, fleet)
                              : none_or_raise(status, error.message);
}

static PyObject *add(PyObject *Py_UNUSED(module), PyObject *arguments) {
    astar_fleet *fleet = NULL;
    astar_points ends;
    size_t agent = 0;
    if (!PyArg_ParseTuple(arguments, "O&O&", to_fleet, &fleet, to_points, &ends)) {
        return NULL;
    }
    if (ends.count != 2) {
        return none_or_raise(ASTAR_ERROR_ARGUMENT, "an agent has one start and one goal");
    }
    const astar_status status = astar_fleet_add(fleet, ends.points[0], ends.points[1], &agent);
    if (status == ASTAR_ERROR_ARGUMENT) {
        return PyErr_Format(PyExc_ValueError, "agent %zu is in the cell (%d, %d) already", agent,
                            ends.points->y, ends.points->x);
    }
    return status == ASTAR_OK ? PyLong_FromSize_t(agent) : none_or_raise(status, NULL);
}

/* Without a goal, the agent is removed. */
static PyObject *set_goal(PyObject *Py_UNUSED(module), PyObject *arguments) {
    astar_fleet *fleet = NULL;
    astar_points goal = {NULL, 0};
    Py_ssize_t agent = 0;
    if (!PyArg_ParseTuple(arguments, "O&n|O&", to_fleet, &fleet, &agent, to_points, &goal)) {
        return NULL;
    }
    if (goal.points != NULL && goal.count != 1) {
        return none_or_raise(ASTAR_ERROR_ARGUMENT, "an agent has one goal");
    }
    const astar_status status = goal.points != NULL
                                    ? astar_fleet_set_goal(fleet, (size_t)agent, *goal.points)
                                    : astar_fleet_remove(fleet, (size_t)agent);
    return none_or_raise(status, status == ASTAR_ERROR_ARGUMENT ? "there is no such agent" : NULL);
}

static PyObject *bytes_of_points(astar_points cells) {
    return PyBytes_FromStringAndSize((const char *)cells.points,
                                     (Py_ssize_t)(cells.count * sizeof *cells.points));
}

static PyObject *positions(PyObject *Py_UNUSED(module), PyObject *capsule) {
    astar_fleet *fleet = NULL;
    return to_fleet(capsule, &fleet) ? bytes_of_points(astar_fleet_positions(fleet)) : NULL;
}

static PyObject *raise_unless_ok(astar_status status) {
    return none_or_raise(status, status == ASTAR_ERROR_TOO_LARGE
                                     ? "a fleet's goals times the free cells may be at most 1e9"
                                     : NULL);
}

static PyObject *step(PyObject *Py_UNUSED(module), PyObject *capsule) {
    astar_fleet *fleet = NULL;
    return to_fleet(capsule, &fleet) ? raise_unless_ok(astar_fleet_step(fleet)) : NULL;
}

/* A tuple in the order of `Plan`, in fleet.py. */
static PyObject *plan(PyObject *Py_UNUSED(module), PyObject *capsule) {
    astar_fleet *fleet = NULL;
    astar_fleet_result result;
    if (!to_fleet(capsule, &fleet)) {
        return NULL;
    }
    job work = job_begin(Py_None);
    running = &work;
    const astar_status status = astar_fleet_plan(fleet, &result);
    running = NULL;
    job_end(&work);
    if (status == ASTAR_ERROR_ARGUMENT) {
        return PyErr_Format(PyExc_ValueError, "agents %zu and %zu have the same goal", result.rival,
                            result.culprit);
    }
    if (status != ASTAR_OK || work.is_cancelled) {
        return raise_unless_ok(work.is_cancelled ? ASTAR_ERROR_CANCELLED : status);
    }
    const size_t count = astar_fleet_positions(fleet).count;
    PyObject *paths = PyList_New((Py_ssize_t)count);
    for (size_t i = 0; paths != NULL && i < count; i++) {
        PyObject *const path = bytes_of_points(astar_fleet_path(fleet, i));
        if (path == NULL || PyList_SetItem(paths, (Py_ssize_t)i, path) != 0) {
            Py_CLEAR(paths);
        }
    }
    return Py_BuildValue("snKKKNddnN", astar_outcome_name(result.outcome), result.agents,
                         (unsigned long long)result.sum_of_costs,
                         (unsigned long long)result.makespan,
                         (unsigned long long)result.lower_bound, PyBool_FromLong(result.optimal),
                         result.first_plan_us, result.time_us, result.culprit, paths);
}

PyMethodDef FLEET_METHODS[] = {{"fleet", create, METH_VARARGS, NULL},
                               {"add_agent", add, METH_VARARGS, NULL},
                               {"set_goal", set_goal, METH_VARARGS, NULL},
                               {"agent_positions", positions, METH_O, NULL},
                               {"step_fleet", step, METH_O, NULL},
                               {"plan_fleet", plan, METH_O, NULL},
                               {0}};

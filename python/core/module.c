#include "core.h"

static const char *const KIND_NAMES[] = {"map", "grid", "regions", "index", "planner", "field"};

static void destroy(kind what, void *object) {
    switch (what) {
    case KIND_MAP:
        astar_map_destroy(object);
        break;
    case KIND_GRID:
        astar_grid_destroy(object);
        break;
    case KIND_REGIONS:
        astar_regions_destroy(object);
        break;
    case KIND_INDEX:
        astar_index_destroy(object);
        break;
    case KIND_PLANNER:
        astar_planner_destroy(object);
        break;
    case KIND_FIELD:
        astar_field_destroy(object);
    }
}

static void destroy_capsule(PyObject *capsule) {
    kind what = KIND_MAP;
    while (!PyCapsule_IsValid(capsule, KIND_NAMES[what])) {
        what++;
    }
    destroy(what, unwrap(capsule, what));
}

PyObject *conclude(astar_status status, const char *reason) {
    if (status == ASTAR_OK) {
        Py_RETURN_NONE;
    }
    PyObject *type = status == ASTAR_ERROR_IO ? PyExc_OSError : PyExc_ValueError;
    type = status == ASTAR_ERROR_MEMORY ? PyExc_MemoryError : type;
    type = status == ASTAR_ERROR_OFF_MAP ? PyExc_IndexError : type;
    const bool has_reason = reason != NULL && reason[0] != '\0';
    return PyErr_Occurred()
               ? NULL
               : PyErr_Format(type, "%s", has_reason ? reason : astar_status_text(status));
}

PyObject *wrap(astar_status status, kind what, void *object) {
    PyObject *const capsule = status == ASTAR_OK
                                  ? PyCapsule_New(object, KIND_NAMES[what], destroy_capsule)
                                  : conclude(status, NULL);
    if (capsule == NULL) {
        destroy(what, object);
    }
    return capsule;
}

void *unwrap(PyObject *capsule, kind what) {
    return capsule == Py_None ? NULL : PyCapsule_GetPointer(capsule, KIND_NAMES[what]);
}

int to_map(PyObject *capsule, void *map) {
    return (*(astar_map **)map = PyCapsule_GetPointer(capsule, KIND_NAMES[KIND_MAP])) != NULL;
}

int to_grid(PyObject *capsule, void *grid) {
    const astar_map *const map =
        PyCapsule_IsValid(capsule, KIND_NAMES[KIND_MAP]) ? unwrap(capsule, KIND_MAP) : NULL;
    return (*(astar_grid **)grid =
                map != NULL ? map->grid : PyCapsule_GetPointer(capsule, KIND_NAMES[KIND_GRID])) !=
           NULL;
}

static const void *bytes_of(PyObject *bytes, size_t size) {
    if (PyBytes_Check(bytes) && (size_t)PyBytes_Size(bytes) == size) {
        return PyBytes_AsString(bytes);
    }
    return PyErr_Format(PyExc_TypeError, "expected %zu bytes", size);
}

int to_options(PyObject *bytes, void *options) {
    const void *const given = bytes_of(bytes, sizeof(astar_options));
    return given != NULL && memcpy(options, given, sizeof(astar_options)) != NULL;
}

int to_transform(PyObject *bytes, void *transform) {
    const void *const given = bytes != Py_None ? bytes_of(bytes, sizeof(astar_transform)) : NULL;
    *(const astar_transform **)transform = given;
    return given != NULL || bytes == Py_None;
}

int to_points(PyObject *bytes, void *points) {
    const void *const given = PyBytes_AsString(bytes);
    *(astar_points *)points = (astar_points){
        given, given != NULL ? (size_t)PyBytes_Size(bytes) / sizeof(astar_point) : 0};
    return given != NULL;
}

errand errand_begin(PyObject *stop) {
    return (errand){.thread = PyEval_SaveThread(), .stop = stop};
}

/* Taking the GIL can mean a wait of some milliseconds, so it is done ten times a second. */
bool errand_is_cancelled(void *work) {
    errand *const running = work;
    const clock_t now = clock();
    if (running->next_look != 0 && now >= running->next_look && !running->is_cancelled) {
        PyEval_RestoreThread(running->thread);
        PyObject *const is_set =
            running->stop != Py_None ? PyObject_CallMethod(running->stop, "is_set", NULL) : NULL;
        if (is_set == Py_True) {
            PyErr_SetNone(PyExc_InterruptedError);
        }
        Py_XDECREF(is_set);
        running->is_cancelled = PyErr_Occurred() != NULL || PyErr_CheckSignals() != 0;
        running->thread = PyEval_SaveThread();
    }
    running->next_look = now >= running->next_look ? now + CLOCKS_PER_SEC / 10 : running->next_look;
    return running->is_cancelled;
}

void errand_end(const errand *work) {
    PyEval_RestoreThread(work->thread);
}

static const char *name_of(const char *option, int number) {
    const astar_capabilities *const can = astar_algorithm_capabilities((astar_algorithm)number);
    const char *const names[][2] = {
        {"algorithm", can != NULL ? can->name : NULL},
        {"heuristic", astar_heuristic_name((astar_heuristic)number)},
        {"cut_corners", astar_cut_corners_name((astar_cut_corners)number)},
        {"step_cost", astar_step_cost_name((astar_step_cost)number)},
        {"ties", astar_ties_name((astar_ties)number)},
        {"status", astar_outcome_name((astar_outcome)number)},
        {"generator", astar_generator_name((astar_generator)number)}};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (strcmp(option, names[i][0]) == 0) {
            return names[i][1];
        }
    }
    return NULL;
}

static PyObject *name(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const char *option = NULL;
    int number = 0;
    return PyArg_ParseTuple(arguments, "si", &option, &number)
               ? Py_BuildValue("z", name_of(option, number))
               : NULL;
}

PyMODINIT_FUNC PyInit__core(void); /* NOLINT(readability-identifier-naming): Python's name for it */

PyMODINIT_FUNC PyInit__core(void) {
    static PyMethodDef methods[] = {{"name", name, METH_VARARGS, NULL}, {0}};
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "astar_grid._core",
                                     .m_methods = methods};
    PyObject *module = PyModule_Create(&definition);
    if (module != NULL && (PyModule_AddFunctions(module, MAP_METHODS) != 0 ||
                           PyModule_AddFunctions(module, SEARCH_METHODS) != 0 ||
                           PyModule_AddFunctions(module, PREPARED_METHODS) != 0 ||
                           PyModule_AddStringConstant(module, "VERSION", astar_version()) != 0)) {
        Py_CLEAR(module);
    }
    return module;
}

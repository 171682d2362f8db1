/* The module itself, and what all its functions share: capsules, errors and long jobs. */
#include "core.h"

static const char *const KIND_NAMES[] = {"map", "world", "planner", "field", "fleet"};

static void destroy(kind what, void *object) {
    switch (what) {
    case KIND_MAP:
        astar_map_destroy(object);
        break;
    case KIND_WORLD:
        astar_world_destroy(((owned_world *)object)->world);
        Py_DECREF(((owned_world *)object)->map_capsule);
        free(object);
        break;
    case KIND_PLANNER:
        astar_planner_destroy(object);
        break;
    case KIND_FIELD:
        astar_field_destroy(object);
        break;
    case KIND_FLEET:
        astar_fleet_destroy(object);
    }
}

static void destroy_capsule(PyObject *capsule) {
    kind what = KIND_MAP;
    while (!PyCapsule_IsValid(capsule, KIND_NAMES[what])) {
        what++;
    }
    destroy(what, unwrap(capsule, what));
}

PyObject *spelt(const char *text) {
    char copy[4096];
    snprintf(copy, sizeof copy, "%s", text);
    bool is_quoted = false;
    bool is_name = false;
    for (char *at = copy; *at != '\0'; at++) {
        is_quoted ^= *at == '`';
        is_name = *at == '`' ? is_quoted : is_name && *at != '=';
        if (is_name && *at == '-') {
            *at = '_';
        }
    }
    return PyUnicode_DecodeUTF8(copy, (Py_ssize_t)strlen(copy), "replace");
}

PyObject *none_or_raise(astar_status status, const char *reason) {
    if (status == ASTAR_OK) {
        Py_RETURN_NONE;
    }
    PyObject *type = status == ASTAR_ERROR_IO ? PyExc_OSError : PyExc_ValueError;
    type = status == ASTAR_ERROR_MEMORY ? PyExc_MemoryError : type;
    type = status == ASTAR_ERROR_OFF_MAP ? PyExc_IndexError : type;
    const bool has_reason = reason != NULL && reason[0] != '\0';
    PyObject *const text =
        PyErr_Occurred() ? NULL : spelt(has_reason ? reason : astar_status_text(status));
    if (text != NULL) {
        PyErr_SetObject(type, text);
        Py_DECREF(text);
    }
    return NULL;
}

PyObject *wrap(astar_status status, kind what, void *object) {
    PyObject *const capsule = status == ASTAR_OK
                                  ? PyCapsule_New(object, KIND_NAMES[what], destroy_capsule)
                                  : none_or_raise(status, NULL);
    if (capsule == NULL) {
        destroy(what, object);
    }
    return capsule;
}

void *unwrap(PyObject *capsule, kind what) {
    return PyCapsule_GetPointer(capsule, KIND_NAMES[what]);
}

int to_map(PyObject *capsule, void *map) {
    return (*(astar_map **)map = unwrap(capsule, KIND_MAP)) != NULL;
}

int to_grid(PyObject *map_capsule, void *grid) {
    const astar_map *const map = unwrap(map_capsule, KIND_MAP);
    *(astar_grid **)grid = map != NULL ? map->grid : NULL;
    return map != NULL;
}

int to_world(PyObject *capsule, void *world) {
    const owned_world *const owned = unwrap(capsule, KIND_WORLD);
    *(astar_world **)world = owned != NULL ? owned->world : NULL;
    return owned != NULL;
}

static const void *bytes_of(PyObject *bytes, size_t size) {
    if (PyBytes_Check(bytes) && (size_t)PyBytes_Size(bytes) == size) {
        return PyBytes_AsString(bytes);
    }
    return PyErr_Format(PyExc_TypeError, "expected %zu bytes", size);
}

int to_request(PyObject *bytes, void *asked) {
    const void *const given = bytes_of(bytes, sizeof(request));
    request *const copy = given != NULL ? memcpy(asked, given, sizeof(request)) : NULL;
    if (copy != NULL && copy->has_vehicle) {
        copy->vehicle.footprint = copy->vehicle.corner_count > 0 ? copy->footprint : NULL;
        copy->options.vehicle = &copy->vehicle;
    }
    return copy != NULL;
}

int to_body(PyObject *bytes, void *body) {
    const void *const given = bytes_of(bytes, sizeof(astar_unit));
    return given != NULL && memcpy(body, given, sizeof(astar_unit)) != NULL;
}

int to_moves(PyObject *bytes, void *moves) {
    const void *const given = bytes_of(bytes, sizeof(astar_moves));
    return given != NULL && memcpy(moves, given, sizeof(astar_moves)) != NULL;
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

job job_begin(PyObject *stop) {
    return (job){.thread = PyEval_SaveThread(), .stop = stop};
}

/* Taking the GIL can mean a wait of some milliseconds, so it is done only ten times a second. */
bool job_is_cancelled(void *work) {
    job *const running = work;
    const clock_t now = clock();
    if (running->next_check != 0 && now >= running->next_check && !running->is_cancelled) {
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
    running->next_check =
        now >= running->next_check ? now + CLOCKS_PER_SEC / 10 : running->next_check;
    return running->is_cancelled;
}

void job_end(const job *work) {
    PyEval_RestoreThread(work->thread);
}

PyMODINIT_FUNC PyInit__core(void); /* NOLINT(readability-identifier-naming): Python's name for it */

PyMODINIT_FUNC PyInit__core(void) {
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "astar_grid._core"};
    PyObject *module = PyModule_Create(&definition);
    if (module != NULL && (PyModule_AddFunctions(module, LINK_METHODS) != 0 ||
                           PyModule_AddFunctions(module, MAP_METHODS) != 0 ||
                           PyModule_AddFunctions(module, GEOGRAPHY_METHODS) != 0 ||
                           PyModule_AddFunctions(module, FIELD_METHODS) != 0 ||
                           PyModule_AddFunctions(module, FLEET_METHODS) != 0 ||
                           PyModule_AddFunctions(module, MOVE_METHODS) != 0 ||
                           PyModule_AddFunctions(module, OPTION_METHODS) != 0 ||
                           PyModule_AddFunctions(module, PICTURE_METHODS) != 0 ||
                           PyModule_AddFunctions(module, SEARCH_METHODS) != 0 ||
                           PyModule_AddFunctions(module, WORLD_METHODS) != 0 ||
                           PyModule_AddStringConstant(module, "VERSION", astar_version()) != 0)) {
        Py_CLEAR(module);
    }
    return module;
}

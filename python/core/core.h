/* astar_grid._core: the library's calls, with its objects in capsules. The package keeps a grid
 * from being edited while a call that has released the GIL uses it. */
#ifndef PYTHON_CORE_CORE_H
#define PYTHON_CORE_CORE_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <astar/astar.h>

extern PyMethodDef MAP_METHODS[];
extern PyMethodDef SEARCH_METHODS[];
extern PyMethodDef PREPARED_METHODS[];

typedef enum kind {
    KIND_MAP,
    KIND_GRID,
    KIND_REGIONS,
    KIND_INDEX,
    KIND_PLANNER,
    KIND_FIELD
} kind;

/* A capsule that owns the object; or, for a failure, NULL with its exception. */
PyObject *wrap(astar_status status, kind what, void *object);

/* NULL for None, or with an exception for anything else but a capsule of that kind. */
void *unwrap(PyObject *capsule, kind what);

/* Converters for "O&". A grid may be a map's; options are the bytes that `options` made. */
int to_map(PyObject *capsule, void *map);
int to_grid(PyObject *capsule, void *grid);
int to_options(PyObject *bytes, void *options);
int to_points(PyObject *bytes, void *points);
int to_transform(PyObject *bytes, void *transform);

/* None for ASTAR_OK; else NULL with an exception, which has `reason` if there is one. */
PyObject *conclude(astar_status status, const char *reason);

/* Long work without the GIL, which Ctrl-C or another thread may end. */
typedef struct errand {
    PyThreadState *thread;
    PyObject *stop; /* a threading.Event, or None */
    clock_t next_look;
    bool is_cancelled;
} errand;

errand errand_begin(PyObject *stop);

/* Cheap enough to ask often. Once it says yes, an exception is set. */
bool errand_is_cancelled(void *work);
void errand_end(const errand *work);

#endif

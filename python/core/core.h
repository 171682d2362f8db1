/* astar_grid._core gives Python the library's calls, with the library's objects in capsules. The
 * Python side makes sure that no grid is edited while a call that has released the GIL uses it. */
#ifndef PYTHON_CORE_CORE_H
#define PYTHON_CORE_CORE_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <astar/astar.h>
#include <astar/formats.h>

extern PyMethodDef GEOGRAPHY_METHODS[];
extern PyMethodDef FIELD_METHODS[];
extern PyMethodDef FLEET_METHODS[];
extern PyMethodDef LINK_METHODS[];
extern PyMethodDef MAP_METHODS[];
extern PyMethodDef MOVE_METHODS[];
extern PyMethodDef OPTION_METHODS[];
extern PyMethodDef PICTURE_METHODS[];
extern PyMethodDef SEARCH_METHODS[];
extern PyMethodDef WORLD_METHODS[];

/* What a capsule holds. */
typedef enum kind {
    KIND_MAP,
    KIND_WORLD,
    KIND_PLANNER,
    KIND_FIELD,
    KIND_FLEET
} kind;

/* What a reader has to say besides its result: lines of notes, and the files that it used. */
typedef struct reader_log {
    char notes[4096];
    char *files; /* Each name ends with a zero byte. */
    size_t files_size;
} reader_log;

/* A world, together with what it points to. */
typedef struct owned_world {
    astar_world *world;
    PyObject *map_capsule;
    reader_log log;
} owned_world;

/* The options of a query. Python keeps them as bytes. */
typedef struct request {
    astar_options options;
    double spacing;
    double yaws[2]; /* at the start and the goal; NaN for none */
    bool has_vehicle;
    astar_vehicle vehicle;
    astar_position footprint[ASTAR_MAX_FOOTPRINT];
    bool wants_clearance;
    bool wants_trace;
    astar_world *world; /* set by `prepare`; Python keeps it alive */
} request;

/* Gives a capsule that owns the object. If the status is an error, it raises that instead. */
PyObject *wrap(astar_status status, kind what, void *object);

/* Gives a capsule's object. For anything but a capsule of that kind, it raises an exception. */
void *unwrap(PyObject *capsule, kind what);

/* Converters for the format "O&" of PyArg_ParseTuple. */
int to_map(PyObject *capsule, void *map);
int to_grid(PyObject *map_capsule, void *grid);
int to_world(PyObject *capsule, void *world);
int to_request(PyObject *bytes, void *asked);
int to_body(PyObject *bytes, void *body);
int to_moves(PyObject *bytes, void *moves);
int to_points(PyObject *bytes, void *points);
int to_transform(PyObject *bytes, void *transform);

/* Gives None for ASTAR_OK. Otherwise it raises an exception, with `reason` if there is one. */
PyObject *none_or_raise(astar_status status, const char *reason);

/* The library's text, with its options spelt as keywords. */
PyObject *spelt(const char *text);

/* Options that fill the log. */
astar_read_options options_with_log(reader_log *log);

/* Empties the log, and gives its notes and its files. If the status is an error, it raises that
 * instead, for the file of this name. */
PyObject *close_log(reader_log *log, astar_status status, const char *name,
                    const astar_error *error);

/* A source that reads this text, or the named file if the text is NULL. */
typedef struct text_source {
    const char *text;
    Py_ssize_t length;
} text_source;
astar_source source_of(text_source *text);

/* Long work that runs without the GIL. Ctrl-C or another thread may cancel it. */
typedef struct job {
    PyThreadState *thread;
    PyObject *stop; /* a threading.Event, or None */
    clock_t next_check;
    bool is_cancelled;
} job;

job job_begin(PyObject *stop);

/* This is cheap enough to call often. Once it returns true, an exception is set. */
bool job_is_cancelled(void *work);
void job_end(const job *work);

#endif

/* Keyword arguments, checked and read into the library's structs. A new option is a row of OPTIONS,
 * and a keyword of `Options` in options.py. */
#include "core.h"

#include "base/compiler.h"

#define LARGEST 1e300
#define SMALLEST 1e-300

enum {
    MOST_NAMES = 32 /* in one enum */
};

typedef struct settings {
    request search;
    astar_unit body;
    astar_moves moves;
} settings;

typedef struct option option;

struct option {
    const char *name;
    /* Stores the value in its field, or returns false with an exception. */
    bool (*read)(const option *row, PyObject *value, void *field);
    size_t offset; /* of that field in `settings` */
    double least;
    double most;
};

/* The name of an enum's value, or NULL. */
static const char *name_of(const char *enum_name, int number) {
    const astar_capabilities *const can = astar_algorithm_capabilities((astar_algorithm)number);
    static const char *const layouts[MOST_NAMES] = {NULL, "odd-r", "even-r", "odd-q", "even-q"};
    static const char *const axes[MOST_NAMES] = {NULL, "x", "y", "xy"};
    const char *const names[][2] = {
        {"hex", layouts[(unsigned)number % MOST_NAMES]},
        {"wrap", axes[(unsigned)number % MOST_NAMES]},
        {"algorithm", can != NULL ? can->name : NULL},
        {"heuristic", astar_heuristic_name((astar_heuristic)number)},
        {"cut_corners", astar_cut_corners_name((astar_cut_corners)number)},
        {"step_cost", astar_step_cost_name((astar_step_cost)number)},
        {"ties", astar_ties_name((astar_ties)number)},
        {"status", astar_outcome_name((astar_outcome)number)},
        {"generator", astar_generator_name((astar_generator)number)}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(enum_name, names[i][0]) == 0) {
            return names[i][1];
        }
    }
    return NULL;
}

static bool read_name(const option *row, PyObject *value, void *field) {
    char choices[256] = "";
    for (int number = 0; number < MOST_NAMES; number++) {
        const char *const name = name_of(row->name, number);
        if (name == NULL) {
            continue;
        }
        if (PyUnicode_Check(value) && PyUnicode_CompareWithASCIIString(value, name) == 0) {
            memcpy(field, &number, sizeof number);
            return true;
        }
        const size_t length = strlen(choices);
        snprintf(choices + length, sizeof choices - length, "%s, ", name);
    }
    PyErr_Format(PyExc_ValueError, "%s is one of %snot %R", row->name, choices, value);
    return false;
}

static bool read_flag(const option *Py_UNUSED(row), PyObject *value, void *field) {
    const int truth = PyObject_IsTrue(value);
    *(bool *)field = truth > 0;
    return truth >= 0;
}

static bool read_number(const option *row, PyObject *value, void *field) {
    const double number = PyFloat_AsDouble(value);
    if (!PyErr_Occurred() && number >= row->least && number <= row->most) {
        *(double *)field = number;
        return true;
    }
    const bool is_number = !PyErr_Occurred() || PyErr_ExceptionMatches(PyExc_OverflowError);
    PyErr_Clear();
    if (is_number) {
        char range[64];
        snprintf(range, sizeof range, "%g and %g", row->least, row->most);
        PyErr_Format(PyExc_ValueError, "%s must lie between %s, not %R", row->name, range, value);
    } else {
        PyErr_Format(PyExc_TypeError, "%s is a number, not %R", row->name, value);
    }
    return false;
}

static bool read_uint64(const option *row, PyObject *value, void *field) {
    if (!PyIndex_Check(value)) {
        PyErr_Format(PyExc_TypeError, "%s is a whole number, not %R", row->name, value);
        return false;
    }
    double number = 0;
    const bool is_read = read_number(row, value, &number);
    *(uint64_t *)field = (uint64_t)number;
    return is_read;
}

static bool read_int32(const option *row, PyObject *value, void *field) {
    uint64_t number = 0;
    const bool is_read = read_uint64(row, value, &number);
    *(int32_t *)field = (int32_t)number;
    return is_read;
}

static bool read_neighbours(const option *row, PyObject *value, void *field) {
    double number = 0;
    if (PyUnicode_Check(value) && PyUnicode_CompareWithASCIIString(value, "any") == 0) {
        number = ASTAR_NEIGHBOURS_ANY;
    } else if (!read_number(row, value, &number) || (number != 4 && number != 8 && number != 16)) {
        PyErr_Clear();
        PyErr_Format(PyExc_ValueError, "neighbours is one of 4, 8, 16, any, not %R", value);
        return false;
    }
    *(astar_neighbours *)field = (astar_neighbours)number;
    return true;
}

/* Python has made the corners into bytes. */
static bool read_footprint(const option *row, PyObject *value, void *field) {
    request *const asked = field;
    const Py_ssize_t size = PyBytes_Size(value);
    if (size <= 0 || (size_t)size > sizeof asked->footprint) {
        PyErr_Format(PyExc_ValueError, "%s needs from 3 to 64 different corners", row->name);
        return false;
    }
    memcpy(asked->footprint, PyBytes_AsString(value), (size_t)size);
    asked->vehicle.corner_count = (size_t)size / sizeof *asked->footprint;
    return true;
}

#define AT(field) offsetof(settings, field)
#define SEARCH(field) AT(search.options.field)

static const option OPTIONS[] = {
    {"neighbours", read_neighbours, SEARCH(neighbours), 0, LARGEST},
    {"cut_corners", read_name, SEARCH(cut_corners), 0, 0},
    {"step_cost", read_name, SEARCH(step_cost), 0, 0},
    {"max_slope", read_number, AT(moves.max_slope), 0, 90},
    {"hex", read_name, AT(moves.hex), 0, 0},
    {"wrap", read_name, AT(moves.wrap), 0, 0},
    {"diagonal", read_number, AT(moves.diagonal), 1, 2},
    {"turn_cost", read_number, SEARCH(turn_cost), 0, 1e30},
    {"from_yaw", read_number, AT(search.yaws[0]), -1e9, 1e9},
    {"to_yaw", read_number, AT(search.yaws[1]), -1e9, 1e9},
    {"radius", read_number, AT(body.radius), 0, LARGEST},
    {"margin", read_number, AT(body.margin), 0, LARGEST},
    {"square", read_int32, AT(body.square), 1, ASTAR_MAX_SIDE},
    {"footprint", read_footprint, AT(search), 0, 0},
    {"turning_radius", read_number, AT(search.vehicle.turning_radius), 0, LARGEST},
    {"reverse", read_number, AT(search.vehicle.reverse), 1, 1e9},
    {"any_order", read_flag, SEARCH(any_order), 0, 0},
    {"algorithm", read_name, SEARCH(algorithm), 0, 0},
    {"heuristic", read_name, SEARCH(heuristic), 0, 0},
    {"weight", read_number, SEARCH(weight), 1, LARGEST},
    {"ties", read_name, SEARCH(ties), 0, 0},
    {"fewest_turns", read_flag, SEARCH(fewest_turns), 0, 0},
    {"smooth", read_flag, SEARCH(smooth), 0, 0},
    {"nearest", read_flag, SEARCH(nearest), 0, 0},
    {"tolerance", read_number, SEARCH(tolerance), 0, LARGEST},
    {"timeout", read_number, SEARCH(timeout_seconds), SMALLEST, LARGEST},
    {"max_expansions", read_uint64, SEARCH(max_expansions), 1, 0x1p63},
    {"within", read_number, SEARCH(within), 0, LARGEST},
    {"exact_ends", read_flag, SEARCH(exact_ends), 0, 0},
    {"max_cost", read_number, SEARCH(max_cost), -LARGEST, HUGE_VAL},
    {"partial", read_flag, SEARCH(partial), 0, 0},
    {"spacing", read_number, AT(search.spacing), SMALLEST, LARGEST},
    {"clearance", read_flag, AT(search.wants_clearance), 0, 0},
    {"trace", read_flag, AT(search.wants_trace), 0, 0}};

static bool read_option(PyObject *name, PyObject *value, settings *chosen) {
    for (const option *row = OPTIONS; row < OPTIONS + COUNT_OF(OPTIONS); row++) {
        if (PyUnicode_CompareWithASCIIString(name, row->name) == 0) {
            return row->read(row, value, (char *)chosen + row->offset);
        }
    }
    PyErr_Format(PyExc_TypeError, "there is no option %R", name);
    return false;
}

/* Gives the bytes of a request, a body and moves. Equal options give equal bytes, so Python can use
 * them as keys. The corner rule is the one to use where the keywords name none. */
static PyObject *read_options(PyObject *Py_UNUSED(module), PyObject *arguments,
                              PyObject *keywords) {
    static const settings defaults = {.search = {.options = ASTAR_OPTIONS_INIT, .yaws = {NAN, NAN}},
                                      .body = ASTAR_UNIT_INIT,
                                      .moves = ASTAR_MOVES_INIT};
    settings chosen;
    memcpy(&chosen, &defaults, sizeof chosen); /* with the padding, which is zero */
    astar_options *const options = &chosen.search.options;
    if (!PyArg_ParseTuple(arguments, "i", &options->cut_corners)) {
        return NULL;
    }
    PyObject *name = NULL;
    PyObject *value = NULL;
    for (Py_ssize_t at = 0; keywords != NULL && PyDict_Next(keywords, &at, &name, &value);) {
        if (!read_option(name, value, &chosen)) {
            return NULL;
        }
    }
    chosen.search.has_vehicle =
        keywords != NULL &&
        (chosen.search.vehicle.corner_count > 0 || chosen.search.vehicle.reverse > 0 ||
         PyDict_GetItemString(keywords, "turning_radius") != NULL);
    /* These two defaults depend on the body. */
    if (chosen.body.radius > 0 && PyDict_GetItemString(keywords, "cut_corners") == NULL) {
        options->cut_corners = ASTAR_CUT_NEVER;
    }
    if (chosen.body.radius + chosen.body.margin > 0 &&
        PyDict_GetItemString(keywords, "clearance") == NULL) {
        chosen.search.wants_clearance = true;
    }
    if (chosen.search.wants_trace &&
        !astar_algorithm_capabilities(options->algorithm)->observable) {
        return none_or_raise(ASTAR_ERROR_ARGUMENT,
                             "this algorithm has no search to trace; use astar or auto");
    }
    return Py_BuildValue("y#y#y#", &chosen.search, (Py_ssize_t)sizeof chosen.search, &chosen.body,
                         (Py_ssize_t)sizeof chosen.body, &chosen.moves,
                         (Py_ssize_t)sizeof chosen.moves);
}

static PyObject *get_name(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const char *enum_name = NULL;
    int number = 0;
    return PyArg_ParseTuple(arguments, "si", &enum_name, &number)
               ? Py_BuildValue("z", name_of(enum_name, number))
               : NULL;
}

PyMethodDef OPTION_METHODS[] = {
    {"options", (PyCFunction)(void (*)(void))read_options, METH_VARARGS | METH_KEYWORDS, NULL},
    {"name", get_name, METH_VARARGS, NULL},
    {0}};

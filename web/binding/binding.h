/* The page's private binding. It passes numbers between the library and web/src/library, which
 * declares the same functions and reads the same structs. */
#ifndef WEB_BINDING_H
#define WEB_BINDING_H

#include "astar/astar.h"

/* Linters read these files as code for their own machine. */
#ifdef __wasm__
#define EXPORTED_AS(name) __attribute__((export_name(#name)))
#else
#define EXPORTED_AS(name)
#endif

/* Declares and begins a function that the page can call. */
#define EXPORT(type, name, ...)                                                                    \
    EXPORTED_AS(name) type name(__VA_ARGS__);                                                      \
    type name(__VA_ARGS__)

/* The page numbers cells row by row. */
static inline astar_point point_of(int32_t cell, int32_t width) {
    return (astar_point){cell % width, cell / width};
}

/* The page keeps a map as a float for each cell, row by row. */
static inline astar_array array_of_costs(const float *costs, int32_t width, int32_t height) {
    return (astar_array){costs,  ASTAR_TYPE_FLOAT, width,
                         height, sizeof *costs,    width * (ptrdiff_t)sizeof *costs};
}

#endif

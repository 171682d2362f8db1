/* Reads the numbers of a caller's array, and converts them to costs. */
#ifndef GRID_ARRAY_H
#define GRID_ARRAY_H

#include "astar/grid.h"
#include "base/compiler.h"

#include <float.h>
#include <math.h>

static inline bool array_is_valid(const astar_array *array) {
    return array != NULL && array->data != NULL && (uint32_t)array->type <= ASTAR_TYPE_DOUBLE;
}

static inline size_t type_bytes(astar_type type) {
    return type == ASTAR_TYPE_UINT8 ? 1 : (size_t)4 << (type == ASTAR_TYPE_DOUBLE);
}

/* An array of whole rows, one after another. */
static inline astar_array packed_array(const void *data, astar_type type, int32_t width,
                                       int32_t height) {
    const ptrdiff_t size = (ptrdiff_t)type_bytes(type);
    return (astar_array){data, type, width, height, size, size * width};
}

FORCE_INLINE const uint8_t *array_address(const astar_array *array, int32_t x, int32_t y) {
    return (const uint8_t *)array->data + x * array->x_stride + y * array->y_stride;
}

/* The data need not be aligned. */
FORCE_INLINE double array_at(const astar_array *array, int32_t x, int32_t y) {
    const uint8_t *const at = array_address(array, x, y);
    int32_t whole = 0;
    float single = 0;
    double value = 0;
    switch (array->type) {
    case ASTAR_TYPE_UINT8:
        return *at;
    case ASTAR_TYPE_INT32:
        memcpy(&whole, at, sizeof whole);
        return whole;
    case ASTAR_TYPE_FLOAT:
        memcpy(&single, at, sizeof single);
        return single;
    default:
        memcpy(&value, at, sizeof value);
        return value;
    }
}

/* The number as a cost, with 0 for every kind of wall. */
FORCE_INLINE double cost_or_wall(double number) {
    const double positive = number > 0 ? number : ASTAR_WALL;
    return positive < HUGE_VAL ? positive : ASTAR_WALL;
}

/* Subnormal floats are left out: they lose digits, and some programs flush them to 0. */
FORCE_INLINE bool float_holds(double cost) {
    return cost == ASTAR_WALL || (cost >= (double)FLT_MIN && cost <= (double)FLT_MAX);
}

FORCE_INLINE bool byte_holds(double cost) {
    return cost <= UINT8_MAX && cost == (uint8_t)cost;
}

/* Returns a float's bits as an integer. That grows roughly as the float's logarithm does. */
FORCE_INLINE uint32_t magnitude_of(float cost) {
    uint32_t bits = 0;
    memcpy(&bits, &cost, sizeof bits);
    return bits;
}

/* Rounds a cost into the range 1 to 255. A wall stays 0. */
FORCE_INLINE int32_t nearest_byte(float cost) {
    const float lowest = cost > 0 ? 1 : ASTAR_WALL;
    const float raised = MAX(cost, lowest);
    return (int32_t)(MIN(raised, UINT8_MAX) + 0.5F);
}

#endif

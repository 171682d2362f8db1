/* Fields. */
#include "query.h"

/* The request has either starts or goals. */
EXPORT(astar_status, web_field_begin, astar_world *world, const double *request, bool toward) {
    query asked = {0};
    astar_field *field = NULL;
    astar_status status = query_read(&asked, world, request);
    if (status == ASTAR_OK) {
        status = astar_world_begin_field(world, &field, toward ? NULL : &asked.starts,
                                         toward ? &asked.goals : NULL, toward, &asked.options);
        status = refused(status, world, &asked.options);
    }
    query_free(&asked);
    if (status == ASTAR_OK) {
        reply.made = field;
    } else {
        astar_field_destroy(field);
    }
    return status;
}

EXPORT(astar_status, web_field_step, astar_field *field, double budget) {
    return astar_field_step(field, budget < 0x1p64 ? (uint64_t)budget : UINT64_MAX);
}

EXPORT(double, web_field_cost, const astar_field *field, int32_t x, int32_t y) {
    return astar_field_cost(field, (astar_point){x, y});
}

EXPORT(int32_t, web_field_nearest, const astar_field *field, int32_t x, int32_t y) {
    return astar_field_nearest(field, (astar_point){x, y});
}

/* The point lasts until the next call. NULL if there is none. */
EXPORT(const astar_point *, web_field_next, const astar_field *field, int32_t x, int32_t y) {
    static astar_point next;
    return astar_field_next(field, (astar_point){x, y}, &next) ? &next : NULL;
}

EXPORT(astar_status, web_field_path, const astar_field *field, int32_t x, int32_t y,
       astar_point *cells, size_t capacity, size_t *count) {
    return astar_field_path(field, (astar_point){x, y}, cells, capacity, count);
}

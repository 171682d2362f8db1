#include "astar/status.h"

const char *astar_status_text(astar_status status) {
    switch (status) {
    case ASTAR_OK:
        return "no error";
    case ASTAR_ERROR_MEMORY:
        return "out of memory";
    case ASTAR_ERROR_ARGUMENT:
        return "a value is out of its range";
    case ASTAR_ERROR_TOO_LARGE:
        return "a map has at most 32768 cells a side, and 268435456 (2^28) in all";
    case ASTAR_ERROR_OFF_MAP:
        return "a point is off the map";
    case ASTAR_ERROR_UNSUPPORTED:
        return "this combination is not supported";
    case ASTAR_ERROR_STALE:
        return "the grid was edited in the meantime";
    case ASTAR_ERROR_FORMAT:
        return "the input is malformed";
    case ASTAR_ERROR_IO:
        return "a file cannot be read or written";
    case ASTAR_ERROR_CANCELLED:
        return "cancelled";
    }
    return "unknown status";
}

const char *astar_version(void) {
    return ASTAR_VERSION;
}

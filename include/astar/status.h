/* The library's version, how its functions report failure, and where its memory comes from. */
#ifndef ASTAR_STATUS_H
#define ASTAR_STATUS_H

#include <stddef.h>

#define ASTAR_VERSION "0.4.0"

#ifdef __GNUC__
#define ASTAR_VISIBLE __attribute__((visibility("default")))
#else
#define ASTAR_VISIBLE
#endif

#ifdef __cplusplus
#define ASTAR_API extern "C" ASTAR_VISIBLE
#else
#define ASTAR_API ASTAR_VISIBLE
#endif

/* Whether a call worked. "No path" is no error: see astar_outcome. */
typedef enum astar_status {
    ASTAR_OK = 0,
    ASTAR_ERROR_MEMORY,      /* an allocation failed; nothing leaked, and the call may be retried */
    ASTAR_ERROR_ARGUMENT,    /* a value is out of its range */
    ASTAR_ERROR_TOO_LARGE,   /* past ASTAR_MAX_SIDE or ASTAR_MAX_CELLS */
    ASTAR_ERROR_OFF_MAP,     /* a point lies outside the grid */
    ASTAR_ERROR_UNSUPPORTED, /* valid parts that do not work together */
    ASTAR_ERROR_STALE,       /* the grid was edited since this object was made or refreshed */
    ASTAR_ERROR_FORMAT,      /* the input is not a valid map or query file */
    ASTAR_ERROR_IO,          /* a file could not be opened, read or written */
    ASTAR_ERROR_CANCELLED    /* the caller asked for it to stop */
} astar_status;

/* A replacement for malloc and free. A grid keeps a copy of its allocator. Every object made from
 * the grid uses that too, on whichever thread creates or uses the object. `allocate` returns memory
 * that is aligned as malloc's is, or NULL. Pass a NULL allocator to get malloc and free. */
typedef struct astar_allocator {
    void *(*allocate)(void *context, size_t bytes);
    void (*release)(void *context, void *block);
    void *context;
} astar_allocator;

/* A short description of a status. The text is static. */
ASTAR_API const char *astar_status_text(astar_status status);

/* The version of the library that is linked, in the form of ASTAR_VERSION. */
ASTAR_API const char *astar_version(void);

#endif

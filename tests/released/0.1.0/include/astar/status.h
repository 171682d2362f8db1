/* The library's version, and how its functions report failure. */
#ifndef ASTAR_STATUS_H
#define ASTAR_STATUS_H

#define ASTAR_VERSION "0.1.0"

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
    ASTAR_ERROR_STALE,       /* the grid was edited since this search, index or regions began */
    ASTAR_ERROR_FORMAT,      /* the input is not a valid map or query file */
    ASTAR_ERROR_IO           /* the input could not be opened or read */
} astar_status;

/* A short description of a status. The text is static. */
ASTAR_API const char *astar_status_text(astar_status status);

/* The version of the library that is linked, in the form of ASTAR_VERSION. */
ASTAR_API const char *astar_version(void);

#endif

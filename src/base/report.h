/* How readers report errors and notes. */
#ifndef IO_TEXT_REPORT_H
#define IO_TEXT_REPORT_H

#include "astar/io.h"
#include "base/compiler.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

PRINTF_LIKE(4, 5)
static inline void describe_fault(astar_error *error, uint64_t line, uint64_t column,
                                  const char *format, ...) {
    if (error != NULL) {
        error->line = line;
        error->column = column;
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(error->message, sizeof error->message, format, arguments);
        va_end(arguments);
    }
}

/* Fills the record with (line, column, format, ...), and yields the status of a malformed input. */
#define MALFORMED(error, ...) (describe_fault(error, __VA_ARGS__), (astar_status)ASTAR_ERROR_FORMAT)

/* Fills the record with the standard text for a status, or for errno. */
static inline astar_status failed(astar_error *error, astar_status status) {
    describe_fault(error, 0, 0, "%s",
                   status == ASTAR_ERROR_IO ? strerror(errno) : astar_status_text(status));
    return status;
}

/* Reports that a file needs a library which this build lacks. */
static inline astar_status needs_package(astar_error *error, const char *what,
                                         const char *package) {
    describe_fault(error, 0, 0, "%s needs %s: install it and build again", what, package);
    return ASTAR_ERROR_UNSUPPORTED;
}

/* Checks a map's size, and says what is wrong with it. */
static inline astar_status check_size(astar_error *error, uint64_t line, double width,
                                      double height) {
    const astar_status status = astar_grid_check_size((int64_t)MAX(MIN(width, INT32_MAX), 0),
                                                      (int64_t)MAX(MIN(height, INT32_MAX), 0));
    if (status != ASTAR_OK) {
        describe_fault(error, line, 0, "cannot hold a map of %.15gx%.15g: %s", width, height,
                       status == ASTAR_ERROR_TOO_LARGE ? astar_status_text(status)
                                                       : "it needs at least one cell");
    }
    return status == ASTAR_ERROR_ARGUMENT ? ASTAR_ERROR_FORMAT : status;
}

PRINTF_LIKE(2, 3)
static inline void note(const astar_read_options *options, const char *format, ...) {
    if (options->note != NULL) {
        char message[512];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(message, sizeof message, format, arguments);
        va_end(arguments);
        options->note(options->note_context, message);
    }
}

#define ASTAR_FIELD_SLOPES_REFUSAL                                                                 \
    "a field at any angle needs flat ground; with `elevation`, use `neighbours=16`"

#endif

/* What the library's readers take and tell: sources, notes, the files that they used, and errors.
 */
#include "core.h"

static void keep_note(void *context, const char *message) {
    reader_log *const log = context;
    const size_t length = strlen(log->notes);
    snprintf(log->notes + length, sizeof log->notes - length, "%s\n", message);
}

static void keep_file(void *context, const char *path) {
    reader_log *const log = context;
    const size_t size = strlen(path) + 1;
    char *const grown = realloc(log->files, log->files_size + size);
    if (grown != NULL) {
        memcpy(grown + log->files_size, path, size);
        log->files = grown;
        log->files_size += size;
    }
}

astar_read_options options_with_log(reader_log *log) {
    *log = (reader_log){0};
    return (astar_read_options){.note = keep_note, .on_file = keep_file, .note_context = log};
}

PyObject *close_log(reader_log *log, astar_status status, const char *name,
                    const astar_error *error) {
    char line[32];
    char reason[4096];
    snprintf(line, sizeof line, ", line %llu", (unsigned long long)error->line);
    snprintf(reason, sizeof reason, "%s%s%s%s", name != NULL ? name : "",
             error->line > 0 ? line : "", name != NULL ? ": " : "",
             error->message[0] != '\0' ? error->message : astar_status_text(status));
    PyObject *const result =
        status == ASTAR_OK
            ? Py_BuildValue("Ny#", spelt(log->notes), log->files != NULL ? log->files : "",
                            (Py_ssize_t)log->files_size)
            : none_or_raise(status == ASTAR_ERROR_OFF_MAP ? ASTAR_ERROR_ARGUMENT : status, reason);
    free(log->files);
    *log = (reader_log){0};
    return result;
}

static ptrdiff_t read_text(void *context, void *buffer, size_t capacity) {
    text_source *const rest = context;
    const size_t size = (size_t)rest->length < capacity ? (size_t)rest->length : capacity;
    memcpy(buffer, rest->text, size);
    rest->text += size;
    rest->length -= (Py_ssize_t)size;
    return (ptrdiff_t)size;
}

astar_source source_of(text_source *text) {
    return text->text != NULL ? (astar_source){read_text, text} : ASTAR_FROM_PATH;
}

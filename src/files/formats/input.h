/* A source with a buffer, so that a file's format can be detected before it is read. */
#ifndef FORMATS_INPUT_H
#define FORMATS_INPUT_H

#include "base/number.h"
#include "files/maps/raster.h"

enum {
    INPUT_CAPACITY = 1 << 16
};

typedef struct input {
    astar_source source;
    const astar_read_options *options;
    astar_allocator memory;
    size_t start; /* of the bytes not yet taken */
    size_t end;
    bool at_end;
    int error_number; /* errno, once the source has failed */
    char bytes[INPUT_CAPACITY];
} input;

/* NULL when out of memory. */
input *astar_input_create(astar_source source, const astar_read_options *options);
void astar_input_destroy(input *from);

/* Whether the input starts with these bytes. */
bool astar_input_starts_with(input *from, const char *signature, size_t length);

/* A whole file in memory, for libraries that need to seek. */
typedef struct file_bytes {
    uint8_t *bytes;
    size_t size;
    size_t capacity;
} file_bytes;

/* Reads until `held` has `wanted` bytes or the input ends. False when out of memory. */
bool astar_input_read_all(input *from, file_bytes *held, uint64_t wanted);

/* Buffers more without dropping any. False if there is no more, or no room. */
bool astar_input_buffer_more(input *from);

/* Buffers as much of the input's start as is needed to detect its format. */
void astar_input_look_ahead(input *from);

/* Takes up to `count` bytes: fewer only at the end, or after a failure. */
size_t astar_input_take(input *from, void *buffer, size_t count);

/* The next byte, or EOF. */
int astar_input_take_byte(input *from);

/* The same, without consuming it. */
int astar_input_peek_byte(input *from);

/* A source that gives the bytes not yet consumed. */
astar_source astar_input_rest(input *from);

static inline span input_buffered(const input *from) {
    return (span){from->bytes + from->start, from->end - from->start};
}

static inline bool input_starts_tiff(input *from) {
    return astar_input_starts_with(from, "II*\0", 4) || astar_input_starts_with(from, "MM\0*", 4) ||
           astar_input_starts_with(from, "II+\0", 4) || astar_input_starts_with(from, "MM\0+", 4);
}

/* The error for a file that ended too early. */
static inline astar_status input_ended_early(const input *from, astar_error *error) {
    errno = from->error_number;
    return from->error_number != 0 ? failed(error, ASTAR_ERROR_IO)
                                   : MALFORMED(error, 0, 0,
                                               "the file is truncated: it ends before the last "
                                               "cell that its header tells of");
}

/* A source, and the file that was opened for it if the caller gave only a path. */
typedef struct opened_source {
    astar_source source;
    FILE *file;
} opened_source;

static inline astar_status source_open(opened_source *opened, astar_source source, const char *path,
                                       const astar_read_options *options, astar_error *error) {
    *opened = (opened_source){source, NULL};
    if (source.read != NULL) {
        return ASTAR_OK;
    }
    opened->file = fopen(path, "rb");
    if (opened->file == NULL) {
        return failed(error, ASTAR_ERROR_IO);
    }
    if (options != NULL && options->on_file != NULL) {
        options->on_file(options->note_context, path);
    }
    opened->source = astar_source_from_file(opened->file);
    return ASTAR_OK;
}

static inline void source_close(const opened_source *opened) {
    if (opened->file != NULL) {
        fclose(opened->file);
    }
}

#endif

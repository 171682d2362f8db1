/* libtiff jumps about in a file, and a pipe cannot, so the file is held in memory. */
#include "formats/tiff.h"

#ifdef USES_TIFF

#include "base/array.h"

static void gather(tiff_file *file, uint64_t wanted) {
    file->has_no_memory |=
        file->from != NULL && !astar_input_read_all(file->from, &file->held, wanted);
}

static tmsize_t on_read(thandle_t handle, void *buffer, tmsize_t wanted) {
    tiff_file *const file = handle;
    gather(file, file->position + (uint64_t)wanted);
    const size_t count = file->position < file->held.size
                             ? MIN((size_t)wanted, file->held.size - (size_t)file->position)
                             : 0;
    if (count > 0) {
        memcpy(buffer, file->held.bytes + file->position, count);
    }
    file->position += count;
    file->ran_out |= count < (size_t)wanted;
    return (tmsize_t)count;
}

static tmsize_t on_write(thandle_t handle, void *buffer, tmsize_t count) {
    tiff_file *const file = handle;
    file_bytes *const held = &file->held;
    const size_t end = (size_t)file->position + (size_t)count;
    if (!ARRAY_RESERVE(&file->memory, held->bytes, held->capacity, end)) {
        file->has_no_memory = true;
        return -1;
    }
    if (end > held->size) {
        memset(held->bytes + held->size, 0, end - held->size);
        held->size = end;
    }
    memcpy(held->bytes + file->position, buffer, (size_t)count);
    file->position = end;
    return count;
}

static toff_t on_size(thandle_t handle) {
    gather(handle, UINT64_MAX);
    return ((tiff_file *)handle)->held.size;
}

static toff_t on_seek(thandle_t handle, toff_t offset, int whence) {
    tiff_file *const file = handle;
    if (whence != SEEK_CUR) {
        file->position = whence == SEEK_END ? on_size(handle) : 0;
    }
    return file->position += offset;
}

static int on_close(thandle_t handle) {
    (void)handle;
    return 0;
}

/* Warnings have no file as their context, and are dropped. */
PRINTF_LIKE(4, 0)
static int on_complaint(TIFF *tiff, void *context, const char *module, const char *format,
                        va_list arguments) {
    tiff_file *const file = context;
    (void)tiff;
    (void)module;
    if (file != NULL && file->complaint[0] == '\0') {
        vsnprintf(file->complaint, sizeof file->complaint, format, arguments);
    }
    return 1;
}

bool astar_tiff_open(tiff_file *file, const char *mode) {
    TIFFOpenOptions *const options = TIFFOpenOptionsAlloc();
    file->has_no_memory = options == NULL;
    if (options != NULL) {
        TIFFOpenOptionsSetErrorHandlerExtR(options, on_complaint, file);
        TIFFOpenOptionsSetWarningHandlerExtR(options, on_complaint, NULL);
        file->tiff = TIFFClientOpenExt("TIFF", mode, file, on_read, on_write, on_seek, on_close,
                                       on_size, NULL, NULL, options);
        TIFFOpenOptionsFree(options);
    }
    return file->tiff != NULL;
}

astar_status astar_tiff_failure(const tiff_file *file, astar_error *error) {
    if (file->has_no_memory) {
        return failed(error, ASTAR_ERROR_MEMORY);
    }
    return file->from != NULL && file->ran_out
               ? input_ended_early(file->from, error)
               : MALFORMED(error, 0, 0, "the TIFF is damaged or truncated: %s", file->complaint);
}

#endif

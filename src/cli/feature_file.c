#include "cli/feature_file.h"

#include "base/array.h"
#include "cli/input_file.h"
#include "cli/messages.h"

#include <sys/stat.h>
#include <unistd.h>

enum {
    READ_SIZE = 1 << 16
};

bool feature_file_buffer(feature_file *file) {
    struct stat status;
    if (strcmp(file->path, "-") != 0 &&
        (stat(file->path, &status) != 0 || S_ISREG(status.st_mode) || S_ISDIR(status.st_mode))) {
        return true;
    }
    input_file input;
    if (!input_open(&input, file->path)) {
        return input_refuse(&input);
    }
    size_t capacity = 0;
    ptrdiff_t count = 0;
    do {
        file->size += (size_t)count;
        must_fit(ARRAY_RESERVE(&LIBC_MEMORY, file->bytes, capacity, file->size + READ_SIZE));
        count = read(input.descriptor, file->bytes + file->size, READ_SIZE);
    } while (count > 0);
    const bool is_read = count == 0 || input_refuse(&input);
    input_close(&input);
    return is_read;
}

astar_status feature_file_read(const feature_file *file, const astar_map *map,
                               astar_feature_visitor visit, void *context) {
    input_file input = {.path = file->path, .descriptor = -1};
    FILE *const piped =
        file->bytes != NULL ? must_have(fmemopen(file->bytes, file->size, "rb")) : NULL;
    astar_read_options options = input_options(&input, NULL);
    options.id = file->id;
    options.crs = file->crs;
    options.note = file->is_quiet ? NULL : options.note;
    astar_error error;
    const astar_status status =
        piped != NULL || strcmp(file->path, "-") == 0
            ? astar_features_read(astar_source_from_file(piped != NULL ? piped : stdin), NULL, map,
                                  &options, visit, context, &error)
            : astar_features_load(file->path, map, &options, visit, context, &error);
    progress_erase();
    if (piped != NULL) {
        fclose(piped);
    }
    if (status == ASTAR_ERROR_IO) {
        say("cannot read %s: %s", file->path, error.message);
        return status;
    }
    if (status != ASTAR_OK && status != ASTAR_ERROR_CANCELLED &&
        !(map == NULL && status == ASTAR_ERROR_ARGUMENT)) {
        say_read_error(file->path, &error);
    }
    return status;
}

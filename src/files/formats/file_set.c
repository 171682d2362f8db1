#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): for realpath */

#include "files/formats/file_set.h"

#include "base/report.h"
#include "base/sidecars.h"

#include <stdlib.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#else
#include <unistd.h>
#endif

enum {
    MAX_SPARE_NAMES = 1000
};

static astar_status refuse(const file_set *set, const char *name) {
    const bool is_main = strcmp(name, set->path) == 0;
    describe_fault(set->error, 0, 0, "%.400s%s%s", is_main ? "" : name, is_main ? "" : ": ",
                   strerror(errno));
    return ASTAR_ERROR_IO;
}

/* Fails if the file exists. MinGW's C library does not know fopen's mode for that. */
static FILE *create_new(const char *name) {
#ifdef _WIN32
    const int descriptor = _open(name, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IWRITE);
    return descriptor >= 0 ? _fdopen(descriptor, "wb") : NULL;
#else
    return fopen(name, "wbx");
#endif
}

/* Makes a new file in the target's folder, and gives its name. NULL after a failure. */
static FILE *create_beside(const char *target, char **name) {
    const char *const slash = strrchr(target, '/');
    const int folder = slash != NULL ? (int)(slash - target) + 1 : 0;
    *name = malloc(PATH_SIZE);
    FILE *file = NULL;
    errno = *name != NULL ? EEXIST : ENOMEM;
    for (int i = 0; file == NULL && errno == EEXIST && i < MAX_SPARE_NAMES; i++) {
        snprintf(*name, PATH_SIZE, "%.*s.astar-%d", folder, target, i);
        file = create_new(*name);
    }
    if (file == NULL) {
        free(*name);
        *name = NULL;
    }
    return file;
}

/* A link is followed, and the old file's permissions are heeded and kept. */
static bool write_draft(set_file *file, const void *bytes, size_t size) {
    struct stat old;
    const bool exists = stat(file->target, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        errno = S_ISDIR(old.st_mode) ? EISDIR : EINVAL;
        return false;
    }
#ifndef _WIN32
    char *const linked =
        exists && access(file->target, W_OK) == 0 ? realpath(file->target, NULL) : NULL;
    if (linked != NULL) {
        free(file->target);
        file->target = linked;
    } else if (exists) {
        return false;
    }
#endif
    FILE *const draft = create_beside(file->target, &file->draft);
    bool is_written = draft != NULL && fwrite(bytes, 1, size, draft) == size && fflush(draft) == 0;
#ifndef _WIN32
    if (is_written && exists) {
        fchmod(fileno(draft), old.st_mode & 0777);
    }
    is_written = is_written && fsync(fileno(draft)) == 0;
#endif
    return draft != NULL && fclose(draft) == 0 && is_written;
}

astar_status astar_file_set_add(file_set *set, const char *ending, const void *bytes, size_t size) {
    char name[PATH_SIZE];
    sidecar_name(name, set->path, ending);
    for (size_t i = 0; i < set->count; i++) {
        if (strcmp(set->files[i].name, name) == 0) {
            return ASTAR_OK;
        }
    }
    assert(set->count < MAX_SET_FILES);
    set_file *const file = &set->files[set->count++];
    *file = (set_file){.name = strdup(name), .target = strdup(name)};
    if (file->name == NULL || file->target == NULL) {
        return failed(set->error, ASTAR_ERROR_MEMORY);
    }
    return bytes == NULL || write_draft(file, bytes, size) ? ASTAR_OK : refuse(set, name);
}

/* Not every system lets a rename replace a file, so the spare name is freed again first. */
static bool put_in_place(set_file *file) {
    struct stat old;
    if (stat(file->target, &old) == 0 && S_ISREG(old.st_mode)) {
        FILE *const spare = create_beside(file->target, &file->backup);
        if (spare == NULL || fclose(spare) != 0 || remove(file->backup) != 0 ||
            rename(file->target, file->backup) != 0) {
            free(file->backup);
            file->backup = NULL;
            return false;
        }
    }
    file->is_in_place = file->draft != NULL && rename(file->draft, file->target) == 0;
    return file->draft == NULL || file->is_in_place;
}

static void clean_up(set_file *file, bool succeeded) {
    if (file->is_in_place && !succeeded) {
        remove(file->target);
    } else if (!file->is_in_place && file->draft != NULL) {
        remove(file->draft);
    }
    if (file->backup != NULL && succeeded) {
        remove(file->backup);
    } else if (file->backup != NULL) {
        rename(file->backup, file->target);
    }
    free(file->name);
    free(file->target);
    free(file->draft);
    free(file->backup);
}

astar_status astar_file_set_finish(file_set *set, astar_status status) {
    for (size_t i = 0; status == ASTAR_OK && i < set->count; i++) {
        status = put_in_place(&set->files[i]) ? ASTAR_OK : refuse(set, set->files[i].name);
    }
    for (size_t i = 0; i < set->count; i++) {
        clean_up(&set->files[i], status == ASTAR_OK);
    }
    return status;
}

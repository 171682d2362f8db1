#include "cli/input_file.h"

#include "base/array.h"
#include "cli/messages.h"
#include "cli/overwrite_guard.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool input_open(input_file *file, const char *path) {
    guard_against_overwrite(path);
    *file = (input_file){.path = path,
                         .descriptor =
                             strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY)};
    return file->descriptor >= 0;
}

void input_close(input_file *file) {
    close(file->descriptor);
    progress_erase();
}

bool input_refuse(const input_file *file) {
    return REFUSE("cannot read %s: %s", file->path, strerror(errno));
}

static ptrdiff_t read_some(void *context, void *buffer, size_t capacity) {
    input_file *const file = context;
    if (file->size > 0) {
        progress_tick("reading the map", file->taken / file->size);
    }
    const ptrdiff_t count = read(file->descriptor, buffer, capacity);
    file->taken += (double)count;
    return count;
}

astar_source input_source(input_file *file) {
    return (astar_source){read_some, file};
}

typedef struct kept_pipe {
    const char *name;
    char *bytes;
    size_t size;
    struct kept_pipe *next;
} kept_pipe;

/* The pipes are kept until the program ends. */
static const kept_pipe *keep_pipe(const char *name) {
    enum {
        READ_SIZE = 1 << 16
    };
    static kept_pipe *pipes;
    for (const kept_pipe *kept = pipes; kept != NULL; kept = kept->next) {
        if (strcmp(kept->name, name) == 0) {
            return kept;
        }
    }
    kept_pipe *const made = must_have(malloc(sizeof *made));
    *made = (kept_pipe){.name = name, .next = pipes};
    pipes = made;
    input_file file;
    size_t capacity = 0;
    ptrdiff_t count = input_open(&file, name) ? 1 : -1;
    while (count > 0) {
        must_fit(ARRAY_RESERVE(&LIBC_MEMORY, made->bytes, capacity, made->size + READ_SIZE));
        count = read(file.descriptor, made->bytes + made->size, READ_SIZE);
        made->size += (size_t)MAX(count, 0);
    }
    if (count < 0) {
        input_refuse(&file);
        quick_exit(EXIT_BAD_INPUT);
    }
    input_close(&file);
    return made;
}

static ptrdiff_t read_kept(void *context, void *buffer, size_t capacity) {
    input_file *const file = context;
    const size_t count = MIN(capacity, file->kept->size - (size_t)file->taken);
    memcpy(buffer, file->kept->bytes + (size_t)file->taken, count);
    file->taken += (double)count;
    return (ptrdiff_t)count;
}

astar_source input_reopen(input_file *file, const char *name, const char **path) {
    struct stat status;
    const bool is_pipe =
        strcmp(name, "-") == 0 ||
        (stat(name, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
    *file = (input_file){.path = name, .descriptor = -1, .kept = is_pipe ? keep_pipe(name) : NULL};
    *path = is_pipe ? NULL : name;
    return is_pipe ? (astar_source){read_kept, file} : ASTAR_FROM_PATH;
}

bool input_finish(const input_file *file, astar_status status, const astar_error *error) {
    progress_erase();
    if (status == ASTAR_ERROR_IO) {
        say("cannot read %s: %s", file->path, error->message);
    } else if (status != ASTAR_OK) {
        say_read_error(file->path, error);
    }
    return status == ASTAR_OK;
}

static void say_note(void *file, const char *message) {
    say_once(((const input_file *)file)->path, message);
}

static void show_decoding(void *file, double share_done) {
    (void)file;
    progress_tick("reading the map", share_done);
}

static void guard_file(void *file, const char *path) {
    (void)file;
    guard_against_overwrite(path);
}

astar_read_options input_options(input_file *file, const astar_read_options *base) {
    astar_read_options options = base != NULL ? *base : (astar_read_options)ASTAR_READ_OPTIONS_INIT;
    options.note = say_note;
    options.progress = show_decoding;
    options.on_file = guard_file;
    options.note_context = file;
    return options;
}

void input_show_progress(input_file *file) {
    struct stat status;
    file->size = fstat(file->descriptor, &status) == 0 && S_ISREG(status.st_mode)
                     ? (double)status.st_size
                     : 0;
}

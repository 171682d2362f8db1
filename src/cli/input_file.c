#include "cli/input_file.h"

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

static void say_note(void *file, const char *message) {
    say_about_file(((const input_file *)file)->path, message);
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

#include "cli/overwrite_guard.h"

#include "base/array.h"
#include "base/sidecars.h"
#include "cli/messages.h"

#include <sys/stat.h>
#include <unistd.h>

/* A file is known by its device and inode, which are the same under all of its names. */
typedef struct used_file {
    dev_t device;
    ino_t inode;
    bool is_output;
} used_file;

static struct {
    used_file *files;
    size_t count;
    size_t capacity;
} used;

static void report(const char *name, bool is_output) {
    struct stat status;
    const int failed = strcmp(name, "-") == 0 ? fstat(STDIN_FILENO, &status) : stat(name, &status);
    if (failed != 0 || !S_ISREG(status.st_mode)) {
        return;
    }
    for (size_t i = 0; i < used.count; i++) {
        if (used.files[i].device != status.st_dev || used.files[i].inode != status.st_ino) {
            continue;
        }
        if (used.files[i].is_output != is_output) {
            say("%s is both an input and an output; choose another name for the output, so that "
                "the input is not lost",
                shown_path(name));
            quick_exit(EXIT_BAD_INPUT);
        }
        return;
    }
    must_fit(ARRAY_RESERVE(&LIBC_MEMORY, used.files, used.capacity, used.count + 1));
    used.files[used.count++] = (used_file){status.st_dev, status.st_ino, is_output};
}

void guard_against_overwrite(const char *input) {
    if (input != NULL) {
        report(input, false);
    }
}

void guard_check_output(const char *output) {
    report(output, true);
}

void guard_check_prj(const char *output) {
    char name[PATH_SIZE];
    sidecar_name(name, output, ".prj");
    report(name, true);
}

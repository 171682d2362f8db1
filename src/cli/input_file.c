#include "cli/input_file.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

int input_open(const char *path) {
    return strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY);
}

static ptrdiff_t read_some(void *descriptor, void *buffer, size_t capacity) {
    return read(*(const int *)descriptor, buffer, capacity);
}

astar_source input_source(int *descriptor) {
    return (astar_source){read_some, descriptor};
}

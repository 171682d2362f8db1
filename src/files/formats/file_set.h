/* Replaces several files together, or none of them. Each new file is first written beside its
 * place under another name. Then the old files step aside, and come back if anything fails. */
#ifndef FORMATS_FILE_SET_H
#define FORMATS_FILE_SET_H

#include "astar/io.h"

enum {
    MAX_SET_FILES = 16
};

typedef struct set_file {
    char *name;
    char *target; /* the same, with any link followed */
    char *draft;  /* NULL if the target is only to be removed */
    char *backup; /* NULL unless the old file has stepped aside */
    bool is_in_place;
} set_file;

typedef struct file_set {
    const char *path; /* of the main file */
    astar_error *error;
    set_file files[MAX_SET_FILES];
    size_t count;
} file_set;

/* Adds the file with this ending, as sidecar_name takes it. With NULL `bytes`, it is to be removed,
 * unless it was added before. */
astar_status astar_file_set_add(file_set *set, const char *ending, const void *bytes, size_t size);

/* Puts the files in place if `status` is ASTAR_OK, and cleans up either way. */
astar_status astar_file_set_finish(file_set *set, astar_status status);

#endif

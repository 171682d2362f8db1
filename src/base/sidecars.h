/* The names of the files that lie beside a raster or a shapefile. */
#ifndef FORMATS_SIDECARS_H
#define FORMATS_SIDECARS_H

#include "base/span.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

/* MSVC has the bits, but not POSIX's macros for them. */
#ifndef S_ISREG
#define S_ISREG(mode) (((mode)&S_IFMT) == S_IFREG)
#define S_ISDIR(mode) (((mode)&S_IFMT) == S_IFDIR)
#endif

enum {
    PATH_SIZE = 4200
};

/* A path's extension, with its dot; empty if it has none. */
static inline const char *extension_of(const char *path) {
    const char *const dot = strrchr(path, '.');
    return dot != NULL && strpbrk(dot, "/\\") == NULL ? dot : path + strlen(path);
}

/* An ending that starts with + is appended to the whole path. Any other replaces its extension. */
static inline void sidecar_name(char name[PATH_SIZE], const char *path, const char *ending) {
    const bool is_appended = ending[0] == '+';
    const size_t kept = strlen(path) - (is_appended ? 0 : strlen(extension_of(path)));
    snprintf(name, PATH_SIZE, "%.*s%s", (int)kept, path, ending + is_appended);
}

static inline bool has_sidecar(const char *path, const char *ending) {
    char name[PATH_SIZE];
    sidecar_name(name, path, ending);
    FILE *const file = fopen(name, "rb");
    return file != NULL && fclose(file) == 0;
}

static inline bool has_vector_name(const char *path) {
    return span_is_among(span_of(extension_of(path)), ".geojson .json .gpkg .shp .fgb .kml .gpx");
}

#endif

/* Finds and loads the GDAL module. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for dlmopen */

#include "files/formats/gdal_module.h"

#include "base/report.h"

#ifdef HAVE_GDAL

#include <dlfcn.h>

#define GDAL_MODULE_NAME "astar_gdal.so"

/* The system's loader replaces this with the folder of the file that this code is linked into. */
#ifdef __APPLE__
#define OWN_FOLDER "@loader_path/"
#else
#define OWN_FOLDER "$ORIGIN/"
#endif

static const char *const PLACES[] = {
    OWN_FOLDER GDAL_MODULE_NAME, /* the build tree, or the Python package */
#ifdef GDAL_MODULE_FOLDER
    OWN_FOLDER GDAL_MODULE_FROM_PROGRAM "/" GDAL_MODULE_NAME, /* the installed program */
    OWN_FOLDER "astar/" GDAL_MODULE_NAME,                     /* the installed shared library */
    GDAL_MODULE_NAME, /* another program, by the run path that CMake or pkg-config gave it */
    GDAL_MODULE_FOLDER "/" GDAL_MODULE_NAME
#endif
};

static void *open_library(const char *name) {
#ifdef __GLIBC__
    /* A sanitizer wraps dlopen, and the loader would then search the sanitizer's folders. */
    void *volatile const library = dlmopen(LM_ID_BASE, name, RTLD_LAZY);
#else
    void *volatile const library = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
#endif
    return library; /* Being volatile prevents a tail call, which would hide who the caller is. */
}

/* The module is never unloaded, so loading it again only finds it. */
const gdal_module *astar_gdal_load(const char *what, astar_error *error) {
    char reason[256] = "astar's " GDAL_MODULE_NAME " was not found";
    for (size_t i = 0; i < COUNT_OF(PLACES); i++) {
        void *const library = open_library(PLACES[i]);
        const gdal_module *const module =
            library != NULL ? dlsym(library, "ASTAR_GDAL_MODULE") : NULL;
        if (module != NULL && module->size == sizeof *module &&
            strcmp(module->version, ASTAR_VERSION) == 0) {
            return module;
        }
        const char *const failure = dlerror();
        if (failure != NULL && strstr(failure, GDAL_MODULE_NAME) == NULL) {
            snprintf(reason, sizeof reason, "%s", failure);
        }
    }
    /* Debian names the library's package after the version in its file name, as in libgdal32. */
    char version[8] = "-dev";
    sscanf(reason, "libgdal.so.%7[0-9]", version);
    describe_fault(error, 0, 0, "%s needs GDAL: %s; install libgdal%s%s", what, reason, version,
                   version[0] == '-' ? " and build again" : ", or libgdal-dev");
    return NULL;
}

#else

const gdal_module *astar_gdal_load(const char *what, astar_error *error) {
    needs_package(error, what, "libgdal-dev");
    return NULL;
}

#endif

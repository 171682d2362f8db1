/* The private binding of the package astar-grid. It passes numbers between the library and
 * web/package/src, which declares the same functions and reads the same structs. */
#ifndef WEB_BINDING_H
#define WEB_BINDING_H

#include "astar/astar.h"

/* Linters read these files as code for their own machine. */
#ifdef __wasm__
#define EXPORTED_AS(name) __attribute__((export_name(#name)))
#else
#define EXPORTED_AS(name)
#endif

/* Declares and begins a function that JavaScript can call. */
#define EXPORT(type, name, ...)                                                                    \
    EXPORTED_AS(name) type name(__VA_ARGS__);                                                      \
    type name(__VA_ARGS__)

/* What a call has to say beside its status. JavaScript reads it, and then clears it. */
typedef struct web_reply {
    void *made;         /* the object that the call made */
    const char *option; /* the one that was refused; may be NULL */
    char message[1024]; /* why the call failed, or a reader's notes; may be empty */
} web_reply;

extern web_reply reply;

/* Puts an error's message into the reply if the status is a failure, and returns the status. */
astar_status explained(astar_status status, const astar_error *error);

/* The same for the world's refusal of some options. */
astar_status refused(astar_status status, const astar_world *world, const astar_options *options);

#endif

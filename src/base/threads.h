/* Running work on several threads, for the front ends. The library itself starts none. */
#ifndef BASE_THREADS_H
#define BASE_THREADS_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct thread_work {
    void (*work)(void *item);
    void *item;
    pthread_t thread;
    bool is_started;
} thread_work;

static inline void *do_thread_work(void *given) {
    const thread_work *const own = given;
    own->work(own->item);
    return NULL;
}

/* An item that gets no thread of its own is done by the caller's. */
static inline void run_together(void (*work)(void *item), void *const *items, size_t count) {
    enum {
        MOST_THREADS = 16
    };
    thread_work all[MOST_THREADS];
    for (size_t i = 0; i < count && i < MOST_THREADS; i++) {
        all[i] = (thread_work){.work = work, .item = items[i]};
        all[i].is_started =
            i > 0 && pthread_create(&all[i].thread, NULL, do_thread_work, &all[i]) == 0;
    }
    for (size_t i = 0; i < count; i++) {
        if (i < MOST_THREADS && all[i].is_started) {
            pthread_join(all[i].thread, NULL);
        } else {
            work(items[i]);
        }
    }
}

#endif

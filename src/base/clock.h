/* A clock that never runs backwards. */
#ifndef BASE_CLOCK_H
#define BASE_CLOCK_H

#include <stdint.h>

#ifdef _WIN32

/* As in <windows.h>, whose thousands of macros would clash with our names. */
union _LARGE_INTEGER;
__declspec(dllimport) int __stdcall QueryPerformanceCounter(union _LARGE_INTEGER *ticks);
__declspec(dllimport) int __stdcall QueryPerformanceFrequency(union _LARGE_INTEGER *ticks);

static inline int64_t clock_nanoseconds(void) {
    int64_t ticks = 0;
    int64_t a_second = 1;
    QueryPerformanceCounter((union _LARGE_INTEGER *)&ticks);
    QueryPerformanceFrequency((union _LARGE_INTEGER *)&a_second);
    return ticks / a_second * 1000000000 + ticks % a_second * 1000000000 / a_second;
}

#else

#include <time.h>

static inline int64_t clock_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

#endif

static inline double clock_seconds(void) {
    return (double)clock_nanoseconds() * 1e-9;
}

#endif

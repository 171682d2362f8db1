#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for madvise */
#include "base/memory.h"

#ifdef __linux__
#include <sys/mman.h>
#endif

void astar_memory_expect_dense(const astar_allocator *memory, void *held, size_t bytes) {
#ifdef MADV_HUGEPAGE
    const size_t page = (size_t)1 << 16;
    if (memory->allocate == NULL && held != NULL && bytes >= (size_t)1 << 21) {
        const size_t skipped = (page - (uintptr_t)held % page) % page;
        madvise((char *)held + skipped, (bytes - skipped) / page * page, MADV_HUGEPAGE);
    }
#else
    (void)memory, (void)held, (void)bytes;
#endif
}

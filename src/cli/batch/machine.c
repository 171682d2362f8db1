#include "cli/batch/machine.h"

#include "base/compiler.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

uint64_t machine_cores(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (uint64_t)CPU_COUNT(&allowed) : 1;
}

static uint64_t container_memory(void) {
    char text[32] = "";
    FILE *const file = fopen("/sys/fs/cgroup/memory.max", "r");
    if (file == NULL) {
        return UINT64_MAX;
    }
    const uint64_t bytes = fgets(text, sizeof text, file) != NULL ? strtoull(text, NULL, 10) : 0;
    fclose(file);
    return bytes > 0 ? bytes : UINT64_MAX; /* it says "max" where there is no limit */
}

uint64_t machine_memory(void) {
    struct rlimit addresses = {RLIM_INFINITY, RLIM_INFINITY};
    struct rlimit data = addresses;
    getrlimit(RLIMIT_AS, &addresses);
    getrlimit(RLIMIT_DATA, &data);
    const uint64_t physical = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    const uint64_t container = container_memory();
    return MIN(MIN(physical, container), MIN(addresses.rlim_cur, data.rlim_cur));
}

/* How many cores, and how much memory, this process may use. */
#ifndef CLI_BATCH_MACHINE_H
#define CLI_BATCH_MACHINE_H

#include <stdint.h>

uint64_t machine_cores(void);

/* The least of the physical memory, the process's limits and its container's, in bytes. */
uint64_t machine_memory(void);

#endif

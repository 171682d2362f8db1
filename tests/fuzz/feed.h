/* What the fuzz targets share. */
#ifndef FUZZ_FEED_H
#define FUZZ_FEED_H

#include "astar/astar.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A prefix, then the fuzzer's bytes, at most `piece` at a time. */
typedef struct feed {
    const char *prefix;
    const uint8_t *data;
    size_t size;
    size_t piece;
} feed;

astar_source feed_source(feed *bytes);

/* Reads a map whole and in small pieces, and aborts unless both give the same. `prefix` is the
 * signature of a binary format, or "" for text. */
void fuzz_map(const char *prefix, const uint8_t *data, size_t size,
              const astar_read_options *options);

#endif

/* The grey level of a colour. */
#ifndef FORMATS_GREY_H
#define FORMATS_GREY_H

#include <stdint.h>

/* By the weights of Rec. 601, with no gamma correction. */
static inline uint16_t grey_of(uint32_t red, uint32_t green, uint32_t blue) {
    return (uint16_t)((299 * red + 587 * green + 114 * blue + 500) / 1000);
}

#endif

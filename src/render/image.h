/* Writing a figure as a file. Errors of the stream itself are left for the caller to find. */
#ifndef RENDER_IMAGE_H
#define RENDER_IMAGE_H

#include "render/figure.h"

typedef struct image_format {
    const char *extension;
    const char *missing_package; /* NULL unless the program was built without its library */
    bool animated;               /* it runs the panels' searches again, in slices */
    astar_status (*write)(FILE *out, const figure *sheet);
} image_format;

extern const image_format IMAGE_PNG;
extern const image_format IMAGE_SVG;
extern const image_format IMAGE_GIF;

#endif

/* The file that --image asks for. */
#ifndef CLI_OUTPUT_PICTURE_H
#define CLI_OUTPUT_PICTURE_H

#include "cli/args/settings.h"
#include "cli/output/file.h"
#include "render/image.h"

typedef struct picture {
    const image_format *format;
    output_file file;
    int32_t scale;
    bool labels;
} picture;

/* Opens the file, so that a bad name is refused before any long search. Without --image it does
 * nothing. Each returns false after saying why. Abandon `file` in the end. */
bool picture_open(picture *wanted, const output_settings *asked);

/* Lays the figure out. Its panels need their maps, but need not have been searched yet. */
bool picture_fit(const picture *wanted, figure *sheet);

/* The caller commits the file, once its other outputs are safe. */
bool picture_write(picture *wanted, const figure *sheet);

#endif

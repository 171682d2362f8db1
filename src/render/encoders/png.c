/* PNG pictures, through libpng. */
#include "render/image.h"

#ifdef HAVE_PNG

#include "render/canvas.h"

#include <png.h>
#include <stdlib.h>

_Static_assert(sizeof(colour) == 3, "pixels are passed to libpng as they are");

static astar_status write_png(FILE *out, const figure *sheet) {
    canvas picture = canvas_create(sheet->width, sheet->height);
    astar_status status = ASTAR_ERROR_MEMORY;
    if (picture.pixels != NULL && figure_paint(sheet, &picture.brush)) {
        png_image header = {.version = PNG_IMAGE_VERSION,
                            .width = (png_uint_32)sheet->width,
                            .height = (png_uint_32)sheet->height,
                            .format = PNG_FORMAT_RGB};
        if (png_image_write_to_stdio(&header, out, 0, picture.pixels, 0, NULL) || ferror(out)) {
            status = ASTAR_OK;
        }
    }
    free(picture.pixels);
    return status;
}

const image_format IMAGE_PNG = {.extension = ".png", .write = write_png};

#else

const image_format IMAGE_PNG = {.extension = ".png", .missing_package = "libpng-dev"};

#endif

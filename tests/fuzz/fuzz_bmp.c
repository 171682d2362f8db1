/* The header of a BMP image, which is checked before stb_image decodes the pixels. */
#include "feed.h"
#include "files/formats/image.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const astar_read_options options = ASTAR_READ_OPTIONS_INIT;
    if (size >= 32 && (data[28] == 1 || data[28] == 2)) {
        return 0; /* It is compressed, and so is GDAL's to read. */
    }
    feed bytes = {"BM", data, size, SIZE_MAX};
    input *const from = astar_input_create(feed_source(&bytes), &options);
    image pixels = {0};
    if (astar_image_read_bmp(from, &pixels, NULL) == ASTAR_OK &&
        (size_t)pixels.width * (size_t)pixels.height > 8 * size) {
        abort(); /* Pixels were made up. */
    }
    astar_image_free(&pixels, &from->memory);
    astar_input_destroy(from);
    return 0;
}

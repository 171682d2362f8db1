#include "formats/image.h"

#include <stdlib.h>

static bool starts_png(span start) {
    return start.length >= 4 && memcmp(start.text, "\x89PNG", 4) == 0;
}

static bool starts_netpbm(span start) {
    return start.length >= 3 && start.text[0] == 'P' && is_one_of(start.text[1], "123456") &&
           is_one_of(start.text[2], " \t\r\n#");
}

/* An editor may have put a byte-order mark before a plain PGM. */
static span after_byte_order_mark(span start) {
    return span_from(start, span_starts_with(start, "\xEF\xBB\xBF") ? 3 : 0);
}

bool astar_starts_image(input *from) {
    while (input_buffered(from).length < 6 && astar_input_look_further(from)) {
    }
    return starts_png(input_buffered(from)) ||
           starts_netpbm(after_byte_order_mark(input_buffered(from)));
}

astar_status astar_image_read(input *from, image *pixels, astar_error *error) {
    if (!astar_starts_image(from)) {
        return from->error_number != 0 ? input_ran_out(from, error)
                                       : MALFORMED(error, 0, 0, "this is not a PGM or PNG image");
    }
    if (starts_png(input_buffered(from))) {
        return astar_image_read_png(from, pixels, error);
    }
    from->start = from->end - after_byte_order_mark(input_buffered(from)).length;
    return astar_image_read_pgm(from, pixels, error);
}

astar_status astar_image_allocate(image *pixels, double width, double height, bool has_alpha,
                                  astar_error *error) {
    const astar_status status = check_size(error, 0, width, height);
    if (status != ASTAR_OK) {
        return status;
    }
    pixels->width = (int32_t)width;
    pixels->height = (int32_t)height;
    pixels->grey = malloc((size_t)(width * height));
    pixels->alpha = has_alpha ? malloc((size_t)(width * height)) : NULL;
    return pixels->grey == NULL || (has_alpha && pixels->alpha == NULL)
               ? failed(error, ASTAR_ERROR_MEMORY)
               : ASTAR_OK;
}

void astar_image_free(image *pixels) {
    free(pixels->grey);
    free(pixels->alpha);
    free(pixels->path);
}

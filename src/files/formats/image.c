#include "files/formats/image.h"

typedef astar_status (*image_reader)(input *from, image *pixels, astar_error *error);

/* An editor may have put a byte-order mark before a plain PGM. */
static bool starts_pnm(input *from) {
    const size_t mark = astar_input_starts_with(from, "\xEF\xBB\xBFP", 4) ? 3 : 0;
    while (input_buffered(from).length < mark + 3 && astar_input_buffer_more(from)) {
    }
    const span start = span_from(input_buffered(from), mark);
    const bool starts = start.length >= 3 && start.text[0] == 'P' &&
                        is_one_of(start.text[1], "123456") && is_one_of(start.text[2], " \t\r\n#");
    from->start += starts ? mark : 0;
    return starts;
}

static image_reader reader_for(input *from) {
    static const struct {
        const char *signature;
        size_t length;
        image_reader read;
    } kinds[] = {{"\x89PNG", 4, astar_image_read_png}, {"\xFF\xD8\xFF", 3, astar_image_read_jpeg}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (astar_input_starts_with(from, kinds[i].signature, kinds[i].length)) {
            return kinds[i].read;
        }
    }
    /* A title may begin with BM too, but it has no zero bytes. */
    if (astar_input_starts_with(from, "BM", 2)) {
        while (input_buffered(from).length < 18 && astar_input_buffer_more(from)) {
        }
        return input_buffered(from).length >= 18 && input_buffered(from).text[17] == '\0'
                   ? astar_image_read_bmp
                   : NULL;
    }
    return starts_pnm(from) ? astar_image_read_pnm : NULL;
}

bool astar_starts_image(input *from) {
    return reader_for(from) != NULL;
}

astar_status astar_image_read(input *from, image *pixels, astar_error *error) {
    const image_reader read = input_starts_tiff(from) ? astar_image_read_gdal : reader_for(from);
    if (read == NULL) {
        return from->error_number != 0
                   ? input_ended_early(from, error)
                   : MALFORMED(error, 0, 0,
                               "this is not a PGM, PBM, PPM, PNG, BMP, JPEG or TIFF image");
    }
    return read(from, pixels, error);
}

astar_status astar_image_allocate(input *from, image *pixels, double width, double height,
                                  bool has_alpha, astar_error *error) {
    const astar_status status = check_size(error, 0, width, height);
    if (status != ASTAR_OK) {
        return status;
    }
    pixels->width = (int32_t)width;
    pixels->height = (int32_t)height;
    pixels->white = UINT8_MAX;
    pixels->grey = memory_take(&from->memory, (size_t)(width * height), sizeof *pixels->grey);
    pixels->alpha = has_alpha ? memory_take(&from->memory, (size_t)(width * height), 1) : NULL;
    return pixels->grey == NULL || (has_alpha && pixels->alpha == NULL)
               ? failed(error, ASTAR_ERROR_MEMORY)
               : ASTAR_OK;
}

void astar_image_free(image *pixels, const astar_allocator *memory) {
    memory_free(memory, pixels->grey);
    memory_free(memory, pixels->alpha);
    memory_free(memory, pixels->path);
}

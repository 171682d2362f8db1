/* BMP images, through stb_image, or through GDAL if they are compressed. */
#include "files/formats/image.h"

#ifdef HAVE_STB

#include <stb/stb_image.h>

static uint64_t number_at(const file_bytes *file, size_t at, size_t size) {
    uint64_t number = 0;
    for (size_t i = 0; i < size && at + i < file->size; i++) {
        number |= (uint64_t)file->bytes[at + i] << 8 * i;
    }
    return number;
}

/* stb_image would fill what is missing with black, so the size is checked here. */
static astar_status check_header(input *from, const file_bytes *file, image *pixels,
                                 astar_error *error) {
    const bool is_old = number_at(file, 14, 4) == 12;
    const size_t size = is_old ? 2 : 4;
    const double width = (int32_t)number_at(file, 18, size);
    const double height = fabs((double)(int32_t)number_at(file, 18 + size, size));
    const uint64_t bits = number_at(file, 20 + 2 * size, 2);

    const astar_status status =
        astar_image_allocate(from, pixels, width, height, bits == 32, error);
    /* Rows are padded to four bytes, but some programs do not pad the last one. */
    const double needed = (double)number_at(file, 10, 4) +
                          (height - 1) * 4 * ceil(width * (double)bits / 32) +
                          ceil(width * (double)bits / 8);
    return status == ASTAR_OK && (double)file->size < needed ? input_ended_early(from, error)
                                                             : status;
}

static astar_status decode(const file_bytes *file, image *pixels, astar_error *error) {
    int width = 0;
    int height = 0;
    int channels = 0;
    uint8_t *const rgba = stbi_load_from_memory(file->bytes, (int)MIN(file->size, INT32_MAX),
                                                &width, &height, &channels, 4);
    const bool is_whole = rgba != NULL && width == pixels->width && height == pixels->height;
    for (size_t i = 0; is_whole && i < (size_t)width * (size_t)height; i++) {
        pixels->grey[i] = grey_of(rgba[4 * i], rgba[4 * i + 1], rgba[4 * i + 2]);
        if (pixels->alpha != NULL) {
            pixels->alpha[i] = rgba[4 * i + 3];
        }
    }
    stbi_image_free(rgba);
    return is_whole
               ? ASTAR_OK
               : MALFORMED(error, 0, 0,
                           "the BMP is damaged, or of a kind that is not read; save it as PNG");
}

/* stb_image does not read run-length encoding, which a header of 40 bytes or more can name. */
static bool is_compressed(input *from) {
    while (input_buffered(from).length < 34 && astar_input_buffer_more(from)) {
    }
    const span start = input_buffered(from);
    return start.length >= 34 && start.text[14] != 12 &&
           (start.text[30] == 1 || start.text[30] == 2);
}

astar_status astar_image_read_bmp(input *from, image *pixels, astar_error *error) {
    if (is_compressed(from)) {
        return astar_image_read_gdal(from, pixels, error);
    }
    file_bytes file = {0};
    astar_status status = astar_input_read_all(from, &file, INT32_MAX)
                              ? check_header(from, &file, pixels, error)
                              : failed(error, ASTAR_ERROR_MEMORY);
    status = status == ASTAR_OK ? decode(&file, pixels, error) : status;
    memory_free(&from->memory, file.bytes);
    return status;
}

#else

astar_status astar_image_read_bmp(input *from, image *pixels, astar_error *error) {
    (void)from;
    (void)pixels;
    return needs_package(error, "reading BMP", "libstb-dev");
}

#endif

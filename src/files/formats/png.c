/* PNG images of any colour type and depth, through libpng. */
#include "files/formats/image.h"

#ifdef HAVE_PNG

#include <png.h>
#include <stdlib.h>

typedef struct png_job {
    input *from;
    astar_error *error;
    astar_status status;
    uint8_t *rows;
} png_job;

static void on_error(png_structp png, png_const_charp message) {
    png_job *const job = png_get_error_ptr(png);
    if (job->status == ASTAR_OK) {
        job->status = MALFORMED(job->error, 0, 0, "the PNG is damaged: %s", message);
    }
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static void on_read(png_structp png, png_bytep buffer, size_t count) {
    png_job *const job = png_get_io_ptr(png);
    if (astar_input_take(job->from, buffer, count) != count) {
        job->status = input_ended_early(job->from, job->error);
        png_error(png, "truncated");
    }
}

/* A sample has one byte, or two with the high one first. */
static void store_row(image *pixels, size_t y, const uint8_t *row, size_t channels) {
    const size_t width = (size_t)pixels->width;
    const size_t size = pixels->white > UINT8_MAX ? 2 : 1;
    for (size_t x = 0; x < width; x++) {
        uint32_t samples[4] = {0};
        for (size_t channel = 0; channel < channels; channel++, row += size) {
            samples[channel] = size == 2 ? row[0] * 256U + row[1] : row[0];
        }
        pixels->grey[y * width + x] =
            channels < 3 ? (uint16_t)samples[0] : grey_of(samples[0], samples[1], samples[2]);
        if (pixels->alpha != NULL) {
            pixels->alpha[y * width + x] =
                (uint8_t)(size == 2 ? (samples[channels - 1] + 128) / 257 : samples[channels - 1]);
        }
    }
}

static astar_status decode(png_structp png, png_infop info, png_job *job, image *pixels) {
    png_set_read_fn(png, job, on_read);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(png, info);
    const size_t height = png_get_image_height(png, info);
    const bool has_alpha = (png_get_color_type(png, info) & PNG_COLOR_MASK_ALPHA) != 0 ||
                           png_get_valid(png, info, PNG_INFO_tRNS) != 0;
    const astar_status status = astar_image_allocate(
        job->from, pixels, png_get_image_width(png, info), (double)height, has_alpha, job->error);
    if (status != ASTAR_OK) {
        return status;
    }
    png_set_expand(png);
    pixels->white = png_get_bit_depth(png, info) == 16 ? UINT16_MAX : UINT8_MAX;
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    /* An interlaced image returns to each row, so all of them must be kept. */
    const size_t kept_rows = passes > 1 ? height : 1;
    const size_t row_bytes = png_get_rowbytes(png, info);
    job->rows = memory_zeroed(&job->from->memory, kept_rows, row_bytes);
    if (job->rows == NULL) {
        return failed(job->error, ASTAR_ERROR_MEMORY);
    }
    for (int pass = 1; pass <= passes; pass++) {
        for (size_t y = 0; y < height; y++) {
            uint8_t *const row = job->rows + (passes > 1 ? y * row_bytes : 0);
            png_read_row(png, row, NULL);
            if (pass == passes) {
                store_row(pixels, y, row, png_get_channels(png, info));
            }
        }
    }
    png_read_end(png, NULL);
    return ASTAR_OK;
}

/* libpng reports errors by a jump back to here. */
static void decode_guarded(png_structp png, png_infop info, png_job *job, image *pixels) {
    if (setjmp(png_jmpbuf(png)) == 0) {
        job->status = decode(png, info, job, pixels);
    }
}

astar_status astar_image_read_png(input *from, image *pixels, astar_error *error) {
    png_job job = {.from = from, .error = error};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &job, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    if (info == NULL) {
        job.status = failed(error, ASTAR_ERROR_MEMORY);
    } else {
        decode_guarded(png, info, &job, pixels);
    }
    png_destroy_read_struct(&png, &info, NULL);
    memory_free(&from->memory, job.rows);
    return job.status;
}

#else

astar_status astar_image_read_png(input *from, image *pixels, astar_error *error) {
    (void)from;
    (void)pixels;
    return needs_package(error, "reading PNG", "libpng-dev");
}

#endif

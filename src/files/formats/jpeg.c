/* JPEG images, through libjpeg. */
#include "files/formats/image.h"

#ifdef HAVE_JPEG

#include <jerror.h>
#include <jpeglib.h>
#include <setjmp.h>

typedef struct jpeg_job {
    struct jpeg_error_mgr errors;
    struct jpeg_decompress_struct decoder;
    jmp_buf escape;
    file_bytes file;
    astar_status status;
    astar_error *error;
} jpeg_job;

static void on_error(j_common_ptr decoder) {
    jpeg_job *const job = (jpeg_job *)decoder->err;
    char message[JMSG_LENGTH_MAX];
    job->errors.format_message(decoder, message);
    job->status = MALFORMED(job->error, 0, 0, "the JPEG is damaged or truncated: %s", message);
    longjmp(job->escape, 1);
}

/* After most of its warnings, libjpeg would go on and make the missing pixels up. */
static void on_message(j_common_ptr decoder, int level) {
    const int code = decoder->err->msg_code;
    if (level < 0 && code != JWRN_JFIF_MAJOR && code != JWRN_ADOBE_XFORM &&
        code != JWRN_EXTRANEOUS_DATA) {
        on_error(decoder);
    }
}

/* From cyan, magenta, yellow and black. Adobe's files store how much of the paper each ink leaves
 * bare. */
static uint16_t grey_of_inks(const JSAMPLE inks[4], bool is_adobes) {
    uint32_t bare[4];
    for (size_t i = 0; i < 4; i++) {
        bare[i] = is_adobes ? inks[i] : (uint32_t)UINT8_MAX - inks[i];
    }
    return (uint16_t)(grey_of(bare[0], bare[1], bare[2]) * bare[3] / UINT8_MAX);
}

static astar_status decode(jpeg_job *job, input *from, image *pixels) {
    struct jpeg_decompress_struct *const decoder = &job->decoder;
    jpeg_create_decompress(decoder);
    jpeg_mem_src(decoder, job->file.bytes, (unsigned long)job->file.size);
    jpeg_read_header(decoder, TRUE);
    const astar_status status = astar_image_allocate(from, pixels, decoder->image_width,
                                                     decoder->image_height, false, job->error);
    if (status != ASTAR_OK) {
        return status;
    }
    const bool has_inks = decoder->num_components == 4;
    decoder->out_color_space = has_inks ? JCS_CMYK : JCS_GRAYSCALE;
    jpeg_start_decompress(decoder);
    JSAMPARRAY rows = decoder->mem->alloc_sarray((j_common_ptr)decoder, JPOOL_IMAGE,
                                                 4 * decoder->output_width, 1);
    for (uint16_t *next = pixels->grey; decoder->output_scanline < decoder->output_height;) {
        jpeg_read_scanlines(decoder, rows, 1);
        for (size_t x = 0; x < decoder->output_width; x++) {
            *next++ =
                has_inks ? grey_of_inks(rows[0] + 4 * x, decoder->saw_Adobe_marker) : rows[0][x];
        }
    }
    return ASTAR_OK;
}

/* libjpeg reports errors by a jump back to here. */
static void decode_guarded(jpeg_job *job, input *from, image *pixels) {
    if (setjmp(job->escape) == 0) {
        job->status = decode(job, from, pixels);
    }
}

astar_status astar_image_read_jpeg(input *from, image *pixels, astar_error *error) {
    jpeg_job job = {.error = error};
    job.decoder.err = jpeg_std_error(&job.errors);
    job.errors.error_exit = on_error;
    job.errors.emit_message = on_message;
    if (astar_input_read_all(from, &job.file, UINT32_MAX)) {
        decode_guarded(&job, from, pixels);
        jpeg_destroy_decompress(&job.decoder);
    } else {
        job.status = failed(error, ASTAR_ERROR_MEMORY);
    }
    memory_free(&from->memory, job.file.bytes);
    return job.status;
}

#else

astar_status astar_image_read_jpeg(input *from, image *pixels, astar_error *error) {
    (void)from;
    (void)pixels;
    return needs_package(error, "reading JPEG", "libjpeg-dev");
}

#endif

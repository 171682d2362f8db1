/* Netpbm's images: bitmaps, greys and colours, as P1 to P3 in decimal or P4 to P6 in bytes. */
#include "files/formats/image.h"

typedef struct pnm_kind {
    bool is_plain;
    bool is_bitmap;
    size_t channels;
    double maxval;
} pnm_kind;

static bool is_space(int c) {
    return c != EOF && is_one_of((char)c, " \t\r\n\v\f");
}

/* Returns the byte that ends a comment, or `c` if it starts none. */
static int skip_comment(input *from, int c) {
    if (c == '#') {
        while (c != '\n' && c != '\r' && c != EOF) {
            c = astar_input_take_byte(from);
        }
    }
    return c;
}

static int skip_spaces(input *from) {
    int c = ' ';
    while (is_space(c)) {
        c = skip_comment(from, astar_input_take_byte(from));
    }
    return c;
}

/* Takes a number and the one blank that ends it. */
static astar_status take_number(input *from, const char *what, double *value, astar_error *error) {
    int c = skip_spaces(from);
    if (c == EOF) {
        return input_ended_early(from, error);
    }
    *value = 0;
    for (; c != EOF && is_digit((char)c) && *value < 1e15; c = astar_input_take_byte(from)) {
        *value = *value * 10 + (c - '0');
    }
    c = skip_comment(from, c);
    return c == EOF || is_space(c)
               ? ASTAR_OK
               : MALFORMED(error, 0, 0, "expected a whole number for the image's %s", what);
}

static astar_status take_sample(input *from, bool plain, double maxval, double *sample,
                                astar_error *error) {
    if (plain) {
        return take_number(from, "next pixel", sample, error);
    }
    const int high = maxval > UINT8_MAX ? astar_input_take_byte(from) : 0;
    const int low = astar_input_take_byte(from);
    *sample = high * 256 + low;
    return low == EOF ? input_ended_early(from, error) : ASTAR_OK;
}

/* In a bitmap, 1 is black. Plain bits need no spaces, and packed rows begin at whole bytes. */
static astar_status read_bits(input *from, bool plain, image *pixels, astar_error *error) {
    uint16_t *next = pixels->grey;
    for (int32_t y = 0; y < pixels->height; y++) {
        int byte = 0;
        for (int32_t x = 0; x < pixels->width; x++) {
            if (plain || x % 8 == 0) {
                byte = plain ? skip_spaces(from) : astar_input_take_byte(from);
            }
            if (byte == EOF) {
                return input_ended_early(from, error);
            }
            if (plain && byte != '0' && byte != '1') {
                return MALFORMED(error, 0, 0, "pixel %d,%d of the bitmap is neither 0 nor 1",
                                 (int)x, (int)y);
            }
            *next++ = (byte >> (plain ? 0 : 7 - x % 8) & 1) != 0 ? 0 : UINT8_MAX;
        }
    }
    return ASTAR_OK;
}

static astar_status read_bytes(input *from, image *pixels, astar_error *error) {
    uint8_t row[ASTAR_MAX_SIDE];
    const size_t width = (size_t)pixels->width;
    for (size_t y = 0; y < (size_t)pixels->height; y++) {
        if (astar_input_take(from, row, width) < width) {
            return input_ended_early(from, error);
        }
        for (size_t x = 0; x < width; x++) {
            pixels->grey[y * width + x] = row[x];
        }
    }
    return ASTAR_OK;
}

static astar_status read_samples(input *from, pnm_kind kind, image *pixels, astar_error *error) {
    if (kind.is_bitmap) {
        return read_bits(from, kind.is_plain, pixels, error);
    }
    if (!kind.is_plain && kind.channels == 1 && kind.maxval == UINT8_MAX) {
        return read_bytes(from, pixels, error);
    }
    pixels->white = (uint32_t)kind.maxval;
    for (size_t i = 0; i < (size_t)pixels->width * (size_t)pixels->height; i++) {
        uint32_t samples[3] = {0};
        for (size_t channel = 0; channel < kind.channels; channel++) {
            double sample = 0;
            const astar_status status =
                take_sample(from, kind.is_plain, kind.maxval, &sample, error);
            if (status != ASTAR_OK) {
                return status;
            }
            if (sample > kind.maxval) {
                return MALFORMED(
                    error, 0, 0, "pixel %zu,%zu is %.0f, above the image's maxval of %.0f",
                    i % (size_t)pixels->width, i / (size_t)pixels->width, sample, kind.maxval);
            }
            samples[channel] = (uint32_t)sample;
        }
        pixels->grey[i] =
            kind.channels == 1 ? (uint16_t)samples[0] : grey_of(samples[0], samples[1], samples[2]);
    }
    return ASTAR_OK;
}

/* More pixels mean a wrong size in the header, or line endings changed in a binary file. Either
 * would shift every row. A second image may follow, as the format allows. */
static astar_status check_end(input *from, bool plain, bool header_ends_in_crlf,
                              astar_error *error) {
    int c = astar_input_take_byte(from);
    if (c != EOF && !plain && header_ends_in_crlf) {
        return MALFORMED(error, 0, 0,
                         "this binary image was saved with Windows line endings, which "
                         "shifts its pixels; copy it again as binary");
    }
    for (c = skip_comment(from, c); is_space(c);) {
        c = skip_comment(from, astar_input_take_byte(from));
    }
    return c == EOF || c == 'P'
               ? ASTAR_OK
               : MALFORMED(error, 0, 0, "the image has more pixels than its header's size");
}

astar_status astar_image_read_pnm(input *from, image *pixels, astar_error *error) {
    astar_input_take_byte(from);
    const int number = astar_input_take_byte(from) - '0';
    static const char *const names[] = {"width", "height", "maxval"};
    double header[COUNT_OF(names)] = {0, 0, 1};
    astar_status status = ASTAR_OK;
    for (size_t i = 0; status == ASTAR_OK && i < (number % 3 == 1 ? 2 : COUNT_OF(names)); i++) {
        status = take_number(from, names[i], &header[i], error);
    }
    const bool crlf = from->start > 0 && from->bytes[from->start - 1] == '\r' &&
                      astar_input_peek_byte(from) == '\n';
    if (status == ASTAR_OK && (header[2] < 1 || header[2] > UINT16_MAX)) {
        status = MALFORMED(error, 0, 0, "the image's maxval must be from 1 to 65535, not %.0f",
                           header[2]);
    }
    if (status == ASTAR_OK) {
        status = astar_image_allocate(from, pixels, header[0], header[1], false, error);
    }
    const pnm_kind kind = {number <= 3, number % 3 == 1, number % 3 == 0 ? 3 : 1, header[2]};
    status = status == ASTAR_OK ? read_samples(from, kind, pixels, error) : status;
    return status == ASTAR_OK ? check_end(from, kind.is_plain, crlf, error) : status;
}

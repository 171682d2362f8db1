/* Netpbm's grey images: P2 has decimal samples, P5 has one or two bytes for each. */
#include "formats/image.h"

#include <inttypes.h>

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

/* Takes a number and the one blank that ends it. */
static astar_status take_number(input *from, const char *what, double *value, astar_error *error) {
    int c = ' ';
    while (is_space(c)) {
        c = skip_comment(from, astar_input_take_byte(from));
    }
    if (c == EOF) {
        return input_ran_out(from, error);
    }
    *value = 0;
    for (; c != EOF && is_digit((char)c) && *value < 1e15; c = astar_input_take_byte(from)) {
        *value = *value * 10 + (c - '0');
    }
    c = skip_comment(from, c);
    return c == EOF || is_space(c)
               ? ASTAR_OK
               : MALFORMED(error, 0, 0, "expected a whole number for the PGM's %s", what);
}

static astar_status take_sample(input *from, bool plain, double maxval, double *sample,
                                astar_error *error) {
    if (plain) {
        return take_number(from, "next pixel", sample, error);
    }
    const int high = maxval > UINT8_MAX ? astar_input_take_byte(from) : 0;
    const int low = astar_input_take_byte(from);
    *sample = high * 256 + low;
    return low == EOF ? input_ran_out(from, error) : ASTAR_OK;
}

static astar_status read_samples(input *from, bool plain, double maxval, image *pixels,
                                 astar_error *error) {
    const size_t count = (size_t)pixels->width * (size_t)pixels->height;
    if (!plain && maxval == UINT8_MAX) {
        return astar_input_take(from, pixels->grey, count) == count ? ASTAR_OK
                                                                    : input_ran_out(from, error);
    }
    for (size_t i = 0; i < count; i++) {
        double sample = 0;
        const astar_status status = take_sample(from, plain, maxval, &sample, error);
        if (status != ASTAR_OK) {
            return status;
        }
        if (sample > maxval) {
            return MALFORMED(error, 0, 0, "pixel %zu,%zu is %.0f, above the PGM's maxval of %.0f",
                             i % (size_t)pixels->width, i / (size_t)pixels->width, sample, maxval);
        }
        pixels->grey[i] = (uint8_t)lround(sample * UINT8_MAX / maxval);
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
                         "this binary PGM was saved with Windows line endings, which "
                         "shifts its pixels; copy it again as binary");
    }
    for (c = skip_comment(from, c); is_space(c);) {
        c = skip_comment(from, astar_input_take_byte(from));
    }
    return c == EOF || c == 'P'
               ? ASTAR_OK
               : MALFORMED(error, 0, 0, "the PGM has more pixels than its header's size");
}

astar_status astar_image_read_pgm(input *from, image *pixels, astar_error *error) {
    astar_input_take_byte(from);
    const int kind = astar_input_take_byte(from);
    if (kind != '2' && kind != '5') {
        return MALFORMED(error, 0, 0, "P%c is not a grey image; convert it to PGM (P2, P5) or PNG",
                         kind);
    }
    static const char *const names[] = {"width", "height", "maxval"};
    double header[COUNT_OF(names)] = {0};
    astar_status status = ASTAR_OK;
    for (size_t i = 0; status == ASTAR_OK && i < COUNT_OF(names); i++) {
        status = take_number(from, names[i], &header[i], error);
    }
    const bool crlf = from->start > 0 && from->bytes[from->start - 1] == '\r' &&
                      astar_input_peek_byte(from) == '\n';
    if (status == ASTAR_OK && (header[2] < 1 || header[2] > UINT16_MAX)) {
        status =
            MALFORMED(error, 0, 0, "the PGM's maxval must be from 1 to 65535, not %.0f", header[2]);
    }
    if (status == ASTAR_OK) {
        status = astar_image_allocate(pixels, header[0], header[1], false, error);
    }
    if (status == ASTAR_OK) {
        status = read_samples(from, kind == '2', header[2], pixels, error);
    }
    return status == ASTAR_OK ? check_end(from, kind == '2', crlf, error) : status;
}

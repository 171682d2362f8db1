/* NumPy's .npy: a signature, a version, a Python dict as text, and then the numbers. */
#include "files/formats/rasters.h"

enum {
    LONGEST_HEADER = 1 << 14,
    CHUNK_BYTES = 1 << 13
};

typedef struct npy_header {
    char kind;
    size_t size;
    bool is_swapped;
    bool is_by_columns;
    double shape[2];
} npy_header;

/* Returns the text after a key of the dict, or nothing if the key is missing. */
static span value_of(const char *dict, const char *key) {
    const char *const at = strstr(dict, key);
    return span_trim(span_of(at != NULL ? at + strlen(key) : ""), "'\": ");
}

static astar_status read_type(const char *dict, npy_header *header, astar_error *error) {
    span rest = value_of(dict, "descr");
    if (span_starts_with(rest, "[")) {
        return MALFORMED(error, 0, 0, "this array has named fields; save one of them");
    }
    const span type = span_take_word(&rest, "'\"");
    if (type.length == 3 && is_one_of(type.text[0], "<>|=") && is_one_of(type.text[1], "biuf") &&
        is_one_of(type.text[2], type.text[1] == 'f' ? "248" : "1248")) {
        header->kind = type.text[1];
        header->size = (size_t)(type.text[2] - '0');
        header->is_swapped = type.text[0] == (IS_BIG_ENDIAN ? '<' : '>');
        return ASTAR_OK;
    }
    static const char *const names[] = {"Oobject",   "ccomplex",   "Utext",       "Stext",
                                        "Mdatetime", "mtimedelta", "flong double"};
    const char *name = "unknown";
    for (size_t i = 0; type.length > 1 && i < COUNT_OF(names); i++) {
        name = names[i][0] == type.text[1] ? names[i] + 1 : name;
    }
    return MALFORMED(error, 0, 0,
                     "this array's type is '%.*s' (%s); save it as bool, an integer, or a float of "
                     "up to 64 bits",
                     QUOTED(type), name);
}

static astar_status read_shape(const char *dict, npy_header *header, astar_error *error) {
    span rest = value_of(dict, "shape");
    const span whole = span_starts_with(rest, "(") ? span_take_word(&rest, ")") : span_of("(?");
    size_t count = 0;
    rest = whole;
    for (span word; (word = span_take_word(&rest, "(, L")).length > 0; count++) {
        if (!parse_whole(word, &header->shape[MIN(count, 1)])) {
            return MALFORMED(error, 0, 0, "the .npy header has no shape that can be read");
        }
    }
    return count == 2 ? ASTAR_OK
                      : MALFORMED(error, 0, 0,
                                  "this array has %zu dimensions, of shape %.*s); a map has 2",
                                  count, QUOTED(whole));
}

static astar_status read_header(input *from, npy_header *header, astar_error *error) {
    uint8_t start[12] = {0};
    char dict[LONGEST_HEADER + 1];
    if (astar_input_take(from, start, 10) < 10 ||
        (start[6] > 1 && astar_input_take(from, start + 10, 2) < 2)) {
        return input_ended_early(from, error);
    }
    const uint64_t length = load_word(start + 4) >> 32;
    if (start[6] < 1 || start[6] > 3 || length > LONGEST_HEADER) {
        return MALFORMED(error, 0, 0,
                         "this .npy file has version %d and a header of %llu bytes; versions 1 to "
                         "3 of a plain array are read",
                         start[6], (unsigned long long)length);
    }
    if (astar_input_take(from, dict, (size_t)length) < length) {
        return input_ended_early(from, error);
    }
    dict[length] = '\0';
    const span order = value_of(dict, "fortran_order");
    header->is_by_columns = span_starts_with(order, "true");
    if (!header->is_by_columns && !span_starts_with(order, "false")) {
        return MALFORMED(error, 0, 0, "the .npy header does not say its fortran_order");
    }
    const astar_status status = read_type(dict, header, error);
    return status == ASTAR_OK ? read_shape(dict, header, error) : status;
}

/* IEEE 754's half precision has a sign, 5 bits of exponent and 10 of fraction. */
static double half_to_double(uint16_t bits) {
    const int exponent = bits >> 10 & 31;
    const int fraction = bits & 1023;
    const double size =
        exponent == 0 ? ldexp(fraction, -24) : ldexp(1024 + fraction, exponent - 25);
    return exponent == 31 ? (double)NAN : size * (bits >> 15 == 0 ? 1 : -1);
}

/* A number in the machine's byte order. The kind is NumPy's: f, i, or else unsigned. */
static inline double sample_at(const uint8_t *bytes, char kind, size_t size) {
    union {
        uint8_t u8;
        uint16_t u16;
        uint32_t u32;
        uint64_t u64;
        int8_t i8;
        int16_t i16;
        int32_t i32;
        int64_t i64;
        float f32;
        double f64;
    } sample;
    switch (size) {
    case 1:
        sample.u8 = *bytes;
        return kind == 'i' ? (double)sample.i8 : (double)sample.u8;
    case 2:
        memcpy(&sample, bytes, 2);
        if (kind == 'f') {
            return half_to_double(sample.u16);
        }
        return kind == 'i' ? (double)sample.i16 : (double)sample.u16;
    case 4:
        memcpy(&sample, bytes, 4);
        if (kind == 'f') {
            return sample.f32;
        }
        return kind == 'i' ? (double)sample.i32 : (double)sample.u32;
    default:
        memcpy(&sample, bytes, 8);
        if (kind == 'f') {
            return sample.f64;
        }
        return kind == 'i' ? (double)sample.i64 : (double)sample.u64;
    }
}

static void reverse_bytes(uint8_t *bytes, size_t size) {
    for (size_t low = 0, high = size - 1; low < high; low++, high--) {
        const uint8_t swapped = bytes[low];
        bytes[low] = bytes[high];
        bytes[high] = swapped;
    }
}

/* An array that is stored by columns is read as its transpose. So the cells are filled in the
 * file's order, and a truncated file touches little memory. */
static astar_status read_numbers(input *from, const npy_header *header, raster *cells,
                                 astar_error *error) {
    const uint64_t count = (uint64_t)header->shape[0] * (uint64_t)header->shape[1];
    const int64_t line_length = (int64_t)header->shape[!header->is_by_columns];
    int64_t x = 0;
    int64_t y = 0;
    uint8_t chunk[CHUNK_BYTES];
    for (uint64_t done = 0; done < count;) {
        const size_t bytes = (size_t)MIN(count - done, sizeof chunk / header->size) * header->size;
        if (astar_input_take(from, chunk, bytes) < bytes) {
            return input_ended_early(from, error);
        }
        for (uint8_t *at = chunk; at < chunk + bytes; at += header->size, done++) {
            reverse_bytes(at, header->is_swapped ? header->size : 1);
            const double value = sample_at(at, header->kind, header->size);
            if (raster_set(cells, x, y, value, error) != ASTAR_OK) {
                return header->is_by_columns ? refuse_cost(error, y, x, value) : ASTAR_ERROR_FORMAT;
            }
            x = x + 1 < line_length ? x + 1 : 0;
            y += x == 0;
        }
    }
    /* Another array may follow, if numpy.save was called twice on one file. */
    const int next = astar_input_peek_byte(from);
    return next == EOF || next == (uint8_t)NPY_SIGNATURE[0]
               ? ASTAR_OK
               : MALFORMED(error, 0, 0, "the file has more numbers than its header's shape");
}

astar_status astar_read_npy(input *from, astar_map **map, astar_error *error) {
    npy_header header = {.size = 1};
    raster cells = {0};
    astar_status status = read_header(from, &header, error);
    status = status == ASTAR_OK ? check_single_band(from->options, error) : status;
    status = status == ASTAR_OK ? raster_allocate(&cells, from->options, NULL, header.shape[1],
                                                  header.shape[0], error)
                                : status;
    const astar_rectangle area = cells.area;
    astar_array values = packed_array(cells.values, cells.type, area.width, area.height);
    if (header.is_by_columns) {
        cells.area = (astar_rectangle){area.y, area.x, area.height, area.width};
        values.y_stride = values.x_stride;
        values.x_stride *= area.height;
    }
    const astar_read_options options = without_window(from->options);
    status = status == ASTAR_OK ? read_numbers(from, &header, &cells, error) : status;
    status = status == ASTAR_OK
                 ? astar_map_from_numbers(&values, cells.survey, &options, NULL, map, error)
                 : status;
    memory_free(&from->memory, cells.values);
    return status;
}

astar_status astar_write_npy(FILE *file, const map_output *output, astar_error *error) {
    const astar_type type = output_type(output);
    const size_t width = (size_t)output->values.width;
    void *const row = memory_take(&output->map->allocator, width, type_bytes(type));
    if (row == NULL) {
        return failed(error, ASTAR_ERROR_MEMORY);
    }
    char dict[118];
    snprintf(dict, sizeof dict, "{'descr': '%c%c%zu', 'fortran_order': False, 'shape': (%d, %d), }",
             IS_BIG_ENDIAN ? '>' : '<', type == ASTAR_TYPE_INT32 ? 'i' : 'f', type_bytes(type),
             (int)output->values.height, (int)width);
    /* The numbers begin at byte 128. */
    fwrite(NPY_SIGNATURE "\1\0\x76\0", 1, 10, file);
    fprintf(file, "%-117s\n", dict);
    for (int32_t y = 0; y < output->values.height && !ferror(file); y++) {
        output_row(output, y, HUGE_VAL, row);
        fwrite(row, type_bytes(type), width, file);
    }
    memory_free(&output->map->allocator, row);
    return ASTAR_OK;
}

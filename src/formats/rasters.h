/* The binary formats that hold numbers. */
#ifndef FORMATS_RASTERS_H
#define FORMATS_RASTERS_H

#include "formats/input.h"

#define NPY_SIGNATURE "\x93NUMPY"

astar_status astar_read_npy(input *from, astar_map **map, astar_error *error);

astar_status astar_write_npy(FILE *file, const map_output *output, astar_error *error);
astar_status astar_write_tiff(FILE *file, const map_output *output, astar_error *error);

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

/* A map's costs are written as floats, and other values as what they are. */
static inline astar_type output_type(const map_output *output) {
    return output->values.type == ASTAR_TYPE_UINT8 ? ASTAR_TYPE_FLOAT : output->values.type;
}

/* Stores a row in that type and the machine's byte order, with `none` for no value. */
static inline void output_row(const map_output *output, int32_t y, double none, void *row) {
    for (int32_t x = 0; x < output->values.width; x++) {
        const double given = output_value(output, x, y);
        const double value = isfinite(given) ? given : none;
        if (output_type(output) == ASTAR_TYPE_DOUBLE) {
            ((double *)row)[x] = value;
        } else if (output_type(output) == ASTAR_TYPE_FLOAT) {
            ((float *)row)[x] = (float)value;
        } else {
            ((int32_t *)row)[x] = (int32_t)value;
        }
    }
}

#endif

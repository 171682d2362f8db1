/* Writing maps as text. */
#include "files/maps/map_reader.h"

static const struct {
    const char *extensions[2];
    astar_status (*write)(FILE *file, const map_output *output, astar_error *error);
} FORMATS[] = {[ASTAR_FORMAT_ASCII] = {{".txt"}, astar_write_ascii},
               [ASTAR_FORMAT_MOVINGAI] = {{".map"}, astar_write_movingai},
               [ASTAR_FORMAT_CSV] = {{".csv"}, astar_write_matrix},
               [ASTAR_FORMAT_ASC] = {{".asc"}, astar_write_esri},
               [ASTAR_FORMAT_NPY] = {{".npy"}, NULL},
               [ASTAR_FORMAT_TIFF] = {{".tif", ".tiff"}, NULL}};

bool astar_format_of_name(const char *name, astar_format *format) {
    const char *const extension = strrchr(name, '.');
    for (size_t i = 0; extension != NULL && i < 2 * COUNT_OF(FORMATS); i++) {
        if (FORMATS[i / 2].extensions[i % 2] != NULL &&
            span_is(span_of(extension), FORMATS[i / 2].extensions[i % 2])) {
            *format = (astar_format)(i / 2);
            return true;
        }
    }
    return false;
}

astar_status astar_map_write(FILE *file, astar_format format, const astar_map *map,
                             const astar_array *values, astar_error *error) {
    if ((size_t)format >= COUNT_OF(FORMATS) || (values != NULL && !array_is_valid(values))) {
        return failed(error, ASTAR_ERROR_ARGUMENT);
    }
    const map_output output = output_of(map, values);
    const astar_status status = FORMATS[format].write != NULL
                                    ? FORMATS[format].write(file, &output, error)
                                    : failed(error, ASTAR_ERROR_UNSUPPORTED);
    return status == ASTAR_OK && ferror(file) ? failed(error, ASTAR_ERROR_IO) : status;
}

void astar_write_numbers(FILE *file, const map_output *output, char separator, const char *none) {
    for (int32_t y = 0; y < output->values.height && !ferror(file); y++) {
        for (int32_t x = 0; x < output->values.width; x++) {
            const double value = output_value(output, x, y);
            char text[NUMBER_SIZE];
            if (!isfinite(value)) {
                snprintf(text, sizeof text, "%s", none);
            } else if (output->values.type == ASTAR_TYPE_DOUBLE) {
                snprintf(text, sizeof text, "%.*f", cost_decimals(value), value);
                restore_point(text);
            } else if (output->values.type == ASTAR_TYPE_FLOAT) {
                format_exactly(text, value, true);
            } else {
                snprintf(text, sizeof text, "%ld", (long)value);
            }
            fputs(text, file);
            /* By themselves, the digits of one column could be cells. */
            fputs(output->values.width == 1 && output->is_map && separator == ',' ? "," : "", file);
            fputc(x + 1 < output->values.width ? separator : '\n', file);
        }
    }
}

astar_status astar_write_characters(FILE *file, const map_output *output, const char *header,
                                    const char *cells, astar_error *error) {
    const astar_map *const map = output->map;
    double min_cost = 0;
    double max_cost = 0;
    astar_grid_cost_range(map->grid, &min_cost, &max_cost);
    if (!output->is_map || output->values.type != ASTAR_TYPE_UINT8 ||
        max_cost >= (double)strlen(cells)) {
        describe_fault(error, 0, 0, "%s, which this format cannot hold; `format=csv` can",
                       output->is_map ? "the map has costs" : "these are numbers");
        return ASTAR_ERROR_UNSUPPORTED;
    }
    fputs(header, file);
    char row[ASTAR_MAX_SIDE + 1];
    for (int32_t y = 0; y < output->values.height && !ferror(file); y++) {
        const uint8_t *const costs = astar_grid_row(map->grid, y);
        for (int32_t x = 0; x < output->values.width; x++) {
            row[x] = cells[costs[x]];
        }
        /* Only an ASCII map, which has no header, has marks. They read back as cells of cost 1. */
        for (size_t end = 0; header[0] == '\0' && end < 2; end++) {
            const astar_point mark = end == 0 ? map->goal : map->start;
            if ((end == 0 ? map->has_goal : map->has_start) && mark.y == y &&
                astar_grid_cost(map->grid, mark) == ASTAR_FREE) {
                row[mark.x] = "GS"[end];
            }
        }
        row[output->values.width] = '\n';
        fwrite(row, 1, (size_t)output->values.width + 1, file);
    }
    return ASTAR_OK;
}

/* Collects a map's rows, and checks their width and the size limits. */
#include "base/array.h"
#include "files/maps/map_reader.h"
#include "files/text/fields.h"

#include <inttypes.h>

astar_status astar_rows_next_line(map_reader *reader) {
    line_reader *const lines = &reader->lines;
    const uint64_t previous = lines->number;
    astar_status status = ASTAR_OK;
    do {
        status = astar_lines_next(lines, true, reader->error);
    } while (status == ASTAR_OK && has_line(reader) && is_empty_row(lines->line) &&
             !(space_is_cell(reader) && lines->length_with_blanks > 0 && lines->line.length == 0));
    if (has_line(reader) && lines->number > previous + 1 && reader->height > 0 &&
        !reader->noted_a_gap) {
        note(&reader->options, "skipped empty lines between the rows, first line %" PRIu64,
             previous + 1);
        reader->noted_a_gap = true;
    }
    return status;
}

static size_t cells_in_row(const map_reader *reader) {
    return reader->count - (size_t)reader->width * (size_t)reader->height;
}

static astar_status make_room(map_reader *reader, size_t more) {
    const size_t width = cells_in_row(reader) + more;
    if (width > ASTAR_MAX_SIDE) {
        return check_size(reader->error, reader->lines.number, (double)width, reader->height + 1);
    }
    const astar_allocator *const memory = &reader->lines.memory;
    const bool has_room =
        reader->reals != NULL
            ? ARRAY_RESERVE(memory, reader->reals, reader->real_capacity, reader->count + more)
            : ARRAY_RESERVE(memory, reader->costs, reader->capacity, reader->count + more);
    return has_room ? ASTAR_OK : failed(reader->error, ASTAR_ERROR_MEMORY);
}

static bool switch_to_floats(map_reader *reader) {
    if (!ARRAY_RESERVE(&reader->lines.memory, reader->reals, reader->real_capacity,
                       reader->capacity) ||
        reader->reals == NULL) {
        return false;
    }
    for (size_t i = 0; i < reader->count; i++) {
        reader->reals[i] = reader->costs[i];
    }
    return true;
}

astar_status astar_rows_keep_values(map_reader *reader) {
    if (reader->options.cells != ASTAR_CELLS_VALUES) {
        return ASTAR_OK;
    }
    if (!ARRAY_RESERVE(&reader->lines.memory, reader->values, reader->value_capacity,
                       reader->count)) {
        return failed(reader->error, ASTAR_ERROR_MEMORY);
    }
    for (size_t i = 0; i < reader->count; i++) {
        reader->values[i] = reader->costs[i];
    }
    return ASTAR_OK;
}

astar_status astar_rows_raise_costs(map_reader *reader) {
    if (reader->reals == NULL && !switch_to_floats(reader)) {
        return ASTAR_ERROR_MEMORY;
    }
    for (float *cost = reader->reals; cost < reader->reals + reader->count; cost++) {
        *cost = *cost > 0 ? MAX(*cost, (float)reader->options.min_cost) : *cost;
    }
    return ASTAR_OK;
}

/* The caller has made room. */
FORCE_INLINE astar_status store_cell(map_reader *reader, double cost) {
    if (reader->reals == NULL && cost >= 0 && byte_holds(cost)) {
        reader->costs[reader->count++] = (uint8_t)cost;
        return ASTAR_OK;
    }
    if (reader->reals == NULL && !switch_to_floats(reader)) {
        return failed(reader->error, ASTAR_ERROR_MEMORY);
    }
    reader->reals[reader->count++] = (float)cost;
    return ASTAR_OK;
}

astar_status astar_rows_add_cell(map_reader *reader, double cost) {
    const astar_status status = make_room(reader, 1);
    return status == ASTAR_OK ? store_cell(reader, cost) : status;
}

astar_status astar_rows_widen(map_reader *reader, int32_t width, double cost) {
    const size_t old = (size_t)reader->width;
    const size_t added = (size_t)(width - reader->width);
    astar_status status =
        check_size(reader->error, reader->lines.number, width, reader->height + 1);
    reader->width = width;
    for (size_t i = 0; status == ASTAR_OK && i < added * (size_t)reader->height; i++) {
        status = astar_rows_add_cell(reader, cost);
    }
    /* The new cells are at the end. From the last row up, each row moves to its place among them.
     */
    const size_t size = reader->reals != NULL ? sizeof *reader->reals : 1;
    char *const cells = reader->reals != NULL ? (char *)reader->reals : (char *)reader->costs;
    for (size_t y = (size_t)reader->height; status == ASTAR_OK && added > 0 && y-- > 0;) {
        char *const row = cells + y * (size_t)width * size;
        memmove(row, cells + y * old * size, old * size);
        for (size_t x = old; x < (size_t)width; x++) {
            memmove(row + x * size, cells + (reader->count - 1) * size, size);
        }
    }
    return status;
}

astar_status astar_rows_end(map_reader *reader) {
    const int32_t width = (int32_t)cells_in_row(reader);
    if (reader->width > 0 && width != reader->width) {
        const span line = reader->lines.line;
        const bool has_blanks = span_has(line, ',') || span_has(line, ';') || span_has(line, '\t');
        return MALFORMED_AT(
            reader, line.text + line.length,
            "this row has %" PRId32 " cells, but the map is %" PRId32 " wide%s", width,
            reader->width,
            has_blanks
                ? "; a blank cell needs a number too: 0 is free, or among costs nan is a wall"
                : "");
    }
    reader->width = width;
    reader->height++;
    return check_size(reader->error, reader->lines.number, width, reader->height);
}

static astar_status take_mark(map_reader *reader, const char *character, int16_t mark) {
    astar_map *const metadata = &reader->metadata;
    bool *const has_mark = mark == START_MARK ? &metadata->has_start : &metadata->has_goal;
    if (*has_mark) {
        return MALFORMED_AT(reader, character,
                            "a second '%c'; keep one, or make it terrain with `terrain=%c=COST`",
                            *character, *character);
    }
    *has_mark = true;
    *(mark == START_MARK ? &metadata->start : &metadata->goal) =
        (astar_point){(int32_t)cells_in_row(reader), reader->height};
    return ASTAR_OK;
}

static astar_status refuse_character(map_reader *reader, const char *character, const char *cells) {
    const uint8_t byte = (uint8_t)*character;
    if (byte < ' ' || byte > '~') {
        return MALFORMED_AT(reader, character,
                            "stray byte 0x%02X; text is ASCII or UTF-8, and the cells are %s", byte,
                            cells);
    }
    return MALFORMED_AT(reader, character,
                        "unknown cell '%c'; the cells are %s, and those of `terrain`", byte, cells);
}

astar_status astar_rows_add_characters(map_reader *reader, span row, size_t stride,
                                       const legend *key, const char *cells) {
    astar_status status = make_room(reader, (row.length + stride - 1) / stride);
    for (size_t i = 0; status == ASTAR_OK && i < row.length; i += stride) {
        const uint8_t character = (uint8_t)row.text[i];
        const int16_t meaning = key->meanings[character];
        if (meaning >= 0 && reader->reals == NULL) {
            reader->costs[reader->count++] = (uint8_t)meaning;
        } else if (meaning >= 0 || meaning == REAL_COST) {
            status =
                store_cell(reader, meaning >= 0 ? (float)meaning : reader->real_costs[character]);
        } else {
            status = meaning == NOT_A_CELL ? refuse_character(reader, row.text + i, cells)
                                           : take_mark(reader, row.text + i, meaning);
            status = status == ASTAR_OK ? store_cell(reader, ASTAR_FREE) : status;
        }
    }
    for (size_t i = 0; reader->options.terrain != NULL && !reader->used_terrain && i < row.length;
         i += stride) {
        reader->used_terrain = reader->terrain.meanings[(uint8_t)row.text[i]] != NOT_A_CELL;
    }
    /* An editor may have removed the spaces at the end of a line. */
    while (status == ASTAR_OK && space_is_cell(reader) &&
           cells_in_row(reader) < (size_t)reader->width) {
        status = astar_rows_add_cell(reader, reader->real_costs[' ']);
    }
    return status == ASTAR_OK ? astar_rows_end(reader) : status;
}

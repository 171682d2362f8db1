/* A table of slopes: on each row, an angle in degrees and its factor. */
#include "base/array.h"
#include "base/number.h"
#include "files/text/pairs.h"

typedef struct slope_rows {
    astar_slope_cost *rows;
    size_t count;
    size_t capacity;
    uint64_t last_line;
} slope_rows;

static astar_status add_row(pair_table *table, astar_slope_cost row) {
    slope_rows *const list = table->context;
    const uint64_t line = list->last_line = table->lines.number;
    if (fabs(row.degrees) > 90) {
        return MALFORMED(table->error, line, 0, "an angle lies from -90 to 90 degrees, not %g",
                         row.degrees);
    }
    if (list->count > 0 && row.degrees <= list->rows[list->count - 1].degrees) {
        return MALFORMED(table->error, line, 0,
                         "the angles must be sorted and rise from row to row, but %g follows %g",
                         row.degrees, list->rows[list->count - 1].degrees);
    }
    if (row.factor <= 0) {
        return MALFORMED(
            table->error, line, 0,
            "a factor must be above 0, not %g; to forbid steep slopes, leave out their rows",
            row.factor);
    }
    if (!ARRAY_RESERVE(&table->lines.memory, list->rows, list->capacity, list->count + 1)) {
        return failed(table->error, ASTAR_ERROR_MEMORY);
    }
    list->rows[list->count++] = row;
    return ASTAR_OK;
}

static astar_status take_pair(pair_table *table, const span pair[2], bool is_header) {
    if (is_header) {
        return span_has(pair[0], '%') || span_mentions(pair[0], "percent") ||
                       span_mentions(pair[0], "radian")
                   ? MALFORMED(table->error, table->lines.number, 0,
                               "the angles must be in degrees, but this says '%.*s'",
                               QUOTED(pair[0]))
                   : ASTAR_OK;
    }
    double numbers[2];
    for (size_t i = 0; i < 2; i++) {
        if (!parse_number(pair[i], &numbers[i])) {
            return MALFORMED(table->error, table->lines.number,
                             column_of(&table->lines, pair[i].text),
                             "expected a number, not '%.*s'", QUOTED(pair[i]));
        }
    }
    return add_row(table, (astar_slope_cost){numbers[0], numbers[1]});
}

astar_status astar_slope_costs_read(astar_source source, const astar_read_options *options,
                                    astar_slope_cost **rows, size_t *count, astar_error *error) {
    astar_read_options full =
        options != NULL ? *options : (astar_read_options)ASTAR_READ_OPTIONS_INIT;
    slope_rows list = {.last_line = 1};
    *rows = NULL;
    *count = 0;
    pair_table table = {{.source = source, .memory = memory_or_libc(full.allocator)},
                        &full,
                        {"angle", "factor"},
                        {"angle deg slope", "factor cost multipl weight penalty pace"},
                        take_pair,
                        &list,
                        error};
    astar_status status = astar_pairs_read(&table);
    if (status == ASTAR_OK && list.count < 2) {
        status = MALFORMED(
            error, list.last_line, 0,
            "a table of slopes needs at least 2 rows of an angle and its factor, but this has %zu",
            list.count);
    }
    if (status != ASTAR_OK) {
        memory_free(&table.lines.memory, list.rows);
        return status;
    }
    if (list.rows[0].degrees > 0 || list.rows[list.count - 1].degrees < 0) {
        note(&full, "its angles do not take in 0, so level steps are forbidden");
    } else if (list.rows[0].degrees == 0) {
        note(&full, "it has no negative angles, so all steps downhill are forbidden");
    }
    *rows = list.rows;
    *count = list.count;
    return ASTAR_OK;
}

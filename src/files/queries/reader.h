/* What the readers of scenarios and of lists share. */
#ifndef IO_QUERIES_READER_H
#define IO_QUERIES_READER_H

#include "files/queries/header.h"
#include "files/text/fields.h"
#include "files/text/lines.h"

struct astar_query_reader {
    line_reader lines;
    astar_read_options options;
    size_t coordinates; /* 4, or 2 in a list of points */
    astar_query query;

    span row; /* a line, or several that a quoted field runs over */
    uint64_t row_line;
    char *joined; /* those lines so far */
    size_t joined_length;
    size_t joined_capacity;
    span fields[MOST_FIELDS];
    size_t field_count;
    char separator;
    bool ends_in_quotes;

    char *map_name;
    size_t map_name_capacity;
    int32_t titles;
    bool title_has_columns;
    astar_error misnamed; /* why the last title cannot be a header; its line is 0 if it can */
    bool has_queries;
    bool is_scenario;
    size_t header_fields; /* 0 without a header that names the columns */
    char header_separator;
    size_t columns[COORDINATE_COUNT];
    size_t units_column;   /* MOST_FIELDS for none */
    size_t yaw_columns[2]; /* likewise */
    size_t id_column;      /* likewise */
    char *id;
    size_t id_capacity;
};

static inline astar_status refuse_field(const astar_query_reader *reader, span field,
                                        const char *wanted, astar_error *error) {
    const bool is_one_line = reader->row.text == reader->lines.line.text;
    return MALFORMED(error, reader->row_line,
                     is_one_line ? column_of(&reader->lines, field.text) : 0,
                     "expected %s, not '%.*s'", wanted, QUOTED(field));
}

/* Splits text into the reader's fields. */
void astar_query_split(astar_query_reader *reader, span text);

/* Each reads the query in the fields. */
astar_status astar_read_scenario_row(astar_query_reader *reader, astar_error *error);
astar_status astar_read_list_row(astar_query_reader *reader, astar_error *error);

bool astar_looks_like_scenario(const astar_query_reader *reader);

#endif

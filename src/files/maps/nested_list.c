/* Matrices in brackets, as Python and NumPy print them. Brackets end the rows, and a row may run
 * over several lines. */
#include "files/maps/map_reader.h"

#define OPENERS "[({"
#define CLOSERS "])}"

typedef struct list_state {
    int32_t depth;
    bool in_row;
    bool after_number;
} list_state;

/* Finds where the list begins, after text such as `grid = ` or `np.array(`. Returns the line's
 * length if there is no list. */
static size_t list_start(span line) {
    char before = '=';
    for (size_t i = 0; i < line.length; i++) {
        if (before == '=' && is_one_of(line.text[i], "[{")) {
            return i;
        }
        if (line.text[i] == '(') {
            const span inside = span_trim(span_from(line, i + 1), " \t");
            if (span_starts_with(inside, "[") || (before == '=' && span_starts_with(inside, "("))) {
                return span_starts_with(inside, "[") ? (size_t)(inside.text - line.text) : i;
            }
        }
        before = (char)(is_blank(line.text[i]) ? before : line.text[i]);
    }
    return line.length;
}

bool astar_starts_nested_list(const map_reader *reader) {
    const span line = reader->lines.line;
    const size_t start = list_start(line);
    const span inside = span_trim(span_from(line, start), OPENERS " \t'\"");
    return start < line.length &&
           (inside.length == 0 || !is_letter(inside.text[0]) || span_starts_with(inside, "true") ||
            span_starts_with(inside, "false") || span_starts_with(inside, "nan") ||
            (span_starts_with(inside, "inf") && !span_starts_with(inside, "info")));
}

static astar_status end_row(map_reader *reader, list_state *list) {
    const bool had_cells = list->in_row;
    list->in_row = false;
    return had_cells ? astar_rows_end(reader) : ASTAR_OK;
}

static astar_status read_punctuation(map_reader *reader, list_state *list, const char *mark) {
    const bool after_value = list->after_number;
    list->after_number = is_one_of(*mark, CLOSERS);
    if (is_one_of(*mark, OPENERS)) {
        return ++list->depth > 2 || list->in_row
                   ? MALFORMED_AT(reader, mark, "a list within a row; a map has two dimensions")
                   : ASTAR_OK;
    }
    if (*mark == ',') {
        return after_value ? ASTAR_OK : astar_matrix_add_number(reader, (span){mark, 0});
    }
    list->depth -= *mark != ';' && list->depth > 0;
    return end_row(reader, list);
}

static astar_status read_line(map_reader *reader, list_state *list, span rest) {
    astar_status status = ASTAR_OK;
    /* A refusal may have read on for its message, and then this line is gone. */
    while (status == ASTAR_OK) {
        rest = span_trim(rest, " \t");
        if (rest.length == 0 || rest.text[0] == '#' ||
            (list->depth == 0 && span_starts_with(rest, "dtype"))) {
            break;
        }
        if (is_one_of(rest.text[0], OPENERS CLOSERS ",;")) {
            status = read_punctuation(reader, list, rest.text);
            rest = span_from(rest, 1);
            continue;
        }
        const span word = span_take_word(&rest, OPENERS CLOSERS ",; \t");
        status = list->depth == 0
                     ? MALFORMED_AT(reader, word.text, "'%.*s' is outside the list", QUOTED(word))
                     : astar_matrix_add_number(reader, span_trim(word, "'\""));
        list->in_row = true;
        list->after_number = true;
    }
    /* With no brackets of their own, rows end with their lines. */
    return status == ASTAR_OK && list->depth == 1 ? end_row(reader, list) : status;
}

astar_status astar_read_nested_list(map_reader *reader) {
    list_state list = {0};
    size_t start = list_start(reader->lines.line);
    astar_status status = ASTAR_OK;
    for (; status == ASTAR_OK && has_line(reader); start = 0) {
        status = read_line(reader, &list, span_from(reader->lines.line, start));
        if (status == ASTAR_OK) {
            status = astar_rows_next_line(reader);
        }
    }
    return status == ASTAR_OK && list.depth > 0
               ? MALFORMED(reader->error, reader->lines.number, 0,
                           "the file ends before the list's closing bracket")
               : status;
}

#include "files/text/lines.h"

#include "base/array.h"

#include <inttypes.h>

enum {
    READ_SIZE = 1 << 14,
    LONGEST_LINE = 1 << 21 /* the widest map, at 64 bytes a cell */
};

static ptrdiff_t read_file(void *file, void *buffer, size_t capacity) {
    const size_t count = fread(buffer, 1, capacity, file);
    return count == 0 && ferror(file) ? -1 : (ptrdiff_t)count;
}

astar_source astar_source_from_file(FILE *file) {
    return (astar_source){read_file, file};
}

static astar_status refill(line_reader *lines, astar_error *error) {
    if (lines->start > 0) {
        lines->end -= lines->start;
        memmove(lines->buffer, lines->buffer + lines->start, lines->end);
        lines->start = 0;
    }
    if (!ARRAY_RESERVE(&lines->memory, lines->buffer, lines->capacity, lines->end + READ_SIZE)) {
        return failed(error, ASTAR_ERROR_MEMORY);
    }
    const ptrdiff_t count =
        lines->source.read(lines->source.context, lines->buffer + lines->end, READ_SIZE);
    if (count < 0) {
        return failed(error, ASTAR_ERROR_IO);
    }
    lines->end += (size_t)count;
    lines->at_end = count == 0;
    return ASTAR_OK;
}

/* The length of the first line, or of all the pending text if no line has ended yet. */
static size_t line_length(span pending, size_t searched) {
    const char *const from = pending.text + searched;
    const char *const feed = memchr(from, '\n', pending.length - searched);
    const char *const end = feed != NULL ? feed : pending.text + pending.length;
    const char *const carriage_return = memchr(from, '\r', (size_t)(end - from));
    return (size_t)((carriage_return != NULL ? carriage_return : end) - pending.text);
}

astar_status astar_lines_check_mark(line_reader *lines, span number, astar_error *error) {
    const bool has_comma = span_has(number, ',');
    if (!has_comma && !span_has(number, '.')) {
        return ASTAR_OK;
    }
    if (lines->decimal_mark == '\0') {
        lines->decimal_mark = has_comma ? ',' : '.';
        lines->decimal_mark_line = lines->number;
    }
    return has_comma == (lines->decimal_mark == ',')
               ? ASTAR_OK
               : MALFORMED(
                     error, lines->number, 0,
                     "'%.*s' has a %s, but line %" PRIu64
                     " has a decimal %s; write one kind of decimal mark, and none for thousands",
                     QUOTED(number), has_comma ? "comma" : "point", lines->decimal_mark_line,
                     has_comma ? "point" : "comma");
}

const char *astar_export_advice(span start) {
    const bool is_workbook =
        span_starts_with(start, "PK\3\4") &&
        (span_mentions(start, "[Content_Types]") || span_mentions(start, "xl/") ||
         span_mentions(start, "docProps/") || span_mentions(start, "_rels/") ||
         span_mentions(start, "opendocument.spreadsheet"));
    if (is_workbook || span_starts_with(start, "\xD0\xCF\x11\xE0")) {
        return "this is a spreadsheet's own format; save the sheet as CSV";
    }
    const span text = span_trim(start, " \t\r\n\xEF\xBB\xBF");
    const bool is_tiled =
        (span_starts_with(text, "<") || span_starts_with(text, "{")) &&
        (span_mentions(text, "tiledversion") || span_mentions(text, "tilewidth=") ||
         span_mentions(text, "\"tilewidth\"") || span_mentions(text, "\"compressionlevel\":"));
    return is_tiled ? "this is a map of the editor Tiled; export its layer as CSV (File, Export "
                      "As), and give the tiles their costs, as with `terrain=-1=1,*=wall`"
                    : NULL;
}

static astar_status set_line(line_reader *lines, span line, astar_error *error) {
    if (!lines->in_long_line) {
        lines->number++;
        lines->columns_before = 0;
    }
    const char *const advice =
        lines->number == 1 && !lines->in_long_line
            ? astar_export_advice((span){line.text, lines->end - lines->start})
            : NULL;
    if (advice != NULL) {
        return MALFORMED(error, 0, 0, "%s", advice);
    }
    const char *const zero = memchr(line.text, '\0', line.length);
    if (zero != NULL || span_starts_with(line, "\xFF\xFE") || span_starts_with(line, "\xFE\xFF")) {
        return MALFORMED(error, lines->number, zero != NULL ? (uint64_t)(zero - line.text) + 1 : 1,
                         "this is binary or UTF-16; unpack it, or save it as ASCII or UTF-8 text "
                         "(CSV), an array with numpy.save, or a picture as PNG");
    }
    line = span_from(line, span_starts_with(line, "\xEF\xBB\xBF") ? 3 : 0);
    lines->length_with_blanks = line.length;
    while (line.length > 0 && is_blank(line.text[line.length - 1])) {
        line.length--;
    }
    lines->line = line;
    return ASTAR_OK;
}

static astar_status split_long_line(line_reader *lines, span pending, astar_error *error) {
    size_t length = pending.length;
    while (length > 0 &&
           !is_one_of(pending.text[length - 1], lines->splits_at_blanks ? " \t" : "]")) {
        length--;
    }
    const astar_status status =
        set_line(lines, (span){pending.text, length > 0 ? length : pending.length}, error);
    lines->start += length;
    lines->in_long_line = true;
    return status == ASTAR_OK && length == 0
               ? MALFORMED(error, lines->number, 0, "this line is over 2 MiB long, and %s",
                           astar_status_text(ASTAR_ERROR_TOO_LARGE))
               : status;
}

astar_status astar_lines_next(line_reader *lines, bool may_wait, astar_error *error) {
    lines->columns_before += lines->line.length;
    lines->line = (span){NULL, 0};
    for (size_t searched = 0;;) {
        if (lines->start < lines->end && lines->after_carriage_return) {
            lines->start += lines->buffer[lines->start] == '\n';
            lines->after_carriage_return = false;
        }
        if (lines->start < lines->end) {
            const span pending = {lines->buffer + lines->start, lines->end - lines->start};
            searched = line_length(pending, searched);
            const bool has_ending = searched < pending.length;
            if (has_ending || lines->at_end) {
                const astar_status status = set_line(lines, (span){pending.text, searched}, error);
                lines->after_carriage_return = has_ending && pending.text[searched] == '\r';
                lines->start += searched + has_ending;
                lines->in_long_line = false;
                return status;
            }
            if (pending.length > LONGEST_LINE) {
                return split_long_line(lines, pending, error);
            }
        }
        if (lines->at_end || !may_wait) {
            return ASTAR_OK;
        }
        const astar_status status = refill(lines, error);
        if (status != ASTAR_OK) {
            return status;
        }
    }
}

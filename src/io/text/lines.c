#include "io/text/lines.h"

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

static astar_status set_line(line_reader *lines, span line, astar_error *error) {
    if (!lines->in_long_line) {
        lines->number++;
        lines->columns_before = 0;
    }
    const char *const zero = memchr(line.text, '\0', line.length);
    if (zero != NULL || span_starts_with(line, "\xFF\xFE") || span_starts_with(line, "\xFE\xFF")) {
        return MALFORMED(error, lines->number, zero != NULL ? (uint64_t)(zero - line.text) + 1 : 1,
                         "this is binary or UTF-16; unpack it, or save it as ASCII or UTF-8 text "
                         "(CSV), an array with numpy.save, or a picture as PNG");
    }
    line = span_from(line, span_starts_with(line, "\xEF\xBB\xBF") ? 3 : 0);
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

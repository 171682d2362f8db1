#include "files/text/fields.h"

static char separator_of(span line) {
    bool quoted = false;
    bool tab = false;
    bool comma = false;
    bool comma_separates = false; /* else it may be a decimal comma between tabs */
    for (size_t i = 0; i < line.length; i++) {
        const char c = line.text[i];
        quoted ^= c == '"';
        if (c == ';' && !quoted) {
            return ';';
        }
        tab |= c == '\t' && !quoted;
        comma |= c == ',' && !quoted;
        comma_separates |= c == ',' && i + 1 < line.length && is_blank(line.text[i + 1]);
    }
    if (tab && !comma_separates) {
        return '\t';
    }
    return comma ? ',' : ' ';
}

field_reader astar_fields_of(span line) {
    return astar_fields_by(line, separator_of(span_trim(line, " \t")));
}

field_reader astar_fields_by(span line, char separator) {
    while (line.length > 0 && is_one_of(line.text[line.length - 1], " \t,;")) {
        line.length--;
    }
    /* Quoted empty fields at the end go too. */
    while (line.length > 3 && line.text[line.length - 3] == separator &&
           span_is(span_from(line, line.length - 2), "\"\"")) {
        line.length -= 3;
    }
    return (field_reader){line, separator, false};
}

bool astar_fields_next(field_reader *fields, span *field) {
    if (fields->separator == ' ') {
        fields->rest = span_trim(fields->rest, " \t");
    }
    const span rest = fields->rest;
    if (rest.length == 0) {
        return false;
    }
    /* A quote means something only in a field that begins with one. */
    const bool may_quote = span_starts_with(span_trim(rest, " "), "\"");
    bool quoted = false;
    size_t length = 0;
    for (; length < rest.length && (quoted || rest.text[length] != fields->separator); length++) {
        quoted ^= may_quote && rest.text[length] == '"';
    }
    fields->ends_in_quotes = quoted;
    *field = span_trim((span){rest.text, length}, " \t\"");
    fields->rest = span_from(rest, MIN(length + 1, rest.length));
    return true;
}

static bool is_word_character(char c) {
    return is_letter(c) || (uint8_t)c >= 0x80;
}

bool astar_is_missing_number(span word) {
    static const char *const words[] = {"na",     "n/a",   "#n/a",  "#div/0!", "#name?",
                                        "#null!", "#num!", "#ref!", "#spill!", "#value!"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (span_is(word, words[i])) {
            return true;
        }
    }
    double value = 0;
    return parse_real(word, &value) && !isfinite(value);
}

span astar_without_comment(span line) {
    const char *const comment = memchr(line.text, '#', line.length);
    const size_t kept = comment != NULL ? (size_t)(comment - line.text) : line.length;
    span rest = span_from(line, kept);
    return astar_is_missing_number(span_take_word(&rest, FIELD_PUNCTUATION))
               ? line
               : (span){line.text, kept};
}

bool astar_is_title(span line) {
    size_t letters = 0;
    size_t map_marks = 0;
    for (size_t i = 0; i < line.length; i++) {
        letters += is_word_character(line.text[i]);
        map_marks += is_one_of(line.text[i], ".#@*");
    }
    size_t words = 0;
    size_t numbers = 0;
    bool starts_with_number = false;
    span rest = line;
    for (span word; (word = span_take_word(&rest, FIELD_PUNCTUATION)).length > 0;) {
        double value = 0;
        const bool is_number = parse_number(word, &value) || astar_is_missing_number(word);
        starts_with_number |= is_number && words + numbers == 0;
        numbers += is_number;
        words += !is_number;
    }
    return letters > map_marks && letters >= 2 && words >= numbers + starts_with_number;
}

bool astar_is_bad_row(span line, size_t field_count) {
    field_reader fields = astar_fields_of(line);
    size_t count = 0;
    bool has_number = false;
    for (span field; astar_fields_next(&fields, &field); count++) {
        double value = 0;
        has_number |= parse_number(field, &value);
    }
    return has_number && count == field_count && fields.separator != ' ';
}

bool astar_names_something_else(span name) {
    return span_is_among(name, "id fid objectid index no name label type kind note z height "
                               "elevation velocity kmh km/h mph m/s") ||
           span_mentions(name, "speed") || span_mentions(name, "_id");
}

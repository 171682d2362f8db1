/* Numbers in text, read and written by libc, whatever decimal mark the locale has. */
#ifndef IO_TEXT_NUMBER_H
#define IO_TEXT_NUMBER_H

#include "base/span.h"

#include <errno.h>
#include <float.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    NUMBER_SIZE = 400 /* the highest double, written out */
};

/* Most numbers in maps and queries are a few digits. */
static inline bool parse_digits(span text, double *value) {
    int32_t whole = 0;
    size_t i = 0;
    for (; i < MIN(text.length, 9) && is_digit(text.text[i]); i++) {
        whole = whole * 10 + (text.text[i] - '0');
    }
    *value = whole;
    return i > 0 && i == text.length;
}

static inline bool parse_with_mark(span text, const char *mark, double *value) {
    char copy[NUMBER_SIZE];
    size_t length = 0;
    for (size_t i = 0; i < text.length; i++) {
        const bool is_mark = text.text[i] == '.' || text.text[i] == ',';
        const size_t more = is_mark ? strlen(mark) : 1;
        if (length + more >= sizeof copy) {
            return false;
        }
        memcpy(copy + length, is_mark ? mark : text.text + i, more);
        length += more;
    }
    copy[length] = '\0';
    char *end = NULL;
    errno = 0;
    *value = strtod(copy, &end);
    if (errno == ERANGE) {
        *value = copysign(isinf(*value) ? DBL_MAX : DBL_MIN, *value);
    }
    return length > 0 && end == copy + length;
}

/* Reads a whole span as strtod does, with a point or a comma for the mark. A number past a double's
 * range stays finite and not 0, so that it is not taken for infinity or zero. */
static inline bool parse_real(span text, double *value) {
    return parse_digits(text, value) || parse_with_mark(text, ".", value) ||
           (strcmp(localeconv()->decimal_point, ".") != 0 &&
            parse_with_mark(text, localeconv()->decimal_point, value));
}

/* The same for a finite decimal number. */
static inline bool parse_number(span text, double *value) {
    return parse_real(text, value) && fabs(*value) < DBL_MAX && !span_has(text, 'x') &&
           !span_has(text, 'X');
}

static inline bool parse_whole(span text, double *value) {
    return parse_number(text, value) && *value == floor(*value);
}

/* What the last written digit of a number is worth: 0.01 for "2.50". */
static inline double last_digit_value(span number) {
    const span digits = span_take_word(&number, "eE");
    double exponent = 0;
    if (number.length > 0) {
        parse_number(span_from(number, 1), &exponent);
    }
    size_t mark = 0;
    while (mark < digits.length && !is_one_of(digits.text[mark], ".,")) {
        mark++;
    }
    return pow(10, exponent - (double)(digits.length - MIN(mark + 1, digits.length)));
}

/* Replaces the locale's decimal mark with a point, in a finite number that printf wrote. */
static inline void restore_point(char *text) {
    char *const mark = text + strspn(text, "0123456789+-e");
    if (*mark != '\0' && *mark != '.') {
        const char *const rest = mark + strcspn(mark, "0123456789");
        *mark = '.';
        memmove(mark + 1, rest, strlen(rest) + 1);
    }
}

/* Writes a number with the fewest digits that read back the same, as a float or as a double. */
static inline void format_exactly(char text[NUMBER_SIZE], double number, bool is_float) {
    double back = NAN;
    for (int digits = is_float ? 6 : 15;
         digits <= 17 && (is_float ? (float)back != (float)number : back != number); digits++) {
        snprintf(text, NUMBER_SIZE, "%.*g", digits, number);
        back = strtod(text, NULL);
    }
    restore_point(text);
}

/* A cost has at least six decimals, and seven significant digits. */
static inline int cost_decimals(double cost) {
    return cost != 0 && fabs(cost) < 1 ? 6 - (int)floor(log10(fabs(cost))) : 6;
}

#endif

/* Pieces of text, and the numbers in them. Nothing here depends on the locale, as <ctype.h> and
 * strtod do. */
#ifndef IO_TEXT_SPAN_H
#define IO_TEXT_SPAN_H

#include "base/compiler.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

typedef struct span {
    const char *text;
    size_t length;
} span;

/* The arguments for "%.*s": enough of a span to recognise it by. */
#define QUOTED(piece) (int)MIN((piece).length, 40), (piece).text

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

static inline char lower_case(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline bool is_letter(char c) {
    return lower_case(c) >= 'a' && lower_case(c) <= 'z';
}

static inline bool is_one_of(char c, const char *set) {
    return c != '\0' && strchr(set, c) != NULL;
}

static inline span span_of(const char *text) {
    return (span){text, strlen(text)};
}

static inline span span_from(span whole, size_t start) {
    return (span){whole.text + start, whole.length - start};
}

static inline bool span_has(span whole, char c) {
    return memchr(whole.text, c, whole.length) != NULL;
}

/* Without the characters of `set` at either end. */
static inline span span_trim(span whole, const char *set) {
    while (whole.length > 0 && is_one_of(whole.text[whole.length - 1], set)) {
        whole.length--;
    }
    while (whole.length > 0 && is_one_of(whole.text[0], set)) {
        whole = span_from(whole, 1);
    }
    return whole;
}

/* Takes the next piece between characters of `separators` off the front. Empty at the end. */
static inline span span_take_word(span *rest, const char *separators) {
    while (rest->length > 0 && is_one_of(rest->text[0], separators)) {
        *rest = span_from(*rest, 1);
    }
    span word = {rest->text, 0};
    while (word.length < rest->length && !is_one_of(rest->text[word.length], separators)) {
        word.length++;
    }
    *rest = span_from(*rest, word.length);
    return word;
}

/* In any letter case; `word` is in lower case. */
static inline bool span_starts_with(span whole, const char *word) {
    size_t i = 0;
    while (i < whole.length && word[i] != '\0' && lower_case(whole.text[i]) == word[i]) {
        i++;
    }
    return word[i] == '\0';
}

static inline bool span_is(span whole, const char *word) {
    return whole.length == strlen(word) && span_starts_with(whole, word);
}

typedef struct decimal {
    double value;
    int32_t places; /* written after the point */
} decimal;

static inline bool take_sign(span *rest) {
    const bool negative = rest->length > 0 && rest->text[0] == '-';
    *rest = span_from(*rest, negative || (rest->length > 0 && rest->text[0] == '+'));
    return negative;
}

static inline bool parse_exponent(span rest, int32_t *exponent) {
    const bool negative = take_sign(&rest);
    *exponent = 0;
    for (size_t i = 0; i < rest.length; i++) {
        if (!is_digit(rest.text[i])) {
            return false;
        }
        *exponent = MIN(*exponent * 10 + (rest.text[i] - '0'), 9999);
    }
    *exponent = negative ? -*exponent : *exponent;
    return rest.length > 0;
}

/* Reads a whole span as a finite number such as 5, -0.25, 1. or 1.0e+00; also 0,25. */
static inline bool parse_decimal(span rest, decimal *number) {
    const bool negative = take_sign(&rest);
    double digits = 0;
    int32_t scale = 0;
    int32_t places = -1;
    size_t i = 0;
    for (; i < rest.length && lower_case(rest.text[i]) != 'e'; i++) {
        const char c = rest.text[i];
        if (is_digit(c)) {
            /* Digits past a double's precision are dropped, so that 1.000000000000000000 is 1. */
            const bool kept = digits < 9e14;
            digits = kept ? digits * 10 + (c - '0') : digits;
            scale += (places < 0) - kept;
            places += places >= 0;
        } else if (places < 0 && (c == '.' || c == ',')) {
            places = 0;
        } else {
            return false;
        }
    }
    int32_t exponent = 0;
    if (i == (places >= 0) ||
        (i < rest.length && !parse_exponent(span_from(rest, i + 1), &exponent))) {
        return false;
    }
    scale += exponent;
    if (scale != 0 && digits != 0) {
        digits = scale > 0 ? digits * pow(10, scale) : digits / pow(10, -scale);
    }
    *number = (decimal){negative ? -digits : digits, MAX(places, 0) - exponent};
    return isfinite(digits);
}

static inline bool parse_number(span text, double *value) {
    decimal number = {0, 0};
    const bool valid = parse_decimal(text, &number);
    *value = number.value;
    return valid;
}

static inline bool parse_whole(span text, double *value) {
    return parse_number(text, value) && *value == floor(*value);
}

#endif

/* Pieces of text. Nothing here depends on the locale, as <ctype.h> does. */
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

/* In any letter case. */
static inline bool span_starts_with(span whole, const char *word) {
    size_t i = 0;
    while (i < whole.length && word[i] != '\0' &&
           lower_case(whole.text[i]) == lower_case(word[i])) {
        i++;
    }
    return word[i] == '\0';
}

static inline bool span_is(span whole, const char *word) {
    return whole.length == strlen(word) && span_starts_with(whole, word);
}

/* Whether it is one of some words, which have spaces between them. */
static inline bool span_is_among(span whole, const char *words) {
    span rest = span_of(words);
    for (span word; (word = span_take_word(&rest, " ")).length > 0;) {
        size_t same = 0;
        while (same < MIN(word.length, whole.length) &&
               lower_case(whole.text[same]) == word.text[same]) {
            same++;
        }
        if (same == word.length && same == whole.length) {
            return true;
        }
    }
    return false;
}

static inline bool span_mentions(span text, const char *word) {
    while (text.length > 0 && !span_starts_with(text, word)) {
        text = span_from(text, 1);
    }
    return text.length > 0;
}

/* By the table of well-formed sequences in RFC 3629. */
static inline bool span_is_utf8(span text) {
    for (size_t i = 0; i < text.length;) {
        const uint32_t lead = (uint8_t)text.text[i++];
        const size_t more = (size_t)(lead >= 0xC2) + (lead >= 0xE0) + (lead >= 0xF0);
        uint32_t code = lead & 0x3FU >> more;
        for (size_t taken = 0; taken < more; taken++, i++) {
            if (i == text.length || (text.text[i] & 0xC0) != 0x80) {
                return false;
            }
            code = code << 6 | (text.text[i] & 0x3F);
        }
        static const uint32_t lowest[] = {UINT32_MAX, 0x80, 0x800, 0x10000};
        if (lead >= 0x80 &&
            (lead > 0xF4 || code < lowest[more] || code > 0x10FFFF || code >> 11 == 0x1B)) {
            return false;
        }
    }
    return true;
}

#endif

#include "cli/output/escape.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

typedef struct character {
    size_t bytes;
    uint32_t code;
    bool printable;
} character;

static bool reorders_text(uint32_t code) {
    return (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

static character first_of(const char *text) {
    if (*text >= ' ' && *text <= '~') {
        return (character){1, (uint8_t)*text, true};
    }
    mbstate_t state = {0};
    wchar_t wide = 0;
    const size_t bytes = mbrtowc(&wide, text, strnlen(text, 4), &state);
    const uint32_t code = (uint32_t)wide;
    if (bytes > 4 || code > 0x10FFFF) {
        return (character){1, 0xFFFD, false};
    }
    return (character){bytes, code, iswprint(code) && !reorders_text(code)};
}

enum {
    LONGEST_ESCAPE = 4 * 4 + 1
};

/* Escapes the first character for a terminal, and returns the text after it. */
static const char *escape_first(const char *text, char escaped[LONGEST_ESCAPE]) {
    const character first = first_of(text);
    for (size_t i = 0; i < first.bytes; i++) {
        if (first.printable) {
            *escaped++ = text[i];
        } else {
            escaped += snprintf(escaped, 5, "\\x%02x", (uint8_t)text[i]);
        }
    }
    *escaped = '\0';
    return text + first.bytes;
}

static void write_escaped(FILE *out, const char *text, bool doubles_quotes) {
    while (*text != '\0') {
        char escaped[LONGEST_ESCAPE];
        text = escape_first(text, escaped);
        fputs_unlocked(doubles_quotes && escaped[0] == '"' ? "\"\"" : escaped, out);
    }
}

void escape_for_terminal(FILE *out, const char *text) {
    write_escaped(out, text, false);
}

void escape_into(char *buffer, size_t size, const char *text) {
    buffer[0] = '\0';
    for (size_t used = 0; *text != '\0';) {
        char escaped[LONGEST_ESCAPE];
        text = escape_first(text, escaped);
        const size_t length = strlen(escaped);
        if (used + length >= size) {
            return;
        }
        memcpy(buffer + used, escaped, length + 1);
        used += length;
    }
}

void escape_for_csv(FILE *out, const char *text) {
    /* Some spreadsheets also split at semicolons, and trim spaces before they look for a
     * formula. */
    const char *const quote = strpbrk(text, "\",;") != NULL ? "\"" : "";
    const bool is_formula = strspn(text + strspn(text, " "), "=+-@") > 0 && strcmp(text, "-") != 0;
    fputs_unlocked(quote, out);
    fputs_unlocked(is_formula ? "'" : "", out);
    write_escaped(out, text, true);
    fputs_unlocked(quote, out);
}

void escape_for_json(FILE *out, const char *text) {
    putc_unlocked('"', out);
    while (*text != '\0') {
        const character first = first_of(text);
        if (*text == '"' || *text == '\\') {
            putc_unlocked('\\', out);
        }
        if (first.printable || first.code > 0xFFFF) {
            fwrite_unlocked(text, 1, first.bytes, out);
        } else {
            fprintf(out, "\\u%04x", (unsigned)first.code);
        }
        text += first.bytes;
    }
    putc_unlocked('"', out);
}

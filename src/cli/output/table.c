#include "cli/output/table.h"

#include "base/compiler.h"

#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum {
    MOST_COLUMNS = 32
};

typedef struct column {
    int width;
    bool has_words; /* else it has numbers, and is set to the right */
} column;

static int screen_width(const char *text, size_t length) {
    mbstate_t state = {0};
    int width = 0;
    while (length > 0) {
        wchar_t wide = L'?';
        const size_t bytes = mbrtowc(&wide, text, length, &state);
        const size_t taken = bytes <= length ? bytes : 1;
        width += MAX(wcwidth(wide), 0);
        text += taken;
        length -= taken;
    }
    return width;
}

static void measure(const char *text, column columns[MOST_COLUMNS]) {
    bool in_header = true;
    for (column *current = columns; *text != '\0';) {
        const size_t length = strcspn(text, "\t\n");
        current->width = MAX(current->width, screen_width(text, length));
        current->has_words |= !in_header && strspn(text, "0123456789.+-%") < length;
        in_header &= text[length] != '\n';
        current = text[length] == '\n' ? columns : current + 1;
        text += length + 1;
    }
}

void table_print(memo *rows, bool coloured) {
    memo_close(rows);
    column columns[MOST_COLUMNS] = {{.has_words = true}};
    measure(rows->text, columns);
    bool bold = coloured;
    fputs(bold ? "\033[1m" : "", stdout);
    const column *current = columns;
    for (const char *text = rows->text; *text != '\0';) {
        const size_t length = strcspn(text, "\t\n");
        const int gap = current->width - screen_width(text, length);
        printf("%*s%.*s", current->has_words ? 0 : gap, "", (int)length, text);
        if (text[length] == '\n') {
            puts(bold ? "\033[0m" : "");
            bold = false;
            current = columns;
        } else {
            printf("%*s", 2 + (current->has_words ? gap : 0), "");
            current++;
        }
        text += length + 1;
    }
    free(rows->text);
}

#include "cli/output/table.h"

#include "base/compiler.h"

#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum {
    MAX_COLUMNS = 32
};

typedef struct column {
    int width;
    bool has_words; /* a column of numbers is aligned to the right */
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

static void measure(const char *text, column columns[MAX_COLUMNS]) {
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

static void print_aligned(text_buffer *rows, bool coloured) {
    text_buffer_close(rows);
    column columns[MAX_COLUMNS] = {{.has_words = true}};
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

void table_begin(table_writer *writer, const output_settings *output) {
    *writer = (table_writer){
        .line = {.out = stdout, .style = output->format == FORMAT_JSON ? ROW_JSON : ROW_CSV}};
    if (output->format == FORMAT_TEXT) {
        text_buffer_open(&writer->text);
        writer->header = (row){.out = writer->text.out, .style = ROW_TABLE_HEADER};
        writer->line = (row){.out = writer->text.out, .style = ROW_TABLE};
    } else if (output->format == FORMAT_CSV && !output->no_header) {
        writer->header = (row){.out = stdout, .style = ROW_CSV_HEADER};
    }
}

void table_end(table_writer *writer, const output_settings *output) {
    if (output->format == FORMAT_TEXT) {
        print_aligned(&writer->text, output->coloured);
    }
}

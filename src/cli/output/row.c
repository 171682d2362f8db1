#include "cli/output/row.h"

#include "base/number.h"
#include "cli/ends.h"
#include "cli/messages.h"
#include "cli/output/escape.h"

#include <inttypes.h>
#include <math.h>

bool put_name(row *line, const char *name, bool present) {
    FILE *const out = line->out;
    if (line->style == ROW_LINES) {
        if (present) {
            fprintf(out, "%s%s: ", line->field_count++ > 0 ? "\n" : "", name);
        }
        return present;
    }
    const bool is_first = line->field_count++ == 0;
    if (line->style == ROW_JSON) {
        fputs_unlocked(is_first ? "{\"" : ",\"", out);
        fputs_unlocked(name, out);
        fputs_unlocked(present ? "\":" : "\":null", out);
        return present;
    }
    if (!is_first) {
        putc_unlocked(line->style >= ROW_TABLE ? '\t' : ',', out);
    }
    if (line->style == ROW_CSV_HEADER || line->style == ROW_TABLE_HEADER) {
        fputs_unlocked(name, out);
        return false;
    }
    if (line->style == ROW_TABLE && !present) {
        putc_unlocked('-', out);
    }
    return present;
}

void row_end(row *line) {
    fputs_unlocked(line->style == ROW_JSON ? "}\n" : "\n", line->out);
    line->field_count = 0;
}

void put_text(row *line, const char *name, const char *text) {
    if (!put_name(line, name, text != NULL)) {
        return;
    }
    if (line->style == ROW_JSON) {
        escape_for_json(line->out, text);
    } else if (line->style == ROW_CSV) {
        escape_for_csv(line->out, text);
    } else {
        escape_for_terminal(line->out, text);
    }
}

void put_word(row *line, const char *name, const char *word) {
    if (put_name(line, name, word != NULL)) {
        fputs_unlocked(word, line->out);
    }
}

void put_decimal(row *line, const char *name, double number, int decimals) {
    if (put_name(line, name, isfinite(number))) {
        fprintf(line->out, "%.*f", decimals, number);
    }
}

void put_cost(row *line, const char *name, double cost) {
    put_decimal(line, name, cost, cost_decimals(cost));
}

void put_number(row *line, const char *name, double number) {
    if (put_name(line, name, isfinite(number))) {
        const short_text written = number_text(number);
        fputs_unlocked(written.text, line->out);
        if (line->marks_reals && strpbrk(written.text, ".e") == NULL) {
            fputs_unlocked(".0", line->out);
        }
    }
}

void put_count(row *line, const char *name, bool present, uint64_t count) {
    if (put_name(line, name, present)) {
        fprintf(line->out, "%" PRIu64, count);
    }
}

void text_buffer_open(text_buffer *kept) {
    *kept = (text_buffer){0};
    kept->out = must_have(open_memstream(&kept->text, &kept->length));
}

void text_buffer_close(text_buffer *kept) {
    const bool complete = !ferror(kept->out);
    must_work(fclose(kept->out) == 0 && complete ? ASTAR_OK : ASTAR_ERROR_MEMORY);
    kept->out = NULL;
}

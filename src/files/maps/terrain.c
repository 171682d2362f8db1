#include "files/maps/terrain.h"

#include "base/array.h"
#include "base/number.h"
#include "base/views.h"
#include "files/text/pairs.h"

#include <inttypes.h>

typedef struct terrain_reader {
    terrain_table *table;
    astar_allocator memory;
} terrain_reader;

static bool parse_entry(span key, span cost, terrain_entry *entry) {
    const bool is_character = key.length == 1 && key.text[0] >= ' ' && key.text[0] <= '~';
    *entry = (terrain_entry){(char)(is_character ? key.text[0] : '\0'), NAN, span_is(cost, "free")};
    if (!parse_number(key, &entry->number)) {
        entry->number = NAN;
    }
    return (is_character || !isnan(entry->number)) &&
           (span_is_among(cost, "wall free") ||
            (parse_number(cost, &entry->cost) && entry->cost > 0 && float_holds(entry->cost)));
}

/* Numbers are kept in order, so that each cell's can be found by bisection. Of two entries for one
 * number, the later counts. */
static bool add_entry(terrain_reader *reader, terrain_entry entry) {
    terrain_table *const table = reader->table;
    if (!ARRAY_RESERVE(&reader->memory, table->entries, table->capacity, table->count + 1)) {
        return false;
    }
    size_t at = table->count++;
    for (; at > 0 && !isnan(entry.number) && !(table->entries[at - 1].number <= entry.number);
         at--) {
        table->entries[at] = table->entries[at - 1];
    }
    table->entries[at] = entry;
    table->number_count += isnan(entry.number) ? 0 : 1;
    table->other_cost = entry.character == '*' ? entry.cost : table->other_cost;
    table->has_letters |= isnan(entry.number) && entry.character != '*';
    table->needs_numbers |= entry.character == '\0';
    return true;
}

static astar_status take_row(pair_table *file, const span pair[2], bool is_header) {
    terrain_entry entry;
    if (is_header) {
        return ASTAR_OK;
    }
    if (!parse_entry(pair[0], pair[1], &entry)) {
        return MALFORMED(
            file->error, file->lines.number, 0,
            "expected a number or a character, and a cost above 0 or wall, not '%.*s' and '%.*s'",
            QUOTED(pair[0]), QUOTED(pair[1]));
    }
    return add_entry(file->context, entry) ? ASTAR_OK : failed(file->error, ASTAR_ERROR_MEMORY);
}

static astar_status read_file(terrain_reader *reader, const astar_read_options *options,
                              astar_error *error) {
    const char *const name = options->terrain + 1;
    FILE *const file = strcmp(name, "-") == 0 ? stdin : fopen(name, "rb");
    astar_error cause;
    astar_status status =
        file == NULL
            ? failed(&cause, ASTAR_ERROR_IO)
            : astar_pairs_read(&(pair_table){
                  {.source = astar_source_from_file(file), .memory = reader->memory},
                  options,
                  {"class", "cost"},
                  {"class code value tile number char id", "cost weight friction resist factor"},
                  take_row,
                  reader,
                  &cause});
    if (status == ASTAR_OK && reader->table->count == 0) {
        status = MALFORMED(&cause, 0, 0, "it has no rows, such as 11,wall or 41,2.5");
    }
    if (file != NULL && file != stdin) {
        fclose(file);
    }
    if (status != ASTAR_OK) {
        char line[32];
        snprintf(line, sizeof line, ", line %" PRIu64, cause.line);
        describe_fault(error, 0, 0, "`terrain` %.150s%s: %.300s", name, cause.line > 0 ? line : "",
                       cause.message);
    } else if (options->on_file != NULL) {
        options->on_file(options->note_context, name);
    }
    return status;
}

/* A space is an entry's character if the equals sign follows it at once, and no other. */
static span next_key(span *rest) {
    while (is_one_of(rest->text[0], " ,") &&
           !(span_starts_with(*rest, " =") && !span_starts_with(*rest, " ==") &&
             !span_starts_with(*rest, " = ="))) {
        *rest = span_from(*rest, 1);
    }
    const span key = {rest->text, rest->length > 0
                                      ? 1 + (rest->text[0] != ' ') * strcspn(rest->text + 1, " =")
                                      : 0};
    *rest = span_from(*rest, key.length);
    return key;
}

astar_status astar_terrain_read(const astar_read_options *options, terrain_table *table,
                                astar_error *error) {
    terrain_reader reader = {table, memory_or_libc(options->allocator)};
    span rest = span_of(options->terrain != NULL ? options->terrain : "");
    *table = (terrain_table){.other_cost = NAN};
    if (rest.length > 1 && rest.text[0] == '@' &&
        !span_starts_with(span_trim(span_from(rest, 1), " "), "=")) {
        return read_file(&reader, options, error);
    }
    for (span key; (key = next_key(&rest)).length > 0;) {
        terrain_entry entry;
        rest = span_from(rest, strspn(rest.text, " "));
        const bool has_sign = span_starts_with(rest, "=");
        rest = span_from(rest, has_sign);
        if (!has_sign || !parse_entry(key, span_take_word(&rest, " ,"), &entry)) {
            describe_fault(error, 0, 0,
                           "cannot read `terrain` at '%.40s'; give each character or number a cost "
                           "above 0 or wall, as in S=3,W=0.5,T=wall or 11=wall,*=1",
                           key.text);
            return ASTAR_ERROR_ARGUMENT;
        }
        if (!add_entry(&reader, entry)) {
            return failed(error, ASTAR_ERROR_MEMORY);
        }
    }
    return ASTAR_OK;
}

/* A raster of floats holds a number such as 0.1 only roughly. */
double astar_terrain_cost(const terrain_table *table, double number) {
    const double allowed = number == floor(number) ? 0 : fabs(number) * (double)FLT_EPSILON;
    size_t after = 0;
    for (size_t end = table->number_count; after < end;) {
        const size_t middle = (after + end) / 2;
        if (table->entries[middle].number <= number + allowed) {
            after = middle + 1;
        } else {
            end = middle;
        }
    }
    return after > 0 && table->entries[after - 1].number >= number - allowed
               ? table->entries[after - 1].cost
               : table->other_cost;
}

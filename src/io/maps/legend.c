/* What the characters of a map stand for. */
#include "io/maps/map_reader.h"

static uint8_t other_case(char c) {
    return (uint8_t)(is_letter(c) ? c ^ ('a' - 'A') : c);
}

static void define(legend *key, const char *characters, int16_t meaning) {
    for (; *characters != '\0'; characters++) {
        key->meanings[(uint8_t)*characters] = meaning;
        key->meanings[other_case(*characters)] = meaning;
    }
}

static void clear(legend *key) {
    for (size_t i = 0; i < COUNT_OF(key->meanings); i++) {
        key->meanings[i] = NOT_A_CELL;
    }
}

legend astar_legend_make(const map_reader *reader, const char *free_cells, const char *walls) {
    legend key;
    clear(&key);
    define(&key, free_cells, ASTAR_FREE);
    define(&key, walls, ASTAR_WALL);
    for (size_t i = 0; i < COUNT_OF(key.meanings); i++) {
        if (reader->terrain.meanings[i] != NOT_A_CELL) {
            key.meanings[i] = reader->terrain.meanings[i];
        }
    }
    return key;
}

static int16_t parse_cost(span text, double *cost) {
    if (span_is(text, "wall") || span_is(text, "free")) {
        return span_is(text, "wall") ? ASTAR_WALL : ASTAR_FREE;
    }
    if (!parse_number(text, cost) || *cost <= 0 || !float_holds(*cost)) {
        *cost = 0;
        return NOT_A_CELL;
    }
    return (int16_t)(byte_holds(*cost) ? *cost : REAL_COST);
}

astar_status astar_legend_parse_terrain(map_reader *reader) {
    legend *const key = &reader->terrain;
    clear(key);
    span rest = span_of(reader->options.terrain != NULL ? reader->options.terrain : "");
    for (rest = span_trim(rest, " ,"); rest.length > 0; rest = span_trim(rest, " ,")) {
        const span entry = rest;
        const char character = entry.text[0];
        rest = span_trim(span_from(rest, 1), " ");
        int16_t cost = NOT_A_CELL;
        double real = 0;
        if (span_starts_with(rest, "=") && character > ' ' && character <= '~') {
            rest = span_from(rest, 1);
            cost = parse_cost(span_take_word(&rest, " ,"), &real);
        }
        if (cost == NOT_A_CELL) {
            describe_fault(reader->error, 0, 0,
                           "cannot read `terrain` at '%.*s'; give each character a cost above 0 or "
                           "wall, as in S=3,W=0.5,T=wall",
                           QUOTED(entry));
            return ASTAR_ERROR_ARGUMENT;
        }
        /* A letter stands for both of its cases, unless the other has an entry of its own. */
        key->meanings[(uint8_t)character] = cost;
        reader->real_costs[(uint8_t)character] = (float)real;
        if (key->meanings[other_case(character)] == NOT_A_CELL) {
            key->meanings[other_case(character)] = cost;
            reader->real_costs[other_case(character)] = (float)real;
        }
    }
    return ASTAR_OK;
}

/* What the characters of a map stand for. */
#include "files/maps/map_reader.h"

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

void astar_legend_take_terrain(map_reader *reader) {
    legend *const key = &reader->terrain;
    clear(key);
    for (size_t i = 0; i < reader->table.count; i++) {
        const terrain_entry entry = reader->table.entries[i];
        const uint8_t cases[] = {(uint8_t)entry.character, other_case(entry.character)};
        /* A letter stands for both of its cases, unless the other has an entry of its own. */
        for (size_t which = 0; entry.character != '\0' && which < 2; which++) {
            if (which == 0 || key->meanings[cases[which]] == NOT_A_CELL) {
                key->meanings[cases[which]] =
                    (int16_t)(byte_holds(entry.cost) ? entry.cost : REAL_COST);
                reader->real_costs[cases[which]] = (float)entry.cost;
            }
        }
    }
}

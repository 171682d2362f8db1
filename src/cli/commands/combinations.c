#include "cli/commands/combinations.h"

#include "base/array.h"
#include "cli/args/options.h"
#include "cli/messages.h"

enum {
    MAX_COMBINATIONS = 100000
};

typedef struct row_list {
    comparison_row *rows;
    size_t count;
    size_t capacity;
} row_list;

static size_t count_values(const settings *asked, variable which) {
    if (which == VARIABLE_MAP) {
        return asked->maps.count;
    }
    return which == VARIABLE_ALGORITHM ? asked->search.algorithm_count
                                       : list_length(asked, VARIABLES[which].option);
}

static void choose(comparison_row *entry, variable which, size_t position) {
    settings *const chosen = &entry->chosen;
    astar_options *const options = &chosen->search.options;
    entry->positions[which] = position;
    if (which == VARIABLE_MAP) {
        entry->map = chosen->maps.names[position];
    } else if (which == VARIABLE_ALGORITHM) {
        options->algorithm = chosen->search.algorithms[position];
    } else {
        list_choose(chosen, VARIABLES[which].option, position);
    }
    /* A comparison counts as the textbook does. Theta* keeps its default, since the textbook's
     * version of it finds other paths. */
    if (which == VARIABLE_TIES && options->ties == ASTAR_TIES_DEFAULT &&
        options->algorithm != ASTAR_ALGORITHM_THETA) {
        options->ties = ASTAR_TIES_GOAL;
    }
}

/* Adds a copy of the row for each value of one variable that makes a difference to it. A map or an
 * algorithm that is named twice does get two rows. */
static void add_variants(row_list *list, comparison_row entry, variable which) {
    const size_t first = list->count;
    for (size_t position = 0; position < count_values(&entry.chosen, which); position++) {
        choose(&entry, which, position);
        bool is_new = true;
        for (size_t i = first; VARIABLES[which].option != NULL && i < list->count; i++) {
            is_new &= !has_same_value(&list->rows[i], &entry, which);
        }
        if (is_new) {
            must_fit(ARRAY_RESERVE(&LIBC_MEMORY, list->rows, list->capacity, list->count + 1));
            list->rows[list->count++] = entry;
        }
    }
}

comparison_row *combinations_list(const settings *asked, size_t *count) {
    row_list list = {0};
    add_variants(&list, (comparison_row){.chosen = *asked}, VARIABLE_MAP);
    for (variable which = VARIABLE_MAP + 1; which < VARIABLE_COUNT; which++) {
        row_list longer = {0};
        for (size_t i = 0; i < list.count && longer.count <= MAX_COMBINATIONS; i++) {
            add_variants(&longer, list.rows[i], which);
        }
        free(list.rows);
        list = longer;
    }
    if (list.count > MAX_COMBINATIONS) {
        say("these lists give over %d combinations; shorten them", MAX_COMBINATIONS);
        free(list.rows);
        return NULL;
    }
    *count = list.count;
    return list.rows;
}

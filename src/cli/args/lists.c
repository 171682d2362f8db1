/* Options that take a list in astar compare, such as --weight 1,2,5.
 *
 * The settings hold one value at a time. Choosing another one runs the option's usual reader on
 * that part of the text, so any option can take a list. */
#include "cli/args/options.h"
#include "cli/messages.h"

#include <stdlib.h>
#include <string.h>

/* Commas separate the values. Spaces do too, between the words of a choice. */
static const char *separators_of(const option_info *option) {
    return option->read == read_choice ? ", " : ",";
}

/* Where the value at this position begins. Past the last one, it is the end of the text. */
static const char *value_at(const option_info *option, const char *list, size_t position) {
    list += strspn(list, " ");
    for (; position > 0; position--) {
        list += strcspn(list, separators_of(option));
        list += strspn(list, ", ");
    }
    return list;
}

static size_t count_values(const option_info *option, const char *list) {
    size_t count = 1;
    while (*(list = value_at(option, list, 1)) != '\0') {
        count++;
    }
    return count;
}

static bool read_value(const option_info *option, const char *list, size_t position,
                       settings *asked) {
    const char *const start = value_at(option, list, position);
    char *const value = must_have(strndup(start, strcspn(start, separators_of(option))));
    const bool is_valid = option->read(option, value, option_target(option, asked), asked);
    free(value);
    return is_valid;
}

bool list_read(const option_info *option, const char *list, settings *asked) {
    const size_t count = count_values(option, list);
    if (count > 1 && asked->action != COMMAND_COMPARE) {
        return REFUSE("astar %s takes one --%s %s, not '%s'; astar compare takes a list",
                      COMMAND_NAMES[asked->action], option->name, option->value, list);
    }
    if (count > MAX_VALUES) {
        return REFUSE("--%s takes at most %d values", option->name, MAX_VALUES);
    }
    bool is_valid = true;
    for (size_t position = count; is_valid && position-- > 0;) {
        is_valid = read_value(option, list, position, asked);
    }
    return is_valid;
}

size_t list_length(const settings *asked, const char *name) {
    const char *const list = given(asked, name);
    return list != NULL ? count_values(option_named(name), list) : 1;
}

void list_choose(settings *chosen, const char *name, size_t position) {
    const char *const list = given(chosen, name);
    if (list != NULL) {
        read_value(option_named(name), list, position, chosen);
    }
}

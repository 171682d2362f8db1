/* The YAML file of a ROS map, through libyaml. */
#include "files/formats/image.h"

/* A key begins a line, or follows a brace or a comma in JSON. A single key could also be a word in
 * a map's title, so the file must have "image" or two other keys. */
bool astar_starts_ros_yaml(input *from) {
    static const char *const keys[] = {"resolution", "origin",      "negate",
                                       "mode",       "free_thresh", "occupied_thresh"};
    astar_input_look_ahead(from);
    span rest = input_buffered(from);
    const bool is_json = span_starts_with(span_trim(rest, " \t\r\n\xEF\xBB\xBF"), "{");
    size_t found = 0;
    for (span line;
         found < 2 && (line = span_take_word(&rest, is_json ? "\r\n," : "\r\n")).length > 0;) {
        const bool has_colon = span_has(line, ':');
        const span key = span_take_word(&line, " \t:{\"'\xEF\xBB\xBF");
        found += has_colon && span_is(key, "image") ? 2 : 0;
        for (size_t i = 0; has_colon && i < COUNT_OF(keys); i++) {
            found += span_is(key, keys[i]);
        }
    }
    return found >= 2;
}

#ifdef HAVE_YAML

#include <stdlib.h>
#include <yaml.h>

typedef struct ros_file {
    yaml_document_t document;
    input *from;
    astar_error *error;
    bool valid; /* until the first fault, which is the one reported */
} ros_file;

static span text_of(const yaml_node_t *value) {
    return value != NULL && value->type == YAML_SCALAR_NODE
               ? (span){(const char *)value->data.scalar.value, value->data.scalar.length}
               : span_of("");
}

/* Unless `is_valid`, reports that a key's value is missing or is not what is `wanted`. */
static void require(ros_file *file, bool is_valid, const char *key, const yaml_node_t *value,
                    const char *wanted) {
    if (is_valid || !file->valid) {
        return;
    }
    file->valid = false;
    if (value == NULL) {
        describe_fault(file->error, 0, 0, "the key '%s' is missing; it must be %s", key, wanted);
    } else {
        describe_fault(file->error, value->start_mark.line + 1, value->start_mark.column + 1,
                       "'%s' must be %s", key, wanted);
    }
}

static const yaml_node_t *find(ros_file *file, const char *key) {
    const yaml_node_t *const root = yaml_document_get_root_node(&file->document);
    const yaml_node_t *found = NULL;
    for (const yaml_node_pair_t *pair = root->data.mapping.pairs.start;
         pair < root->data.mapping.pairs.top; pair++) {
        if (span_is(text_of(yaml_document_get_node(&file->document, pair->key)), key)) {
            const yaml_node_t *const value = yaml_document_get_node(&file->document, pair->value);
            require(file, found == NULL, key, value, "given only once");
            found = value;
        }
    }
    return found;
}

static double number_between(ros_file *file, const char *key, double least, double most,
                             const char *wanted) {
    const yaml_node_t *const value = find(file, key);
    double number = 0;
    const bool parsed = parse_number(text_of(value), &number);
    require(file, parsed && number >= least && number <= most, key, value, wanted);
    return number;
}

static void read_origin(ros_file *file, astar_pose *origin) {
    const yaml_node_t *const value = find(file, "origin");
    double *const parts[] = {&origin->x, &origin->y, &origin->yaw};
    bool valid = value != NULL && value->type == YAML_SEQUENCE_NODE &&
                 value->data.sequence.items.top - value->data.sequence.items.start == 3;
    for (size_t i = 0; valid && i < COUNT_OF(parts); i++) {
        const yaml_node_item_t item = value->data.sequence.items.start[i];
        const span text = text_of(yaml_document_get_node(&file->document, item));
        if (parts[i] == &origin->yaw && span_is(span_trim(text, "+-."), "nan")) {
            note(file->from->options, "the origin's yaw is no number, and is read as 0");
        } else {
            valid = parse_number(text, parts[i]) && fabs(*parts[i]) <= 1e9;
        }
    }
    require(file, valid, "origin", value, "three numbers: [x, y, yaw]");
    if (valid && origin->yaw != 0) {
        note(file->from->options,
             "the map is turned by its origin's yaw, %g, which Nav2's costmaps ignore",
             origin->yaw);
    }
}

/* Returns the index of a key's value in `choices`. A missing key gives `fallback`, or an error if
 * `fallback` is -1. */
static int32_t choice(ros_file *file, const char *key, const char *const *choices, int32_t fallback,
                      const char *wanted) {
    const yaml_node_t *const value = find(file, key);
    for (int32_t i = 0; choices[i] != NULL; i++) {
        if (span_is(text_of(value), choices[i])) {
            return i;
        }
    }
    require(file, value == NULL && fallback >= 0, key, value, wanted);
    return MAX(fallback, 0);
}

/* As yaml-cpp reads it for Nav2: any whole number, or a word for yes or no. */
static bool read_negate(ros_file *file) {
    static const char *const words[] = {"false", "true", "no", "yes", "n", "y", "off", "on", NULL};
    double number = 0;
    return parse_whole(text_of(find(file, "negate")), &number)
               ? number != 0
               : choice(file, "negate", words, -1, "0, 1, true or false") % 2 == 1;
}

static char *path_beside(const astar_allocator *memory, const char *yaml_path, const char *name) {
    const char *const slash = yaml_path != NULL && name[0] != '/' ? strrchr(yaml_path, '/') : NULL;
    const int folder = slash != NULL ? (int)(slash - yaml_path) + 1 : 0;
    const size_t size = (size_t)folder + strlen(name) + 1;
    char *const path = memory_take(memory, size, 1);
    if (path != NULL) {
        snprintf(path, size, "%.*s%s", folder, slash != NULL ? yaml_path : "", name);
    }
    return path;
}

static astar_status read_keys(ros_file *file, const char *path, ros_settings *settings,
                              char **image_path) {
    static const char *const modes[] = {"trinary", "scale", "raw", NULL};
    const yaml_node_t *const root = yaml_document_get_root_node(&file->document);
    if (root == NULL || root->type != YAML_MAPPING_NODE) {
        return MALFORMED(file->error, 0, 0,
                         "expected lines of 'key: value', such as 'image: map.pgm'");
    }
    const yaml_node_t *const name = find(file, "image");
    require(file, text_of(name).length > 0, "image", name, "the name of an image file");
    settings->resolution =
        number_between(file, "resolution", 1e-6, 1e6, "the metres a cell, above 0");
    read_origin(file, &settings->origin);
    settings->negate = read_negate(file);
    settings->occupied_thresh =
        number_between(file, "occupied_thresh", 0, 1, "a number from 0 to 1");
    settings->free_thresh = number_between(file, "free_thresh", 0, settings->occupied_thresh,
                                           "a number from 0 to occupied_thresh");
    settings->mode = (ros_mode)choice(file, "mode", modes, ROS_TRINARY, "trinary, scale or raw");
    if (!file->valid) {
        return ASTAR_ERROR_FORMAT;
    }
    *image_path = path_beside(&file->from->memory, path, text_of(name).text);
    return *image_path != NULL ? ASTAR_OK : failed(file->error, ASTAR_ERROR_MEMORY);
}

/* libyaml gives the place of a bad byte only as an offset. */
static astar_status refuse_encoding(span text, const yaml_parser_t *parser, astar_error *error) {
    uint64_t line = 1;
    uint64_t column = 1;
    for (size_t i = 0; i < MIN(parser->problem_offset, text.length); i++) {
        line += text.text[i] == '\n';
        column = text.text[i] == '\n' ? 1 : column + 1;
    }
    return MALFORMED(error, line, column, "%s; save the file as UTF-8", parser->problem);
}

astar_status astar_ros_parse(input *from, const char *path, ros_settings *settings,
                             char **image_path, astar_error *error) {
    const span text = input_buffered(from);
    ros_file file = {.from = from, .error = error, .valid = true};
    /* OpenCV starts a file with a line that is not valid YAML. Nav2 accepts it, so it is turned
     * into a comment. */
    const size_t first = span_starts_with(text, "\xEF\xBB\xBF") ? 3 : 0;
    if (span_starts_with(span_from(text, first), "%yaml:")) {
        from->bytes[from->start + first] = '#';
    }
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser)) {
        return failed(error, ASTAR_ERROR_MEMORY);
    }
    yaml_parser_set_input_string(&parser, (const unsigned char *)text.text, text.length);
    astar_status status = ASTAR_OK;
    if (yaml_parser_load(&parser, &file.document)) {
        status = read_keys(&file, path, settings, image_path);
        yaml_document_delete(&file.document);
    } else if (parser.error == YAML_MEMORY_ERROR) {
        status = failed(error, ASTAR_ERROR_MEMORY);
    } else if (parser.error == YAML_READER_ERROR) {
        status = refuse_encoding(text, &parser, error);
    } else {
        /* The line where the faulty construct began names its key. */
        const yaml_mark_t begun =
            parser.context != NULL ? parser.context_mark : parser.problem_mark;
        span rest = text;
        for (size_t line = 0; line < begun.line && span_has(rest, '\n'); line++) {
            rest = span_from(
                rest, (size_t)((const char *)memchr(rest.text, '\n', rest.length) - rest.text) + 1);
        }
        const span key = span_take_word(&rest, ":\r\n");
        status = MALFORMED(error, parser.problem_mark.line + 1, parser.problem_mark.column + 1,
                           "broken YAML at or after '%.*s': %s", QUOTED(key), parser.problem);
    }
    yaml_parser_delete(&parser);
    return status;
}

#else

astar_status astar_ros_parse(input *from, const char *path, ros_settings *settings,
                             char **image_path, astar_error *error) {
    (void)from;
    (void)path;
    (void)settings;
    (void)image_path;
    return needs_package(error, "a ROS map", "libyaml-dev");
}

#endif

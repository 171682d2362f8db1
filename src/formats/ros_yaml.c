/* The YAML file of a ROS map, through libyaml. */
#include "formats/image.h"

#ifdef HAVE_YAML

#include <stdlib.h>
#include <yaml.h>

typedef struct ros_file {
    yaml_document_t document;
    astar_error *error;
    bool valid; /* until the first fault, which is the one reported */
} ros_file;

static span text_of(const yaml_node_t *value) {
    return value != NULL && value->type == YAML_SCALAR_NODE
               ? (span){(const char *)value->data.scalar.value, value->data.scalar.length}
               : span_of("");
}

/* Unless `holds`, reports that a key's value is missing or is not what is `wanted`. */
static void require(ros_file *file, bool holds, const char *key, const yaml_node_t *value,
                    const char *wanted) {
    if (holds || !file->valid) {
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

static void read_origin(ros_file *file, astar_frame *frame) {
    const yaml_node_t *const value = find(file, "origin");
    double *const parts[] = {&frame->origin.x, &frame->origin.y, &frame->yaw};
    bool valid = value != NULL && value->type == YAML_SEQUENCE_NODE &&
                 value->data.sequence.items.top - value->data.sequence.items.start == 3;
    for (size_t i = 0; valid && i < COUNT_OF(parts); i++) {
        const yaml_node_item_t item = value->data.sequence.items.start[i];
        valid = parse_number(text_of(yaml_document_get_node(&file->document, item)), parts[i]) &&
                fabs(*parts[i]) <= 1e9;
    }
    require(file, valid, "origin", value, "three numbers: [x, y, yaw]");
}

/* The place of a key's value among `choices`; `fallback` without the key, unless that is -1. */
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

static astar_status read_keys(ros_file *file, ros_settings *settings, char **image_name) {
    static const char *const flags[] = {"0", "1", "false", "true", NULL};
    static const char *const modes[] = {"trinary", "scale", "raw", NULL};
    const yaml_node_t *const root = yaml_document_get_root_node(&file->document);
    if (root == NULL || root->type != YAML_MAPPING_NODE) {
        return MALFORMED(file->error, 0, 0,
                         "expected lines of 'key: value', such as 'image: map.pgm'");
    }
    const yaml_node_t *const name = find(file, "image");
    require(file, text_of(name).length > 0, "image", name, "the name of a PGM or PNG file");
    settings->frame.resolution =
        number_between(file, "resolution", 1e-6, 1e6, "the metres a cell, above 0");
    read_origin(file, &settings->frame);
    settings->negate = choice(file, "negate", flags, -1, "0, 1, true or false") % 2 == 1;
    settings->occupied_thresh =
        number_between(file, "occupied_thresh", 0, 1, "a number from 0 to 1");
    settings->free_thresh = number_between(file, "free_thresh", 0, settings->occupied_thresh,
                                           "a number from 0 to occupied_thresh");
    settings->mode = (ros_mode)choice(file, "mode", modes, ROS_TRINARY, "trinary, scale or raw");
    if (!file->valid) {
        return ASTAR_ERROR_FORMAT;
    }
    *image_name = strdup(text_of(name).text);
    return *image_name != NULL ? ASTAR_OK : failed(file->error, ASTAR_ERROR_MEMORY);
}

astar_status astar_ros_parse(span text, ros_settings *settings, char **image_name,
                             astar_error *error) {
    ros_file file = {.error = error, .valid = true};
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser)) {
        return failed(error, ASTAR_ERROR_MEMORY);
    }
    yaml_parser_set_input_string(&parser, (const unsigned char *)text.text, text.length);
    astar_status status = ASTAR_OK;
    if (yaml_parser_load(&parser, &file.document)) {
        status = read_keys(&file, settings, image_name);
        yaml_document_delete(&file.document);
    } else if (parser.error == YAML_MEMORY_ERROR) {
        status = failed(error, ASTAR_ERROR_MEMORY);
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

astar_status astar_ros_parse(span text, ros_settings *settings, char **image_name,
                             astar_error *error) {
    (void)text;
    (void)settings;
    (void)image_name;
    describe_fault(error, 0, 0, "ROS maps need libyaml: install libyaml-dev and build again");
    return ASTAR_ERROR_UNSUPPORTED;
}

#endif

/* Decides which files go to GDAL, and opens them there. */
#include "base/sidecars.h"
#include "files/formats/rasters.h"
#include "files/queries/header.h"
#include "files/text/fields.h"
#include "files/text/lines.h"

#include <sys/stat.h>

enum {
    SIGNATURE_BYTES = 1024
};

static span first_word(input *from) {
    span rest = input_buffered(from);
    return span_take_word(&rest, " \t\r\n,;:\"\xEF\xBB\xBF");
}

bool astar_starts_text_grid(input *from) {
    static const char *const keys[] = {"ncols",     "nrows",    "xllcorner",
                                       "xllcenter", "cellsize", "nodata_value"};
    astar_input_look_ahead(from);
    const span word = first_word(from);
    bool found = span_starts_with(
        span_from(input_buffered(from), (size_t)(word.text - input_buffered(from).text)), "north:");
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        found |= span_is(word, keys[i]);
    }
    return found;
}

static bool starts_wkt(span field, bool may_be_point) {
    const span kind = span_take_word(&field, " (");
    return span_has(field, '(') &&
           (span_is_among(
                kind,
                "linestring polygon multipoint multilinestring multipolygon geometrycollection") ||
            (may_be_point && span_is(kind, "point")));
}

/* Where a table has columns for x and y too, those serve for its points. */
bool astar_find_wkt_column(input *from, char name[WKT_NAME_SIZE]) {
    span rest = input_buffered(from);
    field_reader header = astar_fields_of(span_trim(span_take_word(&rest, "\r\n"), "\xEF\xBB\xBF"));
    span names[MOST_FIELDS];
    size_t count = 0;
    while (count < MOST_FIELDS && astar_fields_next(&header, &names[count])) {
        count++;
    }
    size_t columns[COORDINATE_COUNT];
    const bool may_be_point = !astar_point_columns(names, count, columns);
    for (span line; (line = span_take_word(&rest, "\r\n")).length > 0;) {
        field_reader fields =
            astar_fields_by(line, (char)(header.separator == ' ' ? ',' : header.separator));
        span field;
        for (size_t i = 0; i < count && astar_fields_next(&fields, &field); i++) {
            if (starts_wkt(field, may_be_point)) {
                snprintf(name, WKT_NAME_SIZE, "%.*s", (int)names[i].length, names[i].text);
                return true;
            }
        }
    }
    return false;
}

/* UTF-16 has zero bytes too, but the text readers have better advice for it. */
static bool is_binary(span start) {
    bool has_control = false;
    for (size_t i = 0; i < MIN(start.length, SIGNATURE_BYTES); i++) {
        has_control |=
            (uint8_t)start.text[i] < ' ' && !is_one_of(start.text[i], "\t\r\n\f\v\x1A\x1B");
    }
    return has_control && !span_starts_with(start, "\xFF\xFE") &&
           !span_starts_with(start, "\xFE\xFF");
}

/* Whether `path` is the file that the input comes from. It need not be: it may name a pipe, or only
 * say where a ROS map's image is. */
static bool is_on_disk(input *from, const char *path) {
    struct stat status;
    if (path == NULL || stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
        return path != NULL && from->error_number == EISDIR;
    }
    astar_input_look_ahead(from);
    char start[SIGNATURE_BYTES];
    const size_t length = MIN(input_buffered(from).length, sizeof start);
    FILE *const file = fopen(path, "rb");
    const bool is_same = file != NULL && fread(start, 1, length, file) == length &&
                         memcmp(start, input_buffered(from).text, length) == 0;
    if (file != NULL) {
        fclose(file);
    }
    return is_same;
}

/* A raw raster has its header in another file, so its bytes can look like anything. GDAL's text
 * formats start with words, as a map with a title does. Only GDAL can tell them from ours. */
static bool is_known_to_gdal(input *from, const char *path) {
    astar_format format;
    const span extension = span_of(extension_of(path));
    if (astar_format_of_name(path, &format) || span_is(extension, ".yaml") ||
        span_is(extension, ".yml")) {
        return false;
    }
    const span word = first_word(from);
    const bool is_raw = span_is(extension, ".hgt") || has_sidecar(path, ".hdr") ||
                        has_sidecar(path, "+.hdr") || has_sidecar(path, ".HDR") ||
                        has_sidecar(path, ".rdc") || has_sidecar(path, ".sgrd");
    const bool starts_with_words =
        word.length > 0 &&
        (is_letter(word.text[0]) || is_one_of(word.text[0], "![/") || span_is(word, "#grid"));
    if (!(is_raw || span_is(extension, ".xyz") || span_is(extension, ".dem") ||
          (starts_with_words && extension.length > 0)) ||
        !is_on_disk(from, path)) {
        return false;
    }
    const gdal_module *const gdal = astar_gdal_load("", NULL);
    return gdal != NULL ? gdal->is_raster(path) : is_raw;
}

bool astar_starts_gdal_file(input *from, const char *path) {
    if (astar_starts_text_grid(from)) {
        /* Only GDAL knows these sidecars. They may hold a no-data value, a scale or a system. */
        return path != NULL && !span_is(first_word(from), "north") &&
               (has_sidecar(path, "+.aux.xml") || has_sidecar(path, "+.msk")) &&
               is_on_disk(from, path) && astar_gdal_load("", NULL) != NULL;
    }
    /* Some formats are folders, such as ArcInfo's grids. */
    if (from->error_number == EISDIR && path != NULL) {
        const gdal_module *const gdal = astar_gdal_load("", NULL);
        return gdal != NULL && (gdal->is_raster(path) || strstr(path, ".gdb") != NULL);
    }
    const span start = span_trim(input_buffered(from), " \t\r\n\xEF\xBB\xBF");
    return is_binary(input_buffered(from)) || span_starts_with(start, "<VRTDataset") ||
           span_starts_with(start, "<?xml") || (path != NULL && is_known_to_gdal(from, path));
}

astar_status astar_refuse_foreign_file(input *from, astar_error *error) {
    astar_input_look_ahead(from);
    const char *const advice = astar_export_advice(input_buffered(from));
    return advice != NULL ? MALFORMED(error, 0, 0, "%s", advice) : ASTAR_OK;
}

static astar_status refuse_unknown(gdal_purpose purpose, bool is_text, astar_error *error) {
    const char *const kinds = purpose == GDAL_FOR_FEATURES ? "raster or vector file" : "raster";
    return is_text ? MALFORMED(error, 0, 0,
                               "it is damaged, or is no kind of local %s that GDAL knows", kinds)
                   : MALFORMED(error, 0, 0,
                               "this is binary or UTF-16, and no kind of local %s that GDAL knows; "
                               "unpack it, or save it as ASCII or UTF-8 text "
                               "(CSV), an array with numpy.save, or a picture as PNG",
                               kinds);
}

astar_status astar_gdal_open(input *from, const char *path, gdal_purpose purpose, gdal_input *file,
                             astar_error *error) {
    *file = (gdal_input){
        .gdal = astar_gdal_load(
            input_starts_tiff(from) ? "reading TIFF" : "reading this kind of file", error)};
    if (file->gdal == NULL) {
        return ASTAR_ERROR_UNSUPPORTED;
    }
    const bool is_text = !is_binary(input_buffered(from));
    char column[WKT_NAME_SIZE];
    const char *const wkt_column =
        purpose == GDAL_FOR_FEATURES && is_text && astar_find_wkt_column(from, column) ? column
                                                                                       : NULL;
    /* GDAL needs to seek, so a pipe is read into memory. */
    if (!is_on_disk(from, path)) {
        path = NULL;
        if (!astar_input_read_all(from, &file->held, UINT64_MAX)) {
            return failed(error, ASTAR_ERROR_MEMORY);
        }
        if (from->error_number != 0) {
            return input_ended_early(from, error);
        }
    }
    const astar_status status =
        file->gdal->open((gdal_file){path, file->held.bytes, file->held.size, wkt_column}, purpose,
                         from->options->band, &file->dataset, &file->contents, error);
    const astar_read_options *const options = from->options;
    for (char **name = file->contents.files;
         status == ASTAR_OK && options->on_file != NULL && name != NULL && *name != NULL; name++) {
        options->on_file(options->note_context, *name);
    }
    return status == ASTAR_ERROR_UNSUPPORTED ? refuse_unknown(purpose, is_text, error) : status;
}

void astar_gdal_close(input *from, gdal_input *file) {
    if (file->gdal != NULL) {
        file->gdal->close(file->dataset);
    }
    memory_free(&from->memory, file->held.bytes);
}

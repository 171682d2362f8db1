/* GeoTIFF's tags (OGC 19-008r4), and GDAL's for no-data. */
#include "formats/tiff.h"

#ifdef USES_TIFF

enum {
    TAG_PIXEL_SCALE = 33550,
    TAG_TIE_POINT = 33922,
    TAG_TRANSFORMATION = 34264,
    TAG_KEYS = 34735,
    TAG_KEY_NUMBERS = 34736,
    TAG_KEY_TEXT = 34737,
    TAG_METADATA = 42112,
    TAG_NO_DATA = 42113,

    KEY_MODEL = 1024,
    KEY_RASTER_TYPE = 1025,
    KEY_GEOGRAPHIC_SYSTEM = 2048,
    KEY_PROJECTED_SYSTEM = 3072,
    MODEL_GEOGRAPHIC = 2,
    PIXEL_IS_POINT = 2,
    USER_DEFINED = 32767
};

/* The three tags that name a coordinate system, in one block. */
typedef struct astar_geo_keys {
    uint32_t key_count;
    uint32_t number_count;
    uint32_t text_length;
    bool is_point;
    uint16_t *keys;
    char *text;
    double numbers[];
} astar_geo_keys;

typedef struct tag_value {
    const void *data;
    uint32_t count;
} tag_value;

/* How libtiff hands out a tag depends on who has told it of that tag, as GDAL in this process may.
 */
static tag_value tag_of(TIFF *tiff, uint32_t tag, TIFFDataType type) {
    const TIFFField *const field = TIFFFindField(tiff, tag, TIFF_ANY);
    void *data = NULL;
    uint32_t count = 0;
    uint16_t short_count = 0;
    if (field == NULL || TIFFFieldDataType(field) != type) {
        return (tag_value){NULL, 0};
    }
    if (!TIFFFieldPassCount(field)) {
        count = type == TIFF_ASCII && TIFFGetField(tiff, tag, &data) ? (uint32_t)strlen(data) : 0;
    } else if (TIFFFieldReadCount(field) == TIFF_VARIABLE2) {
        TIFFGetField(tiff, tag, &count, &data);
    } else if (TIFFGetField(tiff, tag, &short_count, &data)) {
        count = short_count;
    }
    return (tag_value){data, data != NULL ? count : 0};
}

bool astar_geotiff_has_place(TIFF *tiff) {
    return tag_of(tiff, TAG_TRANSFORMATION, TIFF_DOUBLE).count > 0 ||
           tag_of(tiff, TAG_TIE_POINT, TIFF_DOUBLE).count > 0;
}

void astar_geotiff_read_no_data(TIFF *tiff, raster *cells) {
    const tag_value text = tag_of(tiff, TAG_NO_DATA, TIFF_ASCII);
    cells->has_no_data =
        text.count > 0 &&
        parse_real(span_trim((span){text.data, strnlen(text.data, text.count)}, " "),
                   &cells->no_data);
}

void astar_geotiff_note_extras(TIFF *tiff, const astar_read_options *options) {
    const tag_value text = tag_of(tiff, TAG_METADATA, TIFF_ASCII);
    if (text.count > 0 && memchr(text.data, '\0', text.count) != NULL &&
        strstr(text.data, "role=\"scale\"") != NULL) {
        note(options, "its band's scale and offset are not applied; gdal_translate -unscale -ot "
                      "Float32 does that");
    }
    uint32_t kind = 0;
    while ((kind & FILETYPE_MASK) == 0 && !TIFFLastDirectory(tiff) && TIFFReadDirectory(tiff)) {
        TIFFGetField(tiff, TIFFTAG_SUBFILETYPE, &kind);
    }
    if ((kind & FILETYPE_MASK) != 0) {
        note(options, "its mask band is not read, so masked cells can be crossed; gdalwarp "
                      "-dstnodata makes them walls");
    }
}

/* After a header, each key is four numbers: its id, 0 if its value is the last, a count, and that.
 */
static int32_t key_of(tag_value directory, uint16_t id) {
    const uint16_t *const keys = directory.data;
    for (uint32_t at = 4; at + 4 <= directory.count; at += 4) {
        if (keys[at] == id && keys[at + 1] == 0) {
            return keys[at + 3];
        }
    }
    return 0;
}

static bool keep_keys(TIFF *tiff, tag_value directory, astar_map *map) {
    const tag_value numbers = tag_of(tiff, TAG_KEY_NUMBERS, TIFF_DOUBLE);
    const tag_value text = tag_of(tiff, TAG_KEY_TEXT, TIFF_ASCII);
    const size_t sizes[] = {numbers.count * sizeof(double), directory.count * sizeof(uint16_t),
                            text.count};
    astar_geo_keys *const kept =
        memory_zeroed(&map->allocator, sizeof *kept + sizes[0] + sizes[1] + sizes[2] + 1, 1);
    if (kept == NULL) {
        return false;
    }
    kept->key_count = directory.count;
    kept->number_count = numbers.count;
    kept->text_length = text.count;
    kept->is_point = key_of(directory, KEY_RASTER_TYPE) == PIXEL_IS_POINT;
    kept->keys = (void *)(kept->numbers + numbers.count);
    kept->text = (void *)(kept->keys + directory.count);
    void *const targets[] = {kept->numbers, kept->keys, kept->text};
    const void *const sources[] = {numbers.data, directory.data, text.data};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        if (sizes[i] > 0) {
            memcpy(targets[i], sources[i], sizes[i]);
        }
    }
    map->geo_keys = kept;
    return true;
}

astar_status astar_geotiff_read_place(TIFF *tiff, astar_map *map, astar_error *error) {
    const tag_value matrix = tag_of(tiff, TAG_TRANSFORMATION, TIFF_DOUBLE);
    const tag_value scale = tag_of(tiff, TAG_PIXEL_SCALE, TIFF_DOUBLE);
    const tag_value tie = tag_of(tiff, TAG_TIE_POINT, TIFF_DOUBLE);
    const tag_value directory = tag_of(tiff, TAG_KEYS, TIFF_SHORT);
    astar_transform at = {0};
    if (scale.count >= 2 && tie.count >= 6) {
        const double *const size = scale.data;
        const double *const point = tie.data;
        at = (astar_transform){{point[3] - point[0] * size[0], point[4] + point[1] * size[1]},
                               {size[0], 0},
                               {0, -size[1]}};
    } else if (matrix.count >= 8) {
        const double *const rows = matrix.data;
        at = (astar_transform){{rows[3], rows[7]}, {rows[0], rows[4]}, {rows[1], rows[5]}};
    }
    const double length = astar_transform_scale(&at);
    if (!(length > 1e-30 && length < 1e30) || !isfinite(at.corner.x + at.corner.y)) {
        return MALFORMED(error, 0, 0,
                         "its place has no size for a cell; mend it, as with: gdalwarp IN OUT.tif");
    }
    if (!keep_keys(tiff, directory, map)) {
        return failed(error, ASTAR_ERROR_MEMORY);
    }
    if (map->geo_keys->is_point) {
        at.corner = astar_transform_to_world(&at, (astar_position){-1, -1});
    }
    const bool in_degrees = key_of(directory, KEY_MODEL) == MODEL_GEOGRAPHIC;
    const int32_t code =
        key_of(directory, in_degrees ? KEY_GEOGRAPHIC_SYSTEM : KEY_PROJECTED_SYSTEM);
    map->epsg = code < USER_DEFINED ? code : 0;
    astar_map_place(map, ASTAR_UNITS_MAP, at, in_degrees);
    return ASTAR_OK;
}

static bool write_place(TIFF *tiff, const astar_map *map) {
    const astar_geo_keys *const kept = map->geo_keys;
    const astar_transform at = map->transform;
    const astar_position tie = kept != NULL && kept->is_point
                                   ? astar_transform_to_world(&at, (astar_position){0, 0})
                                   : at.corner;
    const double scale[] = {at.right.x, -at.down.y, 0};
    const double point[] = {0, 0, 0, tie.x, tie.y, 0};
    const double matrix[16] = {at.right.x, at.down.x, 0,     tie.x,   at.right.y,
                               at.down.y,  0,         tie.y, [15] = 1};
    const bool is_upright = at.right.y == 0 && at.down.x == 0 && scale[0] > 0 && scale[1] > 0;
    bool done = is_upright ? TIFFSetField(tiff, TAG_PIXEL_SCALE, 3, scale) &&
                                 TIFFSetField(tiff, TAG_TIE_POINT, 6, point)
                           : TIFFSetField(tiff, TAG_TRANSFORMATION, 16, matrix);
    if (kept != NULL) {
        done = done &&
               (kept->key_count == 0 ||
                TIFFSetField(tiff, TAG_KEYS, (int)kept->key_count, kept->keys)) &&
               (kept->number_count == 0 ||
                TIFFSetField(tiff, TAG_KEY_NUMBERS, (int)kept->number_count, kept->numbers)) &&
               (kept->text_length == 0 || TIFFSetField(tiff, TAG_KEY_TEXT, kept->text));
    }
    return done;
}

bool astar_geotiff_write_tags(TIFF *tiff, const astar_map *map, double no_data) {
    static char name[] = "GeoTIFF";
    static const TIFFFieldInfo fields[] = {
        {TAG_PIXEL_SCALE, TIFF_VARIABLE, TIFF_VARIABLE, TIFF_DOUBLE, FIELD_CUSTOM, 1, 1, name},
        {TAG_TIE_POINT, TIFF_VARIABLE, TIFF_VARIABLE, TIFF_DOUBLE, FIELD_CUSTOM, 1, 1, name},
        {TAG_TRANSFORMATION, TIFF_VARIABLE, TIFF_VARIABLE, TIFF_DOUBLE, FIELD_CUSTOM, 1, 1, name},
        {TAG_KEYS, TIFF_VARIABLE, TIFF_VARIABLE, TIFF_SHORT, FIELD_CUSTOM, 1, 1, name},
        {TAG_KEY_NUMBERS, TIFF_VARIABLE, TIFF_VARIABLE, TIFF_DOUBLE, FIELD_CUSTOM, 1, 1, name},
        {TAG_KEY_TEXT, TIFF_VARIABLE, TIFF_VARIABLE, TIFF_ASCII, FIELD_CUSTOM, 1, 0, name},
        {TAG_NO_DATA, TIFF_VARIABLE, TIFF_VARIABLE, TIFF_ASCII, FIELD_CUSTOM, 1, 0, name}};
    char text[NUMBER_SIZE];
    format_exactly(text, no_data, false);
    return TIFFMergeFieldInfo(tiff, fields, COUNT_OF(fields)) == 0 &&
           TIFFSetField(tiff, TAG_NO_DATA, text) &&
           (map->units == ASTAR_UNITS_NONE || write_place(tiff, map));
}

#endif

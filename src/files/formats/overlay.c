#include "files/formats/overlay.h"

#include "world/map/place.h"

#include "base/sidecars.h"
#include "files/formats/image.h"

#define MAX_SHIFT 1e-4 /* in cells; text formats round their coordinates */

/* Whether the centres of one grid's cells are centres of the other's, one for one. `offset` gets
 * the raster's cell under the map's first. */
static bool is_aligned(const gdal_grid *grid, const gdal_grid *onto, astar_position *offset) {
    const astar_position corners[] = {{0, 0}, {onto->width, 0}, {0, onto->height}};
    bool aligned = true;
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        const astar_position at = astar_transform_to_grid(
            &grid->transform, astar_transform_to_world(&onto->transform, corners[i]));
        if (i == 0) {
            *offset = (astar_position){round(at.x), round(at.y)};
        }
        aligned &=
            hypot(at.x - offset->x - corners[i].x, at.y - offset->y - corners[i].y) <= MAX_SHIFT;
    }
    return aligned;
}

static astar_status lay_dataset(const gdal_module *gdal, gdal_dataset *dataset,
                                const gdal_grid *grid, overlay *laid, astar_error *error) {
    char code[CRS_CODE_SIZE];
    const gdal_grid onto = astar_gdal_grid_of(laid->map, code);
    astar_position offset;
    laid->is_resampled =
        !is_aligned(grid, &onto, &offset) ||
        (grid->crs != NULL && onto.crs != NULL && !gdal->is_same_crs(grid->crs, onto.crs));
    return gdal->resample(dataset, &onto, laid->is_resampled, laid->values, error);
}

static bool covers(const gdal_grid *grid, const gdal_grid *onto, astar_position offset) {
    return offset.x >= 0 && offset.x + onto->width <= grid->width && offset.y >= 0 &&
           offset.y + onto->height <= grid->height;
}

/* Lays a raster that was read into memory. GDAL is needed only if it lacks some of the map's cells.
 */
static astar_status lay_values(const astar_map *raster_map, overlay *laid, astar_error *error) {
    char codes[2][CRS_CODE_SIZE];
    const gdal_grid grid = astar_gdal_grid_of(raster_map, codes[0]);
    const gdal_grid onto = astar_gdal_grid_of(laid->map, codes[1]);
    const bool are_placed = grid.has_place && onto.has_place;
    astar_position offset = {0, 0};
    laid->value_metres = raster_map->value_metres;
    laid->unit_metres = raster_map->unit_metres;
    laid->cell_metres =
        !has_square_cells(raster_map)
            ? (double)NAN
            : grid.has_place * astar_transform_scale(&grid.transform) * raster_map->unit_metres;
    if (!are_placed && (grid.width != onto.width || grid.height != onto.height)) {
        return MALFORMED(error, 0, 0,
                         "it is %dx%d, but the map is %dx%d; a raster needs the map's size, unless "
                         "both have a place in the world",
                         (int)grid.width, (int)grid.height, (int)onto.width, (int)onto.height);
    }
    if (!are_placed || (is_aligned(&grid, &onto, &offset) && covers(&grid, &onto, offset) &&
                        !astar_map_crs_differs(raster_map, laid->map))) {
        const size_t width = (size_t)onto.width;
        for (size_t y = 0; y < (size_t)onto.height; y++) {
            const size_t first = ((size_t)offset.y + y) * (size_t)grid.width + (size_t)offset.x;
            memcpy(laid->values + y * width, raster_map->values + first, width * sizeof(double));
        }
        return ASTAR_OK;
    }
    const bool needs_gdal = !laid->marks_overlaps || astar_map_crs_differs(raster_map, laid->map);
    const gdal_module *const gdal =
        needs_gdal ? astar_gdal_load("a raster whose cells are not the map's", error) : NULL;
    if (needs_gdal && gdal == NULL) {
        return ASTAR_ERROR_UNSUPPORTED;
    }
    if (laid->marks_overlaps) {
        return astar_mark_overlaps(
            &(pixel_source){grid, raster_map->full_turn, gdal, NULL, raster_map->values}, laid,
            &raster_map->allocator, error);
    }
    gdal_dataset *dataset = NULL;
    astar_status status = gdal->open_values(&grid, raster_map->values, &dataset, error);
    status = status == ASTAR_OK ? lay_dataset(gdal, dataset, &grid, laid, error) : status;
    gdal->close(dataset);
    return status;
}

/* Without places, a raster may cover the whole of a map that was read through a window. If it
 * cannot be cut, its size is reported as wrong. */
static void crop_like_map(astar_map *raster_map, const overlay *laid) {
    const astar_grid *const grid = laid->map->grid;
    if (laid->window != NULL && laid->map->units == ASTAR_UNITS_NONE &&
        raster_map->units == ASTAR_UNITS_NONE &&
        (astar_grid_width(raster_map->grid) != astar_grid_width(grid) ||
         astar_grid_height(raster_map->grid) != astar_grid_height(grid))) {
        astar_map_crop(raster_map, laid->window[0], laid->window[1], NULL);
    }
}

/* An image has its place in a file beside it, which only GDAL reads. */
static bool may_have_place(const char *path) {
    static const char *const endings[] = {"+.aux.xml", "+w",   ".wld", ".pgw", ".jgw", ".bpw",
                                          "+W",        ".WLD", ".PGW", ".JGW", ".BPW"};
    bool found = false;
    for (size_t i = 0; path != NULL && i < COUNT_OF(endings); i++) {
        found |= has_sidecar(path, endings[i]);
    }
    return found;
}

bool astar_overlay_needs_gdal(input *from, const char *path, const astar_map *map) {
    if (astar_input_starts_with(from, NPY_SIGNATURE, strlen(NPY_SIGNATURE))) {
        return false;
    }
    return astar_starts_image(from)
               ? map != NULL && map->units == ASTAR_UNITS_MAP && may_have_place(path)
               : astar_starts_gdal_file(from, path);
}

static astar_status lay_file(const gdal_input *file, overlay *laid, const astar_allocator *memory,
                             astar_error *error) {
    const gdal_grid *const grid = &file->contents.grid;
    gdal_crs crs = {0};
    const astar_status status =
        grid->crs != NULL ? file->gdal->describe_crs(grid->crs, false, memory, &crs, error)
                          : ASTAR_OK;
    memory_free(memory, crs.wkt);
    memory_free(memory, crs.prj);
    laid->value_metres =
        file->contents.value_metres != 0 ? file->contents.value_metres : crs.height_metres;
    if (status != ASTAR_OK) {
        return status;
    }
    return laid->marks_overlaps
               ? astar_mark_overlaps(
                     &(pixel_source){*grid, crs.full_turn, file->gdal, file->dataset, NULL}, laid,
                     memory, error)
               : lay_dataset(file->gdal, file->dataset, grid, laid, error);
}

astar_status astar_overlay_read(input *from, const char *path, const gdal_input *file,
                                overlay *laid, astar_error *error) {
    /* A placed raster may be far larger than the map, so GDAL reads only the part that it needs. */
    if (file != NULL && file->contents.grid.has_place && laid->map->units != ASTAR_UNITS_NONE) {
        return lay_file(file, laid, &from->memory, error);
    }
    astar_map *raster_map = NULL;
    astar_status status = file != NULL ? astar_read_gdal_raster(from, file, &raster_map, error)
                                       : astar_read_map(from, path, &raster_map, error);
    if (status == ASTAR_OK) {
        crop_like_map(raster_map, laid);
        status = raster_map->values != NULL ? lay_values(raster_map, laid, error)
                                            : MALFORMED(error, 0, 0, "it holds no numbers");
    }
    astar_map_destroy(raster_map);
    return status;
}

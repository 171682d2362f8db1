/* Finds the map's cells that overlap a raster's marked pixels. Each cell is drawn among the pixels,
 * as a shape with four corners, and looks at those under it. So a line of pixels that is thinner
 * than a cell leaves no gap. The map is taken a tile at a time, and the pixels under a tile a strip
 * at a time. */
#include "files/formats/overlay.h"

/* A cell is shrunk by this share, so that it does not meet the pixels that share only an edge with
 * it. */
#define INSET 2e-4

enum {
    TILE_SIDE = 64,
    CORNERS_A_SIDE = TILE_SIDE + 1,
    STRIP_PIXELS = 1 << 19
};

typedef struct overlap_job {
    const pixel_source *pixels;
    overlay *laid;
    void *projection; /* from the map's system to the raster's; may be NULL */
    astar_rectangle tile;
    astar_position corners[CORNERS_A_SIDE * CORNERS_A_SIDE]; /* in the raster's coordinates */
    double shift;                                            /* of the longitudes */
    astar_rectangle strip;
    double values[STRIP_PIXELS];
} overlap_job;

/* Its corners are in pixels, counted from the raster's outer corner. */
typedef struct outline {
    astar_position corners[4];
    astar_position low;
    astar_position high;
} outline;

static void find_corners(overlap_job *job) {
    const astar_rectangle tile = job->tile;
    astar_position *next = job->corners;
    for (int32_t y = 0; y <= tile.height; y++) {
        for (int32_t x = 0; x <= tile.width; x++) {
            *next++ = astar_transform_to_world(
                &job->laid->map->transform, (astar_position){tile.x + x - 0.5, tile.y + y - 0.5});
        }
    }
    if (job->projection != NULL) {
        job->pixels->gdal->project(job->projection, job->corners, (size_t)(next - job->corners));
    }
}

/* False if the cell has no place among the pixels. */
static bool find_outline(const overlap_job *job, int32_t x, int32_t y, outline *cell) {
    const int32_t pitch = job->tile.width + 1;
    const astar_position *const first = &job->corners[y * pitch + x];
    const astar_position given[] = {first[0], first[1], first[pitch + 1], first[pitch]};
    const double full_turn = job->pixels->full_turn;
    astar_position centre = {0, 0};
    for (size_t i = 0; i < 4; i++) {
        const double across = job->projection != NULL && full_turn > 0
                                  ? first->x + remainder(given[i].x - first->x, full_turn)
                                  : given[i].x;
        const astar_position at = astar_transform_to_grid(
            &job->pixels->grid.transform, (astar_position){across + job->shift, given[i].y});
        cell->corners[i] = (astar_position){at.x + 0.5, at.y + 0.5};
        centre = (astar_position){centre.x + (at.x + 0.5) / 4, centre.y + (at.y + 0.5) / 4};
    }
    cell->low = cell->high = centre;
    for (astar_position *at = cell->corners; at < cell->corners + 4; at++) {
        *at = (astar_position){at->x + (centre.x - at->x) * INSET,
                               at->y + (centre.y - at->y) * INSET};
        cell->low = (astar_position){MIN(cell->low.x, at->x), MIN(cell->low.y, at->y)};
        cell->high = (astar_position){MAX(cell->high.x, at->x), MAX(cell->high.y, at->y)};
    }
    /* A cell across the edge of a projection of the whole world is torn into a long, thin shape. */
    const bool is_torn = job->projection != NULL && full_turn == 0 &&
                         cell->high.x - cell->low.x > 1000 * (cell->high.y - cell->low.y);
    return isfinite(centre.x + centre.y) && !is_torn && cell->high.x > 0 && cell->high.y > 0 &&
           cell->low.x < job->pixels->grid.width && cell->low.y < job->pixels->grid.height;
}

static bool covers_mark(const overlap_job *job, const outline *cell, int32_t row) {
    double left = HUGE_VAL;
    double right = -HUGE_VAL;
    for (size_t i = 0; i < 4; i++) {
        const astar_position from = cell->corners[i];
        const astar_position to = cell->corners[(i + 1) % 4];
        for (size_t end = 0; end < 2 && MAX(from.y, to.y) >= row && MIN(from.y, to.y) <= row + 1;
             end++) {
            const astar_position at = end == 0 ? from : to;
            const double y = MIN(MAX(at.y, row), row + 1);
            const double x =
                y == at.y ? at.x : from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
            left = MIN(left, x);
            right = MAX(right, x);
        }
    }
    const astar_rectangle strip = job->strip;
    const double *const values = job->values + (size_t)(row - strip.y) * (size_t)strip.width;
    const double end = MIN(right - strip.x, strip.width);
    for (int32_t x = (int32_t)MIN(MAX(left - strip.x, 0), strip.width); x < end; x++) {
        if (fabs(values[x]) > 0) {
            return true;
        }
    }
    return false;
}

static astar_status mark_strip(overlap_job *job, astar_error *error) {
    const pixel_source *const pixels = job->pixels;
    const astar_rectangle strip = job->strip;
    const astar_status status =
        pixels->dataset != NULL
            ? pixels->gdal->read_values(pixels->dataset, strip, job->values, error)
            : ASTAR_OK;
    bool has_marks = false;
    for (size_t y = 0; status == ASTAR_OK && y < (size_t)strip.height; y++) {
        double *const row = job->values + y * (size_t)strip.width;
        if (pixels->dataset == NULL) {
            memcpy(row,
                   pixels->values + ((size_t)strip.y + y) * (size_t)pixels->grid.width + strip.x,
                   (size_t)strip.width * sizeof *row);
        }
        for (int32_t x = 0; x < strip.width; x++) {
            has_marks |= fabs(row[x]) > 0;
        }
    }
    const size_t width = (size_t)astar_grid_width(job->laid->map->grid);
    for (int32_t i = 0; has_marks && i < job->tile.width * job->tile.height; i++) {
        const astar_point at = {i % job->tile.width, i / job->tile.width};
        double *const mark =
            &job->laid->values[(size_t)(job->tile.y + at.y) * width + (size_t)(job->tile.x + at.x)];
        outline cell;
        if (*mark == 0 && find_outline(job, at.x, at.y, &cell)) {
            const double end = MIN(cell.high.y, strip.y + strip.height);
            for (int32_t row = (int32_t)MAX(cell.low.y, strip.y); *mark == 0 && row < end; row++) {
                *mark = covers_mark(job, &cell, row);
            }
        }
    }
    return status;
}

static astar_status mark_tile(overlap_job *job, astar_error *error) {
    const gdal_grid *const grid = &job->pixels->grid;
    astar_position low = {grid->width, grid->height};
    astar_position high = {0, 0};
    for (int32_t i = 0; i < job->tile.width * job->tile.height; i++) {
        outline cell;
        if (find_outline(job, i % job->tile.width, i / job->tile.width, &cell)) {
            low = (astar_position){MIN(low.x, cell.low.x), MIN(low.y, cell.low.y)};
            high = (astar_position){MAX(high.x, cell.high.x), MAX(high.y, cell.high.y)};
        }
    }
    const int32_t right = (int32_t)MIN(ceil(high.x), grid->width);
    const int32_t bottom = (int32_t)MIN(ceil(high.y), grid->height);
    astar_rectangle *const strip = &job->strip;
    astar_status status = ASTAR_OK;
    for (strip->x = (int32_t)MAX(low.x, 0); strip->x < right; strip->x += strip->width) {
        strip->width = MIN(right - strip->x, STRIP_PIXELS);
        for (strip->y = (int32_t)MAX(low.y, 0); status == ASTAR_OK && strip->y < bottom;
             strip->y += strip->height) {
            strip->height = MIN(bottom - strip->y, STRIP_PIXELS / strip->width);
            status = mark_strip(job, error);
        }
    }
    return status;
}

astar_status astar_mark_overlaps(const pixel_source *pixels, overlay *laid,
                                 const astar_allocator *memory, astar_error *error) {
    char code[CRS_CODE_SIZE];
    const gdal_grid onto = astar_gdal_grid_of(laid->map, code);
    overlap_job *const job = memory_zeroed(memory, 1, sizeof *job);
    if (job == NULL) {
        return failed(error, ASTAR_ERROR_MEMORY);
    }
    job->pixels = pixels;
    job->laid = laid;
    const bool is_projected = pixels->gdal != NULL && pixels->grid.crs != NULL &&
                              onto.crs != NULL &&
                              !pixels->gdal->is_same_crs(pixels->grid.crs, onto.crs);
    astar_status status = is_projected ? pixels->gdal->create_projection(onto.crs, pixels->grid.crs,
                                                                         &job->projection, error)
                                       : ASTAR_OK;
    const double full_turn = is_projected ? pixels->full_turn : laid->map->full_turn;
    memset(laid->values, 0, (size_t)onto.width * (size_t)onto.height * sizeof *laid->values);
    for (int32_t y = 0; y < onto.height; y += TILE_SIDE) {
        for (int32_t x = 0; status == ASTAR_OK && x < onto.width; x += TILE_SIDE) {
            job->tile = (astar_rectangle){x, y, MIN(TILE_SIDE, onto.width - x),
                                          MIN(TILE_SIDE, onto.height - y)};
            find_corners(job);
            for (size_t i = 0; status == ASTAR_OK && i < count_turns(full_turn); i++) {
                job->shift = turn_shift(i, full_turn);
                status = mark_tile(job, error);
            }
        }
    }
    if (is_projected) {
        pixels->gdal->destroy_projection(job->projection);
    }
    memory_free(memory, job);
    return status;
}

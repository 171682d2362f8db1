/* True distances on the ellipsoid, from PROJ's geodesics (Karney, 2013). */
#include "files/gdal/module.h"

#include <geodesic.h>

/* In metres. The cells of a row on a pole are all one point, but no step may be free. */
#define SHORTEST_STEP 1e-6

/* In metres. A projection's scale is measured along lines of this length. */
#define SAMPLE_LENGTH 100.0
#define FAR_ALONG_ROW 500e3

enum {
    SAMPLES_A_SIDE = 5
};

/* A grid's system, with the way from it to longitude and latitude. */
typedef struct globe {
    struct geod_geodesic ellipsoid;
    double degrees;                         /* in one of the angular units */
    double unit_metres;                     /* of a projection */
    OGRCoordinateTransformationH unproject; /* NULL unless the system is projected */
} globe;

static globe globe_of(gdal_call *call, const gdal_grid *grid) {
    OGRSpatialReferenceH crs = parse_crs(call, grid->crs);
    /* Of a system with heights, an older GDAL would give their unit in place of the map's. */
    const bool is_flat = crs != NULL && OSRDemoteTo2D(crs, NULL) == OGRERR_NONE;
    OGRSpatialReferenceH base =
        is_flat && (OSRIsProjected(crs) || OSRIsGeographic(crs)) ? OSRCloneGeogCS(crs) : NULL;
    globe made = {0};
    if (call_check(call, base != NULL)) {
        const double inverse_flattening = OSRGetInvFlattening(base, NULL);
        geod_init(&made.ellipsoid, OSRGetSemiMajor(base, NULL),
                  inverse_flattening != 0 ? 1 / inverse_flattening : 0);
        OSRSetAxisMappingStrategy(base, OAMS_TRADITIONAL_GIS_ORDER);
        made.degrees = 360 / full_turn_of(base);
        made.unit_metres = OSRGetLinearUnits(crs, NULL);
        made.unproject = OSRIsProjected(crs) ? OCTNewCoordinateTransformation(crs, base) : NULL;
    }
    release_crs(base);
    release_crs(crs);
    return made;
}

static double latitude_of(const globe *earth, astar_position at) {
    return fmax(-90, fmin(at.y * earth->degrees, 90));
}

/* Between two positions in the grid's system. NaN if one is off the globe. */
static double geodesic(const globe *earth, astar_position from, astar_position to) {
    astar_position ends[] = {from, to};
    double length = NAN;
    if (earth->unproject != NULL) {
        project(earth->unproject, ends, 2);
    }
    if (isfinite(ends[0].x + ends[1].x)) {
        geod_inverse(&earth->ellipsoid, latitude_of(earth, ends[0]), ends[0].x * earth->degrees,
                     latitude_of(earth, ends[1]), ends[1].x * earth->degrees, &length, NULL, NULL);
    }
    return length;
}

static double step_length(const globe *earth, const astar_transform *transform, int32_t row,
                          astar_point step) {
    const astar_position from = {earth->unproject != NULL ? transform->corner.x : 0,
                                 transform->corner.y + (row + 0.5) * transform->down.y};
    const astar_position to = {from.x + step.x * transform->right.x,
                               from.y + step.y * transform->down.y};
    return fmax(geodesic(earth, from, to), SHORTEST_STEP);
}

astar_status measure_rows(const gdal_grid *grid, astar_step_lengths *rows, astar_error *error) {
    gdal_call call;
    call_begin(&call, "its coordinate system has no ellipsoid", error);
    const globe earth = globe_of(&call, grid);
    const astar_transform *const at = &grid->transform;
    for (int32_t y = 0; call.status == ASTAR_OK && y < grid->height; y++) {
        rows[y] =
            (astar_step_lengths){.across = step_length(&earth, at, y, (astar_point){1, 0}),
                                 .down = step_length(&earth, at, y, (astar_point){0, 1}),
                                 .diagonal = step_length(&earth, at, y, (astar_point){1, 1}),
                                 .wide_knight = step_length(&earth, at, y, (astar_point){2, 1}),
                                 .tall_knight = step_length(&earth, at, y, (astar_point){1, 2})};
    }
    OCTDestroyCoordinateTransformation(earth.unproject);
    return call_end(&call);
}

/* The true lengths of short lines from a position: along x, along y, and along both. */
static void sample_lengths(const globe *earth, astar_position at, double lengths[3]) {
    const double step = SAMPLE_LENGTH / earth->unit_metres;
    for (size_t i = 0; i < 3; i++) {
        lengths[i] = geodesic(
            earth, at, (astar_position){at.x + (i != 1 ? step : 0), at.y + (i != 0 ? step : 0)});
    }
}

/* Widens the range by the lowest and the highest scale at one place, unless that is off the globe.
 * A small circle on the map is an ellipse on the ground, and those belong to its two axes. */
static void sample_scale(const globe *earth, astar_position at, map_scale *scale) {
    double here[3];
    double beside[3];
    sample_lengths(earth, at, here);
    const double across = here[0] * here[0];
    const double up = here[1] * here[1];
    const double spread = hypot(across - up, here[2] * here[2] - across - up);
    const double most = SAMPLE_LENGTH / sqrt((across + up - spread) / 2);
    if (isfinite(most)) {
        scale->lowest = fmin(scale->lowest, SAMPLE_LENGTH / sqrt((across + up + spread) / 2));
        scale->highest = fmax(scale->highest, most);
    }
    /* On a small grid any scale is nearly constant, so the same row is tried far away. */
    sample_lengths(earth, (astar_position){at.x + FAR_ALONG_ROW / earth->unit_metres, at.y},
                   beside);
    for (size_t i = 0; i < 3; i++) {
        scale->depends_on_row &= fabs(beside[i] - here[i]) <= 1e-6 * here[i];
    }
}

bool measure_scale(const gdal_grid *grid, map_scale *scale) {
    gdal_call call;
    call_begin(&call, "", NULL);
    *scale = (map_scale){HUGE_VAL, 0, grid->transform.right.y == 0 && grid->transform.down.x == 0};
    const globe earth = globe_of(&call, grid);
    double terms[6];
    to_geotransform(&grid->transform, terms);
    for (int32_t y = 0; earth.unproject != NULL && y < SAMPLES_A_SIDE; y++) {
        for (int32_t x = 0; x < SAMPLES_A_SIDE; x++) {
            astar_position at;
            GDALApplyGeoTransform(terms, 0.5 + (grid->width - 1.0) * x / (SAMPLES_A_SIDE - 1),
                                  0.5 + (grid->height - 1.0) * y / (SAMPLES_A_SIDE - 1), &at.x,
                                  &at.y);
            sample_scale(&earth, at, scale);
        }
    }
    OCTDestroyCoordinateTransformation(earth.unproject);
    call_end(&call);
    return scale->highest > 0;
}

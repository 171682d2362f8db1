/* True distances on the ellipsoid, from PROJ's geodesics (Karney, 2013). */
#include "gdal/module.h"

#include <geodesic.h>

/* In metres. The cells of a row on a pole are all one point, but no step may be free. */
#define SHORTEST_STEP 1e-6

/* In metres. A projection's scale is measured along lines of this length. */
#define SAMPLE_LENGTH 100.0

enum {
    SAMPLES_A_SIDE = 5
};

typedef struct globe {
    struct geod_geodesic ellipsoid;
    double degrees; /* in one of the system's angular units */
} globe;

static globe globe_of(OGRSpatialReferenceH crs) {
    globe made = {.degrees = 360 / full_turn_of(crs)};
    const double inverse_flattening = OSRGetInvFlattening(crs, NULL);
    geod_init(&made.ellipsoid, OSRGetSemiMajor(crs, NULL),
              inverse_flattening != 0 ? 1 / inverse_flattening : 0);
    return made;
}

static double latitude_of(const globe *earth, astar_position at) {
    return fmax(-90, fmin(at.y * earth->degrees, 90));
}

static double geodesic(const globe *earth, astar_position from, astar_position to) {
    double length = 0;
    geod_inverse(&earth->ellipsoid, latitude_of(earth, from), from.x * earth->degrees,
                 latitude_of(earth, to), to.x * earth->degrees, &length, NULL, NULL);
    return length;
}

static double step_length(const globe *earth, const astar_transform *transform, int32_t row,
                          astar_point step) {
    const astar_position from = {0, transform->corner.y + (row + 0.5) * transform->down.y};
    const astar_position to = {step.x * transform->right.x, from.y + step.y * transform->down.y};
    return fmax(geodesic(earth, from, to), SHORTEST_STEP);
}

astar_status measure_rows(const gdal_grid *grid, astar_step_lengths *rows, astar_error *error) {
    gdal_call call;
    call_begin(&call, "its coordinate system has no ellipsoid", error);
    OGRSpatialReferenceH crs = parse_crs(&call, grid->crs);
    if (crs != NULL) {
        const globe earth = globe_of(crs);
        const astar_transform *const at = &grid->transform;
        for (int32_t y = 0; y < grid->height; y++) {
            rows[y] = (astar_step_lengths){
                .across = step_length(&earth, at, y, (astar_point){1, 0}),
                .down = step_length(&earth, at, y, (astar_point){0, 1}),
                .diagonal = step_length(&earth, at, y, (astar_point){1, 1}),
                .wide_knight = step_length(&earth, at, y, (astar_point){2, 1}),
                .tall_knight = step_length(&earth, at, y, (astar_point){1, 2})};
        }
    }
    OSRRelease(crs);
    return call_end(&call);
}

/* Widens the range by the lowest and the highest scale at one place, unless that is off the globe.
 * A small circle on the map is an ellipse on the ground, and those belong to its two axes. */
static void sample_scale(const globe *earth, OGRCoordinateTransformationH to_globe,
                         astar_position at, double step, double *lowest, double *highest) {
    double x[] = {at.x, at.x + step, at.x, at.x + step};
    double y[] = {at.y, at.y, at.y + step, at.y + step};
    int is_valid[] = {FALSE, FALSE, FALSE, FALSE};
    OCTTransformEx(to_globe, COUNT_OF(x), x, y, NULL, is_valid);
    if (!is_valid[0] || !is_valid[1] || !is_valid[2] || !is_valid[3]) {
        return;
    }
    const astar_position from = {x[0], y[0]};
    const double across = pow(geodesic(earth, from, (astar_position){x[1], y[1]}), 2);
    const double up = pow(geodesic(earth, from, (astar_position){x[2], y[2]}), 2);
    const double diagonal = pow(geodesic(earth, from, (astar_position){x[3], y[3]}), 2);
    const double spread = hypot(across - up, diagonal - across - up);
    const double most = SAMPLE_LENGTH / sqrt((across + up - spread) / 2);
    if (isfinite(most)) {
        *lowest = fmin(*lowest, SAMPLE_LENGTH / sqrt((across + up + spread) / 2));
        *highest = fmax(*highest, most);
    }
}

bool measure_scale(const gdal_grid *grid, double *lowest, double *highest) {
    gdal_call call;
    call_begin(&call, "", NULL);
    *lowest = HUGE_VAL;
    *highest = 0;
    OGRSpatialReferenceH crs = parse_crs(&call, grid->crs);
    OGRSpatialReferenceH base = crs != NULL && OSRIsProjected(crs) ? OSRCloneGeogCS(crs) : NULL;
    OGRCoordinateTransformationH to_globe = NULL;
    if (base != NULL) {
        OSRSetAxisMappingStrategy(base, OAMS_TRADITIONAL_GIS_ORDER);
        to_globe = OCTNewCoordinateTransformation(crs, base);
    }
    if (to_globe != NULL) {
        const globe earth = globe_of(base);
        const double step = SAMPLE_LENGTH / OSRGetLinearUnits(crs, NULL);
        double terms[6];
        to_geotransform(&grid->transform, terms);
        for (int32_t y = 0; y < SAMPLES_A_SIDE; y++) {
            for (int32_t x = 0; x < SAMPLES_A_SIDE; x++) {
                astar_position at;
                GDALApplyGeoTransform(terms, 0.5 + (grid->width - 1.0) * x / (SAMPLES_A_SIDE - 1),
                                      0.5 + (grid->height - 1.0) * y / (SAMPLES_A_SIDE - 1), &at.x,
                                      &at.y);
                sample_scale(&earth, to_globe, at, step, lowest, highest);
            }
        }
    }
    OCTDestroyCoordinateTransformation(to_globe);
    OSRRelease(base);
    OSRRelease(crs);
    call_end(&call);
    return *highest > 0;
}

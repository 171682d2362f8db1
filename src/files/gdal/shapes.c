/* A shape has straight edges in its own system, and those bend in any other. Far from a grid, that
 * grid's projection may also tear them apart. So a shape is clipped near the grid, gets points
 * along its edges, and is projected only then. */
#include "files/gdal/module.h"

enum {
    SAMPLES_A_SIDE = 33,
    SAMPLES = SAMPLES_A_SIDE * SAMPLES_A_SIDE
};

/* The share of its size by which the box around the samples is widened. */
#define BOX_MARGIN 0.125

/* NOLINTNEXTLINE(misc-no-recursion): a polygon has rings, which have only points. */
void shift_shape(OGRGeometryH geometry, double shift) {
    for (int i = 0; i < OGR_G_GetGeometryCount(geometry); i++) {
        shift_shape(OGR_G_GetGeometryRef(geometry, i), shift);
    }
    const bool is_line = wkbFlatten(OGR_G_GetGeometryType(geometry)) == wkbLineString;
    for (int i = 0; is_line && i < OGR_G_GetPointCount(geometry); i++) {
        OGR_G_SetPoint_2D(geometry, i, OGR_G_GetX(geometry, i) + shift, OGR_G_GetY(geometry, i));
    }
}

/* The longitude in the middle of a grid's system. Its edge lies half a turn away. */
static double middle_longitude(OGRSpatialReferenceH target, const gdal_grid *grid,
                               double full_turn) {
    if (OSRIsGeographic(target)) {
        return (grid->transform.corner.x + grid->transform.right.x * grid->width / 2) /
               full_turn_of(target) * full_turn;
    }
    return OSRGetNormProjParm(target, SRS_PP_CENTRAL_MERIDIAN,
                              OSRGetNormProjParm(target, SRS_PP_LONGITUDE_OF_CENTER, 0, NULL),
                              NULL) /
           360 * full_turn;
}

/* Returns how many samples of the grid have a place in the shapes' system. */
static size_t sample_bounds(shape_projection *made, OGRCoordinateTransformationH back,
                            const gdal_grid *grid, double middle) {
    double terms[6];
    double x[SAMPLES];
    double y[SAMPLES];
    int is_valid[SAMPLES] = {0};
    to_geotransform(&grid->transform, terms);
    for (size_t i = 0; i < SAMPLES; i++) {
        const size_t row = i / SAMPLES_A_SIDE;
        GDALApplyGeoTransform(terms,
                              grid->width * (double)(i % SAMPLES_A_SIDE) / (SAMPLES_A_SIDE - 1),
                              grid->height * (double)row / (SAMPLES_A_SIDE - 1), &x[i], &y[i]);
    }
    OCTTransformEx(back, SAMPLES, x, y, NULL, is_valid);
    OGREnvelope *const box = &made->bounds;
    *box = (OGREnvelope){HUGE_VAL, -HUGE_VAL, HUGE_VAL, -HUGE_VAL};
    size_t count = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        if (is_valid[i] && isfinite(x[i] + y[i])) {
            const double across =
                made->full_turn > 0 ? middle + remainder(x[i] - middle, made->full_turn) : x[i];
            *box = (OGREnvelope){fmin(box->MinX, across), fmax(box->MaxX, across),
                                 fmin(box->MinY, y[i]), fmax(box->MaxY, y[i])};
            count++;
        }
    }
    return count;
}

static OGRGeometryH polygon_of(OGREnvelope box) {
    OGRGeometryH ring = OGR_G_CreateGeometry(wkbLinearRing);
    for (int corner = 0; corner <= 4; corner++) {
        OGR_G_AddPoint_2D(ring, corner == 1 || corner == 2 ? box.MaxX : box.MinX,
                          corner == 2 || corner == 3 ? box.MaxY : box.MinY);
    }
    OGRGeometryH polygon = OGR_G_CreateGeometry(wkbPolygon);
    OGR_G_AddGeometryDirectly(polygon, ring);
    return polygon;
}

static void find_box(shape_projection *made, OGRCoordinateTransformationH back,
                     OGRSpatialReferenceH target, const gdal_grid *grid) {
    const double middle = made->full_turn > 0 ? middle_longitude(target, grid, made->full_turn) : 0;
    const size_t count = sample_bounds(made, back, grid, middle);
    OGREnvelope *const box = &made->bounds;
    const double across = count == SAMPLES ? BOX_MARGIN * (box->MaxX - box->MinX) : HUGE_VAL;
    const double down = count == SAMPLES ? BOX_MARGIN * (box->MaxY - box->MinY) : HUGE_VAL;
    if (count == 0) {
        return;
    }
    *box =
        (OGREnvelope){box->MinX - across, box->MaxX + across, box->MinY - down, box->MaxY + down};
    if (made->full_turn > 0) {
        /* The poles and the edge itself may have no single place. */
        const double half = made->full_turn / 2 * (1 - 1e-10);
        *box = (OGREnvelope){fmax(box->MinX, middle - half), fmin(box->MaxX, middle + half),
                             fmax(box->MinY, -half / 2), fmin(box->MaxY, half / 2)};
    }
    made->box = isfinite(box->MinX) ? polygon_of(*box) : NULL;
}

bool shape_projection_begin(gdal_call *call, shape_projection *made, OGRSpatialReferenceH source,
                            OGRSpatialReferenceH target, const gdal_grid *grid) {
    /* With so many pieces, even a parallel round a pole strays by only a hundredth of a cell. */
    *made = (shape_projection){.of_points = OCTNewCoordinateTransformation(source, target),
                               .full_turn = OSRIsGeographic(source) ? full_turn_of(source) : 0,
                               .pieces = fmax(256, 16 * sqrt((double)grid->width + grid->height))};
    /* NOLINTNEXTLINE(readability-suspicious-call-argument): this one goes the other way. */
    OGRCoordinateTransformationH back = OCTNewCoordinateTransformation(target, source);
    if (call_check(call, made->of_points != NULL && back != NULL)) {
        made->of_shapes = OGR_GeomTransformer_Create(made->of_points, NULL);
        CPLPushErrorHandler(CPLQuietErrorHandler);
        find_box(made, back, target, grid);
        CPLPopErrorHandler();
    }
    OCTDestroyCoordinateTransformation(back);
    return call->status == ASTAR_OK;
}

void shape_projection_free(shape_projection *made) {
    OGR_GeomTransformer_Destroy(made->of_shapes);
    OCTDestroyCoordinateTransformation(made->of_points);
    OGR_G_DestroyGeometry(made->box);
    *made = (shape_projection){0};
}

/* GEOS cannot clip a polygon that crosses itself, until it is mended. */
static OGRGeometryH clip(OGRGeometryH shape, OGRGeometryH box) {
    OGRGeometryH mended = OGR_G_IsValid(shape) ? NULL : OGR_G_MakeValid(shape);
    OGRGeometryH part = OGR_G_Intersection(mended != NULL ? mended : shape, box);
    OGR_G_DestroyGeometry(mended);
    return part != NULL ? part : OGR_G_Clone(shape);
}

OGRGeometryH project_shape(const shape_projection *how, OGRGeometryH shape) {
    const OGREnvelope box = how->bounds;
    OGREnvelope own;
    OGR_G_GetEnvelope(shape, &own);
    if (own.MinX > box.MaxX || own.MaxX < box.MinX || own.MinY > box.MaxY || own.MaxY < box.MinY) {
        return NULL;
    }
    const bool is_inside = own.MinX >= box.MinX && own.MaxX <= box.MaxX && own.MinY >= box.MinY &&
                           own.MaxY <= box.MaxY;
    /* A grid that is too large for the shapes' system says nothing of how long an edge may be. */
    const OGREnvelope scale = how->box != NULL ? box : own;
    const double longest = hypot(scale.MaxX - scale.MinX, scale.MaxY - scale.MinY) / how->pieces;
    CPLPushErrorHandler(CPLQuietErrorHandler);
    OGRGeometryH part = is_inside ? OGR_G_Clone(shape) : clip(shape, how->box);
    if (longest > 0) {
        OGR_G_Segmentize(part, longest);
    }
    OGRGeometryH projected = OGR_GeomTransformer_Transform(how->of_shapes, part);
    CPLPopErrorHandler();
    OGR_G_DestroyGeometry(part);
    return projected;
}

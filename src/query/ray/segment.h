/* The exact arithmetic of geometric rays. Every kernel's answer comes out of these functions, so
 * they all give the same bits.
 *
 * A point of the ray is from + t * delta, and the ray meets a plane at t = (plane - from) / delta.
 * On an axis along which it moves, touching a box is enough; on one along which it does not, a
 * box holds its low side but not its high one, so no ray slips between two blocks. */
#ifndef TSI_QUERY_RAY_SEGMENT_H
#define TSI_QUERY_RAY_SEGMENT_H

#include "base/extremes.h"
#include "query/ray/request.h"

#include <math.h>
#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

/* Beyond every box, and still far from the end of an int32_t. */
#define TSI_RAY_REACH 1073741824.0

typedef struct tsi_segment {
    double from[3], delta[3];
} tsi_segment;

/* The times between which a ray is in a box. */
typedef struct tsi_times {
    double enter, exit;
} tsi_times;

/* Where a ray first meets a box. */
typedef struct tsi_touch {
    double t;      /* -1 from inside, and INFINITY for no touch */
    double plane;  /* of the face */
    int axis;      /* of the face */
    int edge_axes; /* 1 for a face, 2 for an edge and 3 for a corner */
    ts_cell cell;
    ts_state state;
    uint32_t box;
} tsi_touch;

#define TSI_NO_TOUCH ((tsi_touch){.t = INFINITY})

/* tsi_lesser and tsi_greater for times whose order cannot be predicted. V8 branches on a scalar
 * choice, but not on a vector one. */
static inline double tsi_sooner(double a, double b)
{
#ifdef __wasm_simd128__
    return wasm_f64x2_extract_lane(wasm_f64x2_pmin(wasm_f64x2_splat(b), wasm_f64x2_splat(a)), 0);
#else
    return tsi_lesser(a, b);
#endif
}

static inline double tsi_later(double a, double b)
{
#ifdef __wasm_simd128__
    return wasm_f64x2_extract_lane(wasm_f64x2_pmax(wasm_f64x2_splat(b), wasm_f64x2_splat(a)), 0);
#else
    return tsi_greater(a, b);
#endif
}

static inline tsi_segment tsi_segment_of(const ts_ray *ray)
{
    return (tsi_segment){
        {ray->from[0], ray->from[1], ray->from[2]},
        {ray->to[0] - ray->from[0], ray->to[1] - ray->from[1], ray->to[2] - ray->from[2]}};
}

static inline double tsi_segment_time(const tsi_segment *segment, int axis, double plane)
{
    return (plane - segment->from[axis]) / segment->delta[axis];
}

static inline double tsi_segment_length(const tsi_segment *segment)
{
    const double *delta = segment->delta;
    return sqrt(delta[0] * delta[0] + delta[1] * delta[1] + delta[2] * delta[2]);
}

/* The part of 0 to 1 that is in the box; `enter` exceeds `exit` if there is none. */
tsi_times tsi_segment_span(const tsi_segment *segment, const ts_box *box);

/* Each replaces `nearest` if it finds a touch that comes first. Of touches at the same time a
 * face comes before an edge and an edge before a corner, then the first cell in storage order,
 * then the first box. */
void tsi_meet_shape(const tsi_segment *segment, const ts_shape *shape, const double shift[3],
                    ts_cell cell, ts_state state, tsi_touch *nearest);
/* The block in a cell, and its guests. */
void tsi_meet_kind(const tsi_segment *segment, const ts_ray_options *options, const tsi_kind *kind,
                   ts_cell cell, tsi_touch *nearest);

/* Writes the whole hit for a touch, or the miss for none. */
void tsi_write_hit(const tsi_segment *segment, const tsi_touch *touch, ts_hit *hit);

/* Whether all six numbers are within TSI_RAY_REACH, and so finite. */
static inline bool tsi_ray_is_in_reach(const ts_ray *ray)
{
    bool within = true;
    for (int axis = 0; axis < 3; axis++)
        within &= (fabs(ray->from[axis]) <= TSI_RAY_REACH) & (fabs(ray->to[axis]) <= TSI_RAY_REACH);
    return within;
}

/* Cuts a finite ray down to the part that could meet a box. False if there is none. */
bool tsi_ray_shorten(const ts_ray *ray, ts_ray *shortened);

#endif

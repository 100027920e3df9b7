/* One ray at a time, on any processor: steps through a section's bitmap in 64-bit fixed point. */
#include "base/extremes.h"
#include "query/ray/tuned.h"

/* The ray's whole length, in the units of time here. */
#define WHOLE_RAY 0x1p60
/* Crossings closer than this may be in the wrong order. Times are good to 2^-50 of the ray. */
#define TIE (INT64_C(1) << 16)
/* Later than any ray ends, and small enough to be added to itself. */
#define NEVER 0x1p61
/* Longer rays could cross so many empty sections that the plain walk's scan is better. */
#define LONGEST 65536.0
/* Cells. A shorter ray is walked in less time than it takes to clip it. */
#define SHORTEST_CLIPPED 16.0
/* A ray so slow that its pace overflows could still cross a smaller gap. */
#define LEAST_GAP 1e-200

/* One axis, mirrored if need be so that the ray moves toward higher cells. */
typedef struct axis_walk {
    int32_t mirror; /* all ones if mirrored: cell = mirrored cell ^ mirror */
    int32_t first;  /* the mirrored cell where the ray starts */
    double gap;     /* from the start to the first plane: above 0, and at most 1 */
    double speed;   /* cells in the whole ray */
    double pace;    /* time a cell */
} axis_walk;

typedef struct stepper {
    axis_walk axes[3];
    int32_t at[3]; /* mirrored */
    int64_t time;  /* when the ray came into `at` */
    int64_t end;
    int axis; /* along which it did */
} stepper;

/* All ones if negative. Choices here are made with masks, because no branch on them could be
 * predicted, and V8 turns WebAssembly's select into a branch. */
static inline int64_t sign_mask(int64_t value)
{
    int64_t mask = value >> 63;
#ifdef __wasm__
    __asm__("" : "+r"(mask)); /* or clang would find the select again */
#endif
    return mask;
}

static inline axis_walk start_axis(double from, double to)
{
    double delta = to - from, sign = copysign(1, delta + 0.0);
    double mirrored = from * sign;
    int32_t first = tsi_floor(mirrored);
    return (axis_walk){(int32_t)sign_mask((int64_t)sign), first, (first + 1) - mirrored,
                       fabs(delta), WHOLE_RAY / fabs(delta)};
}

/* The first of three times, with all ones in the mask of its axis. */
typedef struct crossing {
    int64_t time, on_x, on_y, on_z;
} crossing;

static inline int64_t lesser_time(int64_t a, int64_t b)
{
    return b + ((a - b) & sign_mask(a - b));
}

static inline crossing first_of(int64_t x, int64_t y, int64_t z)
{
    int64_t y_sooner = sign_mask(y - x), flat = x + ((y - x) & y_sooner);
    int64_t on_z = sign_mask(z - flat);
    return (crossing){flat + ((z - flat) & on_z), ~(y_sooner | on_z), y_sooner & ~on_z, on_z};
}

static inline int64_t leaving_time(const axis_walk *walk, int32_t cell)
{
    return (int64_t)tsi_lesser((((double)cell - walk->first) + walk->gap) * walk->pace, NEVER);
}

/* Puts the walk where the ray is at its time. False if it is too near a plane to say, other than
 * the plane that it has just crossed. */
static inline bool locate(stepper *walk)
{
    static const double halves[TSI_NO_AXIS + 1][3] = {{0.5, 0, 0}, {0, 0.5, 0}, {0, 0, 0.5}, {0}};
    bool clear = true;
    for (int axis = 0; axis < 3; axis++) {
        const axis_walk *along = &walk->axes[axis];
        double travelled = (double)walk->time * (1 / WHOLE_RAY) * along->speed;
        double past = travelled - along->gap + halves[walk->axis][axis];
        double slack = along->speed * (2 * TIE / WHOLE_RAY);
        int32_t planes = tsi_floor(past + slack);
        clear &= planes == tsi_floor(past - slack);
        walk->at[axis] = along->first + planes + 1;
    }
    return clear;
}

/* A ray that only grazes the world as it leaves may still touch a box there. */
static inline bool is_clearly_over(const stepper *walk, int64_t time)
{
    return time > walk->end + 4 * TIE;
}

static inline bool skip_section(stepper *walk)
{
    int64_t x = leaving_time(&walk->axes[0], walk->at[0] | 15);
    int64_t y = leaving_time(&walk->axes[1], walk->at[1] | 15);
    int64_t z = leaving_time(&walk->axes[2], walk->at[2] | 15);
    crossing exit = first_of(x, y, z);
    walk->time = exit.time;
    walk->axis = (int)((exit.on_y & 1) | (exit.on_z & 2));
    return is_clearly_over(walk, walk->time) || locate(walk);
}

static inline ts_cell true_cell(const stepper *walk)
{
    return (ts_cell){walk->at[0] ^ walk->axes[0].mirror, walk->at[1] ^ walk->axes[1].mirror,
                     walk->at[2] ^ walk->axes[2].mirror};
}

typedef enum stop { STOP_MARKED, STOP_LEFT, STOP_TIED } stop;

/* Steps to the next marked cell, or out of the section, or to the ray's end. */
static inline stop step_through(stepper *walk, const uint16_t *bitmap, bool skip_first)
{
    const axis_walk *axes = walk->axes;
    int64_t x = leaving_time(&axes[0], walk->at[0]), dx = (int64_t)tsi_lesser(axes[0].pace, NEVER);
    int64_t y = leaving_time(&axes[1], walk->at[1]), dy = (int64_t)tsi_lesser(axes[1].pace, NEVER);
    int64_t z = leaving_time(&axes[2], walk->at[2]), dz = (int64_t)tsi_lesser(axes[2].pace, NEVER);
    int64_t limit = lesser_time(lesser_time(leaving_time(&axes[0], walk->at[0] | 15),
                                            leaving_time(&axes[1], walk->at[1] | 15)),
                                lesser_time(leaving_time(&axes[2], walk->at[2] | 15), walk->end));
    limit -= TIE;
    uint32_t flip = tsi_index_of((ts_cell){axes[0].mirror, axes[1].mirror, axes[2].mirror});
    uint32_t index = tsi_index_of((ts_cell){walk->at[0], walk->at[1], walk->at[2]});
    static const uint16_t strides[] = {1, 256, 16, [TSI_NO_AXIS] = 0};
    int64_t time = walk->time;
    crossing next = first_of(x, y, z);
    uint32_t stride = strides[walk->axis];

    stop reason = STOP_MARKED;
    uint32_t cell = index ^ flip;
    for (bool go = skip_first || !(bitmap[cell >> 4] >> (cell & 15) & 1); go;) {
        x += dx & next.on_x;
        y += dy & next.on_y;
        z += dz & next.on_z;
        stride = (uint32_t)((next.on_x & 1) | (next.on_y & 256) | (next.on_z & 16));
        time = next.time;
        next = first_of(x, y, z);
        if (next.time - time < 2 * TIE && !is_clearly_over(walk, time))
            return STOP_TIED;
        if (time >= limit) {
            reason = STOP_LEFT;
            break;
        }
        index += stride;
        cell = index ^ flip;
        go = !(bitmap[cell >> 4] >> (cell & 15) & 1);
    }
    int32_t left_by = (int32_t)(reason == STOP_LEFT ? stride : 0);
    walk->at[0] = ((walk->at[0] & ~15) | (int32_t)(index & 15)) + (left_by & 1);
    walk->at[1] = ((walk->at[1] & ~15) | (int32_t)(index >> 8)) + (left_by >> 8);
    walk->at[2] = ((walk->at[2] & ~15) | (int32_t)(index >> 4 & 15)) + (left_by >> 4 & 1);
    walk->axis = stride == 0 ? TSI_NO_AXIS : (int)((stride >> 8) | (stride >> 3 & 2));
    walk->time = time;
    return reason;
}

/* Limits the walk to the world's extent. False if the ray is not one for this kernel. */
static inline bool clip(stepper *walk, ts_area extent)
{
    const int32_t low[3] = {extent.min.x, extent.min.y, extent.min.z};
    const int32_t high[3] = {extent.max.x, extent.max.y, extent.max.z};
    int64_t start = 0;
    walk->end = (int64_t)WHOLE_RAY + 4 * TIE;
    const axis_walk *axes = walk->axes;
    if ((axes[0].gap < LEAST_GAP) | (axes[1].gap < LEAST_GAP) | (axes[2].gap < LEAST_GAP))
        return false;
    double speed = axes[0].speed + axes[1].speed + axes[2].speed;
    if (speed < SHORTEST_CLIPPED)
        return true;
    for (int axis = 0; axis < 3; axis++) {
        const axis_walk *along = &walk->axes[axis];
        int32_t swap = (low[axis] ^ high[axis]) & along->mirror;
        int32_t nearest = low[axis] ^ swap ^ along->mirror,
                farthest = high[axis] ^ swap ^ along->mirror;
        if (along->first > farthest) {
            walk->end = -1;
            return true;
        }
        /* The ray ends just before it would leave, and starts more than a cell outside. */
        walk->end = lesser_time(walk->end, leaving_time(along, farthest) - TIE / 2);
        if (along->first < nearest - 3) {
            int64_t arrival = leaving_time(along, nearest - 3);
            start = arrival > start ? arrival : start;
        }
    }
    walk->end = walk->end > 0 ? walk->end : 0;
    walk->time = start;
    if (start > 0 && start <= walk->end)
        locate(walk);
    return (double)(walk->end - start) * speed <= LONGEST * WHOLE_RAY;
}

/* A ray that comes into a cube's cell clear of its edges hits the face that it comes in by. */
static inline tsi_visit visit_from(const ts_ray *ray, const ts_ray_options *options,
                                   const tsi_kind *kind, ts_cell cell, int axis, ts_hit *hit)
{
    if (!(kind->lone_cubes >> options->layer & 1) || axis == TSI_NO_AXIS)
        return tsi_visit_cell(ray, options, kind, cell, hit);
    tsi_segment segment = tsi_segment_of(ray);
    const int32_t corner[3] = {cell.x, cell.y, cell.z};
    tsi_touch touch = {.plane = corner[axis] + (segment.delta[axis] < 0),
                       .axis = axis,
                       .cell = cell,
                       .state = kind->state};
    touch.t = tsi_segment_time(&segment, axis, touch.plane);
    if (touch.t > 1 || tsi_ray_passes(options, kind->state, cell))
        return TSI_VISIT_PASSED;
    tsi_write_entry(&segment, &touch, hit);
    return TSI_VISIT_ENDED;
}

static inline bool try_stepping(const ts_world *world, const ts_ray *ray,
                                const ts_ray_options *options, ts_hit *hit)
{
    stepper walk = {.axis = TSI_NO_AXIS};
    for (int axis = 0; axis < 3; axis++) {
        walk.axes[axis] = start_axis(ray->from[axis], ray->to[axis]);
        walk.at[axis] = walk.axes[axis].first;
    }
    if (!clip(&walk, world->extent))
        return false;
    for (bool passed = false; walk.time <= walk.end;) {
        const tsi_section *section = tsi_world_section(world, tsi_section_of(true_cell(&walk)));
        if (!section) {
            if (!skip_section(&walk))
                return false;
            continue;
        }
        stop reason = step_through(&walk, section->bitmaps[options->layer], passed);
        passed = false;
        if (reason == STOP_TIED)
            return false;
        if (reason == STOP_LEFT)
            continue;
        ts_cell cell = true_cell(&walk);
        const tsi_kind *kind = tsi_section_kind(section, tsi_index_of(cell));
        tsi_visit visit = visit_from(ray, options, kind, cell, walk.axis, hit);
        if (visit != TSI_VISIT_PASSED)
            return visit == TSI_VISIT_ENDED;
        passed = true;
    }
    *hit = (ts_hit){0};
    return true;
}

bool tsi_cast_stepping(const ts_world *world, const ts_ray *ray, const ts_ray_options *options,
                       ts_hit *hit)
{
    return (tsi_ray_is_in_reach(ray) && try_stepping(world, ray, options, hit)) ||
           tsi_cast_untuned(world, ray, options, hit);
}

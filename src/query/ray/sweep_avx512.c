/* One long ray, a section at a time. That takes longer to set up than the stepper does, and then
 * has no step for each cell. A ray that does not suit goes to the stepper. */
#include "query/ray/tuned.h"

#ifdef __x86_64__
#include "query/ray/sweep_rows.h"

#include "query/ray/find_box_avx.h"
#include "query/ray/visit.h"

/* A cell that hulls could not settle. It is visited after the sweep, which then makes no call and
 * keeps its vectors in registers. */
typedef struct hard_cell {
    quad_ints cell;
    const tsi_kind *kind; /* NULL if there is none */
} hard_cell;

typedef struct sweep_job {
    const ts_ray *ray;
    const ts_ray_options *options;
    ts_hit *hit;
    hard_cell *hard;
} sweep_job;

LANE_CALL unsigned axes_where_equal(__m256d a, __m256d b)
{
    return (unsigned)_mm256_movemask_pd(equal_axes(a, b));
}

/* With the sums of visit.h. A ray that misses the hull passes, even if it is not in the cell.
 * `number` is the hull's place among the shape's boxes, or -1 if it is not one of them. */
LANE_CALL tsi_visit visit_hull(sweep_job job, quad_ints cell, quad_ints mirror, __m256d low,
                               __m256d high, ts_state state, int32_t number)
{
    static const __m256d only_axis[3] = {{-1}, {0, -1}, {0, 0, -1}};
    const __m256d from = first_three(job.ray), delta = last_three(job.ray) - from, zero = {0};
    const __m256d corner = _mm256_cvtepi32_pd((__m128i)cell);
    low += corner;
    high += corner;
    const __m256d planes = _mm256_blendv_pd(low, high, delta), enters = (planes - from) / delta;
    const __m256d leaves =
        _mm256_min_pd((_mm256_blendv_pd(high, low, delta) - from) / delta, _mm256_set1_pd(1));
    const __m256d t = most_of_axes(_mm256_max_pd(enters, zero));
    if (_mm256_movemask_pd(_mm256_cmp_pd(leaves, t, _CMP_LT_OQ)))
        return TSI_VISIT_PASSED;
    if (__builtin_expect(number < 0 || !(t[0] > 0) || axes_where_equal(leaves, t), 0))
        return TSI_VISIT_UNSURE;

    _Static_assert(offsetof(ts_hit, distance) == 24, "it takes the point's fourth lane");
    const unsigned axis = _tzcnt_u32(axes_where_equal(enters, t));
    const __m256d squares = delta * delta;
    _mm256_storeu_pd((double *)job.hit,
                     _mm256_blendv_pd(from + t * delta, planes, only_axis[axis]));
    job.hit->distance = t[0] * sqrt(squares[0] + squares[1] + squares[2]);
    write_block(cell, state, (uint32_t)number, job.hit);
    job.hit->face = (uint8_t)tsi_face_of((int)axis, quad_signs(mirror) >> axis & 1);
    return TSI_VISIT_ENDED;
}

LANE_CALL tsi_visit visit_marked(sweep_job job, quad_ints cell, quad_ints mirror,
                                 const tsi_kind *kind)
{
    const size_t layer = job.options->layer;
    const ts_box *hull = kind->hulls[layer];
    tsi_visit visit = visit_hull(job, cell, mirror, first_three(hull), last_three(hull),
                                 kind->state, hull_number(kind, layer));
    if (__builtin_expect(visit != TSI_VISIT_UNSURE, 1))
        return visit;
    int32_t number = kind->contained >> layer & 1 ? find_box(job.ray, kind, layer, cell) : -1;
    if (number >= 0) {
        const ts_box *box = &kind->info.layers[layer].shape->boxes[number];
        const __m256d shift = load_axes(kind->shift[layer]);
        visit = visit_hull(job, cell, mirror, first_three(box) + shift, last_three(box) + shift,
                           kind->state, number);
        if (visit != TSI_VISIT_UNSURE)
            return visit;
    }
    *job.hard = (hard_cell){cell, kind};
    return TSI_VISIT_UNSURE;
}

/* Of the cells of a row, the one that the ray comes to first. */
LANE_CALL uint32_t first_in_row(uint32_t cells, quad_ints mirror)
{
    return by_mirror(mirror[0], 31 ^ (uint32_t)__builtin_clz(cells), _tzcnt_u32(cells));
}

LANE_CALL tsi_visit visit_rows(sweep_job job, marked_rows marked, const tsi_section *section,
                               quad_ints position, quad_ints mirror)
{
    uint16_t numbers[ROW_LANES], cells[ROW_LANES];
    _mm512_storeu_si512(numbers, (__m512i)marked.numbers);
    _mm512_storeu_si512(cells, (__m512i)marked.cells);
    const quad_ints corner = QUAD_SHUFFLE(position, position, 0, 1, 2, 2) * TS_SECTION_SIDE;
    do {
        const uint32_t lane = _tzcnt_u32(marked.lanes), x = first_in_row(cells[lane], mirror);
        const uint32_t index = numbers[lane] * TS_SECTION_SIDE + x;
        const quad_ints within = ((quad_ints){0} + (int32_t)index) >> (quad_ints){0, 8, 4, 4} & 15;
        tsi_visit visit =
            visit_marked(job, corner | within, mirror, tsi_section_kind(section, index));
        if (visit != TSI_VISIT_PASSED)
            return visit;
        cells[lane] ^= (uint16_t)(1U << x);
        marked.lanes ^= (uint32_t)(cells[lane] == 0) << lane;
    } while (marked.lanes);
    return TSI_VISIT_PASSED;
}

LANE_CALL tsi_visit sweep(const ts_world *world, sweep_job job)
{
    line way;
    if (__builtin_expect(!tsi_directory_is_numbered(&world->sections) || !as_line(job.ray, &way),
                         0))
        return TSI_VISIT_UNSURE;
    section_walk walk;
    row_sweep rows;
    start_sections(&walk, &way, world);
    const tsi_section *section = section_of_walk(&walk, &world->sections);
    start_rows(&rows, &way);
    while (__builtin_expect(!rows_are_tied(&rows), 1)) {
        if (section) {
            marked_rows marked = sweep_rows(&rows, section->bitmaps[job.options->layer]);
            tsi_visit visit = marked.lanes
                                  ? visit_rows(job, marked, section, walk.position, way.mirror)
                                  : TSI_VISIT_PASSED;
            if (visit != TSI_VISIT_PASSED)
                return visit;
        }
        const int axis = next_section(&walk);
        if (axis < 0)
            return axis == WALK_OVER ? TSI_VISIT_PASSED : TSI_VISIT_UNSURE;
        section = section_of_walk(&walk, &world->sections);
        move_rows(&rows, axis);
    }
    return TSI_VISIT_UNSURE;
}

static __attribute__((noinline)) LANE_TARGET bool
finish_hard(const ts_world *world, const ts_ray *ray, const ts_ray_options *options, ts_hit *hit,
            quad_ints cell, const tsi_kind *kind)
{
    return tsi_visit_cell(ray, options, kind, quad_to_cell(cell), hit) == TSI_VISIT_ENDED ||
           tsi_cast_stepping(world, ray, options, hit);
}

LANE_TARGET bool tsi_cast_sweeping_avx512(const ts_world *world, const ts_ray *ray,
                                          const ts_ray_options *options, ts_hit *hit)
{
    hard_cell hard = {0};
    tsi_visit outcome = sweep(world, (sweep_job){ray, options, hit, &hard});
    if (outcome == TSI_VISIT_UNSURE && hard.kind)
        return finish_hard(world, ray, options, hit, hard.cell, hard.kind);
    if (outcome == TSI_VISIT_PASSED)
        *hit = (ts_hit){0};
    return outcome != TSI_VISIT_UNSURE || tsi_cast_stepping(world, ray, options, hit);
}
#endif

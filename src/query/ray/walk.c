#include "query/ray/walk.h"

#include "query/ray/grid_walk.h"

static void meet_cell(const ts_world *world, const tsi_segment *segment,
                      const ts_ray_options *options, ts_cell cell, tsi_touch *nearest)
{
    const tsi_kind *kind = tsi_world_kind(world, cell);
    if (kind != world->air)
        tsi_meet_kind(segment, options, kind, cell, nearest);
}

static void walk_span(const ts_world *world, const tsi_segment *segment,
                      const ts_ray_options *options, tsi_times span, tsi_touch *nearest)
{
    if (span.enter > span.exit || span.enter > fmax(nearest->t, 0))
        return;
    grid_walk walk = start_walk(segment, 1, span.enter);
    meet_cell(world, segment, options, cube_ahead(&walk, 0), nearest);
    for (;;) {
        double t = next_time(&walk);
        if (t > span.exit || t > nearest->t)
            return;
        /* At an edge or a corner the ray touches the cells to its sides as well. */
        unsigned axes = axes_left_at(&walk, t);
        for (unsigned some = axes; some != 0; some = (some - 1) & axes)
            meet_cell(world, segment, options, cube_ahead(&walk, some), nearest);
        advance(&walk, axes);
    }
}

void tsi_cast_plain_ray(const ts_world *world, const tsi_segment *segment,
                        const ts_ray_options *options, ts_hit *hit)
{
    const tsi_directory *all = &world->sections;
    const double *delta = segment->delta;
    tsi_times span = span_in_area(segment, world->extent, 1);
    tsi_touch nearest = TSI_NO_TOUCH;
    double cells = (span.exit - span.enter) * (fabs(delta[0]) + fabs(delta[1]) + fabs(delta[2]));
    if (cells <= 1024.0 + all->capacity) {
        walk_span(world, segment, options, span, &nearest);
    } else {
        /* Blocks may be a billion cells apart, so a long ray asks each section instead. */
        for (uint32_t slot = 0; slot < all->capacity; slot++)
            if (all->sections[slot])
                walk_span(world, segment, options,
                          span_in_area(segment, tsi_section_cells(all->keys[slot].position), 0),
                          &nearest);
    }
    tsi_write_hit(segment, &nearest, hit);
}

#include "ray/path_checks.h"

#include "base/cells.h"
#include "world/world.h"

#include <math.h>

static bool is_seen(const ts_ray_options *options, ts_state state, ts_cell cell)
{
    return !(state < options->ignored_count && options->ignored[state]) &&
           (!options->filter || options->filter(options->filter_user, state, cell));
}

box_list list_boxes(scene place, ts_area area, const ts_ray_options *options)
{
    box_list list = {0};
    TSI_FOR_CELLS (cell, area) {
        ts_placed_shape placed = ts_world_shape(place.world, cell, options->layer, options->entity);
        size_t count = ts_shape_box_count(placed.shape);
        if (count == 0 || !is_seen(options, placed.state, cell))
            continue;
        placed_box *grown = realloc(list.items, (list.count + count) * sizeof *grown);
        if (!grown)
            fail_with("out of memory");
        list.items = grown;
        const double corner[3] = {cell.x, cell.y, cell.z};
        for (uint32_t i = 0; i < count; i++) {
            ts_box box = ts_shape_boxes(placed.shape)[i];
            for (int axis = 0; axis < 3; axis++) {
                box.min[axis] = box.min[axis] + placed.shift[axis] + corner[axis];
                box.max[axis] = box.max[axis] + placed.shift[axis] + corner[axis];
            }
            list.items[list.count++] = (placed_box){box, cell, i};
        }
    }
    return list;
}

/* When the ray enters, -1 from inside or INFINITY for never, and through how many planes. */
static double entry_time(const ts_ray *ray, const ts_box *box, int *planes)
{
    double enter = -INFINITY, leave = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        double from = ray->from[axis], delta = ray->to[axis] - from;
        if (delta == 0 && !(box->min[axis] <= from && from < box->max[axis]))
            return INFINITY;
        if (delta == 0)
            continue;
        double near = ((delta > 0 ? box->min : box->max)[axis] - from) / delta;
        double far = ((delta > 0 ? box->max : box->min)[axis] - from) / delta;
        *planes = near > enter ? 1 : *planes + (near == enter);
        enter = near > enter ? near : enter;
        leave = far < leave ? far : leave;
        if (enter > leave || leave <= 0 || enter > 1)
            return INFINITY;
    }
    *planes = enter < 0 ? 0 : *planes;
    return enter < 0 ? -1 : enter;
}

static void check_against_every_box(const box_list *boxes, const ts_ray *ray, const ts_hit *hit)
{
    const placed_box *nearest = NULL;
    double earliest = INFINITY;
    int fewest_planes = 0;
    for (size_t i = 0; i < boxes->count; i++) {
        int planes = 0;
        double t = entry_time(ray, &boxes->items[i].box, &planes);
        if (t < earliest || (nearest && t == earliest && planes < fewest_planes)) {
            nearest = &boxes->items[i];
            earliest = t;
            fewest_planes = planes;
        }
    }
    assert_int_equal(hit->hit, nearest != NULL);
    if (!nearest)
        return;
    double length = hypot(hypot(ray->to[0] - ray->from[0], ray->to[1] - ray->from[1]),
                          ray->to[2] - ray->from[2]);
    assert_true(tsi_cell_equal(hit->cell, nearest->cell));
    assert_int_equal(hit->box, nearest->index);
    assert_int_equal(hit->inside, earliest < 0);
    assert_close(hit->distance, fmax(earliest, 0) * length, 1e-12 * hit->distance);
    int axis = tsi_face_axis((ts_face)hit->face);
    if (!hit->inside)
        assert_exactly(hit->point[axis],
                       (hit->face & 1 ? nearest->box.max : nearest->box.min)[axis]);
}

static void check_same(const ts_ray *rays, const ts_hit *plain, const ts_hit *hits, ts_path path)
{
    for (size_t i = 0; i < RAYS; i++)
        if (memcmp((const uint8_t *)&plain[i], (const uint8_t *)&hits[i], sizeof *hits) != 0)
            fail_with("%s differs from %a %a %a to %a %a %a", ts_path_name(path), rays[i].from[0],
                      rays[i].from[1], rays[i].from[2], rays[i].to[0], rays[i].to[1],
                      rays[i].to[2]);
}

void check_given_rays(scene place, ts_area area, ts_ray_options options, const ts_ray *rays)
{
    static ts_hit plain[RAYS], hits[RAYS];
    static uint8_t sights[RAYS];
    options.size = sizeof options;
    assert_ok(ts_world_set_path(place.world, TS_PATH_PLAIN, &test_error));
    assert_ok(ts_world_cast_rays(place.world, rays, RAYS, &options, plain, &test_error));

    box_list boxes = list_boxes(place, area, &options);
    size_t hit_count = 0;
    for (size_t i = 0; i < RAYS_AGAINST_EVERY_BOX; i++) {
        check_against_every_box(&boxes, &rays[i], &plain[i]);
        hit_count += plain[i].hit;
    }
    free(boxes.items);
    assert_in_range(hit_count, 10, RAYS_AGAINST_EVERY_BOX - 10);

    bool is_usual = options.layer == TS_LAYER_SELECTION && !options.ignored && !options.filter;
    const ts_ray_options *given = is_usual ? NULL : &options;
    for (ts_path path = TS_PATH_PORTABLE; path <= TS_PATH_AVX512; path++) {
        if (ts_world_set_path(place.world, path, NULL) != TS_OK)
            continue;
        memset(hits, 0xa5, sizeof hits);
        options.threads = path == TS_PATH_AVX2 ? 2 : 1;
        assert_ok(ts_world_cast_rays(place.world, rays, RAYS, &options, hits, &test_error));
        check_same(rays, plain, hits, path);
        memset(hits, 0xa5, sizeof hits);
        for (size_t i = 0; i < RAYS; i++)
            assert_ok(ts_world_cast_ray(place.world, &rays[i], given, &hits[i], &test_error));
        check_same(rays, plain, hits, path);
    }
    assert_ok(ts_world_test_sight(place.world, rays, RAYS, &options, sights, &test_error));
    for (size_t i = 0; i < RAYS; i++) {
        bool is_unloaded = place.world->streamed && plain[i].unloaded;
        ts_sight unblocked = is_unloaded ? TS_SIGHT_UNLOADED : TS_SIGHT_CLEAR;
        assert_int_equal(sights[i], plain[i].hit ? TS_SIGHT_BLOCKED : unblocked);
    }
}

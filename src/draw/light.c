#include "draw/light.h"

#define GOLDEN_ANGLE 2.399963229728653
#define SUN_RADIUS 0.022 /* in radians: wider than the real one, for softer shadows */
#define LIFT 1e-4        /* off a face, so that a ray does not hit the box that it leaves */
#define SKY_REACH 2.0    /* blocks farther than this take no skylight away */

/* Point `index` of `count` that are spread evenly over the unit disc. */
static void disc_point(uint32_t index, uint32_t count, double point[2])
{
    double radius = sqrt((index + 0.5) / count);
    point[0] = radius * cos(index * GOLDEN_ANGLE);
    point[1] = radius * sin(index * GOLDEN_ANGLE);
}

tsi_lamps tsi_place_lamps(const tsi_camera *camera, uint32_t sample, uint32_t sample_count)
{
    double hand = camera->left_handed ? -1 : 1, point[2];
    const tsi_vector right = camera->right, behind = {{-right.at[2] * hand, 0, right.at[0] * hand}};
    disc_point(sample, sample_count, point);
    tsi_vector sun = tsi_along((tsi_vector){{0, 0.74, 0}}, right, -0.6 + SUN_RADIUS * point[0]);
    tsi_lamps lamps = {.sun = tsi_unit(tsi_along(sun, behind, 0.3 + SUN_RADIUS * point[1]))};

    /* A disc lifted onto the hemisphere weights directions as a matt surface does. */
    for (uint32_t i = 0; i < TSI_SKY_RAYS; i++) {
        disc_point(i * sample_count + sample, TSI_SKY_RAYS * sample_count, point);
        double height = sqrt(1 - point[0] * point[0] - point[1] * point[1]);
        lamps.sky[i] = (tsi_vector){{height, point[0], point[1]}};
    }
    return lamps;
}

static double outward(ts_face face)
{
    return face & 1 ? 1 : -1;
}

static tsi_vector lifted(const tsi_spot *spot)
{
    tsi_vector point = spot->point;
    point.at[tsi_face_axis(spot->face)] += outward(spot->face) * LIFT;
    return point;
}

static void find_sun(const tsi_stage *stage, tsi_vector sun, tsi_spot *spots, size_t count)
{
    ts_ray rays[TSI_BATCH];
    uint8_t owners[TSI_BATCH], sights[TSI_BATCH];
    size_t cast = 0;
    for (size_t i = 0; i < count; i++) {
        ts_face face = spots[i].face;
        spots[i].sun = (float)tsi_greater(sun.at[tsi_face_axis(face)] * outward(face), 0);
        tsi_vector start = lifted(&spots[i]);
        tsi_passage passage = tsi_pass_through(&stage->bounds, start, sun);
        if (spots[i].sun == 0 || passage.enter > passage.leave)
            continue;
        rays[cast] = tsi_ray_between(tsi_along(start, sun, passage.enter),
                                     tsi_along(start, sun, passage.leave));
        owners[cast++] = (uint8_t)i;
    }
    ts_ray_options options = tsi_stage_rays(stage, true);
    if (cast == 0 || ts_world_test_sight(stage->world, rays, cast, &options, sights, NULL) != TS_OK)
        return;
    for (size_t i = 0; i < cast; i++) {
        if (sights[i] == TS_SIGHT_BLOCKED)
            spots[owners[i]].sun = 0;
    }
}

/* From afar, whole buildings and hills shade each other, and single blocks no longer show. */
static double sky_reach(const tsi_spot *spot)
{
    return tsi_clamp(spot->blur * 12, SKY_REACH, 4 * SKY_REACH);
}

static void find_sky(const tsi_stage *stage, tsi_vector lamp, tsi_spot *spots, size_t count)
{
    ts_ray rays[TSI_BATCH];
    ts_hit hits[TSI_BATCH];
    for (size_t i = 0; i < count; i++) {
        int axis = tsi_face_axis(spots[i].face);
        tsi_vector way, start = lifted(&spots[i]);
        way.at[axis] = lamp.at[0] * outward(spots[i].face);
        way.at[(axis + 1) % 3] = lamp.at[1];
        way.at[(axis + 2) % 3] = lamp.at[2];
        rays[i] = tsi_ray_between(start, tsi_along(start, way, sky_reach(&spots[i])));
    }
    ts_ray_options options = tsi_stage_rays(stage, true);
    if (count == 0 || ts_world_cast_rays(stage->world, rays, count, &options, hits, NULL) != TS_OK)
        return;
    for (size_t i = 0; i < count; i++) {
        tsi_spot *spot = &spots[i];
        if (hits[i].hit)
            spot->sky -= (float)(1 - hits[i].distance / sky_reach(spot)) / TSI_SKY_RAYS;
    }
}

void tsi_light_spots(const tsi_stage *stage, const tsi_lamps *lamps, tsi_spot *spots, size_t count)
{
    find_sun(stage, lamps->sun, spots, count);
    for (size_t i = 0; i < count; i++)
        spots[i].sky = 1;
    for (int i = 0; i < TSI_SKY_RAYS; i++)
        find_sky(stage, lamps->sky[i], spots, count);
}

void tsi_spot_light(const tsi_spot *spot, float light[3])
{
    static const float sunlight[3] = {1.0F, 0.88F, 0.68F}, skylight[3] = {0.47F, 0.53F, 0.66F};
    /* Faces differ, so that shapes can be read in the shade too. */
    static const float facing[TS_FACE_COUNT] = {0.6F, 1, 0.9F, 0.9F, 0.76F, 0.76F};
    float sky = facing[spot->face] * (0.14F + 0.86F * spot->sky);
    float sun = spot->sun * (0.7F + 0.3F * spot->sky);
    for (int channel = 0; channel < 3; channel++)
        light[channel] = sunlight[channel] * sun + skylight[channel] * sky;
}

#include "draw/pattern.h"

enum { TEXELS = 16 }; /* along a block */

#define SOIL 0x86603f
#define STALK 0x4f8a34
#define IRON 0x3a3d48
#define STICK 0x7a5a34

/* A texel of a face: `across` is level on the sides of a block, and `up` is then its height. */
typedef struct texel {
    uint32_t across, up, seed;
} texel;

/* From -1 to 1. */
static float noise(uint32_t a, uint32_t b, uint32_t seed)
{
    uint32_t bits = a * 0x9e3779b1U ^ b * 0x85ebca6bU ^ seed * 0xc2b2ae35U;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6dU;
    bits = (bits ^ bits >> 12) * 0x297a2d39U;
    return (float)(bits >> 16) / 32767.5F - 1;
}

static int across_axis(ts_face face)
{
    return tsi_face_axis(face) == 0 ? 2 : 0;
}

static int up_axis(ts_face face)
{
    return tsi_face_axis(face) == 1 ? 2 : 1;
}

static uint32_t texel_index(double coordinate)
{
    int32_t whole = tsi_floor(coordinate);
    return (uint32_t)whole * TEXELS + (uint32_t)((coordinate - whole) * TEXELS);
}

/* These return how much lighter or darker a texel is than its block. */

static float grain(texel at)
{
    return 0.07F * noise(at.across / 2, at.up / 2, at.seed);
}

static float planks(texel at)
{
    uint32_t board = at.up / 4, along = at.across + board * 7;
    if (at.up % 4 == 0)
        return -0.24F;
    return 0.05F + 0.1F * noise(along / TEXELS, board, at.seed);
}

static float bricks(texel at)
{
    uint32_t course = at.up / 4, along = at.across + course % 2 * 4;
    if (at.up % 4 == 0 || along % 8 == 0)
        return -0.24F;
    return 0.08F + 0.12F * noise(along / 8, course, at.seed);
}

static float rubble(texel at)
{
    uint32_t along = at.across + at.up / 4 * 3, rise = at.up + along / 5 % 2 * 2;
    return 0.24F * noise(along / 5, rise / 4, at.seed);
}

/* A fence's shape is a solid panel, so its post and rails are only painted on. */
static float rails(texel at, ts_face face)
{
    uint32_t height = at.up % TEXELS;
    bool is_post = at.across % TEXELS >= 6 && at.across % TEXELS < 10;
    if (is_post && (tsi_face_axis(face) != 1 || (height >= 6 && height < 10)))
        return 0.15F;
    bool is_rail = tsi_face_axis(face) == 1 || height >= 13 || (height >= 5 && height < 8);
    return is_rail ? -0.1F : -0.68F;
}

static float bark(texel at, ts_face face, int axis)
{
    if (tsi_face_axis(face) == axis) {
        double ring = tsi_greater(fabs(at.across % TEXELS - 7.5), fabs(at.up % TEXELS - 7.5));
        return ring > 7 ? 0 : (int)ring % 3 == 2 ? 0.55F : 0.95F;
    }
    bool is_upright = up_axis(face) == axis;
    uint32_t strip = (is_upright ? at.across : at.up) / 2, along = is_upright ? at.up : at.across;
    return 0.22F * noise(strip, (along + strip * 5) / 12, at.seed);
}

static float relief(const tsi_look *look, texel at, ts_face face)
{
    switch (look->finish) {
    case TSI_FINISH_GRAIN:
    case TSI_FINISH_TURF:
    case TSI_FINISH_GLOW:
        return grain(at);
    case TSI_FINISH_PLANKS:
        return planks(at);
    case TSI_FINISH_BARK:
        return bark(at, face, look->axis);
    case TSI_FINISH_BRICKS:
        return bricks(at);
    case TSI_FINISH_RUBBLE:
        return rubble(at);
    case TSI_FINISH_RAILS:
        return rails(at, face);
    case TSI_FINISH_FOLIAGE:
    case TSI_FINISH_PLANT:
        return 0.36F * noise(at.across / 2, at.up / 2, at.seed);
    default:
        return 0;
    }
}

/* From 0 at the box's low side to 1 at its high one. */
static double share_of_box(const tsi_touch *touch, int axis)
{
    return (touch->point.at[axis] - touch->box.min[axis]) /
           (touch->box.max[axis] - touch->box.min[axis]);
}

static bool is_blade(const tsi_touch *touch, texel at)
{
    if (tsi_face_axis(touch->face) == 1)
        return noise(at.across, at.up, at.seed) > 0.9F;
    float length = noise(at.across, at.up / TEXELS, at.seed);
    return share_of_box(touch, 1) < 0.45 + 0.65 * length;
}

static bool is_rim(const tsi_touch *touch, int axis)
{
    double at = touch->point.at[axis];
    return tsi_lesser(at - touch->box.min[axis], touch->box.max[axis] - at) < 1.0 / TEXELS;
}

static void draw_flower(const tsi_touch *touch, texel at, uint32_t *colour, tsi_pigment *pigment)
{
    if (tsi_face_axis(touch->face) == 1 || share_of_box(touch, 1) > 0.6) {
        pigment->opacity = noise(at.across / 2, at.up / 2, at.seed) > -0.2F;
        return;
    }
    *colour = STALK;
    pigment->opacity = is_blade(touch, at);
}

/* Patterns that change the colour or make holes. */
static void draw_parts(const tsi_look *look, const tsi_touch *touch, texel at, uint32_t *colour,
                       tsi_pigment *pigment)
{
    switch (look->finish) {
    case TSI_FINISH_TURF:
        if (touch->face == TS_FACE_DOWN ||
            (touch->face != TS_FACE_UP &&
             (float)(at.up % TEXELS) < 11.5F + 1.5F * noise(at.across / 2, 0, at.seed)))
            *colour = SOIL;
        break;
    case TSI_FINISH_GLASS:
        if ((at.across + 1) % TEXELS < 2 || (at.up + 1) % TEXELS < 2)
            pigment->opacity += (1 - pigment->opacity) * 0.55F;
        break;
    case TSI_FINISH_PLANT:
        pigment->opacity = is_blade(touch, at);
        break;
    case TSI_FINISH_FLOWER:
        draw_flower(touch, at, colour, pigment);
        break;
    case TSI_FINISH_GLOW:
        pigment->glows = true;
        break;
    case TSI_FINISH_LANTERN:
        pigment->glows = tsi_face_axis(touch->face) != 1 && !is_rim(touch, 1) &&
                         !is_rim(touch, across_axis(touch->face));
        *colour = pigment->glows ? *colour : IRON;
        break;
    case TSI_FINISH_TORCH:
        pigment->glows = share_of_box(touch, 1) > 0.7;
        *colour = pigment->glows ? *colour : STICK;
        break;
    default:
        break;
    }
}

tsi_pigment tsi_pattern_at(const tsi_look *look, const tsi_touch *touch)
{
    const ts_cell cell = touch->cell;
    texel at = {texel_index(touch->point.at[across_axis(touch->face)]),
                texel_index(touch->point.at[up_axis(touch->face)]), touch->face};
    uint32_t colour = look->colour;
    tsi_pigment pigment = {.opacity = (float)(colour >> 24) / 255};
    draw_parts(look, touch, at, &colour, &pigment);
    tsi_linear_colour(colour, pigment.colour);

    /* Detail finer than a pixel would only shimmer, so it fades with distance. */
    float sharpness = (float)tsi_clamp(1.5 - touch->blur * 6, 0, 1);
    float shade = sharpness > 0 ? 1 + sharpness * relief(look, at, touch->face) : 1;
    if (look->finish != TSI_FINISH_SMOOTH && tsi_colour_is_opaque(look->colour))
        shade += 0.045F * noise((uint32_t)cell.x, (uint32_t)cell.y, (uint32_t)cell.z);
    for (int channel = 0; channel < 3; channel++)
        pigment.colour[channel] *= shade;
    return pigment;
}

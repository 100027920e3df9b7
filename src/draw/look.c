#include "draw/look.h"

#include <string.h>

static const char *const finish_tags[TSI_FINISH_COUNT] = {
    [TSI_FINISH_SMOOTH] = "look:smooth",   [TSI_FINISH_PLANKS] = "look:planks",
    [TSI_FINISH_BARK] = "look:bark",       [TSI_FINISH_BRICKS] = "look:bricks",
    [TSI_FINISH_RUBBLE] = "look:rubble",   [TSI_FINISH_RAILS] = "look:rails",
    [TSI_FINISH_FOLIAGE] = "look:foliage", [TSI_FINISH_TURF] = "look:turf",
    [TSI_FINISH_PLANT] = "look:plant",     [TSI_FINISH_FLOWER] = "look:flower",
    [TSI_FINISH_GLOW] = "look:glow",       [TSI_FINISH_GLASS] = "look:glass",
    [TSI_FINISH_LANTERN] = "look:lantern", [TSI_FINISH_TORCH] = "look:torch",
    [TSI_FINISH_HIDDEN] = "look:hidden"};

tsi_look tsi_look_of(const ts_registry *registry, ts_state state)
{
    if (ts_state_is_air(registry, state))
        return (tsi_look){0};

    ts_block block = ts_state_block(registry, state);
    const char *waterlogged = ts_state_value(registry, state, "waterlogged");
    const char *axis = ts_state_value(registry, state, "axis");
    tsi_look look = {.colour = ts_state_colour(registry, state),
                     .axis = axis && axis[0] >= 'x' && axis[0] <= 'z' ? axis[0] - 'x' : 1,
                     .is_fluid = ts_block_has_tag(registry, block, "look:fluid"),
                     .is_wet = (waterlogged && strcmp(waterlogged, "true") == 0) ||
                               ts_block_has_tag(registry, block, "look:wet")};
    for (int finish = TSI_FINISH_GRAIN + 1; finish < TSI_FINISH_COUNT; finish++) {
        if (ts_block_has_tag(registry, block, finish_tags[finish]))
            look.finish = (uint8_t)finish;
    }
    return look;
}

ts_state tsi_water_state(const ts_registry *registry)
{
    ts_block water;
    return ts_registry_find_block(registry, "water", &water) ? ts_block_first_state(registry, water)
                                                             : ts_registry_air(registry);
}

uint32_t tsi_painted_colour(uint32_t colour, uint8_t paint)
{
    static const uint32_t shades[] = {0xd9d2c3, 0xa8553f, 0x7d94a6, 0xb9966a, 0x77906c, 0x5d6068,
                                      0xd6bc7f, 0x86624a, 0xb5bfc2, 0x93707a, 0x5e8484, 0xc58a5e,
                                      0x9a9a82, 0x60708f, 0xcdaaa0, 0x6f5a4e, 0xa7b594};
    /* Red, green and blue to add in each round of the shades, chosen to keep all ids apart. */
    static const int16_t tints[][3] = {{0, 0, 0},      {-12, 0, -24}, {16, -8, 24},   {16, -8, 4},
                                       {-28, 4, -28},  {28, 0, 32},   {0, 4, -16},    {24, 0, 12},
                                       {-12, 12, -20}, {-8, -28, 0},  {-24, -8, -28}, {-12, 0, 4},
                                       {12, -16, 16},  {-8, 4, -8},   {16, 0, 32},    {16, 24, -8}};
    const uint32_t count = sizeof shades / sizeof *shades;
    if (paint == 0)
        return colour;
    const int16_t *tint = tints[paint / count];
    return (colour & 0xff000000) |
           (shades[paint % count] + (uint32_t)(tint[0] * 0x10000 + tint[1] * 0x100 + tint[2]));
}

void tsi_linear_colour(uint32_t colour, float light[3])
{
    for (int channel = 0; channel < 3; channel++) {
        float level = (float)(colour >> (16 - 8 * channel) & 255) / 255;
        /* A cubic fit to the sRGB curve, since this runs for every ray. */
        light[channel] = level * (level * (level * 0.3053F + 0.6822F) + 0.0125F);
    }
}

/* A tick in open air that is too fast for the window. Include one faces_*.h first. */
#ifndef TSI_PLAYER_FLIGHT_H
#define TSI_PLAYER_FLIGHT_H

#include "player/margins.h"
#include "player/quick_plan.h"

/* Whether no cell in an area has a collision box or traits. */
FACE_CALL bool is_blank(const ts_world *world, ts_area area)
{
    ts_area sections = {tsi_section_of(area.min), tsi_section_of(area.max)};
    TSI_FOR_CELLS (position, sections) {
        const tsi_section *section = tsi_world_section(world, position);
        if (!section)
            continue;
        ts_cell corner = tsi_cell_at(position, 0);
        ts_cell first = tsi_cell_subtract(area.min, corner),
                last = tsi_cell_subtract(area.max, corner);
        uint32_t filled = 0;
        for (int32_t z = tsi_max_i32(first.z, 0); z <= tsi_min_i32(last.z, 15); z++)
            for (int32_t y = tsi_max_i32(first.y, 0); y <= tsi_min_i32(last.y, 15); y++)
                filled |= section->bitmaps[TS_LAYER_COLLISION][y * 16 + z] |
                          section->bitmaps[TSI_BITMAP_TRAITS][y * 16 + z];
        if (filled & ((2U << tsi_min_i32(last.x, 15)) - (1U << tsi_max_i32(first.x, 0))))
            return false;
    }
    return !world->streamed || !tsi_world_is_missing(world, area);
}

static __attribute__((noinline)) TSI_FLATTEN FACE_TARGET bool
try_flight(const ts_world *world, ts_player *player, const ts_input *input, const plan *course)
{
    GIVE_UP_UNLESS(!player->on_ground && !player->has_support);
    /* The ground that an edge needs is up to a block below. */
    ts_box room = tsi_body_at(player->position, (float)tsi_usual_settings[TS_SETTING_WIDTH],
                              (float)tsi_usual_settings[TS_SETTING_HEIGHT]);
    room = tsi_box_swept(&room, course->level_velocity[0], course->rise, course->level_velocity[1]);
    room = tsi_box_grown(&room, CLEARING_MARGIN);
    room.min[1] -= 1;
    GIVE_UP_UNLESS(is_blank(world, tsi_box_cells(&room)));
    tsi_walker walker;
    double gravity = resume(&walker, world, player, input, course, world->rules->move.body);
    move_unless_held(&walker.mover, 0);
    finish(&walker, gravity, course, false, (ts_cell){0, 0, 0});
    return true;
}

#endif

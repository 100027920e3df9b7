/* The inside of a world, as queries read it. */
#ifndef TSI_WORLD_WORLD_H
#define TSI_WORLD_WORLD_H

#include "base/cells.h"
#include "base/context.h"
#include "blocks/rules.h"
#include "world/directory.h"

struct ts_world {
    const ts_context *context;
    const ts_registry *registry;
    const ts_game *game;
    const tsi_rules *rules;
    const tsi_kind *air;
    ts_path path;
    bool streamed;
    int32_t min_y, max_y; /* as in the options */
    tsi_directory sections;
    /* No box lies outside these cells. They may be too many, but are within the bounds of
     * `sections`. */
    ts_area extent;
    tsi_directory loaded; /* of a streamed world: every section that is not missing */
    tsi_kinds kinds;
    TSI_ARRAY(uint16_t) palette_slots; /* all zero between calls that set a section */
    size_t section_bytes;
    uint32_t sections_with_blocks;
    uint32_t removals; /* of sections, since the extent was worked out afresh */
};

/* NULL if the section holds nothing, whether or not it is loaded. */
static inline const tsi_section *tsi_world_section(const ts_world *world, ts_cell section)
{
    return tsi_directory_find(&world->sections, section);
}

/* Never NULL. */
static inline const tsi_kind *tsi_world_kind(const ts_world *world, ts_cell cell)
{
    const tsi_section *section = tsi_world_section(world, tsi_section_of(cell));
    return section ? tsi_section_kind(section, tsi_index_of(cell)) : world->air;
}

/* Whether any of these cells is in a missing section. Only a streamed world has any. */
bool tsi_world_is_missing(const ts_world *world, ts_area cells);

/* Fails if ts_world_fill would refuse these arguments. The area's corners must be in order. */
ts_status tsi_world_check_fill(ts_world *world, ts_area area, ts_state state, ts_error *error);

#endif

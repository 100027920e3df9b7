/* The inside of a world, as queries read it. */
#ifndef TSI_WORLD_WORLD_H
#define TSI_WORLD_WORLD_H

#include "base/cells.h"
#include "base/context.h"
#include "world/section.h"

struct ts_world {
    const ts_context *context;
    const ts_registry *registry;
    const ts_game *game;
    const tsi_kind *air;
    ts_path path;
    bool streamed;
};

/* NULL if the section holds nothing, whether or not it is loaded. */
const tsi_section *tsi_world_section(const ts_world *world, ts_cell section);

/* Never NULL. */
static inline const tsi_kind *tsi_world_kind(const ts_world *world, ts_cell cell)
{
    const tsi_section *section = tsi_world_section(world, tsi_section_of(cell));
    return section ? tsi_section_kind(section, tsi_index_of(cell)) : world->air;
}

/* Whether any of these cells is in a missing section. Only a streamed world has any. */
bool tsi_world_is_missing(const ts_world *world, ts_area cells);

#endif

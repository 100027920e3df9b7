/* A sparse world of 16 x 16 x 16 sections. base.h has the common rules.
 *
 * An edit also updates every shape that depends on the cells it changed. A refused edit leaves
 * the world as it was. After TS_ERR_MEMORY the world is still safe to use but may hold part of
 * the edit: repeat the edit, then call ts_world_refresh. */
#ifndef TRUESHAPE_WORLD_H
#define TRUESHAPE_WORLD_H

#include "trueshape/registry.h"

TS_BEGIN_DECLS

typedef struct ts_world ts_world;

/* Section (x, y, z) starts at cell (16x, 16y, 16z). Its cells run x fastest, then z, then y. */
#define TS_SECTION_SIDE 16
#define TS_SECTION_CELLS 4096

typedef struct ts_world_options {
    uint32_t size;
    /* Sections are missing until they are set, and queries say when they touch one. Otherwise
     * everything that was never set is air. */
    bool streamed;
    /* In a streamed world, the heights from min_y up to but not including max_y are the only
     * ones that can be missing. If they are equal, any height can be. */
    int32_t min_y, max_y;
} ts_world_options;

TS_API ts_status ts_world_create(const ts_registry *registry, const ts_world_options *options,
                                 ts_world **world, ts_error *error);
TS_API void ts_world_destroy(ts_world *world);
TS_API const ts_registry *ts_world_registry(const ts_world *world);

/* The stored state. A missing section reads as air, and so do the cells that a multi-block
 * covers. */
TS_API ts_state ts_world_get(const ts_world *world, ts_cell cell);
TS_API bool ts_world_is_loaded(const ts_world *world, ts_cell cell);

/* Stores exactly this state. A missing section becomes loaded, with air in its other cells. */
TS_API ts_status ts_world_set(ts_world *world, ts_cell cell, ts_state state, ts_error *error);
/* The corners may come in any order. An area above a quarter of the context's cell limit, counted
 * in whole sections, is TS_ERR_LIMIT. Blocks that leave their cell or follow their surroundings
 * take longer, so the limit is lower for them: by default 15 million fences. */
TS_API ts_status ts_world_fill(ts_world *world, ts_area area, ts_state state, ts_error *error);

/* Replaces a section: its cell i becomes palette[indices[i]], or palette[0] if `indices` is
 * NULL. Only the entries that some cell uses are read, so one palette can serve a whole build. */
TS_API ts_status ts_world_set_section(ts_world *world, ts_cell section, const ts_state *palette,
                                      size_t palette_size, const uint16_t *indices,
                                      ts_error *error);
/* Writes the section's states, and returns false if all are the registry's air. */
TS_API bool ts_world_get_section(const ts_world *world, ts_cell section,
                                 ts_state states[TS_SECTION_CELLS]);
/* Frees a section. In a streamed world it is missing again; otherwise it is air. */
TS_API ts_status ts_world_unload_section(ts_world *world, ts_cell section, ts_error *error);

/* Writes up to `capacity` sections that hold a block, in no set order, and returns how many
 * there are. */
TS_API size_t ts_world_sections(const ts_world *world, ts_cell *sections, size_t capacity);
/* The smallest area around every stored state but the registry's air; empty if there is none. */
TS_API ts_area ts_world_bounds(const ts_world *world);

/* Works every shape out again. Call it after changing blocks that the world already holds. */
TS_API ts_status ts_world_refresh(ts_world *world, ts_error *error);

/* A block's shape where it stands. Its boxes are at (box + shift) + cell. */
typedef struct ts_placed_shape {
    const ts_shape *shape;
    double shift[3]; /* by position, as for bamboo */
    ts_state state;
    uint32_t accuracy; /* a ts_accuracy */
} ts_placed_shape;

/* The shape of the block stored in a cell, given its neighbours and position. With no `entity`,
 * blocks that ask about one have their ordinary shape. */
TS_API ts_placed_shape ts_world_shape(const ts_world *world, ts_cell cell, ts_layer layer,
                                      const ts_entity *entity);

/* Writes up to `capacity` anchors of the blocks that occupy a cell, and returns how many there
 * are: first the cell itself unless it is air, then each multi-block that covers it. More than
 * one is an overlap. */
TS_API size_t ts_world_occupants(const ts_world *world, ts_cell cell, ts_cell *anchors,
                                 size_t capacity);

typedef struct ts_world_usage {
    uint64_t sections;       /* that hold a block, or part of one */
    uint64_t section_bytes;  /* in those sections and their directory */
    uint64_t empty_sections; /* known to be empty, in a streamed world */
    uint64_t empty_bytes;
    uint64_t shared_bytes; /* grows with the variety of blocks, not with their number */
} ts_world_usage;

/* Memory held now. Takes constant time. */
TS_API ts_world_usage ts_world_memory(const ts_world *world);

/* The instruction sets that queries can run on. Every path gives the same bits. */
typedef enum ts_path {
    TS_PATH_BEST = 0,  /* the fastest that this processor has */
    TS_PATH_PLAIN = 1, /* the untuned twin that the others are tested against */
    TS_PATH_PORTABLE = 2,
    TS_PATH_AVX2 = 3,
    TS_PATH_AVX512 = 4
} ts_path;

/* "best", "plain", "portable", "avx2" or "avx512"; NULL for other values. */
TS_API const char *ts_path_name(ts_path path);
TS_API bool ts_path_is_available(ts_path path);
/* Forces a path. One that this processor lacks is TS_ERR_UNSUPPORTED. */
TS_API ts_status ts_world_set_path(ts_world *world, ts_path path, ts_error *error);
/* The path in use, never TS_PATH_BEST. */
TS_API ts_path ts_world_path(const ts_world *world);

TS_END_DECLS
#endif

/* The inside of a build, for readers, writers and edits. */
#ifndef TSI_BUILD_BUILD_H
#define TSI_BUILD_BUILD_H

#include "base/warnings.h"
#include "trueshape/paging.h"

/* What a cell can carry besides its state. Edits move a cell's data with it. A cell with nothing
 * in a channel has the format's usual value there. */
typedef enum tsi_channel {
    TSI_CHANNEL_BLOCK_ENTITY, /* in the format's own encoding; writers set its position */
    TSI_CHANNEL_VOID,         /* a structure's unlisted cell, which pasting leaves alone */
    TSI_CHANNEL_PAINT,        /* 8 bytes, one for each face of the unturned block */
    TSI_CHANNEL_DENSITY,
    TSI_CHANNEL_DAMAGE,
    TSI_CHANNEL_WATER,
    TSI_CHANNEL_META,
    TSI_CHANNEL_TRIGGER,
    TSI_CHANNEL_INDOORS,
    TSI_CHANNEL_COUNT
} tsi_channel;

typedef struct tsi_span {
    const uint8_t *bytes; /* NULL for nothing */
    size_t size;
} tsi_span;

/* Mirror, then turn clockwise from above, both within `source`; then put the low corner at `to`. */
typedef struct tsi_transform {
    ts_area source;
    ts_mirror mirror;
    uint32_t quarter_turns;
    ts_cell to;
} tsi_transform;

/* The rest of a file: entities, volumes, metadata. Each family of formats has one type. */
typedef struct tsi_cargo_type {
    void (*destroy)(const ts_context *context, void *cargo);
    /* Makes new cargo for `target`: that of `base`, which may be NULL, with that of `piece`
     * transformed and added. Turning a build has no base. What is lost goes to target's warnings.
     */
    ts_status (*merge)(ts_build *target, const void *base, const ts_build *piece,
                       const tsi_transform *transform, void **merged, ts_error *error);
} tsi_cargo_type;

typedef enum tsi_load_flag {
    TSI_LOAD_MARGIN = 1, /* the cells around too, whose blocks shape those inside or reach in */
    TSI_LOAD_DATA = 2,   /* block entities and entities too, which then stay */
    TSI_LOAD_KEEP = 4    /* never drop these blocks again */
} tsi_load_flag;

/* What stands behind a paged build. `flags` are tsi_load_flag bits. */
typedef struct tsi_pager_type {
    void (*destroy)(void *pager);
    ts_status (*load)(void *pager, ts_area area, uint32_t flags, ts_error *error);
    ts_status (*scan)(void *pager, ts_area area, uint32_t flags, ts_tile_fn *visit, void *user,
                      ts_error *error);
    void (*explain_emptiness)(void *pager); /* warns, after a scan of everything found no block */
} tsi_pager_type;

struct ts_build {
    const ts_context *context;
    ts_registry *registry;
    bool owns_registry;
    ts_world *world;
    const ts_definitions *definitions; /* a prefab's, or NULL */
    ts_format format;
    uint32_t format_version;
    ts_area area;
    bool edited; /* since it was read */
    ts_warnings warnings;
    struct tsi_cell_data *cell_data;
    const tsi_cargo_type *cargo_type;
    void *cargo;
    const tsi_pager_type *pager_type; /* NULL unless the build is paged */
    void *pager;
    uint64_t loads;              /* of chunks so far */
    bool area_was_chosen;        /* by the caller, for a region file or a world */
    uint64_t *survey_counts;     /* of the last survey */
    struct tsi_history *history; /* belongs to src/edit */
    void (*destroy_history)(const ts_context *context, struct tsi_history *history);
};

/* Makes a build with an empty world around a registry. If `owns_registry`, the registry is
 * destroyed with the build, or at once on failure. */
ts_status tsi_build_create(const ts_context *context, ts_registry *registry, bool owns_registry,
                           ts_build **build, ts_error *error);

/* The same around the registry that the options ask for, with their packs. `game` is the file's
 * own, or NULL. `world_options` may be NULL. */
ts_status tsi_build_start(const ts_context *context, const ts_build_options *options,
                          const char *game, const ts_world_options *world_options, ts_build **build,
                          ts_error *error);

/* The smallest area around the loaded blocks, leaving out air of any kind. */
ts_area tsi_build_bounds(const ts_build *build);

#define TSI_EVERYWHERE                                                                             \
    ((ts_area){{-TS_COORDINATE_LIMIT, -TS_COORDINATE_LIMIT, -TS_COORDINATE_LIMIT},                 \
               {TS_COORDINATE_LIMIT, TS_COORDINATE_LIMIT, TS_COORDINATE_LIMIT}})

/* ts_build_scan with tsi_load_flag bits. */
ts_status tsi_build_scan(ts_build *build, ts_area area, uint32_t flags, ts_tile_fn *visit,
                         void *user, ts_error *error);

/* The bytes last until the next change to any cell's data. */
tsi_span tsi_build_data(const ts_build *build, ts_cell cell, tsi_channel channel);
/* Copies the bytes; a span of nothing removes them. */
ts_status tsi_build_set_data(ts_build *build, ts_cell cell, tsi_channel channel, tsi_span data,
                             ts_error *error);
/* Visits a channel's cells in the order in which they were first set, until a visit fails. */
typedef ts_status tsi_data_fn(void *user, ts_cell cell, tsi_span data);
ts_status tsi_build_visit_data(const ts_build *build, tsi_channel channel, tsi_data_fn *visit,
                               void *user);
void tsi_build_free_data(ts_build *build);

/* These follow the build's game: in 7 Days to Die a clockwise turn sends +z to +x. */
ts_cell tsi_transform_cell(const ts_build *build, const tsi_transform *transform, ts_cell cell);
void tsi_transform_point(const ts_build *build, const tsi_transform *transform, double point[3]);

#endif

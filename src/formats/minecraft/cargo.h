/* What a Java build holds besides its blocks.
 *
 * Entities and block entities are kept as the payloads of big-endian compounds, in the form that
 * the game saves: with "id", but without their position. */
#ifndef TSI_FORMATS_MINECRAFT_CARGO_H
#define TSI_FORMATS_MINECRAFT_CARGO_H

#include "base/cells.h"
#include "formats/nbt/put.h"

/* How a painting, an item frame or a knot names the cell that it hangs in. */
typedef enum tsi_anchor { TSI_ANCHOR_NONE, TSI_ANCHOR_TILE, TSI_ANCHOR_BLOCK_POS } tsi_anchor;

typedef struct tsi_kept_entity {
    double position[3];
    tsi_anchor anchor_form;
    ts_cell anchor;
    tsi_span data;
} tsi_kept_entity;

/* A member that only its own format can carry, and only while the cells have not moved. */
typedef struct tsi_extra {
    const char *what; /* for the warning that it was lost: "biomes" */
    tsi_nbt member;   /* absent if it cannot be written back at all */
} tsi_extra;

typedef struct tsi_java_cargo {
    tsi_arena arena;
    tsi_buffer scratch;
    TSI_ARRAY(tsi_kept_entity) entities;
    TSI_ARRAY(tsi_extra) extras;
    tsi_nbt metadata; /* the file's own compound */
    tsi_slice name, author;
    int32_t data_version; /* 0 if the file has none */
    bool has_old_data;    /* its entities and block entities are from before 1.13 */
    ts_area file_area;
    ts_cell origin;         /* where the low corner stood in its world */
    ts_cell paste_offset;   /* from the point of pasting to the low corner */
    bool entities_in_world; /* the file counted their positions from the world's origin */
    size_t strays;          /* entities and block entities that had no usable position */
} tsi_java_cargo;

static inline bool tsi_area_holds_point(ts_area area, const double point[3])
{
    return point[0] >= area.min.x && point[0] < area.max.x + 1.0 && point[1] >= area.min.y &&
           point[1] < area.max.y + 1.0 && point[2] >= area.min.z && point[2] < area.max.z + 1.0;
}

static inline ts_cell tsi_cell_of_point(const double point[3])
{
    return (ts_cell){tsi_floor(point[0]), tsi_floor(point[1]), tsi_floor(point[2])};
}

/* Gives a build empty cargo. */
ts_status tsi_cargo_start(ts_build *build, ts_error *error);
/* NULL if the build has none of this type. */
tsi_java_cargo *tsi_cargo_of(const ts_build *build);

/* Keeps the file's metadata, with its name and author. */
ts_status tsi_cargo_keep_metadata(tsi_java_cargo *cargo, tsi_nbt metadata, ts_error *error);
/* `member` may be absent, so that its loss is only reported. `what` must be static. */
ts_status tsi_cargo_add_extra(tsi_java_cargo *cargo, const char *what, tsi_nbt member,
                              ts_error *error);

/* In these two, `id` may be absent, and takes the place of any in `data`. */
ts_status tsi_keep_block_entity(ts_build *build, ts_cell cell, tsi_nbt id, tsi_nbt data,
                                ts_error *error);
ts_status tsi_keep_entity(ts_build *build, const double position[3], tsi_nbt id, tsi_nbt data,
                          ts_error *error);

/* Keeps a list of block entities that have x, y and z, counted from the low corner of `area`. */
ts_status tsi_keep_block_entities(ts_build *build, tsi_nbt list, ts_area area, ts_error *error);
/* Keeps a list of entities that have Pos, counted from `from`. If that puts one outside the build
 * and counting from the world's origin does not, it is counted from there. */
ts_status tsi_keep_entities(ts_build *build, tsi_nbt list, ts_cell from, ts_error *error);

/* These count positions from `corner`. The second writes all the entity's members but its id. */
void tsi_put_entity_position(tsi_buffer *out, const char *name, const tsi_kept_entity *entity,
                             ts_cell corner);
void tsi_put_entity(tsi_buffer *out, const tsi_kept_entity *entity, ts_cell corner);

/* Appends a transformed entity's data to `out`, and moves its position and anchor. */
void tsi_transform_entity(const ts_build *piece, const tsi_transform *transform,
                          tsi_kept_entity *entity, tsi_buffer *out);

#endif

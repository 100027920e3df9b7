#include "formats/minecraft/cargo.h"

#include "base/cells.h"

#include <math.h>

/* The largest painting reaches this far from its anchor. */
#define ANCHOR_REACH 9.0

static void destroy_cargo(const ts_context *context, void *opaque)
{
    tsi_java_cargo *cargo = opaque;
    tsi_arena_free(&cargo->arena);
    tsi_buffer_free(&cargo->scratch);
    TSI_ARRAY_FREE(context, &cargo->entities);
    TSI_ARRAY_FREE(context, &cargo->extras);
    tsi_free(context, cargo);
}

static tsi_java_cargo *create_cargo(const ts_context *context)
{
    tsi_java_cargo *cargo = tsi_alloc(context, 1, sizeof *cargo);
    if (cargo)
        *cargo = (tsi_java_cargo){
            .arena.context = context, .scratch.context = context, .file_area = TSI_EMPTY_AREA};
    return cargo;
}

/* Makes a compound's member point into the cargo's own memory. */
static bool adopt_member(tsi_java_cargo *cargo, tsi_nbt *member)
{
    if (member->type == TSI_TAG_END)
        return true;
    size_t head = 3 + member->name.length;
    const uint8_t *copy =
        tsi_arena_copy(&cargo->arena, member->bytes - head, head + member->size, 1);
    if (!copy)
        return false;
    member->name.text = (const char *)copy + 3;
    member->bytes = copy + head;
    return true;
}

ts_status tsi_cargo_keep_metadata(tsi_java_cargo *cargo, tsi_nbt metadata, ts_error *error)
{
    if (metadata.type != TSI_TAG_COMPOUND)
        return TS_OK;
    if (!adopt_member(cargo, &metadata))
        return tsi_fail_memory(error);
    cargo->metadata = metadata;
    cargo->name = tsi_nbt_text(tsi_nbt_member(metadata, "Name"));
    cargo->author = tsi_nbt_text(tsi_nbt_member(metadata, "Author"));
    return TS_OK;
}

ts_status tsi_cargo_add_extra(tsi_java_cargo *cargo, const char *what, tsi_nbt member,
                              ts_error *error)
{
    for (size_t i = 0; i < cargo->extras.count && member.type == TSI_TAG_END; i++) {
        if (strcmp(cargo->extras.items[i].what, what) == 0)
            return TS_OK;
    }
    if (!adopt_member(cargo, &member) ||
        !TSI_PUSH(cargo->arena.context, &cargo->extras, (tsi_extra){what, member}))
        return tsi_fail_memory(error);
    return TS_OK;
}

static ts_status add_entity(tsi_java_cargo *cargo, tsi_kept_entity entity, ts_error *error)
{
    TSI_TRY(tsi_buffer_status(&cargo->scratch, error));
    entity.data.bytes = tsi_arena_copy(&cargo->arena, entity.data.bytes, entity.data.size, 1);
    if (!entity.data.bytes || !TSI_PUSH(cargo->arena.context, &cargo->entities, entity))
        return tsi_fail_memory(error);
    return TS_OK;
}

/* Copies what belongs to the file as a whole. Extras survive only if the cells have not moved. */
static ts_status copy_description(tsi_java_cargo *to, const tsi_java_cargo *from, bool moved,
                                  ts_error *error)
{
    to->data_version = from->data_version;
    to->has_old_data = from->has_old_data;
    to->file_area = from->file_area;
    to->origin = from->origin;
    to->paste_offset = from->paste_offset;
    to->entities_in_world = from->entities_in_world;
    for (size_t i = 0; i < from->extras.count; i++) {
        const tsi_extra *extra = &from->extras.items[i];
        TSI_TRY(tsi_cargo_add_extra(to, extra->what, moved ? (tsi_nbt){0} : extra->member, error));
    }
    return tsi_cargo_keep_metadata(to, from->metadata, error);
}

/* The point of pasting turns with the build. */
static void transform_paste_offset(tsi_java_cargo *cargo, const ts_build *piece,
                                   const tsi_transform *transform)
{
    ts_cell point = tsi_cell_subtract(transform->source.min, cargo->paste_offset);
    if (!tsi_cell_equal(cargo->paste_offset, (ts_cell){0, 0, 0}))
        cargo->paste_offset =
            tsi_cell_subtract(transform->to, tsi_transform_cell(piece, transform, point));
}

static ts_status fill_merged(tsi_java_cargo *merged, const tsi_java_cargo *base, bool turning,
                             const ts_build *piece, const tsi_transform *transform, ts_error *error)
{
    const tsi_java_cargo *added = tsi_cargo_of(piece);
    if (base) {
        TSI_TRY(copy_description(merged, base, false, error));
        for (size_t i = 0; i < base->entities.count; i++)
            TSI_TRY(add_entity(merged, base->entities.items[i], error));
    }
    if (!added)
        return TS_OK;
    merged->has_old_data |= added->has_old_data;
    if (turning) {
        bool moved = transform->mirror != TS_MIRROR_NONE || transform->quarter_turns % 4 != 0;
        TSI_TRY(copy_description(merged, added, moved, error));
        transform_paste_offset(merged, piece, transform);
    }
    for (size_t i = 0; i < added->extras.count && !turning; i++)
        TSI_TRY(tsi_cargo_add_extra(merged, "pasted piece's biomes, ticks or regions", (tsi_nbt){0},
                                    error));
    for (size_t i = 0; i < added->entities.count; i++) {
        tsi_kept_entity entity = added->entities.items[i];
        merged->scratch.size = 0;
        tsi_transform_entity(piece, transform, &entity, &merged->scratch);
        entity.data = (tsi_span){merged->scratch.bytes, merged->scratch.size};
        TSI_TRY(add_entity(merged, entity, error));
    }
    return TS_OK;
}

static ts_status merge_cargo(ts_build *target, const void *base, const ts_build *piece,
                             const tsi_transform *transform, void **merged, ts_error *error)
{
    tsi_java_cargo *made = create_cargo(target->context);
    if (!made)
        return tsi_fail_memory(error);
    ts_status status = fill_merged(made, base, !base && target == piece, piece, transform, error);
    if (status == TS_OK)
        *merged = made;
    else
        destroy_cargo(target->context, made);
    return status;
}

static const tsi_cargo_type java_cargo_type = {destroy_cargo, merge_cargo};

ts_status tsi_cargo_start(ts_build *build, ts_error *error)
{
    build->cargo_type = &java_cargo_type;
    build->cargo = create_cargo(build->context);
    return build->cargo ? TS_OK : tsi_fail_memory(error);
}

tsi_java_cargo *tsi_cargo_of(const ts_build *build)
{
    return build->cargo_type == &java_cargo_type ? build->cargo : NULL;
}

/* The result lasts until the cargo's scratch is next used. `left_out` must list "id" first. */
static tsi_span normalise(tsi_java_cargo *cargo, tsi_nbt id, tsi_nbt data,
                          const char *const *left_out)
{
    tsi_buffer *out = &cargo->scratch;
    bool has_id = id.type == TSI_TAG_STRING;
    out->size = 0;
    if (has_id)
        tsi_put_text(out, "id", tsi_nbt_text(id));
    tsi_put_members(out, data, has_id ? left_out : left_out + 1);
    tsi_put_end(out);
    return (tsi_span){out->bytes, out->size};
}

ts_status tsi_keep_block_entity(ts_build *build, ts_cell cell, tsi_nbt id, tsi_nbt data,
                                ts_error *error)
{
    static const char *const left_out[] = {"id", "Id", "Pos", "x", "y", "z", NULL};
    tsi_java_cargo *cargo = build->cargo;
    tsi_span payload = normalise(cargo, id, data, left_out);
    TSI_TRY(tsi_buffer_status(&cargo->scratch, error));
    return tsi_build_set_data(build, cell, TSI_CHANNEL_BLOCK_ENTITY, payload, error);
}

static bool is_in_range(const double point[3])
{
    return fabs(point[0]) < TS_COORDINATE_LIMIT && fabs(point[1]) < TS_COORDINATE_LIMIT &&
           fabs(point[2]) < TS_COORDINATE_LIMIT;
}

/* Tools differ in whether they move an anchor with its entity, so the stored one is believed only
 * if it lies near the position, once that is counted from the same place. */
static ts_cell find_anchor(const tsi_java_cargo *cargo, const double position[3], ts_cell stored,
                           tsi_nbt own_position)
{
    const int32_t cell[3] = {stored.x, stored.y, stored.z};
    double shifts[3][3] = {{0}, {-cargo->origin.x, -cargo->origin.y, -cargo->origin.z}, {0}};
    double own[3];
    if (tsi_nbt_reals(own_position, own, 3)) {
        for (int axis = 0; axis < 3; axis++)
            shifts[0][axis] = round(position[axis] - own[axis]);
    }
    for (size_t i = 0; i < TSI_COUNT_OF(shifts); i++) {
        bool is_near = true;
        for (int axis = 0; axis < 3; axis++)
            is_near &= fabs(cell[axis] + shifts[i][axis] - position[axis]) < ANCHOR_REACH;
        if (is_near)
            return (ts_cell){(int32_t)(cell[0] + shifts[i][0]), (int32_t)(cell[1] + shifts[i][1]),
                             (int32_t)(cell[2] + shifts[i][2])};
    }
    return tsi_cell_of_point(position);
}

ts_status tsi_keep_entity(ts_build *build, const double position[3], tsi_nbt id, tsi_nbt data,
                          ts_error *error)
{
    static const char *const left_out[] = {"id",    "Id",    "Pos",       "TileX",
                                           "TileY", "TileZ", "block_pos", NULL};
    tsi_java_cargo *cargo = build->cargo;
    if (!is_in_range(position)) {
        cargo->strays++;
        return TS_OK;
    }
    tsi_kept_entity entity = {{position[0], position[1], position[2]}};
    tsi_nbt own_position, x, y, z, block_pos;
    TSI_NBT_PICK(data, TSI_FIELD("Pos", own_position), TSI_FIELD("TileX", x), TSI_FIELD("TileY", y),
                 TSI_FIELD("TileZ", z), TSI_FIELD("block_pos", block_pos));
    if (tsi_nbt_cell(block_pos, &entity.anchor))
        entity.anchor_form = TSI_ANCHOR_BLOCK_POS;
    else if (tsi_nbt_cell_of(x, y, z, &entity.anchor))
        entity.anchor_form = TSI_ANCHOR_TILE;
    if (entity.anchor_form != TSI_ANCHOR_NONE)
        entity.anchor = find_anchor(cargo, position, entity.anchor, own_position);
    entity.data = normalise(cargo, id, data, left_out);
    return add_entity(cargo, entity, error);
}

/* Sponge 3 keeps the game's own members apart from the id and the position. */
static tsi_nbt game_members(const ts_build *build, tsi_nbt item, tsi_nbt data)
{
    bool apart = build->format == TS_FORMAT_SPONGE && build->format_version >= 3;
    return apart && data.type == TSI_TAG_COMPOUND ? data : item;
}

ts_status tsi_keep_block_entities(ts_build *build, tsi_nbt list, ts_area area, ts_error *error)
{
    tsi_java_cargo *cargo = build->cargo;
    TSI_NBT_FOR (entry, list) {
        tsi_nbt id, position, x, y, z, data;
        TSI_NBT_PICK(entry.item, TSI_FIELD("Id", id), TSI_FIELD("Pos", position), TSI_FIELD("x", x),
                     TSI_FIELD("y", y), TSI_FIELD("z", z), TSI_FIELD("Data", data));
        ts_cell cell;
        if ((tsi_nbt_cell(position, &cell) || tsi_nbt_cell_of(x, y, z, &cell)) &&
            tsi_area_contains(area, tsi_cell_add(area.min, cell)))
            TSI_TRY(tsi_keep_block_entity(build, tsi_cell_add(area.min, cell), id,
                                          game_members(build, entry.item, data), error));
        else
            cargo->strays++;
    }
    return TS_OK;
}

static bool is_near_area(ts_area area, double x, double y, double z)
{
    return x >= area.min.x - 1 && x <= area.max.x + 2 && y >= area.min.y - 1 &&
           y <= area.max.y + 2 && z >= area.min.z - 1 && z <= area.max.z + 2;
}

/* All of a file's entities count from one place, so the reading that fits more of them wins. */
static bool are_in_world(const ts_build *build, tsi_nbt list)
{
    ts_cell origin = tsi_cargo_of(build)->origin;
    int64_t votes = 0;
    TSI_NBT_FOR (entry, list) {
        double at[3];
        if (tsi_nbt_reals(tsi_nbt_member(entry.item, "Pos"), at, 3))
            votes +=
                is_near_area(build->area, at[0] - origin.x, at[1] - origin.y, at[2] - origin.z) -
                is_near_area(build->area, at[0], at[1], at[2]);
    }
    return votes > 0;
}

ts_status tsi_keep_entities(ts_build *build, tsi_nbt list, ts_cell from, ts_error *error)
{
    tsi_java_cargo *cargo = build->cargo;
    cargo->entities_in_world = are_in_world(build, list);
    if (cargo->entities_in_world)
        from = tsi_cell_subtract((ts_cell){0, 0, 0}, cargo->origin);
    TSI_NBT_FOR (entry, list) {
        tsi_nbt id, position, data;
        TSI_NBT_PICK(entry.item, TSI_FIELD("Id", id), TSI_FIELD("Pos", position),
                     TSI_FIELD("Data", data));
        double at[3];
        if (!tsi_nbt_reals(position, at, 3)) {
            cargo->strays++;
            continue;
        }
        const double moved[3] = {at[0] + from.x, at[1] + from.y, at[2] + from.z};
        TSI_TRY(tsi_keep_entity(build, moved, id, game_members(build, entry.item, data), error));
    }
    return TS_OK;
}

void tsi_put_entity_position(tsi_buffer *out, const char *name, const tsi_kept_entity *entity,
                             ts_cell corner)
{
    const double position[3] = {entity->position[0] - corner.x, entity->position[1] - corner.y,
                                entity->position[2] - corner.z};
    tsi_put_reals(out, TSI_TAG_DOUBLE, name, position, 3);
}

void tsi_put_entity(tsi_buffer *out, const tsi_kept_entity *entity, ts_cell corner)
{
    tsi_put_entity_position(out, "Pos", entity, corner);
    if (entity->anchor_form == TSI_ANCHOR_TILE)
        tsi_put_coordinates(out, "Tile", "XYZ", tsi_cell_subtract(entity->anchor, corner));
    if (entity->anchor_form == TSI_ANCHOR_BLOCK_POS)
        tsi_put_cell(out, TSI_TAG_INTS, "block_pos", tsi_cell_subtract(entity->anchor, corner));
    tsi_put_members(out, tsi_nbt_compound(entity->data), (const char *const[]){"id", NULL});
}

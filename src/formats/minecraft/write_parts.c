/* What more than one of the writers puts in a document. */
#include "base/cells.h"
#include "formats/minecraft/writers.h"

#include <inttypes.h>

/* From this DataVersion the game calls a state's members id and properties. */
enum { RENAMED_STATE_KEYS = 5006 };

static const char *const only_id[] = {"id", NULL};

ts_status tsi_check_output(const tsi_snapshot *snapshot, uint64_t bytes, ts_error *error)
{
    uint64_t limit = snapshot->build->context->limits.inflated_bytes;
    if (bytes <= limit && bytes <= INT32_MAX)
        return TS_OK;
    return tsi_fail(error, TS_ERR_LIMIT,
                    "the file would inflate to %" PRIu64 " bytes, past the limit of %" PRIu64
                    "; choose a smaller area or another format",
                    bytes, limit < INT32_MAX ? limit : INT32_MAX);
}

static void put_state(tsi_buffer *out, const ts_registry *registry, ts_state state,
                      const char *name_key, const char *properties_key)
{
    ts_block block = ts_state_block(registry, state);
    uint32_t count = ts_block_property_count(registry, block);
    tsi_put_text(out, name_key, tsi_slice_of(ts_block_name(registry, block)));
    if (count == 0)
        return;
    tsi_put_compound(out, properties_key);
    for (uint32_t i = 0; i < count; i++) {
        const char *key = ts_block_property_name(registry, block, i);
        tsi_put_text(out, key, tsi_slice_of(ts_state_value(registry, state, key)));
    }
    tsi_put_end(out);
}

void tsi_put_palette(const tsi_snapshot *snapshot, tsi_buffer *out, const char *name)
{
    tsi_put_count(out, tsi_put_list(out, name, TSI_TAG_COMPOUND), snapshot->palette.count);
    for (size_t i = 0; i < snapshot->palette.count; i++) {
        /* The older keys stay, for the tools that know no others. */
        put_state(out, snapshot->registry, snapshot->palette.items[i], "Name", "Properties");
        if (snapshot->data_version >= RENAMED_STATE_KEYS)
            put_state(out, snapshot->registry, snapshot->palette.items[i], "id", "properties");
        tsi_put_end(out);
    }
}

void tsi_put_extras(const tsi_snapshot *snapshot, tsi_buffer *out, bool is_own_format)
{
    const tsi_java_cargo *cargo = snapshot->cargo;
    bool fits = is_own_format && tsi_cell_equal(snapshot->area.min, cargo->file_area.min) &&
                tsi_cell_equal(snapshot->area.max, cargo->file_area.max);
    const char *last_lost = "";
    for (size_t i = 0; i < cargo->extras.count; i++) {
        const tsi_extra *extra = &cargo->extras.items[i];
        if (fits && extra->member.type) {
            tsi_put_member(out, extra->member);
        } else if (strcmp(extra->what, last_lost) != 0) {
            tsi_warn(snapshot->warnings, "the %s could not be carried over", extra->what);
            last_lost = extra->what;
        }
    }
}

void tsi_warn_of_voids(const tsi_snapshot *snapshot)
{
    if (snapshot->voids > 0)
        tsi_warn(snapshot->warnings,
                 "the format has no voids, so %" PRIu64 " cells that were left out became air",
                 snapshot->voids);
}

void tsi_put_game_entity(tsi_buffer *out, const tsi_kept_entity *entity, ts_cell corner)
{
    tsi_nbt id = tsi_nbt_member(tsi_nbt_compound(entity->data), "id");
    if (id.type)
        tsi_put_member(out, id);
    tsi_put_entity(out, entity, corner);
}

void tsi_put_game_block_entity(tsi_buffer *out, const tsi_block_entity *block_entity)
{
    tsi_put_text(out, "id", block_entity->id);
    tsi_put_members(out, block_entity->data, only_id);
}

#include "formats/prefab/write_tts.h"

#include "base/cells.h"

#include <string.h>

typedef struct writer {
    const tsi_tts_plan *plan;
    const tsi_tts_layout *layout;
    ts_cell size;
    size_t cell_count;
    tsi_buffer *out;
    /* Of the part that is being filled in. They point into `out`, so it must not grow meanwhile. */
    uint8_t *words, *values;
    size_t value_size;
    size_t count; /* of cells that a visit found, or could not carry */
    ts_state last_state;
    uint32_t last_word;
    uint8_t last_density;
    ts_error *error;
} writer;

static bool find_index(const writer *work, ts_cell cell, size_t *index)
{
    if (!tsi_area_contains(work->plan->area, cell))
        return false;
    *index = tsi_tts_index(work->size, tsi_cell_subtract(cell, work->plan->area.min));
    return true;
}

static bool put_state(void *user, ts_cell cell, ts_state state)
{
    writer *work = user;
    const ts_build *build = work->plan->build;
    size_t index;
    if (!find_index(work, cell, &index))
        return true;
    if (state != work->last_state) {
        ts_block block = ts_state_block(build->registry, state);
        work->last_state = state;
        work->last_word = work->plan->ids[block] | ts_state_rotation(build->registry, state)
                                                       << work->layout->id_bits;
        work->last_density = tsi_usual_density(build, block);
    }
    tsi_put_le(work->words + 4 * index, work->last_word, 4);
    work->values[index] = work->last_density;
    return true;
}

static ts_status put_meta(void *user, ts_cell cell, tsi_span data)
{
    writer *work = user;
    size_t index;
    tsi_cell_meta meta;
    if (!find_index(work, cell, &index) || data.size != sizeof meta)
        return TS_OK;
    memcpy(&meta, data.bytes, sizeof meta);
    uint32_t word = tsi_get_le(work->words + 4 * index, 4), id = tsi_tts_id(work->layout, word);
    if (id == 0)
        word = (uint32_t)meta.air_rotation << work->layout->id_bits;
    /* A cell that was pasted in remembers an id of another prefab. */
    uint32_t second = tsi_get_le(meta.id, sizeof meta.id);
    const char *name = second ? tsi_names_find(work->plan->names, id) : NULL;
    if (name && second >> work->layout->id_bits == 0 &&
        tsi_names_agree(work->plan->names, second, name))
        word = word - id + second;
    uint16_t bits = (uint16_t)tsi_get_le(meta.bits, sizeof meta.bits);
    word |= tsi_tts_meta_to_word(work->layout, bits);
    work->count += tsi_tts_meta_from_word(work->layout, word) != bits;
    tsi_put_le(work->words + 4 * index, word, 4);
    return TS_OK;
}

static ts_status put_value(void *user, ts_cell cell, tsi_span data)
{
    writer *work = user;
    size_t index;
    if (find_index(work, cell, &index) && data.size == work->value_size)
        memcpy(work->values + index * data.size, data.bytes, data.size);
    return TS_OK;
}

static ts_status put_bit(void *user, ts_cell cell, tsi_span data)
{
    writer *work = user;
    size_t index;
    if (find_index(work, cell, &index) && data.size == work->value_size)
        tsi_set_bit(work->values, index);
    return TS_OK;
}

static ts_status count_cell(void *user, ts_cell cell, tsi_span data)
{
    (void)data;
    writer *work = user;
    work->count += tsi_area_contains(work->plan->area, cell);
    return TS_OK;
}

static ts_status visit(writer *work, tsi_channel channel, size_t value_size, tsi_data_fn *action)
{
    work->value_size = value_size;
    work->count = 0;
    return tsi_build_visit_data(work->plan->build, channel, action, work);
}

static void report_loss(const writer *work, size_t count, const char *what)
{
    if (count > 0)
        tsi_warn(work->plan->warnings, "prefab version %u has no room for %s: %zu left out",
                 (unsigned)work->plan->version, what, count);
}

static ts_status leave_out(writer *work, tsi_channel channel, const char *what)
{
    TSI_TRY(visit(work, channel, 0, count_cell));
    report_loss(work, work->count, what);
    return TS_OK;
}

static ts_status add_zeros(writer *work, size_t size, uint8_t **bytes)
{
    *bytes = tsi_buffer_extend(work->out, size);
    if (!*bytes)
        return tsi_fail_memory(work->error);
    memset(*bytes, 0, size);
    return TS_OK;
}

static ts_status write_blocks(writer *work)
{
    TSI_TRY(add_zeros(work, 5 * work->cell_count, &work->words));
    work->values = work->words + 4 * work->cell_count;
    memset(work->values, TSI_TTS_OPEN_DENSITY, work->cell_count);
    work->last_state = ts_registry_air(work->plan->build->registry);
    ts_build_visit(work->plan->build, put_state, work);
    TSI_TRY(visit(work, TSI_CHANNEL_META, 0, put_meta));
    report_loss(work, work->count, "some state bits of cells");
    TSI_TRY(visit(work, TSI_CHANNEL_DENSITY, 1, put_value));
    if (!work->layout->has_damage)
        return leave_out(work, TSI_CHANNEL_DAMAGE, "the damage of cells");
    TSI_TRY(add_zeros(work, 2 * work->cell_count, &work->values));
    return visit(work, TSI_CHANNEL_DAMAGE, 2, put_value);
}

static ts_status write_sparse(writer *work, tsi_channel channel, size_t value_size)
{
    size_t size = (work->cell_count + 7) / 8;
    tsi_buffer_append_le(work->out, size, 4);
    size_t start = work->out->size;
    TSI_TRY(add_zeros(work, size, &work->values));
    TSI_TRY(visit(work, channel, value_size, put_bit));
    for (size_t i = 0; i < work->cell_count && !work->out->failed; i++) {
        if (!tsi_bit_is_set(work->out->bytes + start, i))
            continue;
        ts_cell cell = tsi_cell_add(tsi_tts_cell(work->size, i), work->plan->area.min);
        tsi_buffer_append(work->out, tsi_build_data(work->plan->build, cell, channel).bytes,
                          value_size);
    }
    return TS_OK;
}

/* A record that has no cell is marked by this one, which no stray can have. */
static const ts_cell nowhere = {INT32_MIN, INT32_MIN, INT32_MIN};

static ts_status list_records(const writer *work, int kind, tsi_listing *records)
{
    const ts_build *build = work->plan->build;
    const tsi_prefab *prefab = tsi_prefab_of(build);
    for (size_t i = 0; i < prefab->strays.count; i++) {
        const tsi_stray *stray = &prefab->strays.items[i];
        bool is_cropped = stray->has_cell && tsi_area_contains(build->area, stray->cell) &&
                          !tsi_area_contains(records->area, stray->cell);
        if (stray->kind != kind || is_cropped)
            continue;
        ts_cell cell =
            stray->has_cell ? tsi_cell_subtract(stray->cell, records->area.min) : nowhere;
        if (!TSI_PUSH(build->context, &records->list, (tsi_listed){cell, stray->data}))
            return tsi_fail_memory(work->error);
    }
    return tsi_listing_fill(records, build, tsi_record_kinds[kind].channel, work->error);
}

static ts_status put_records(writer *work, int kind, const tsi_listing *records)
{
    const tsi_record_kind *layout = &tsi_record_kinds[kind];
    if (!tsi_tts_has_records(work->layout, kind)) {
        report_loss(work, records->list.count, layout->name);
        return TS_OK;
    }
    if (records->list.count > (work->plan->is_unchanged ? UINT16_MAX : INT16_MAX))
        return tsi_fail(work->error, TS_ERR_LIMIT, "%zu %s, but a prefab has room for %d",
                        records->list.count, layout->name, INT16_MAX);
    tsi_buffer_append_le(work->out, records->list.count, 2);
    for (size_t i = 0; i < records->list.count; i++) {
        tsi_listed record = records->list.items[i];
        size_t position = work->out->size + layout->position_at;
        tsi_buffer_append(work->out, record.data.bytes + TSI_ORDER_SIZE,
                          record.data.size - TSI_ORDER_SIZE);
        if (work->out->failed || tsi_cell_equal(record.cell, nowhere))
            continue;
        tsi_put_le(work->out->bytes + position, (uint32_t)record.cell.x, 4);
        tsi_put_le(work->out->bytes + position + 4, (uint32_t)record.cell.y, 4);
        tsi_put_le(work->out->bytes + position + 8, (uint32_t)record.cell.z, 4);
    }
    return TS_OK;
}

static ts_status write_records(writer *work, int kind)
{
    tsi_listing records = {work->out->context, work->plan->area};
    ts_status status = list_records(work, kind, &records);
    if (status == TS_OK)
        status = put_records(work, kind, &records);
    TSI_ARRAY_FREE(records.context, &records.list);
    return status;
}

static void write_entities(writer *work, tsi_span entities)
{
    if (work->layout->has_entities && entities.bytes)
        tsi_buffer_append(work->out, entities.bytes, entities.size);
    else if (work->layout->has_entities)
        tsi_buffer_append_le(work->out, 0, 2);
    else if (entities.bytes)
        report_loss(work, tsi_get_le(entities.bytes, 2), "old entity records");
}

ts_status tsi_tts_write(const tsi_tts_plan *plan, tsi_buffer *out, ts_error *error)
{
    const tsi_prefab *prefab = tsi_prefab_of(plan->build);
    writer work = {
        .plan = plan,
        .layout = tsi_tts_layout_of(plan->version),
        .size = tsi_prefab_size(plan->area),
        .cell_count = (size_t)tsi_area_cells(plan->area),
        .out = out,
        .error = error,
    };
    tsi_buffer_append(out, TSI_TTS_MAGIC, sizeof TSI_TTS_MAGIC);
    tsi_buffer_append_le(out, plan->version, 4);
    tsi_buffer_append_le(out, (uint64_t)work.size.x, 2);
    tsi_buffer_append_le(out, (uint64_t)work.size.y, 2);
    tsi_buffer_append_le(out, (uint64_t)work.size.z, 2);
    TSI_TRY(write_blocks(&work));
    TSI_TRY(work.layout->has_paint ? write_sparse(&work, TSI_CHANNEL_PAINT, TSI_TTS_PAINT_SIZE)
                                   : leave_out(&work, TSI_CHANNEL_PAINT, "the paint of cells"));
    write_entities(&work, prefab->entities);
    TSI_TRY(work.layout->has_water ? write_sparse(&work, TSI_CHANNEL_WATER, TSI_TTS_WATER_SIZE)
                                   : leave_out(&work, TSI_CHANNEL_WATER, "the water in cells"));
    for (int kind = 0; kind < TSI_RECORD_KIND_COUNT; kind++)
        TSI_TRY(write_records(&work, kind));
    if (plan->is_unchanged && prefab->tail.bytes)
        tsi_buffer_append(out, prefab->tail.bytes, prefab->tail.size);
    return tsi_buffer_status(out, error);
}

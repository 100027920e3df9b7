#include "formats/prefab/cargo.h"

#include "base/cells.h"
#include "base/slice.h"
#include "blocks/definitions/definitions.h"
#include "blocks/registry.h"
#include "formats/prefab/volumes.h"

#include <stdlib.h>

tsi_prefab *tsi_prefab_allocate(const ts_build *build)
{
    tsi_prefab *prefab = tsi_alloc(build->context, 1, sizeof *prefab);
    if (prefab)
        *prefab = (tsi_prefab){
            .arena.context = build->context,
            .names = tsi_names_empty(build->context, build->definitions, build->format_version),
        };
    return prefab;
}

static void destroy(const ts_context *context, void *cargo)
{
    tsi_prefab *prefab = cargo;
    tsi_names_free(&prefab->names);
    tsi_notes_free(&prefab->notes);
    TSI_ARRAY_FREE(context, &prefab->strays);
    tsi_arena_free(&prefab->arena);
    tsi_free(context, prefab);
}

ts_status tsi_prefab_keep(tsi_prefab *prefab, tsi_span *span, ts_error *error)
{
    span->bytes = span->size ? tsi_arena_copy(&prefab->arena, span->bytes, span->size, 1) : NULL;
    return span->bytes || span->size == 0 ? TS_OK : tsi_fail_memory(error);
}

ts_status tsi_prefab_add_stray(tsi_prefab *prefab, tsi_stray stray, ts_error *error)
{
    TSI_TRY(tsi_prefab_keep(prefab, &stray.data, error));
    return TSI_PUSH(prefab->arena.context, &prefab->strays, stray) ? TS_OK : tsi_fail_memory(error);
}

/* `transform` may be NULL. */
static ts_status add_strays(tsi_prefab *prefab, const tsi_prefab *from, const ts_build *build,
                            const tsi_transform *transform, ts_error *error)
{
    for (size_t i = 0; i < from->strays.count; i++) {
        tsi_stray stray = from->strays.items[i];
        if (transform && stray.has_cell)
            stray.cell = tsi_transform_cell(build, transform, stray.cell);
        TSI_TRY(tsi_prefab_add_stray(prefab, stray, error));
    }
    return TS_OK;
}

/* All but the strays. The tail is dropped, since the prefab is changing. */
static ts_status copy_files(tsi_prefab *prefab, const tsi_prefab *from, ts_error *error)
{
    prefab->is_new = from->is_new;
    prefab->nim = from->nim;
    prefab->ins = from->ins;
    prefab->entities = from->entities;
    TSI_TRY(tsi_prefab_keep(prefab, &prefab->nim, error));
    TSI_TRY(tsi_prefab_keep(prefab, &prefab->ins, error));
    TSI_TRY(tsi_prefab_keep(prefab, &prefab->entities, error));
    TSI_TRY(tsi_names_add_all(&prefab->names, &from->names, error));
    return tsi_notes_copy(prefab->arena.context, &from->notes, &prefab->notes, error);
}

static ts_status turn(tsi_prefab *prefab, ts_build *target, const tsi_prefab *piece,
                      const tsi_transform *transform, ts_error *error)
{
    TSI_TRY(copy_files(prefab, piece, error));
    if (piece->entities.bytes)
        tsi_warn(&target->warnings, "the prefab's old entity records are not understood, so they "
                                    "stay where they were");
    return tsi_volumes_move(&prefab->notes, target, transform, &target->warnings, error);
}

static ts_status paste(tsi_prefab *prefab, ts_build *target, const tsi_prefab *base,
                       const tsi_prefab *piece, const tsi_transform *transform, ts_error *error)
{
    TSI_TRY(copy_files(prefab, base, error));
    TSI_TRY(add_strays(prefab, base, target, NULL, error));
    if (piece->entities.bytes)
        tsi_warn(&target->warnings, "the piece's old entity records are not understood, so they "
                                    "are left out");
    tsi_notes moved;
    ts_status status = tsi_notes_copy(target->context, &piece->notes, &moved, error);
    if (status == TS_OK)
        status = tsi_volumes_move(&moved, target, transform, &target->warnings, error);
    if (status == TS_OK)
        status = tsi_volumes_add(&prefab->notes, &moved, error);
    tsi_notes_free(&moved);
    return status;
}

static ts_status merge(ts_build *target, const void *base, const ts_build *piece,
                       const tsi_transform *transform, void **merged, ts_error *error)
{
    const tsi_prefab *from = tsi_prefab_of(piece);
    if (!from)
        return tsi_fail(error, TS_ERR_UNSUPPORTED, "only a prefab can be pasted into a prefab");
    tsi_prefab *prefab = tsi_prefab_allocate(target);
    if (!prefab)
        return tsi_fail_memory(error);
    if (base)
        tsi_prefab_report_shared_triggers(target, piece);
    ts_status status = base ? paste(prefab, target, base, from, transform, error)
                            : turn(prefab, target, from, transform, error);
    if (status == TS_OK)
        status = add_strays(prefab, from, target, transform, error);
    if (status == TS_OK)
        *merged = prefab;
    else
        destroy(target->context, prefab);
    return status;
}

const tsi_cargo_type tsi_prefab_cargo = {.destroy = destroy, .merge = merge};

const ts_file *tsi_prefab_companion(const ts_file *files, size_t count, const char *suffix)
{
    for (size_t i = 1; i < count; i++) {
        tsi_slice name = tsi_slice_of(files[i].name);
        /* Newer games keep the text of signs beside a prefab. */
        bool holds_signs = tsi_slice_ends_with(name, "_signs.xml") &&
                           !tsi_slice_ends_with(tsi_slice_of(files[0].name), "_signs.tts");
        if (tsi_slice_ends_with(name, suffix) && !holds_signs)
            return &files[i];
    }
    return NULL;
}

uint8_t tsi_usual_density(const ts_build *build, ts_block block)
{
    const tsi_block *entry = tsi_registry_block(build->registry, block);
    bool is_terrain =
        entry->definition ? entry->definition->is_terrain : tsi_is_terrain_name(entry->name);
    return is_terrain ? TSI_TTS_TERRAIN_DENSITY : TSI_TTS_OPEN_DENSITY;
}

static ts_status list_cell(void *user, ts_cell cell, tsi_span data)
{
    tsi_listing *listing = user;
    if (!tsi_area_contains(listing->area, cell))
        return TS_OK;
    tsi_listed listed = {tsi_cell_subtract(cell, listing->area.min), data};
    return TSI_PUSH(listing->context, &listing->list, listed) ? TS_OK : TS_ERR_MEMORY;
}

static int compare_listed(const void *first, const void *second)
{
    const tsi_listed *a = first, *b = second;
    uint32_t a_order = tsi_get_le(a->data.bytes, TSI_ORDER_SIZE);
    uint32_t b_order = tsi_get_le(b->data.bytes, TSI_ORDER_SIZE);
    if (a_order != b_order)
        return a_order < b_order ? -1 : 1;
    return tsi_cell_before(b->cell, a->cell) - tsi_cell_before(a->cell, b->cell);
}

ts_status tsi_listing_fill(tsi_listing *listing, const ts_build *build, tsi_channel channel,
                           ts_error *error)
{
    if (tsi_build_visit_data(build, channel, list_cell, listing) != TS_OK)
        return tsi_fail_memory(error);
    if (listing->list.count > 1)
        qsort(listing->list.items, listing->list.count, sizeof(tsi_listed), compare_listed);
    return TS_OK;
}

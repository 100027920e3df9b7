/* Reading Litematica files, versions 4 to 7. */
#include "base/cells.h"
#include "formats/minecraft/cargo.h"
#include "formats/minecraft/grid.h"
#include "formats/minecraft/palette.h"
#include "formats/minecraft/readers.h"
#include "world/section.h"

#include <inttypes.h>
#include <stdlib.h>

enum { FIRST_FLATTENED_VERSION = 5, NEWEST_VERSION = 7 };

typedef struct region {
    tsi_slice name;
    ts_cell position; /* the corner that entities count from */
    ts_cell corner, size;
    size_t first_name, name_count;
    uint32_t bits;
    tsi_span longs;
    tsi_nbt block_entities, entities, block_ticks, fluid_ticks;
} region;

typedef struct litematic_file {
    tsi_palette palette;
    TSI_ARRAY(region) regions;
    ts_area area;
    uint64_t cells, overlaid_sections;
} litematic_file;

static ts_status read_row(void *opaque, uint32_t y, uint32_t z, uint16_t *row, ts_error *error)
{
    const region *part = opaque;
    (void)error;
    uint64_t first = ((uint64_t)y * (uint64_t)part->size.z + z) * (uint64_t)part->size.x;
    size_t count = (size_t)part->size.x;
    /* Air is index 0, and most rows of most builds hold nothing else. */
    uint64_t any_bits = 0;
    for (uint64_t i = first * part->bits / 64; i * 64 < (first + count) * part->bits; i++)
        any_bits |= tsi_nbt_u64(part->longs.bytes + i * 8, true);
    if (any_bits == 0)
        memset(row, 0, count * sizeof *row);
    else
        tsi_unpack_spanning(part->longs.bytes, part->bits, first, count, row);
    return TS_OK;
}

/* A negative size runs down from the position. */
static int32_t low_end(int32_t position, int32_t size)
{
    return size < 0 ? position + size + 1 : position;
}

static ts_status read_region(litematic_file *file, tsi_nbt compound, ts_error *error)
{
    const ts_context *context = file->palette.arena.context;
    region part = {.name = compound.name, .first_name = file->palette.names.count};
    tsi_nbt position, size, names, longs;
    TSI_NBT_PICK(compound, TSI_FIELD("Position", position), TSI_FIELD("Size", size),
                 TSI_FIELD("BlockStatePalette", names), TSI_FIELD("BlockStates", longs),
                 TSI_FIELD("TileEntities", part.block_entities),
                 TSI_FIELD("Entities", part.entities),
                 TSI_FIELD("PendingBlockTicks", part.block_ticks),
                 TSI_FIELD("PendingFluidTicks", part.fluid_ticks));
    ts_cell span;
    if (!tsi_nbt_cell(position, &part.position) || !tsi_nbt_cell(size, &span))
        return tsi_fail(error, TS_ERR_FORMAT, "its Position or Size is missing or out of range");
    part.size = (ts_cell){abs(span.x), abs(span.y), abs(span.z)};
    part.corner = (ts_cell){low_end(part.position.x, span.x), low_end(part.position.y, span.y),
                            low_end(part.position.z, span.z)};
    TSI_TRY(tsi_check_size(context, part.size, error));
    uint64_t cells = tsi_size_cells(part.size);
    if (cells == 0)
        return TS_OK;
    file->cells += cells;
    /* Each later region has its sections gone through again, however thin it is. */
    if (file->regions.count > 0)
        file->overlaid_sections += tsi_area_cells((ts_area){{0, 0, 0}, tsi_section_of(part.size)});
    if (file->cells > context->limits.cells || file->overlaid_sections > tsi_section_limit(context))
        return tsi_fail(error, TS_ERR_LIMIT, "the regions are past the limit of %" PRIu64 " cells",
                        context->limits.cells);

    TSI_TRY(tsi_palette_add_list(&file->palette, names, error));
    part.name_count = file->palette.names.count - part.first_name;
    part.bits = tsi_index_bits(part.name_count, 2);
    part.longs = tsi_nbt_array(longs, TSI_TAG_LONGS);
    /* Some writers round up by a long. More than that means another size or palette. */
    uint64_t wanted = (cells * part.bits + 63) / 64;
    if (part.longs.size / 8 < wanted || part.longs.size / 8 > wanted + 1)
        return tsi_fail(error, TS_ERR_FORMAT,
                        "BlockStates has %zu longs, but %" PRIu64 " cells of %u bits take %" PRIu64,
                        part.longs.size / 8, cells, (unsigned)part.bits, wanted);
    file->area = tsi_area_union(file->area, tsi_area_at(part.corner, part.size));
    return TSI_PUSH(context, &file->regions, part) ? TS_OK : tsi_fail_memory(error);
}

static ts_status load_region(const litematic_file *file, region *part, ts_build *build,
                             ts_error *error)
{
    tsi_index_grid grid = {.corner = tsi_cell_subtract(part->corner, file->area.min),
                           .size = part->size,
                           .palette = file->palette.states + part->first_name,
                           .palette_count = part->name_count,
                           .read_row = read_row,
                           .source = part,
                           .overlays = part != file->regions.items};
    TSI_TRY(tsi_grid_load(build, &grid, error));
    TSI_TRY(tsi_keep_block_entities(build, part->block_entities,
                                    tsi_area_at(grid.corner, grid.size), error));
    TSI_TRY(tsi_keep_entities(build, part->entities,
                              tsi_cell_subtract(part->position, file->area.min), error));
    const tsi_nbt ticks[] = {part->block_ticks, part->fluid_ticks};
    for (size_t i = 0; i < TSI_COUNT_OF(ticks); i++) {
        if (tsi_nbt_count(ticks[i]) > 0)
            TSI_TRY(tsi_cargo_add_extra(build->cargo, "pending ticks",
                                        file->regions.count == 1 ? ticks[i] : (tsi_nbt){0}, error));
    }
    return TS_OK;
}

static ts_status in_region(ts_status status, tsi_slice name, ts_error *error)
{
    if (status != TS_OK)
        tsi_error_locate(error, "region \"%.*s\"", TSI_SLICE_ARGS(name));
    return status;
}

/* Regions may lie far apart, so the box around them has no limit but that of coordinates. */
static ts_status measure(ts_area area, ts_cell *size, ts_error *error)
{
    const int64_t sides[3] = {(int64_t)area.max.x - area.min.x + 1,
                              (int64_t)area.max.y - area.min.y + 1,
                              (int64_t)area.max.z - area.min.z + 1};
    if (sides[0] > TS_COORDINATE_LIMIT || sides[1] > TS_COORDINATE_LIMIT ||
        sides[2] > TS_COORDINATE_LIMIT)
        return tsi_fail(error, TS_ERR_LIMIT, "the regions lie more than %d cells apart",
                        TS_COORDINATE_LIMIT);
    *size = (ts_cell){(int32_t)sides[0], (int32_t)sides[1], (int32_t)sides[2]};
    return TS_OK;
}

static ts_status read_file(const tsi_document *document, litematic_file *file, ts_build **build,
                           ts_error *error)
{
    tsi_nbt version_tag, stamp, metadata, regions;
    TSI_NBT_PICK(document->root, TSI_FIELD("Version", version_tag),
                 TSI_FIELD("MinecraftDataVersion", stamp), TSI_FIELD("Metadata", metadata),
                 TSI_FIELD("Regions", regions));
    if (regions.type != TSI_TAG_COMPOUND)
        return tsi_fail(error, TS_ERR_FORMAT, "Regions is not a compound");
    TSI_NBT_FOR (entry, regions)
        TSI_TRY(in_region(read_region(file, entry.item, error), entry.item.name, error));

    int32_t version = tsi_max_i32(tsi_nbt_integer(version_tag, FIRST_FLATTENED_VERSION), 1);
    int32_t data_version = tsi_nbt_integer(stamp, 0);
    const char *game;
    ts_cell size;
    TSI_TRY(measure(file->area, &size, error));
    TSI_TRY(tsi_palette_find_era(&file->palette, data_version, version < FIRST_FLATTENED_VERSION,
                                 error));
    TSI_TRY(tsi_palette_choose_game(&file->palette, document->options, data_version, &game, error));
    TSI_TRY(tsi_document_start(document, TS_FORMAT_LITEMATIC, game, size, build, error));
    (*build)->format_version = (uint32_t)version;
    if (version > NEWEST_VERSION)
        tsi_warn(&(*build)->warnings, "Litematica version %d is not known, and was read as %d",
                 (int)version, NEWEST_VERSION);
    TSI_TRY(tsi_palette_resolve(&file->palette, *build, error));

    tsi_java_cargo *cargo = (*build)->cargo;
    cargo->data_version = data_version;
    if (tsi_cell_in_range(file->area.min))
        cargo->paste_offset = file->area.min;
    TSI_TRY(tsi_cargo_keep_metadata(cargo, metadata, error));
    if (file->regions.count > 1)
        TSI_TRY(tsi_cargo_add_extra(cargo, "division into regions", (tsi_nbt){0}, error));
    for (size_t i = 0; i < file->regions.count; i++) {
        region *part = &file->regions.items[i];
        TSI_TRY(in_region(load_region(file, part, *build, error), part->name, error));
    }
    return TS_OK;
}

ts_status tsi_read_litematic(const tsi_document *document, ts_build **build, ts_error *error)
{
    litematic_file file = {.palette.arena.context = document->context, .area = TSI_EMPTY_AREA};
    ts_status status = read_file(document, &file, build, error);
    tsi_palette_free(&file.palette);
    TSI_ARRAY_FREE(document->context, &file.regions);
    return status;
}

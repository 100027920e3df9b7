#include "base/cells.h"
#include "formats/anvil/anvil.h"
#include "formats/compression.h"
#include "formats/minecraft/cargo.h"
#include "formats/minecraft/grid.h"
#include "formats/minecraft/old_blocks.h"
#include "formats/minecraft/readers.h"
#include "world/world.h"

bool tsi_is_document(const ts_file *file)
{
    return tsi_is_compressed((tsi_span){file->bytes, file->size}) ||
           (file->size > 0 && file->bytes[0] == TSI_TAG_COMPOUND);
}

ts_status tsi_document_start(const tsi_document *document, ts_format format, const char *game,
                             ts_cell size, ts_build **build, ts_error *error)
{
    TSI_TRY(tsi_build_start(document->context, document->options, game, NULL, build, error));
    (*build)->format = format;
    (*build)->area = tsi_area_at((ts_cell){0, 0, 0}, size);
    if (format == TS_FORMAT_MCSTRUCTURE)
        return TS_OK;
    TSI_TRY(tsi_cargo_start(*build, error));
    tsi_cargo_of(*build)->file_area = (*build)->area;
    return TS_OK;
}

static int32_t side_of(tsi_nbt side)
{
    int32_t value = tsi_nbt_integer(side, -1);
    return side.type == TSI_TAG_SHORT ? value & UINT16_MAX : value;
}

ts_status tsi_read_sides(tsi_nbt width, tsi_nbt height, tsi_nbt length, ts_cell *size,
                         ts_error *error)
{
    if (!tsi_nbt_is_integer(width) || !tsi_nbt_is_integer(height) || !tsi_nbt_is_integer(length))
        return tsi_fail(error, TS_ERR_FORMAT, "the schematic lacks its Width, Height or Length");
    *size = (ts_cell){side_of(width), side_of(height), side_of(length)};
    return TS_OK;
}

ts_status tsi_mark_void(ts_build *build, ts_cell cell, uint64_t *count, ts_error *error)
{
    static const uint8_t mark = 1;
    if (++*count <= TSI_VOID_LIMIT)
        return tsi_build_set_data(build, cell, TSI_CHANNEL_VOID, (tsi_span){&mark, 1}, error);
    if (*count == TSI_VOID_LIMIT + 1)
        tsi_warn(&build->warnings, "the file leaves out more than %d cells; the rest count as air",
                 TSI_VOID_LIMIT);
    return TS_OK;
}

static bool has_blocks(const ts_build *build)
{
    const tsi_directory *sections = &build->world->sections;
    for (uint32_t slot = 0; slot < sections->capacity; slot++) {
        const tsi_section *section = sections->sections[slot];
        for (uint32_t i = 0; section && i < TS_SECTION_CELLS; i++) {
            if (!tsi_section_kind(section, i)->info.is_air)
                return true;
        }
    }
    return false;
}

static void finish(ts_build *build)
{
    const tsi_java_cargo *cargo = tsi_cargo_of(build);
    if (cargo && cargo->strays > 0)
        tsi_warn(&build->warnings,
                 "%zu entities or block entities have no position in the build, and were left out",
                 cargo->strays);
    if (has_blocks(build))
        return;
    ts_cell last = build->area.max;
    tsi_warn(&build->warnings, "the file has no blocks: its box of %d x %d x %d cells %s",
             (int)last.x + 1, (int)last.y + 1, (int)last.z + 1,
             tsi_area_is_empty(build->area) ? "is empty" : "holds only air");
    build->area = TSI_EMPTY_AREA;
}

static ts_status read_root(tsi_document *document, const ts_file *file, ts_build **build,
                           ts_error *error)
{
    tsi_nbt inner, regions, palette, blocks, width, size, structure, chunk, level;
    for (int depth = 0; depth < 2; depth++) {
        TSI_NBT_PICK(document->root, TSI_FIELD("Schematic", inner), TSI_FIELD("Regions", regions),
                     TSI_FIELD("Palette", palette), TSI_FIELD("BlockData", palette),
                     TSI_FIELD("Blocks", blocks), TSI_FIELD("Width", width),
                     TSI_FIELD("size", size), TSI_FIELD("structure", structure),
                     TSI_FIELD("sections", chunk), TSI_FIELD("Level", chunk),
                     TSI_FIELD("Data", level));
        if (inner.type != TSI_TAG_COMPOUND || depth > 0)
            break;
        document->root = inner;
    }
    tsi_document_fn *read = NULL;
    if (document->root.little)
        read = structure.type ? tsi_read_mcstructure : NULL;
    else if (regions.type)
        read = tsi_read_litematic;
    else if (!palette.type && blocks.type == TSI_TAG_BYTES)
        read = tsi_read_mcedit;
    else if (palette.type || width.type)
        read = tsi_read_sponge;
    else if (size.type)
        read = tsi_read_structure;
    else if (chunk.type)
        return tsi_read_lone_chunk(document->context, file, document->options, build, error);
    if (!read)
        return tsi_fail(error, TS_ERR_FORMAT, "%s",
                        level.type == TSI_TAG_COMPOUND
                            ? "this is a world's settings, not a build; open the world's folder"
                            : "this is NBT, but not a schematic, a structure or a chunk");
    TSI_TRY(read(document, build, error));
    const tsi_java_cargo *cargo = tsi_cargo_of(*build);
    if (cargo && cargo->has_old_data)
        TSI_TRY(tsi_join_old_blocks((*build)->world, (*build)->area, error));
    finish(*build);
    return TS_OK;
}

ts_status tsi_read_document(const ts_context *context, const ts_file *files, size_t count,
                            const ts_build_options *options, ts_build **build, ts_error *error)
{
    (void)count;
    tsi_buffer scratch = {.context = context};
    tsi_document document = {context, options};
    tsi_span plain;
    ts_status status = tsi_expand((tsi_span){files->bytes, files->size}, &scratch, &plain, error);
    if (status == TS_OK)
        status = tsi_nbt_parse(context, plain, &document.root, error);
    if (status == TS_OK)
        status = read_root(&document, files, build, error);
    tsi_buffer_free(&scratch);
    return status;
}

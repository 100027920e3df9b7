#include "blocks/legacy.h"
#include "blocks/table_loader.h"
#include "formats/compression.h"
#include "formats/minecraft/block_entities.h"
#include "formats/minecraft/grid.h"
#include "formats/minecraft/writers.h"
#include "world/world.h"

/* Builds from before 1.13 are written in the states of this version. */
#define FIRST_MODERN_GAME "1.13.2"

typedef struct photographer {
    tsi_snapshot snapshot;
    ts_registry *modern; /* only for a build from before 1.13 */
    tsi_map index_of_state;
    tsi_arena cells;
    tsi_lookup_tally tally;
    ts_error *error; /* for visits that take none */
} photographer;

static ts_status find_index(photographer *work, ts_state state, uint16_t *index, ts_error *error)
{
    tsi_snapshot *snapshot = &work->snapshot;
    uint32_t found = (uint32_t)snapshot->palette.count;
    if (!tsi_map_find(&work->index_of_state, &state, sizeof state, &found)) {
        if (found == TSI_PALETTE_LIMIT - 1)
            return tsi_fail(error, TS_ERR_LIMIT,
                            "the build is past the limit of %d different states",
                            TSI_PALETTE_LIMIT - 1);
        if (!tsi_map_put(&work->index_of_state, &state, sizeof state, found) ||
            !TSI_PUSH(snapshot->build->context, &snapshot->palette, state))
            return tsi_fail_memory(error);
    }
    *index = (uint16_t)found;
    return TS_OK;
}

/* The palette index for the block in a cell. */
static ts_status convert(photographer *work, ts_cell cell, ts_state state, uint16_t *index,
                         ts_error *error)
{
    const ts_build *build = work->snapshot.build;
    if (!work->modern)
        return find_index(work, state, index, error);
    const tsi_site site = {ts_world_get, build->world, cell};
    tsi_modern_state modern;
    if (tsi_legacy_modern_state(build->registry, state, &site, &modern)) {
        TSI_TRY(tsi_lookup_state(work->modern, &modern.named, NULL, &state, error));
    } else {
        char text[4 * TSI_NAME_LIMIT];
        ts_state_text(build->registry, state, text, sizeof text);
        TSI_TRY(tsi_lookup_text(work->modern, (tsi_text){text, strlen(text)}, &work->tally, &state,
                                error));
    }
    return find_index(work, state, index, error);
}

static size_t place_of(const tsi_snapshot *snapshot, ts_cell section)
{
    const ts_area span = snapshot->section_span;
    ts_cell at = tsi_cell_subtract(section, span.min), last = tsi_cell_subtract(span.max, span.min);
    return ((size_t)at.y * ((size_t)last.z + 1) + (size_t)at.z) * ((size_t)last.x + 1) +
           (size_t)at.x;
}

static ts_status copy_section(photographer *work, const tsi_section *section, ts_cell position,
                              ts_area cells, ts_error *error)
{
    tsi_snapshot *snapshot = &work->snapshot;
    uint16_t **indices = &snapshot->sections[place_of(snapshot, position)];
    if (!*indices)
        *indices = tsi_arena_alloc(&work->cells, TS_SECTION_CELLS, sizeof **indices);
    if (!*indices)
        return tsi_fail_memory(error);
    uint16_t index_of_slot[2 * TS_SECTION_CELLS];
    memset(index_of_slot, 0xff, section->palette_count * sizeof *index_of_slot);
    TSI_FOR_CELLS (cell, cells) {
        uint32_t slot = tsi_section_slot(section, tsi_index_of(cell));
        const tsi_kind *kind = section->palette[slot];
        uint16_t index = index_of_slot[slot];
        if (index == TSI_PALETTE_LIMIT) {
            TSI_TRY(convert(work, cell, kind->state, &index, error));
            if (!work->modern ||
                !tsi_legacy_reads_neighbours(snapshot->build->registry, kind->state))
                index_of_slot[slot] = index;
        }
        (*indices)[tsi_index_of(cell)] = index;
        snapshot->blocks += !kind->info.is_air;
    }
    return TS_OK;
}

static ts_status copy_tile(void *user, ts_area tile, ts_error *error)
{
    photographer *work = user;
    ts_area span = {tsi_section_of(tile.min), tsi_section_of(tile.max)};
    TSI_FOR_CELLS (position, span) {
        const tsi_section *section = tsi_world_section(work->snapshot.build->world, position);
        if (section)
            TSI_TRY(copy_section(work, section, position,
                                 tsi_area_intersection(tile, tsi_section_cells(position)), error));
    }
    return TS_OK;
}

const uint16_t *tsi_snapshot_row(const tsi_snapshot *snapshot, int32_t y, int32_t z)
{
    const ts_area span = snapshot->section_span;
    ts_cell start = {span.min.x * TS_SECTION_SIDE, snapshot->area.min.y + y,
                     snapshot->area.min.z + z};
    uint16_t *const *line = snapshot->sections + place_of(snapshot, tsi_section_of(start));
    for (int32_t i = 0; i <= span.max.x - span.min.x; i++) {
        uint16_t *piece = snapshot->row + (size_t)i * TS_SECTION_SIDE;
        if (line[i])
            memcpy(piece, line[i] + tsi_index_of(start), TS_SECTION_SIDE * sizeof *piece);
        else
            memset(piece, 0, TS_SECTION_SIDE * sizeof *piece);
    }
    return snapshot->row + (snapshot->area.min.x - start.x);
}

static ts_status list_block_entity(void *user, ts_cell cell, tsi_span data)
{
    photographer *work = user;
    tsi_snapshot *snapshot = &work->snapshot;
    if (!tsi_area_contains(snapshot->area, cell))
        return TS_OK;
    tsi_block_entity added = {tsi_cell_subtract(cell, snapshot->area.min), tsi_nbt_compound(data)};
    uint16_t *indices = snapshot->sections[place_of(snapshot, tsi_section_of(cell))];
    ts_state state = snapshot->palette.items[indices ? indices[tsi_index_of(cell)] : 0];
    if (indices && snapshot->cargo->has_old_data)
        TSI_TRY(find_index(work, tsi_state_with_old_data(snapshot->registry, state, added.data),
                           &indices[tsi_index_of(cell)], work->error));
    added.id = tsi_block_entity_id(snapshot->registry, state, added.data);
    return TSI_PUSH(snapshot->build->context, &snapshot->block_entities, added)
               ? TS_OK
               : tsi_fail_memory(work->error);
}

static ts_status count_void(void *user, ts_cell cell, tsi_span data)
{
    tsi_snapshot *snapshot = user;
    (void)data;
    snapshot->voids += tsi_area_contains(snapshot->area, cell);
    return TS_OK;
}

static bool is_from_save(const ts_build *build)
{
    return build->format == TS_FORMAT_REGION || build->format == TS_FORMAT_WORLD;
}

/* A whole build keeps even the entities that stand just outside its blocks. */
static ts_status list_cargo(photographer *work, bool is_whole, ts_error *error)
{
    tsi_snapshot *snapshot = &work->snapshot;
    const ts_build *build = snapshot->build;
    work->error = error;
    TSI_TRY(tsi_build_visit_data(build, TSI_CHANNEL_BLOCK_ENTITY, list_block_entity, work));
    TSI_TRY(tsi_build_visit_data(build, TSI_CHANNEL_VOID, count_void, snapshot));
    for (size_t i = 0; i < snapshot->cargo->entities.count; i++) {
        const tsi_kept_entity *entity = &snapshot->cargo->entities.items[i];
        if ((is_whole || tsi_area_holds_point(snapshot->area, entity->position)) &&
            !TSI_PUSH(build->context, &snapshot->entities, *entity))
            return tsi_fail_memory(error);
    }
    if (snapshot->cargo->has_old_data &&
        snapshot->entities.count + snapshot->block_entities.count > 0)
        tsi_warn(snapshot->warnings,
                 "%zu entities and block entities keep their form from before 1.13, which the game "
                 "may not read in full",
                 snapshot->entities.count + snapshot->block_entities.count);
    return TS_OK;
}

static ts_status choose_area(ts_build *build, const ts_area *given, tsi_snapshot *snapshot,
                             ts_error *error)
{
    ts_area area = given ? tsi_area_between(given->min, given->max) : build->area;
    /* An area of a world often has no limit on its height. */
    if (given && is_from_save(build) && (int64_t)area.max.y - area.min.y >= TSI_SIDE_LIMIT)
        area = tsi_area_intersection(area, build->area);
    if (!given && build->pager && !build->area_was_chosen) {
        ts_survey survey;
        TSI_TRY(ts_build_survey(build, &survey, error));
        area = survey.bounds;
    }
    if (!given && tsi_area_is_empty(area))
        area = snapshot->cargo->file_area;
    if (tsi_area_is_empty(area))
        area = TSI_EMPTY_AREA;
    if (!tsi_cell_in_range(area.min) || !tsi_cell_in_range(area.max))
        return tsi_fail(error, TS_ERR_ARGUMENT, "the area to write is out of range");
    snapshot->area = area;
    snapshot->size = tsi_cell_add(tsi_cell_subtract(area.max, area.min), (ts_cell){1, 1, 1});
    snapshot->section_span = (ts_area){tsi_section_of(area.min), tsi_section_of(area.max)};
    ts_status status = tsi_check_size(build->context, snapshot->size, error);
    if (status != TS_OK)
        tsi_error_locate(error, "choose a smaller area");
    return status;
}

static ts_status choose_version(photographer *work, ts_error *error)
{
    tsi_snapshot *snapshot = &work->snapshot;
    const ts_game *game = ts_registry_game(snapshot->build->registry);
    if (game->edition == TS_EDITION_BEDROCK || game->edition == TS_EDITION_7DTD)
        return tsi_fail(error, TS_ERR_UNSUPPORTED,
                        "the format is Java Edition's, and cannot hold the blocks of %s",
                        game->name);
    snapshot->registry = snapshot->build->registry;
    if (tsi_game_is_legacy(game)) {
        TSI_TRY(tsi_registry_open_tables(snapshot->build->context, FIRST_MODERN_GAME, &work->modern,
                                         error));
        tsi_warn(snapshot->warnings, "the blocks of %s were written as those of " FIRST_MODERN_GAME,
                 game->name);
        snapshot->registry = work->modern;
        game = ts_registry_game(work->modern);
    }
    int32_t own = snapshot->cargo->data_version;
    bool is_own = own > 0 && strcmp(tsi_game_for_data_version(own), game->name) == 0;
    snapshot->data_version = is_own ? own : tsi_game_data_version(game);
    if (snapshot->data_version == 0)
        snapshot->data_version = tsi_game_data_version(&(ts_game){"", TS_EDITION_JAVA, UINT32_MAX});
    return TS_OK;
}

static ts_status copy_cells(photographer *work, ts_build *build, const ts_area *area,
                            ts_error *error)
{
    tsi_snapshot *snapshot = &work->snapshot;
    TSI_TRY(choose_area(build, area, snapshot, error));
    tsi_arena_free(&work->cells);
    snapshot->blocks = 0;
    snapshot->sections = (uint16_t **)tsi_arena_alloc(
        &work->cells, (size_t)tsi_area_cells(snapshot->section_span), sizeof *snapshot->sections);
    snapshot->row = tsi_arena_alloc(&work->cells, (size_t)snapshot->size.x + 2 * TS_SECTION_SIDE,
                                    sizeof *snapshot->row);
    if (!snapshot->sections || !snapshot->row)
        return tsi_fail_memory(error);
    return tsi_build_scan(build, snapshot->area,
                          TSI_LOAD_DATA | (work->modern ? TSI_LOAD_MARGIN : 0), copy_tile, work,
                          error);
}

static ts_status take(photographer *work, ts_build *build, const ts_area *area, ts_error *error)
{
    tsi_snapshot *snapshot = &work->snapshot;
    uint16_t air;
    TSI_TRY(choose_version(work, error));
    TSI_TRY(find_index(work, ts_registry_air(snapshot->registry), &air, error));
    const ts_area known = build->area;
    TSI_TRY(copy_cells(work, build, area, error));
    /* Only its chunks show that a world is taller than its version's usual. */
    if ((area || build->area_was_chosen) &&
        (build->area.min.y != known.min.y || build->area.max.y != known.max.y))
        TSI_TRY(copy_cells(work, build, area, error));
    if (work->modern)
        tsi_tally_warn(&work->tally, work->modern, snapshot->warnings);
    return list_cargo(work, !area, error);
}

static ts_status write_file(const tsi_snapshot *snapshot, const char *name, uint32_t version,
                            tsi_snapshot_fn *write, ts_files *files, ts_error *error)
{
    tsi_buffer plain = {.context = snapshot->build->context}, packed = plain;
    ts_status status = write(snapshot, version, &plain, error);
    if (status == TS_OK)
        status = tsi_buffer_status(&plain, error);
    if (status == TS_OK)
        status = tsi_check_output(snapshot, plain.size, error);
    if (status == TS_OK)
        status = tsi_compress((tsi_span){plain.bytes, plain.size}, TS_WRAPPER_GZIP, &packed, error);
    if (status == TS_OK)
        status = tsi_files_add(files, name, &packed, error);
    tsi_buffer_free(&plain);
    tsi_buffer_free(&packed);
    return status;
}

ts_status tsi_write_java(ts_build *build, const char *name, const ts_write_options *options,
                         tsi_snapshot_fn *write, ts_files *files, ts_error *error)
{
    static const tsi_java_cargo no_cargo = {.file_area = {{0, 0, 0}, {-1, -1, -1}}};
    const ts_context *context = build->context;
    const tsi_java_cargo *cargo = tsi_cargo_of(build) ? tsi_cargo_of(build) : &no_cargo;
    photographer work = {
        .snapshot = {build, cargo, .name = cargo->name, .warnings = &files->warnings},
        .index_of_state.keys.context = context,
        .cells.context = context};
    if (cargo->name.length == 0) {
        tsi_slice rest = tsi_slice_file_name(name);
        tsi_list_next(&rest, '.', &work.snapshot.name);
    }
    ts_status status = take(&work, build, options->area, error);
    if (status == TS_OK)
        status = write_file(&work.snapshot, name, options->version, write, files, error);
    TSI_ARRAY_FREE(context, &work.snapshot.palette);
    TSI_ARRAY_FREE(context, &work.snapshot.block_entities);
    TSI_ARRAY_FREE(context, &work.snapshot.entities);
    tsi_map_free(&work.index_of_state);
    tsi_arena_free(&work.cells);
    ts_registry_destroy(work.modern);
    return status;
}

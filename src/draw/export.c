/* Meshing a whole build, a tile at a time, into a GLB file. */
#include "base/files.h"
#include "base/options.h"
#include "draw/gltf.h"
#include "draw/mesher.h"
#include "draw/region.h"
#include "trueshape/paging.h"

typedef struct exporter {
    tsi_mesher *mesher;
    tsi_section_list sections; /* of the tile in hand */
    ts_progress_fn *progress;
    void *progress_user;
} exporter;

static ts_status mesh_tile(void *user, ts_area tile, ts_error *error)
{
    exporter *work = user;
    tsi_mesher *mesher = work->mesher;
    tsi_mesher_forget(mesher);
    TSI_TRY(tsi_list_sections(mesher->world, tile, &work->sections, error));
    for (size_t i = 0; i < work->sections.count; i++) {
        TSI_TRY(tsi_mesh_section(mesher, work->sections.items[i], error));
        if (mesher->quads.count > TSI_GLB_QUAD_LIMIT)
            return tsi_fail(error, TS_ERR_LIMIT,
                            "the faces are past the 4 GiB that a GLB file holds: choose an area");
        if (work->progress)
            work->progress(work->progress_user, "meshing", i + 1, work->sections.count);
    }
    return TS_OK;
}

static ts_status mesh_build(ts_build *build, tsi_mesher *mesher, const ts_mesh_options *options,
                            ts_error *error)
{
    const ts_area known = ts_build_area(build);
    ts_area area = known;
    /* Only its chunks show how tall a world is. */
    if (ts_build_is_paged(build)) {
        area.min.y = -TS_COORDINATE_LIMIT;
        area.max.y = TS_COORDINATE_LIMIT;
    }
    area = tsi_area_intersection(mesher->area, area);
    if (options->section)
        area = tsi_area_intersection(area, tsi_section_area(*options->section));
    if (tsi_area_is_empty(area))
        return TS_OK;
    mesher->by_block = true;
    ts_cell corner = {area.min.x, tsi_max_i32(area.min.y, known.min.y), area.min.z};
    mesher->origin = tsi_section_area(tsi_section_of(corner)).min;

    /* The scan of a paged build reports its own progress. */
    exporter work = {.mesher = mesher,
                     .progress = ts_build_is_paged(build) ? NULL : options->progress,
                     .progress_user = options->progress_user};
    ts_status status = ts_build_scan(build, area, mesh_tile, &work, error);
    TSI_ARRAY_FREE(mesher->world->context, &work.sections);
    TSI_TRY(status);
    return tsi_merge_quads(mesher->world->context, &mesher->quads, 0, error);
}

static ts_status add_file(const tsi_mesher *mesher, const char *name, ts_files *files,
                          ts_error *error)
{
    tsi_buffer content = {.context = mesher->world->context};
    ts_status status =
        tsi_write_glb(mesher->world->registry, &mesher->quads, mesher->origin, &content, error);
    if (status == TS_OK)
        status = tsi_files_add(files, name, &content, error);
    tsi_buffer_free(&content);
    return status;
}

ts_status ts_build_write_glb(ts_build *build, const char *name, const ts_mesh_options *options,
                             ts_files **files, ts_error *error)
{
    const ts_world *world = ts_build_world(build);
    ts_mesh_options chosen;
    tsi_mesher *mesher;
    TSI_TRY(TSI_READ_OPTIONS(&chosen, options, error));
    TSI_TRY(tsi_mesher_create(world, build, &chosen, &mesher, error));
    ts_files *made = NULL;
    ts_status status = tsi_files_create(world->context, &made, error);
    if (status == TS_OK)
        status = mesh_build(build, mesher, &chosen, error);
    if (status == TS_OK)
        status = add_file(mesher, name, made, error);
    tsi_mesher_destroy(mesher);
    if (status != TS_OK) {
        ts_files_destroy(made);
        tsi_error_locate(error, "%s", name);
        return status;
    }
    *files = made;
    return TS_OK;
}

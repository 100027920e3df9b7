/* The public face of the mesher. */
#include "base/options.h"
#include "draw/mesher.h"
#include "draw/region.h"

struct ts_mesh {
    const ts_context *context;
    ts_cell origin;
    tsi_quads quads;
};

static ts_status mesh_one_section(tsi_mesher *mesher, ts_cell section, ts_error *error)
{
    mesher->origin = tsi_section_area(section).min;
    return tsi_mesh_section(mesher, section, error);
}

static ts_status mesh_sections(tsi_mesher *mesher, const tsi_section_list *sections,
                               const ts_mesh_options *options, ts_error *error)
{
    ts_area span = TSI_EMPTY_AREA;
    for (size_t i = 0; i < sections->count; i++)
        span = tsi_area_union(span, tsi_section_area(sections->items[i]));
    mesher->origin = span.min;

    for (size_t i = 0; i < sections->count; i++) {
        TSI_TRY(tsi_mesh_section(mesher, sections->items[i], error));
        if (options->progress)
            options->progress(options->progress_user, "meshing", i + 1, sections->count);
    }
    return tsi_merge_quads(mesher->world->context, &mesher->quads, 0, error);
}

static ts_status mesh_everything(tsi_mesher *mesher, const ts_mesh_options *options,
                                 ts_error *error)
{
    tsi_section_list sections = {0};
    ts_status status = tsi_list_sections(mesher->world, mesher->area, &sections, error);
    if (status == TS_OK)
        status = mesh_sections(mesher, &sections, options, error);
    TSI_ARRAY_FREE(mesher->world->context, &sections);
    return status;
}

static ts_status take_mesh(tsi_mesher *mesher, ts_mesh **mesh, ts_error *error)
{
    ts_mesh *made = tsi_alloc(mesher->world->context, 1, sizeof *made);
    if (!made)
        return tsi_fail_memory(error);
    *made = (ts_mesh){mesher->world->context, mesher->origin, mesher->quads};
    mesher->quads = (tsi_quads){0};
    *mesh = made;
    return TS_OK;
}

static ts_status make_mesh(const ts_world *world, const ts_build *build,
                           const ts_mesh_options *given, ts_mesh **mesh, ts_error *error)
{
    ts_mesh_options options;
    tsi_mesher *mesher;
    TSI_TRY(TSI_READ_OPTIONS(&options, given, error));
    TSI_TRY(tsi_mesher_create(world, build, &options, &mesher, error));
    ts_status status = options.section ? mesh_one_section(mesher, *options.section, error)
                                       : mesh_everything(mesher, &options, error);
    if (status == TS_OK)
        status = take_mesh(mesher, mesh, error);
    tsi_mesher_destroy(mesher);
    return status;
}

ts_status ts_world_mesh(const ts_world *world, const ts_mesh_options *options, ts_mesh **mesh,
                        ts_error *error)
{
    return make_mesh(world, NULL, options, mesh, error);
}

ts_status ts_build_mesh(const ts_build *build, const ts_mesh_options *options, ts_mesh **mesh,
                        ts_error *error)
{
    return make_mesh(ts_build_world(build), build, options, mesh, error);
}

void ts_mesh_destroy(ts_mesh *mesh)
{
    if (!mesh)
        return;
    TSI_ARRAY_FREE(mesh->context, &mesh->quads);
    tsi_free(mesh->context, mesh);
}

ts_cell ts_mesh_origin(const ts_mesh *mesh)
{
    return mesh->origin;
}

size_t ts_mesh_quad_count(const ts_mesh *mesh)
{
    return mesh->quads.count;
}

const ts_quad *ts_mesh_quads(const ts_mesh *mesh)
{
    return mesh->quads.items;
}

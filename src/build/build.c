#include "build/build.h"

#include "base/cells.h"
#include "trueshape/data_source.h"
#include "trueshape/pack.h"

static ts_status create(const ts_context *context, ts_registry *registry, bool owns_registry,
                        const ts_world_options *world_options, ts_build **build, ts_error *error)
{
    *build = NULL;
    ts_build *made = tsi_alloc(context, 1, sizeof *made);
    if (!made) {
        if (owns_registry)
            ts_registry_destroy(registry);
        return tsi_fail_memory(error);
    }
    *made = (ts_build){.context = context,
                       .registry = registry,
                       .owns_registry = owns_registry,
                       .area = TSI_EMPTY_AREA,
                       .warnings.text.context = context};
    ts_status status = ts_world_create(registry, world_options, &made->world, error);
    if (status == TS_OK)
        *build = made;
    else
        ts_build_destroy(made);
    return status;
}

ts_status tsi_build_create(const ts_context *context, ts_registry *registry, bool owns_registry,
                           ts_build **build, ts_error *error)
{
    return create(context, registry, owns_registry, NULL, build, error);
}

ts_status tsi_build_start(const ts_context *context, const ts_build_options *options,
                          const char *game, const ts_world_options *world_options, ts_build **build,
                          ts_error *error)
{
    *build = NULL;
    if (options->registry)
        return create(context, options->registry, false, world_options, build, error);

    ts_registry *registry;
    if (options->game)
        game = options->game;
    TSI_TRY(options->data ? ts_registry_open_data(context, options->data, game, &registry, error)
                          : ts_registry_open(context, game, &registry, error));
    for (size_t i = 0; i < options->pack_count; i++) {
        ts_status status = ts_registry_load_pack(registry, &options->packs[i], error);
        if (status != TS_OK) {
            ts_registry_destroy(registry);
            return status;
        }
    }
    TSI_TRY(create(context, registry, true, world_options, build, error));
    tsi_warnings_append(&(*build)->warnings, ts_registry_warnings(registry));
    return TS_OK;
}

void ts_build_destroy(ts_build *build)
{
    if (!build)
        return;
    if (build->history)
        build->destroy_history(build->context, build->history);
    if (build->pager)
        build->pager_type->destroy(build->pager);
    if (build->cargo)
        build->cargo_type->destroy(build->context, build->cargo);
    tsi_build_free_data(build);
    tsi_free(build->context, build->survey_counts);
    tsi_warnings_free(&build->warnings);
    ts_world_destroy(build->world);
    if (build->owns_registry)
        ts_registry_destroy(build->registry);
    tsi_free(build->context, build);
}

const ts_world *ts_build_world(const ts_build *build)
{
    return build->world;
}

ts_status ts_build_set_path(ts_build *build, ts_path path, ts_error *error)
{
    return ts_world_set_path(build->world, path, error);
}

ts_registry *ts_build_registry(ts_build *build)
{
    return build->registry;
}

ts_format ts_build_format(const ts_build *build)
{
    return build->format;
}

uint32_t ts_build_format_version(const ts_build *build)
{
    return build->format_version;
}

ts_area ts_build_area(const ts_build *build)
{
    return build->area;
}

const ts_warnings *ts_build_warnings(const ts_build *build)
{
    return &build->warnings;
}

/* Making, remaking and freeing a world. */
#include "base/options.h"
#include "world/store.h"

static void free_contents(ts_world *world)
{
    for (uint32_t slot = 0; slot < world->sections.capacity; slot++)
        tsi_section_destroy(world->context, world->sections.sections[slot]);
    tsi_directory_free(world->context, &world->sections);
    tsi_directory_free(world->context, &world->loaded);
    tsi_kinds_free(&world->kinds);
    TSI_ARRAY_FREE(world->context, &world->palette_slots);
}

/* Overwrites `world` with an empty one. Even on failure it has contents to free. */
static bool start(ts_world *world, const ts_registry *registry, const ts_world_options *options)
{
    const ts_game *game = ts_registry_game(registry);
    *world = (ts_world){.context = tsi_registry_context(registry),
                        .registry = registry,
                        .game = game,
                        .rules = tsi_rules_find(game),
                        .streamed = options->streamed,
                        .min_y = options->min_y,
                        .max_y = options->max_y,
                        .extent = TSI_EMPTY_AREA,
                        .kinds = tsi_kinds_start(registry)};
    world->air = tsi_kind_of_state(&world->kinds, ts_registry_air(registry));
    return world->air && tsi_directory_start(world->context, &world->sections, false) &&
           tsi_directory_start(world->context, &world->loaded, true);
}

ts_status ts_world_create(const ts_registry *registry, const ts_world_options *options,
                          ts_world **world, ts_error *error)
{
    ts_world_options given;
    *world = NULL;
    TSI_TRY(TSI_READ_OPTIONS(&given, options, error));
    if (given.min_y > given.max_y)
        return tsi_fail(error, TS_ERR_ARGUMENT, "a world's min_y is above its max_y");
    ts_world *made = tsi_alloc(tsi_registry_context(registry), 1, sizeof *made);
    if (!made || !start(made, registry, &given)) {
        ts_world_destroy(made);
        return tsi_fail_memory(error);
    }
    *world = made;
    return ts_world_set_path(made, TS_PATH_BEST, error);
}

void ts_world_destroy(ts_world *world)
{
    if (!world)
        return;
    free_contents(world);
    tsi_free(world->context, world);
}

const ts_registry *ts_world_registry(const ts_world *world)
{
    return world->registry;
}

static bool copy_blocks(ts_world *world, const ts_world *source)
{
    for (uint32_t slot = 0; slot < source->sections.capacity; slot++) {
        const tsi_section *section = source->sections.sections[slot];
        if (section && section->block_count > 0 &&
            !tsi_world_copy_section(world, source->sections.keys[slot].position, section))
            return false;
    }
    for (uint32_t slot = 0; slot < source->loaded.capacity; slot++)
        if (source->loaded.keys[slot].taken &&
            !tsi_world_mark_loaded(world, source->loaded.keys[slot].position))
            return false;
    return true;
}

ts_status ts_world_refresh(ts_world *world, ts_error *error)
{
    /* The new contents are built at the old address, which callbacks may know the world by. */
    ts_world old = *world;
    ts_world_options options = {sizeof options, old.streamed, old.min_y, old.max_y};
    bool started = start(world, old.registry, &options);
    world->path = old.path;
    if (started && copy_blocks(world, &old)) {
        free_contents(&old);
        return TS_OK;
    }
    free_contents(world);
    *world = old;
    return tsi_fail_memory(error);
}

ts_world_usage ts_world_memory(const ts_world *world)
{
    uint64_t loaded = world->loaded.count, listed = tsi_directory_bytes(&world->loaded);
    uint64_t empty = world->streamed ? loaded - world->sections_with_blocks : 0;
    uint64_t empty_bytes = empty ? listed * empty / loaded : 0;
    return (ts_world_usage){.sections = world->sections.count,
                            .section_bytes = world->section_bytes +
                                             tsi_directory_bytes(&world->sections) + listed -
                                             empty_bytes,
                            .empty_sections = empty,
                            .empty_bytes = empty_bytes,
                            .shared_bytes = sizeof *world + tsi_kinds_bytes(&world->kinds) +
                                            world->palette_slots.capacity * sizeof(uint16_t)};
}

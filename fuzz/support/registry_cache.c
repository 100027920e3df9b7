/* Opening a Minecraft registry takes far longer than reading a small file, so the linker sends
 * these two calls here, where registries are kept between runs. That is sound for targets that
 * load no packs: the registry only gains unknown blocks, as one shared by several builds does. */
#include "fuzz.h"

enum { MOST_KEPT = 128, MOST_GAINED = 2000 };

typedef struct kept_registry {
    char game[32];
    ts_registry *registry;
    uint32_t own_blocks, users;
} kept_registry;

static kept_registry kept[MOST_KEPT];

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names
__typeof__(ts_registry_open) __real_ts_registry_open, __wrap_ts_registry_open;
__typeof__(ts_registry_destroy) __real_ts_registry_destroy, __wrap_ts_registry_destroy;
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static kept_registry *slot_for(const char *game)
{
    if (strlen(game) >= sizeof kept->game || strcmp(game, "7dtd") == 0)
        return NULL;
    for (kept_registry *slot = kept; slot < kept + MOST_KEPT; slot++) {
        if (!slot->game[0])
            snprintf(slot->game, sizeof slot->game, "%s", game);
        if (strcmp(slot->game, game) == 0)
            return slot;
    }
    return NULL;
}

ts_status __wrap_ts_registry_open(const ts_context *context, const char *game,
                                  ts_registry **registry, ts_error *error)
{
    kept_registry *slot = slot_for(game ? game : "the newest");
    if (!slot)
        return __real_ts_registry_open(context, game, registry, error);
    if (!slot->registry) {
        ts_status status = __real_ts_registry_open(fuzz_context(), game, &slot->registry, error);
        if (status != TS_OK)
            return status;
        slot->own_blocks = ts_registry_block_count(slot->registry);
    }
    slot->users++;
    *registry = slot->registry;
    return TS_OK;
}

void __wrap_ts_registry_destroy(ts_registry *registry)
{
    for (kept_registry *slot = kept; registry && slot < kept + MOST_KEPT; slot++) {
        if (slot->registry != registry)
            continue;
        if (--slot->users > 0 || ts_registry_block_count(registry) < slot->own_blocks + MOST_GAINED)
            return;
        slot->registry = NULL;
    }
    __real_ts_registry_destroy(registry);
}

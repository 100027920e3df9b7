/* A bundle of block packs, applied in order to the game "custom". Other games are slow to open, so
 * only packs that pass there go on to the game that is the first one's name, if it is a game. */
#include "support/fuzz.h"

static bool try_packs(const bundle *parts, const char *game)
{
    ts_registry *registry;
    if (!succeeded(ts_registry_open(fuzz_context(), game, &registry, &fuzz_error)))
        return false;
    uint32_t own_blocks = ts_registry_block_count(registry);
    bool passed = true;
    for (size_t i = 0; i < parts->count && passed; i++) {
        uint32_t states = ts_registry_state_count(registry);
        passed = succeeded(ts_registry_load_pack(registry, &parts->files[i], &fuzz_error));
        require(passed || ts_registry_state_count(registry) == states);
    }
    bool has_grown = own_blocks < ts_registry_block_count(registry);
    if (passed && (has_grown || own_blocks > 1))
        exercise_blocks(registry, has_grown ? own_blocks : 0);
    ts_registry_destroy(registry);
    return passed;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    bundle parts = split_input(bytes, size);
    if (parts.count > 0 && try_packs(&parts, "custom") && strcmp(parts.files->name, "custom") != 0)
        try_packs(&parts, parts.files->name);
    free_bundle(&parts);
    return 0;
}

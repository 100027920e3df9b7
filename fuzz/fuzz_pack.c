/* A bundle of block packs, applied in order. The first one's name is the game, or else the game is
 * "custom", which opens quickest. */
#include "support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    bundle parts = split_input(bytes, size);
    ts_registry *registry;
    if (parts.count == 0)
        return 0;
    if (!succeeded(ts_registry_open(fuzz_context(), parts.files->name, &registry, &fuzz_error)))
        require(ts_registry_open(fuzz_context(), "custom", &registry, &fuzz_error) == TS_OK);
    uint32_t own_blocks = ts_registry_block_count(registry);
    bool has_changed = false;
    for (size_t i = 0; i < parts.count; i++) {
        uint32_t states = ts_registry_state_count(registry);
        if (succeeded(ts_registry_load_pack(registry, &parts.files[i], &fuzz_error)))
            has_changed = true;
        else
            require(ts_registry_state_count(registry) == states);
    }
    free_bundle(&parts);
    if (has_changed)
        exercise_blocks(registry, own_blocks < ts_registry_block_count(registry) ? own_blocks : 0);
    ts_registry_destroy(registry);
    return 0;
}

/* A bundle of minecraft-data's files. Its Bedrock tables are read if it has a blockStates.json. */
#include "support/fuzz.h"

static ts_status read_part(void *user, const char *path, ts_file *file, ts_error *error)
{
    (void)error;
    require(path[0] != '/' && !strstr(path, ".."));
    const char *slash = strrchr(path, '/');
    const ts_file *part = find_part(user, slash ? slash + 1 : path);
    if (!part)
        return TS_ERR_NOT_FOUND;
    *file = *part;
    return TS_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    bundle parts = split_input(bytes, size);
    const ts_data_source source = {sizeof source, read_part, .user = &parts};
    const char *game = find_part(&parts, "blockStates.json") ? "bedrock" : NULL;
    ts_registry *registry;
    ts_status status = ts_registry_open_data(fuzz_context(), &source, game, &registry, &fuzz_error);
    free_bundle(&parts);
    if (succeeded(status)) {
        exercise_blocks(registry, 0);
        ts_registry_destroy(registry);
    }
    return 0;
}

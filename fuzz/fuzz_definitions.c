/* A bundle of blocks.xml, shapes.xml and materials.xml. From the first name that starts with
 * "Mods/", the files are a modlet's patches. */
#include "support/fuzz.h"

enum { MOST_INSPECTED = 64 };

static void inspect(const ts_definitions *definitions)
{
    uint32_t found[4];
    exercise_warnings(ts_definitions_warnings(definitions));
    require(ts_definitions_search(definitions, "oak cube", NULL, found, COUNT_OF(found)) <=
            ts_definitions_count(definitions));
    for (size_t i = 0; i < ts_definitions_count(definitions) && i < MOST_INSPECTED; i++) {
        const ts_definition *item = ts_definitions_item(definitions, i);
        require(ts_definitions_find(definitions, item->name));
        for (size_t k = 0; k < ts_definition_property_count(item); k++)
            require(ts_definition_property(item, ts_definition_property_name(item, k)));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    bundle parts = split_input(bytes, size);
    size_t own = 0;
    while (own < parts.count && strncmp(parts.files[own].name, "Mods/", 5) != 0)
        own++;
    const ts_definitions_options options = {sizeof options, parts.files, own, parts.files + own,
                                            parts.count - own};
    ts_definitions *definitions;
    ts_status status = ts_definitions_read(fuzz_context(), &options, &definitions, &fuzz_error);
    free_bundle(&parts);
    if (!succeeded(status))
        return 0;
    inspect(definitions);
    ts_registry *registry;
    if (succeeded(ts_definitions_open_registry(definitions, NULL, 0, &registry, &fuzz_error))) {
        exercise_blocks(registry, 0);
        ts_registry_destroy(registry);
    }
    ts_definitions_destroy(definitions);
    return 0;
}

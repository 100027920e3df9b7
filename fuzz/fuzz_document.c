/* One file of any NBT format: .schem, .litematic, .nbt, .schematic, .mcstructure or a chunk. */
#include "support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const char *const outputs[] = {"out.schem", "out.litematic", "out.nbt"};
    const ts_file file = {"input", bytes, size};
    ts_build *build;
    if (!succeeded(ts_build_read(fuzz_context(), &file, 1, NULL, &build, &fuzz_error))) {
        require(strstr(fuzz_error.message, file.name));
        return 0;
    }
    if (size % 2 == 0)
        succeeded(ts_build_transform(build, TS_MIRROR_X, 1, &fuzz_error));
    exercise_build(build, outputs[size % COUNT_OF(outputs)], NULL);
    ts_build_destroy(build);
    return 0;
}

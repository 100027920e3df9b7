/* Choosing the instruction set that queries run on. */
#include "base/error.h"
#include "world/world.h"

const char *ts_path_name(ts_path path)
{
    static const char *const names[] = {"best", "plain", "portable", "avx2", "avx512"};
    return TSI_NAME_AT(names, path);
}

bool ts_path_is_available(ts_path path)
{
#ifdef __x86_64__
    __builtin_cpu_init();
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
    if (path == TS_PATH_AVX2)
        return avx2;
    if (path == TS_PATH_AVX512)
        return avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
               __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
#endif
    return path == TS_PATH_BEST || path == TS_PATH_PLAIN || path == TS_PATH_PORTABLE;
}

ts_status ts_world_set_path(ts_world *world, ts_path path, ts_error *error)
{
    if (!ts_path_name(path))
        return tsi_fail(error, TS_ERR_ARGUMENT, "there is no path %d", (int)path);
    if (!ts_path_is_available(path))
        return tsi_fail(error, TS_ERR_UNSUPPORTED, "this processor has no %s", ts_path_name(path));
    if (path == TS_PATH_BEST)
        path = ts_path_is_available(TS_PATH_AVX512) ? TS_PATH_AVX512
               : ts_path_is_available(TS_PATH_AVX2) ? TS_PATH_AVX2
                                                    : TS_PATH_PORTABLE;
    world->path = path;
    return TS_OK;
}

ts_path ts_world_path(const ts_world *world)
{
    return world->path;
}

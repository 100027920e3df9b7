/* Small files of every Minecraft format, made by the tests themselves. */
#ifndef TESTS_FORMATS_SAMPLES_H
#define TESTS_FORMATS_SAMPLES_H

#include "support/region.h"
#include "support/scratch.h"

/* These free their input. */
ts_status try_reading(tsi_buffer file, const char *name, const ts_build_options *options,
                      ts_build **build);
ts_build *read_sample(tsi_buffer file);

/* The same three cells in each: stone at 0,0,0, stairs at 1,0,0 and a chest at 0,1,2, in a box of
 * 2 x 2 x 3. Java's have a block entity in the chest and a pig. */
typedef enum sample_kind {
    SAMPLE_SPONGE_1,
    SAMPLE_SPONGE_2,
    SAMPLE_SPONGE_3,
    SAMPLE_LITEMATIC,
    SAMPLE_STRUCTURE,
    SAMPLE_MCEDIT,
    SAMPLE_MCSTRUCTURE,
    SAMPLE_REGION,
    SAMPLE_COUNT
} sample_kind;
tsi_buffer sample(sample_kind kind);

/* The text lasts until the next call. */
const char *state_at(const ts_build *build, int32_t x, int32_t y, int32_t z);
#define assert_block(build, x, y, z, text) assert_string_equal(state_at((build), x, y, z), (text))
bool is_loaded(const ts_build *build, int32_t x, int32_t y, int32_t z);
void assert_area(ts_area area, ts_cell min, ts_cell max);
bool has_warning(const ts_warnings *warnings, const char *fragment);
uint64_t count_blocks(ts_build *build);

/* Writes a build and reads it again. `lost` may be NULL; else it must be among the warnings. */
ts_build *rewritten(ts_build *build, const char *name, uint32_t version, const char *lost);

#endif

/* Small files of every Minecraft format, made by the tests themselves. */
#ifndef TESTS_FORMATS_SAMPLES_H
#define TESTS_FORMATS_SAMPLES_H

#include "formats/nbt/put.h"
#include "support/check.h"

/* Makes a document from text such as {Width:2s,Name:"a",Pos:[1d,2.5d],Data:[B;1,0*16]}. A number
 * ends in b, s, L, f or d, or is an Int. In an array, value*count repeats. The caller frees it. */
tsi_buffer document(const char *format, ...) TSI_PRINTF(1, 2);
tsi_buffer bedrock_document(const char *text);

/* These free their input. */
tsi_buffer compressed(tsi_buffer plain, ts_wrapper wrapper);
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

/* A region with no chunks, and adding one stored as the format's type 1, 2 or 3. With 4 or more
 * the bytes are taken as they are. This frees the chunk. */
tsi_buffer empty_region(void);
void add_chunk(tsi_buffer *region, int32_t x, int32_t z, uint8_t type, tsi_buffer chunk);
/* A chunk of 1.20.1 with stone from y 0 to 15. */
tsi_buffer stone_chunk(int32_t x, int32_t z);

/* The text lasts until the next call. */
const char *state_at(const ts_build *build, int32_t x, int32_t y, int32_t z);
#define assert_block(build, x, y, z, text) assert_string_equal(state_at((build), x, y, z), (text))
void assert_area(ts_area area, ts_cell min, ts_cell max);
bool has_warning(const ts_warnings *warnings, const char *fragment);
uint64_t count_blocks(ts_build *build);

/* Writes a build and reads it again. `lost` may be NULL; else it must be among the warnings. */
ts_build *rewritten(ts_build *build, const char *name, uint32_t version, const char *lost);

/* A fresh folder, and paths in it that last until four more calls have been made. */
int make_scratch_folder(void **state);
int remove_scratch_folder(void **state);
#define with_folder(test)                                                                          \
    cmocka_unit_test_setup_teardown(test, make_scratch_folder, remove_scratch_folder)
const char *scratch_path(const char *relative);
/* Makes the folders on the way, and frees the content. */
void put_scratch_file(const char *relative, tsi_buffer content);

#endif

/* Cut, damaged, lying and oversized files, and memory that runs out. */
#include "formats/deflate_size.h"
#include "formats/samples.h"
#include "support/meter.h"
#include "support/random.h"

static ts_registry *open_registry(sample_kind kind)
{
    ts_registry *registry;
    const char *game = kind == SAMPLE_MCEDIT        ? "1.12.2"
                       : kind == SAMPLE_MCSTRUCTURE ? "bedrock-1.21.60"
                                                    : "1.20.1";
    assert_ok(ts_registry_open(test_context(), game, &registry, &test_error));
    return registry;
}

/* The file gets memory of exactly its size, so that the sanitizer sees a read past its end. */
static ts_status read_exactly(const uint8_t *bytes, size_t size, const char *name,
                              ts_registry *registry)
{
    uint8_t *copy = malloc(size + (size == 0));
    ts_build *build;
    ts_files *files;
    ts_build_options options = {sizeof options, .registry = registry};
    memcpy(copy, bytes, size);
    ts_status status = ts_build_read(test_context(), &(ts_file){name, copy, size}, 1, &options,
                                     &build, &test_error);
    free(copy);
    if (status != TS_OK) {
        assert_memory_equal(test_error.message, name, strlen(name));
        assert_null(build);
        return status;
    }
    if (ts_build_area(build).max.x < 100 && ts_build_area(build).max.y < 100 &&
        ts_build_area(build).max.z < 100 &&
        ts_build_transform(build, TS_MIRROR_X, 1, &test_error) == TS_OK &&
        ts_registry_game(registry)->release >= 11300 &&
        ts_build_write(build, "a.schem", NULL, &files, &test_error) == TS_OK)
        ts_files_destroy(files);
    ts_build_destroy(build);
    return status;
}

static void a_cut_file_is_always_refused(void **state)
{
    (void)state;
    for (sample_kind kind = 0; kind < SAMPLE_COUNT; kind++) {
        ts_registry *registry = open_registry(kind);
        tsi_buffer files[] = {sample(kind), compressed(sample(kind), TS_WRAPPER_GZIP)};
        for (size_t i = 0; i < COUNT_OF(files); i++) {
            for (size_t size = 1; size < files[i].size; size += 1 + files[i].size / 1000)
                assert_int_equal(read_exactly(files[i].bytes, size, "r.0.0.mca", registry),
                                 TS_ERR_FORMAT);
            tsi_buffer_free(&files[i]);
        }
        ts_registry_destroy(registry);
    }
}

static void changed_bytes_give_an_error_or_a_build(void **state)
{
    (void)state;
    static const uint8_t edges[] = {0, 1, 9, 10, 12, 0x7f, 0x80, 0xff};
    random_source source = {5};
    for (sample_kind kind = 0; kind < SAMPLE_COUNT; kind++) {
        ts_registry *registry = open_registry(kind);
        tsi_buffer file = sample(kind);
        size_t start = kind == SAMPLE_REGION ? 8192 : 0, refused = 0;
        for (int round = 0; round < 400; round++) {
            size_t at = start + random_below(&source, file.size - start);
            uint8_t old = file.bytes[at];
            file.bytes[at] = edges[random_below(&source, COUNT_OF(edges))];
            /* A structure that grows is sound, but has millions of voids to list. */
            if (kind != SAMPLE_STRUCTURE || at > 45)
                refused += read_exactly(file.bytes, file.size, "changed", registry) != TS_OK;
            file.bytes[at] = old;
        }
        assert_in_range(refused, 10, 390);
        tsi_buffer_free(&file);
        ts_registry_destroy(registry);
    }
}

static void a_lying_file_is_refused_with_the_cause(void **state)
{
    (void)state;
#define ROW "Width:2s,Height:1s,Length:1s,"
#define REGION "{Regions:{a:{Position:{x:0,y:0,z:0},BlockStatePalette:[\"air\",\"stone\"],"
    static const struct {
        const char *text, *cause;
        ts_status status;
    } cases[] = {
        {"{" ROW "Palette:{stone:0},BlockData:[B;0]}", "too few", TS_ERR_FORMAT},
        {"{" ROW "Palette:{stone:0},BlockData:[B;0,0x80]}", "ends in layer 1", TS_ERR_FORMAT},
        {"{" ROW "Palette:{stone:0},BlockData:[B;0,1]}", "outside the palette", TS_ERR_FORMAT},
        {"{" ROW "Palette:{stone:0},BlockData:[B;0,0xff*20,1]}", "outside the palette",
         TS_ERR_FORMAT},
        {"{" ROW "Palette:{stone:0,air:2},BlockData:[B;0,1]}", "leaves out", TS_ERR_FORMAT},
        {"{" ROW "Palette:{stone:0,air:0},BlockData:[B;0,0]}", "two blocks", TS_ERR_FORMAT},
        {"{" ROW "Palette:{stone:1},BlockData:[B;1,1,1]}", "bytes more", TS_ERR_FORMAT},
        {"{" ROW "Blocks:[B;1],Data:[B;0]}", "the size is 2 x 1 x 1", TS_ERR_FORMAT},
        {"{" ROW "Blocks:[B;1,1],Data:[B;0,0],Materials:\"Classic\"}", "Classic",
         TS_ERR_UNSUPPORTED},
        {"{Width:-1,Height:1,Length:1,Palette:{}}", "negative", TS_ERR_FORMAT},
        {"{Width:-1s,Height:-1s,Length:-1s,Palette:{}}", "65535 x 65535 x 65535", TS_ERR_LIMIT},
        {REGION "Size:{x:99,y:1,z:1},BlockStates:[L;0]}}}", "region \"a\": BlockStates",
         TS_ERR_FORMAT},
        {REGION "Size:{x:9,y:1,z:1},BlockStates:[L;3]}}}", "outside the palette", TS_ERR_FORMAT},
        {"{size:[1,1,1],palette:[\"stone\"],blocks:[{pos:[1,0,0],state:0}]}", "block 0",
         TS_ERR_FORMAT},
        {"{size:[1,1,1],palette:[\"stone\"],blocks:[{pos:[0,0,0],state:1}]}", "block 0",
         TS_ERR_FORMAT},
        {"{Data:{}}", "open the world's folder", TS_ERR_FORMAT},
        {"{a:1}", "not a schematic", TS_ERR_FORMAT}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ts_build *build;
        assert_fails(try_reading(document("%s", cases[i].text), "lie", NULL, &build),
                     cases[i].status, cases[i].cause);
    }
}

static void limits_refuse_before_the_memory_is_taken(void **state)
{
    (void)state;
    const char *large =
        "{Width:200s,Height:100s,Length:200s,Palette:{stone:0},BlockData:[B;0*4000000]}";
    const struct {
        tsi_buffer file;
        ts_limits limits;
        const char *cause;
    } cases[] = {{document("%s", large), {.cells = 3999999}, "3999999 cells"},
                 {compressed(document("%s", large), TS_WRAPPER_GZIP),
                  {.inflated_bytes = 3000000},
                  "3000000 bytes"},
                 {compressed(document("%s", large), TS_WRAPPER_ZLIB),
                  {.inflated_bytes = 3000000},
                  "3000000 bytes"},
                 {sample(SAMPLE_REGION), {.inflated_bytes = 1000}, "past the limit of 1000"},
                 {document("{a:[[[{}]]]}"), {.nesting = 4}, "limit of 4"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        meter use = {0};
        tsi_buffer file = cases[i].file;
        ts_limits limits = cases[i].limits;
        limits.size = sizeof limits;
        ts_context *context = metered_context(&use, &limits);
        ts_build *build;
        assert_fails(ts_build_read(context, &(ts_file){"big", file.bytes, file.size}, 1, NULL,
                                   &build, &test_error),
                     TS_ERR_LIMIT, cases[i].cause);
        assert_in_range(use.largest, 1, 250000);
        ts_context_destroy(context);
        tsi_buffer_free(&file);
    }
}

/* The sizes here take stored blocks and both kinds of code. */
static void a_stream_is_measured_without_inflating_it(void **state)
{
    (void)state;
    random_source source = {9};
    for (int round = 0; round < 200; round++) {
        tsi_buffer plain = {.context = test_context()};
        size_t size = 1 + random_below(&source, round % 2 ? 200 : 100000);
        uint32_t variety = 1 + random_below(&source, 256), longest_run = 1 + round % 3 * 200;
        while (plain.size < size) {
            size_t run = 1 + random_below(&source, longest_run);
            memset(tsi_buffer_extend(&plain, run), (int)random_below(&source, variety), run);
        }
        uint64_t measured, actual = plain.size;
        ts_wrapper wrapper = round % 4 < 2 ? TS_WRAPPER_GZIP : TS_WRAPPER_ZLIB;
        tsi_buffer packed = compressed(plain, wrapper);
        tsi_span stream = {packed.bytes, packed.size};
        assert_int_equal(tsi_inflated_size(stream, wrapper, actual, &measured), TS_OK);
        assert_int_equal(measured, actual);
        assert_int_equal(tsi_inflated_size(stream, wrapper, actual - 1, &measured), TS_ERR_LIMIT);
        stream.size = random_below(&source, stream.size - 8);
        assert_int_equal(tsi_inflated_size(stream, wrapper, actual + 1000, &measured),
                         TS_ERR_FORMAT);
        tsi_buffer_free(&packed);
    }
}

static void a_flood_of_empty_compounds_is_refused(void **state)
{
    (void)state;
    /* An array of zeros becomes a list of compounds by gaining its items' type. */
    tsi_buffer file = document("{a:[B;0*70001]}");
    file.bytes[3] = TSI_TAG_LIST;
    file.bytes[7] = TSI_TAG_COMPOUND;
    tsi_put_count(&file, 8, 70000);
    meter use = {0};
    ts_context *context =
        metered_context(&use, &(ts_limits){sizeof(ts_limits), .inflated_bytes = 1 << 20});
    ts_build *build;
    assert_fails(ts_build_read(context, &(ts_file){"flood", file.bytes, file.size}, 1, NULL, &build,
                               &test_error),
                 TS_ERR_LIMIT, "limit of 65536 items");
    ts_context_destroy(context);
    assert_fails(try_reading(file, "flood", NULL, &build), TS_ERR_FORMAT, "not a schematic");
}

static void a_chunk_that_lies_about_its_length_takes_only_its_sectors(void **state)
{
    (void)state;
    const size_t rest = 1 << 20;
    tsi_buffer file = empty_region();
    add_chunk(&file, 0, 0, 2, stone_chunk(0, 0));
    tsi_put_count(&file, 8192, INT32_MAX);
    memset(tsi_buffer_extend(&file, rest), 0, rest);
    meter use = {0};
    ts_context *context = metered_context(&use, NULL);
    ts_build_options options = {sizeof options, .registry = open_registry(SAMPLE_REGION)};
    ts_build *build;
    assert_ok(ts_build_read(context, &(ts_file){"r.0.0.mca", file.bytes, file.size}, 1, &options,
                            &build, &test_error));
    assert_int_equal(count_blocks(build), 4096);
    assert_in_range(use.largest, 1, rest / 2);
    ts_build_destroy(build);
    ts_registry_destroy(options.registry);
    ts_context_destroy(context);
    tsi_buffer_free(&file);
}

typedef struct saved_sample {
    const char *name;
    ts_registry *registry;
} saved_sample;

static ts_status open_turn_and_save(trial *run)
{
    const saved_sample *saved = run->input;
    static const char *const names[] = {"a.schem", "a.litematic", "a.nbt"};
    ts_build *build;
    ts_build_options options = {sizeof options, .registry = saved->registry};
    TSI_TRY(ts_build_open(run->context, scratch_path(saved->name), &options, &build, &test_error));
    ts_status status =
        ts_build_is_paged(build) ? TS_OK : ts_build_transform(build, TS_MIRROR_Z, 1, &test_error);
    bool is_modern_java = ts_registry_game(saved->registry)->edition == TS_EDITION_JAVA &&
                          ts_registry_game(saved->registry)->release >= 11300;
    for (size_t i = 0; i < COUNT_OF(names) && status == TS_OK && is_modern_java; i++) {
        ts_files *files;
        status = ts_build_write(build, names[i], NULL, &files, &test_error);
        note_files(run, files);
    }
    note_cells(run, ts_build_world(build), (ts_area){{0, 0, 0}, {2, 1, 2}});
    ts_build_destroy(build);
    return status;
}

static void every_allocation_may_fail(void **state)
{
    (void)state;
    put_scratch_file("world/region/r.0.0.mca", sample(SAMPLE_REGION));
    for (sample_kind kind = 0; kind <= SAMPLE_COUNT; kind++) {
        ts_registry *registry = open_registry(kind);
        if (kind < SAMPLE_COUNT)
            put_scratch_file("file", kind == SAMPLE_REGION
                                         ? sample(kind)
                                         : compressed(sample(kind), TS_WRAPPER_GZIP));
        fail_each_allocation(open_turn_and_save,
                             &(saved_sample){kind < SAMPLE_COUNT ? "file" : "world", registry});
        ts_registry_destroy(registry);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cut_file_is_always_refused),
        cmocka_unit_test(changed_bytes_give_an_error_or_a_build),
        cmocka_unit_test(a_lying_file_is_refused_with_the_cause),
        cmocka_unit_test(limits_refuse_before_the_memory_is_taken),
        cmocka_unit_test(a_stream_is_measured_without_inflating_it),
        cmocka_unit_test(a_flood_of_empty_compounds_is_refused),
        cmocka_unit_test(a_chunk_that_lies_about_its_length_takes_only_its_sectors),
        with_folder(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

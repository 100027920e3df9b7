/* Cut, damaged and lying files, with little address space. Each gets a sound answer, or status 1
 * and a message that names it. */
#include "cli/shell.h"
#include "support/random.h"

#include <libdeflate.h>

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SANITIZED
#endif
#endif

/* A sanitizer reserves terabytes of address space as it starts. */
#if defined(SANITIZED)
#define LIMIT ""
#else
#define LIMIT "ulimit -v 1048576;"
#endif

enum { ROUNDS = 12, LARGEST_INFLATED = 8 << 20 };

static void try_file(const char *name, const uint8_t *bytes, size_t size, const char *damage)
{
    write_test_file(name, bytes, size);
    int status = shell(LIMIT "trueshape info %s --json", name);
    if (status == 0)
        assert_non_null(cJSON_GetObjectItem(answer(-1), "blocks"));
    else if (status != 1 || !strstr(ERR, name))
        fail_with("%s, %s: status %d: %.2000s", name, damage, status, ERR);
}

/* A checksum would catch any damage before the reader met it. */
static size_t copy_inflated(ts_file file, uint8_t *bytes)
{
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    size_t size;
    if (libdeflate_gzip_decompress(inflater, file.bytes, file.size, bytes, LARGEST_INFLATED, &size))
        memcpy(bytes, file.bytes, size = file.size);
    libdeflate_free_decompressor(inflater);
    return size;
}

static void damage_file(const char *path)
{
    static uint8_t bytes[LARGEST_INFLATED];
    random_source random = {5};
    ts_file file = read_test_file(path);
    char name[64];
    snprintf(name, sizeof name, "r.0.0%s", strrchr(path, '.'));
    assert_true(file.size <= sizeof bytes);
    try_file(name, file.bytes, 0, "empty");
    try_file(name, file.bytes, file.size / 2, "cut in half");

    size_t size = copy_inflated(file, bytes);
    for (int round = 0; round < ROUNDS; round++) {
        /* Sizes and counts come early, so half of the damage goes there. */
        size_t at = random_below(&random, round % 2 && size > 256 ? 256 : size - 4);
        uint8_t saved[4];
        char damage[64];
        snprintf(damage, sizeof damage, "round %d at byte %zu", round, at);
        memcpy(saved, bytes + at, sizeof saved);
        memset(bytes + at, round % 4 < 2 ? 0x7f : 0xff, sizeof saved);
        try_file(name, bytes, round % 3 ? size : at, damage);
        memcpy(bytes + at, saved, sizeof saved);
    }
    free_test_file(file);
}

static void our_own_files_in_every_format_we_write(void **unused)
{
    (void)unused;
    assert_int_equal(query("--game-dir \"$GAME\"",
                           "{'op':'fill','from':[0,0,0],'to':[5,1,3],'block':'terrLoam'}\n"
                           "{'op':'paint','at':[0,0,0],'face':'up','paint':3}\n"
                           "{'op':'save','path':'own.tts'}\n"),
                     0);
    damage_file("own.tts");
    static const char *const names[] = {"own.schem", "own.litematic", "own.nbt"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_prints(shell("trueshape convert \"$DEMO\" %s --area 0,0,9,9", names[i]), "Wrote");
        damage_file(names[i]);
    }
}

static void real_files_in_the_formats_we_only_read(void **unused)
{
    (void)unused;
    damage_file(corpus_path("minecraft/data/mcedit/viking-house.schematic"));
    damage_file(corpus_path("minecraft/data/bedrock/dirt-house.mcstructure"));
    damage_file(corpus_path("minecraft/data/region/1.16.5/r.0.-1.mca"));
}

static void a_prefab_that_claims_to_be_vast(void **unused)
{
    (void)unused;
    static const char header[] = "tts\0\x13\0\0\0\xff\x7f\xff\x7f\xff\x7f";
    write_test_file("vast.tts", header, sizeof header);
    assert_complains(shell(LIMIT "trueshape info vast.tts"), 1, "vast.tts");
}

#if !defined(SANITIZED)
static void a_fill_that_memory_cannot_hold_is_taken_back(void **unused)
{
    (void)unused;
    static const char lines[] =
        "{\"op\":\"fill\",\"from\":[0,0,0],\"to\":[4000,0,4000],\"block\":\"stone\"}\n"
        "{\"op\":\"get\",\"at\":[0,0,0]}\n";
    write_test_file("lines", lines, strlen(lines));
    assert_int_equal(shell("ulimit -v 131072; trueshape query <lines"), 1);
    assert_answer(0, "{'error':'line 1: out of memory'}");
    assert_answer(1, "{'block':'minecraft:air'}");
}

static void text_that_memory_cannot_hold_is_not_called_malformed(void **unused)
{
    (void)unused;
    assert_complains(shell("(echo [; yes 0, | head -n 2000000; echo 0]) >long.json;"
                           "ulimit -v 131072; trueshape shape stone --pack long.json"),
                     1, "long.json: out of memory");
    assert_complains(shell("mkdir -p long/Config; (echo '<blocks>'; yes '<a/>' | head -n 2000000;"
                           "echo '</blocks>') >long/Config/blocks.xml;"
                           "ulimit -v 131072; trueshape blocks --game-dir long"),
                     1, "blocks.xml: out of memory");
    assert_complains(shell("ulimit -v 131072; tr -d '\\n' <long.json | trueshape query"), 1,
                     "line 1: out of memory");
}

static void many_threads_leave_room_for_the_work(void **unused)
{
    (void)unused;
    const char *region = corpus_path("minecraft/data/terrain-1.19.4/r.0.0.mca");
    assert_int_equal(shell("ulimit -v 400000; trueshape info '%s' --threads 256", region), 0);
}
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(our_own_files_in_every_format_we_write),
        cmocka_unit_test(real_files_in_the_formats_we_only_read),
        cmocka_unit_test(a_prefab_that_claims_to_be_vast),
#if !defined(SANITIZED)
        cmocka_unit_test(a_fill_that_memory_cannot_hold_is_taken_back),
        cmocka_unit_test(text_that_memory_cannot_hold_is_not_called_malformed),
        cmocka_unit_test(many_threads_leave_room_for_the_work),
#endif
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}

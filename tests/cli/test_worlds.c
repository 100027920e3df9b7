/* A world that is larger than --memory, through the command. */
#include "cli/shell.h"
#include "support/region.h"
#include "support/scratch.h"

enum { SIDE = 32, SECTIONS = 2, UNCOMPRESSED = 3 };

/* Chunk (5, 0) is damaged. */
enum { DAMAGED = 5, BLOCKS = (SIDE * SIDE - 1) * SECTIONS * TS_SECTION_CELLS };

/* Every chunk is slabs or the like up to y = 32, but the easternmost are glass. */
static tsi_buffer region_with(int32_t chunks, const char *block)
{
    tsi_buffer region = empty_region();
    for (int32_t i = 0; i < chunks; i++) {
        int32_t x = i % SIDE, z = i / SIDE;
        const char *filling = x == SIDE - 1 ? "glass" : block;
        tsi_buffer chunk = layered_chunk(x, z, filling, filling);
        if (i == DAMAGED)
            memset(chunk.bytes, 0x77, chunk.size);
        add_chunk(&region, x, z, UNCOMPRESSED, chunk);
    }
    return region;
}

static int make_world(void **unused)
{
    if (enter_scratch_folder(unused) != 0)
        return -1;
    put_scratch_file("home/region/r.0.0.mca", region_with(SIDE * SIDE, "oak_slab"));
    put_scratch_file("home/DIM-1/region/r.0.0.mca", region_with(2, "netherrack"));
    return 0;
}

static void info_reads_through_within_the_memory(void **unused)
{
    (void)unused;
    assert_complains(shell("trueshape info home --memory 1M --json"), 0, "r.0.0.mca");
    assert_answer(-1, "{'game':'1.21.4','min':[0,0,0],'size':[512,32,512]}");
    assert_exactly(cJSON_GetObjectItem(answer(-1), "blocks")->valuedouble, BLOCKS);
    shell("trueshape info home --area 20,3,40,29,4,41 --json");
    assert_answer(-1, "{'min':[20,3,40],'size':[10,2,2],'blocks':40}");
    shell("trueshape info home --dimension nether --json");
    assert_answer(-1, "{'counts':{'minecraft:netherrack':16384}}");
    assert_complains(shell("trueshape info home --dimension end"), 1, "home");
}

static void questions_load_what_they_need(void **unused)
{
    (void)unused;
    assert_prints(query("home --memory 1M",
                        "{'op':'remove','at':[40,31,40]}\n"
                        "{'op':'ray','from':[0.5,31.75,40.5],'to':[1e8,31.75,40.5]}\n"
                        "{'op':'ray','from':[9,31.75,0.5],'to':[9,31.75,511]}\n"
                        "{'op':'move','pos':[300,35,300],'motion':[0,-9,0]}\n"
                        "{'op':'verify','from':[495.5,31.5,99],'to':[497,31.5,99]}\n"
                        "{'op':'verify','from':[0,40,0],'to':[500,40,500]}\n"
                        "{'op':'get','at':[85,3,3]}\n"
                        "{'op':'place','at':[85,3,3],'block':'stone'}\n"
                        "{'op':'walk','pos':[200,31.6,400],'vel':[0,-0.5,0],'inputs':[{}]}\n"
                        "{'op':'get','at':[40,31,40]}\n"),
                  "");
    assert_answer(1, "{'at':[496,31,40],'block':'minecraft:glass'}");
    assert_answer(2, "{'hit':false}");
    assert_answer(3, "{'pos':[300,31.5,300],'on_ground':true}");
    assert_answer(4, "{'reason':'moved_wrongly'}");
    assert_answer(5, "{'reason':'too_quickly'}");
    assert_answer(6, "{'unloaded':true}");
    assert_answer(7, "{'ok':false,'reason':'unloaded'}");
    assert_answer(8, "{'ticks':[{'pos':[200,31.5,400]}]}");
    assert_answer(9, "{'block':'minecraft:air'}");
}

static void an_area_is_drawn_turned_and_saved(void **unused)
{
    (void)unused;
    assert_prints(shell("trueshape render home --area 480,0,511,200 --memory 1M --width 32 "
                        "--height 20 -o home.png"),
                  "Wrote home.png");
    assert_prints(shell("trueshape convert home edge.schem --area 490,30,7,499,31,9 --rotate 90 &&"
                        "trueshape info edge.schem"),
                  "3 x 2 x 10");
    query("edge.schem", "{'op':'get','at':[0,0,6]}");
    assert_answer(0, "{'block':'minecraft:glass'}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(info_reads_through_within_the_memory),
        cmocka_unit_test(questions_load_what_they_need),
        cmocka_unit_test(an_area_is_drawn_turned_and_saved),
    };
    return cmocka_run_group_tests(tests, make_world, leave_scratch_folder);
}

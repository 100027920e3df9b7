#include "formats/samples.h"

#include "base/cells.h"

#define SIDES "Width:2s,Height:2s,Length:3s"
#define TEXT_PALETTE                                                                               \
    "Palette:{\"minecraft:air\":0,\"minecraft:stone\":1,\"minecraft:chest\":3,"                    \
    "\"minecraft:oak_stairs[half=top,facing=east]\":2}"
#define CELLS "[B;1,2,0*8,3,0]"
#define PALETTE                                                                                    \
    "[{Name:\"minecraft:air\"},{Name:\"minecraft:stone\"},"                                        \
    "{Name:\"minecraft:oak_stairs\",Properties:{facing:\"east\",half:\"top\"}},"                   \
    "{Name:\"minecraft:chest\"}]"
#define CHEST "\"minecraft:chest\""
#define LOCK "Lock:\"key\""
#define PIG "\"minecraft:pig\""
#define PIG_AT "Pos:[0.5d,1d,0.25d]"
#define PIG_DATA "Rotation:[90f,10f],Health:7f"

ts_status try_reading(tsi_buffer file, const char *name, const ts_build_options *options,
                      ts_build **build)
{
    ts_status status = ts_build_read(test_context(), &(ts_file){name, file.bytes, file.size}, 1,
                                     options, build, &test_error);
    tsi_buffer_free(&file);
    return status;
}

ts_build *read_sample(tsi_buffer file)
{
    ts_build *build;
    assert_ok(try_reading(file, "sample", NULL, &build));
    return build;
}

static tsi_buffer sample_region(void)
{
    tsi_buffer region = empty_region();
    add_chunk(
        &region, 0, 0, 3,
        document("{DataVersion:3465,xPos:0,zPos:0,sections:[{Y:0b,block_states:{palette:" PALETTE
                 ",data:[L;0x21,0*17,3,0*237]}}],block_entities:[{id:" CHEST ",x:0,y:1,z:2," LOCK
                 "}],entities:[{id:" PIG "," PIG_AT "," PIG_DATA "}]}"));
    return region;
}

tsi_buffer sample(sample_kind kind)
{
    static const char *const texts[] = {
        "{" SIDES "," TEXT_PALETTE ",BlockData:" CELLS ",TileEntities:[{Id:" CHEST
        ",Pos:[I;0,1,2]," LOCK "}],Entities:[{Id:" PIG "," PIG_AT "," PIG_DATA "}]}",

        "{BlockData:" CELLS ",Version:2,DataVersion:3465," SIDES "," TEXT_PALETTE
        ",Offset:[I;100,60,-200],BlockEntities:[{Id:" CHEST ",Pos:[I;0,1,2]," LOCK
        "}],Entities:[{Id:" PIG ",Pos:[100.5d,61d,-199.75d]," PIG_DATA "}]}",

        "{Schematic:{Version:3,DataVersion:3465," SIDES ",Blocks:{" TEXT_PALETTE ",Data:" CELLS
        ",BlockEntities:[{Id:" CHEST ",Pos:[I;0,1,2],Data:{" LOCK "}}]},Entities:[{Id:" PIG
        "," PIG_AT ",Data:{Pos:[9d,9d,9d]," PIG_DATA
        "}}],Biomes:{Palette:{plains:0},Data:[B;0*12]}}}",

        "{Version:6,MinecraftDataVersion:3465,Metadata:{Name:\"hut\",Author:\"us\"},Regions:{a:{"
        "Position:{x:11,y:0,z:5},Size:{x:-2,y:2,z:3},BlockStatePalette:" PALETTE
        ",BlockStates:[L;0x300009],TileEntities:[{x:0,y:1,z:2," LOCK "}],Entities:[{id:" PIG
        ",Pos:[-0.5d,1d,0.25d]," PIG_DATA "}]}}}",

        "{DataVersion:3465,size:[2,2,3],palette:" PALETTE
        ",blocks:[{pos:[0,1,2],state:3,nbt:{id:" CHEST "," LOCK
        "}},{pos:[1,0,0],state:2},{pos:[0,0,0],state:1},{pos:[1,1,1],state:0}],"
        "entities:[{pos:[0.5d,1d,0.25d],nbt:{id:" PIG "," PIG_DATA "}}]}",

        "{" SIDES ",Materials:\"Alpha\",Blocks:[B;1,53,0*8,54,0],Data:[B;0,4,0*8,2,0],"
        "TileEntities:[{id:" CHEST ",x:0,y:1,z:2," LOCK "}],Entities:[{id:" PIG "," PIG_AT
        "," PIG_DATA "}]}",

        "{format_version:1,size:[2,2,3],structure:{block_indices:[[0,3,3,3,-1,2,1,3,3,3,3,3],[]],"
        "palette:{default:{block_palette:[{name:\"minecraft:stone\",states:{}},"
        "{name:\"minecraft:oak_stairs\",states:{upside_down_bit:1b,weirdo_direction:0}},"
        "{name:\"minecraft:chest\",states:{\"minecraft:cardinal_direction\":\"north\"}},"
        "{name:\"minecraft:air\"}]}}}}"};
    if (kind == SAMPLE_REGION)
        return sample_region();
    return kind == SAMPLE_MCSTRUCTURE ? bedrock_document(texts[kind]) : document("%s", texts[kind]);
}

const char *state_at(const ts_build *build, int32_t x, int32_t y, int32_t z)
{
    static char text[1024];
    const ts_world *world = ts_build_world(build);
    ts_state_text(ts_world_registry(world), ts_world_get(world, (ts_cell){x, y, z}), text,
                  sizeof text);
    return strncmp(text, "minecraft:", 10) == 0 ? text + 10 : text;
}

void assert_area(ts_area area, ts_cell min, ts_cell max)
{
    if (!tsi_cell_equal(area.min, min) || !tsi_cell_equal(area.max, max))
        fail_with("the area is %d,%d,%d to %d,%d,%d, not %d,%d,%d to %d,%d,%d", area.min.x,
                  area.min.y, area.min.z, area.max.x, area.max.y, area.max.z, min.x, min.y, min.z,
                  max.x, max.y, max.z);
}

bool has_warning(const ts_warnings *warnings, const char *fragment)
{
    for (size_t i = 0; i < ts_warnings_count(warnings); i++) {
        if (strstr(ts_warnings_item(warnings, i), fragment))
            return true;
    }
    return false;
}

uint64_t count_blocks(ts_build *build)
{
    ts_survey survey;
    assert_ok(ts_build_survey(build, &survey, &test_error));
    return survey.blocks;
}

ts_build *rewritten(ts_build *build, const char *name, uint32_t version, const char *lost)
{
    ts_files *files;
    ts_build *copy;
    ts_write_options options = {sizeof options, .version = version};
    assert_ok(ts_build_write(build, name, &options, &files, &test_error));
    if (lost && !has_warning(ts_files_warnings(files), lost))
        fail_with("writing %s gave no warning of \"%s\"", name, lost);
    assert_ok(ts_build_read(test_context(), ts_files_items(files), 1, NULL, &copy, &test_error));
    assert_int_equal(ts_build_format(copy), ts_format_from_name(name));
    ts_files_destroy(files);
    return copy;
}

bool is_loaded(const ts_build *build, int32_t x, int32_t y, int32_t z)
{
    return ts_world_is_loaded(ts_build_world(build), (ts_cell){x, y, z});
}

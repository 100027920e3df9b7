#include "commands/commands.h"
#include "output/console.h"
#include "output/json.h"
#include "output/number.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct tally {
    const char *name;
    uint64_t cells;
    bool is_unknown;
} tally;

typedef struct facts {
    ts_area area;
    uint64_t blocks;
    tally *tallies; /* the commonest first */
    size_t count;
    ts_prefab_summary prefab;
} facts;

static int by_name(const void *a, const void *b)
{
    return strcmp(((const tally *)a)->name, ((const tally *)b)->name);
}

static int by_cells(const void *a, const void *b)
{
    uint64_t first = ((const tally *)a)->cells, second = ((const tally *)b)->cells;
    return first == second ? by_name(a, b) : first < second ? 1 : -1;
}

static bool lacks_definitions(const workspace *work)
{
    return ts_build_is_prefab(work->build) && !work->definitions;
}

/* With nothing to check a prefab's names against, only an id that has none is known to be amiss. */
static bool is_unknown(const workspace *work, ts_block block)
{
    return ts_block_is_unknown(work->registry, block) &&
           (!lacks_definitions(work) || ts_block_name(work->registry, block)[0] == '#');
}

/* Several unknown blocks can have one name. */
static void tally_by_name(const workspace *work, const ts_survey *survey, facts *found)
{
    tally *tallies = found->tallies = allocate(survey->count, sizeof *tallies);
    size_t count = 0;
    for (ts_block block = 0; block < survey->count; block++)
        if (survey->counts[block] > 0)
            tallies[count++] = (tally){ts_block_name(work->registry, block), survey->counts[block],
                                       is_unknown(work, block)};
    qsort(tallies, count, sizeof *tallies, by_name);
    for (size_t i = 0; i < count; i++) {
        if (found->count > 0 && by_name(&tallies[i], &tallies[found->count - 1]) == 0)
            tallies[found->count - 1].cells += tallies[i].cells;
        else
            tallies[found->count++] = tallies[i];
    }
    qsort(tallies, found->count, sizeof *tallies, by_cells);
}

static void write_tallies(json_writer *json, const char *key, const facts *found, bool only_unknown)
{
    json_open(json, key, '{');
    for (size_t i = 0; i < found->count; i++)
        if (found->tallies[i].is_unknown || !only_unknown)
            json_number(json, found->tallies[i].name, (double)found->tallies[i].cells);
    json_close(json, '}');
}

static void write_facts(const workspace *work, const facts *found)
{
    const ts_build *build = work->build;
    json_writer json = {0};
    json_open(&json, NULL, '{');
    json_string(&json, "format", ts_format_name(ts_build_format(build)));
    if (ts_build_format_version(build) != 0)
        json_number(&json, "version", ts_build_format_version(build));
    json_string(&json, "game", ts_registry_game(work->registry)->name);
    json_cell(&json, "min", found->area.min);
    json_cell(&json, "size", area_size(found->area));
    json_number(&json, "blocks", (double)found->blocks);
    if (ts_build_is_prefab(build) && work->definitions) {
        json_number(&json, "definitions", (double)found->prefab.definitions);
        json_number(&json, "multi_blocks", (double)found->prefab.multi_blocks);
        json_number(&json, "implied_cells", (double)found->prefab.implied_cells);
        json_number(&json, "overlaps", (double)found->prefab.overlaps);
    }
    write_tallies(&json, "counts", found, false);
    write_tallies(&json, "unknown", found, true);
    json_open(&json, "warnings", '[');
    if (work->definitions)
        json_warnings(&json, ts_definitions_warnings(work->definitions));
    json_warnings(&json, ts_build_warnings(build));
    json_close(&json, ']');
    json_close(&json, '}');
    json_finish(&json);
}

static void print_facts(const workspace *work, const facts *found)
{
    const ts_build *build = work->build;
    const char *format = ts_format_name(ts_build_format(build));
    ts_cell size = area_size(found->area);
    if (ts_build_format_version(build) != 0)
        print_line("format    %s, version %" PRIu32, format, ts_build_format_version(build));
    else
        print_line("format    %s", format);
    print_line("game      %s", ts_registry_game(work->registry)->name);
    print_line("size      %" PRId32 " x %" PRId32 " x %" PRId32 ", from %s", size.x, size.y, size.z,
               cell_phrase(found->area.min).text);
    print_line("blocks    %" PRIu64 ", of %s", found->blocks,
               count_phrase(found->count, "kind").text);
    if (ts_build_is_prefab(build) && work->definitions) {
        print_line("defined   %s", count_phrase(found->prefab.definitions, "block").text);
        print_line("multi     %s over %s, with %s",
                   count_phrase(found->prefab.multi_blocks, "block").text,
                   count_phrase(found->prefab.implied_cells, "more cell").text,
                   count_phrase(found->prefab.overlaps, "overlap").text);
    }
    if (lacks_definitions(work))
        print_line("defined   not checked; --game-dir brings the game's blocks and multi-blocks");
    for (size_t i = 0; i < found->count; i++)
        print_line("%12" PRIu64 "  %s%s", found->tallies[i].cells, found->tallies[i].name,
                   found->tallies[i].is_unknown ? "  (unknown)" : "");
}

static ts_status run_info(workspace *work, ts_error *error)
{
    ts_survey survey;
    facts found = {0};
    TRY(open_build(work, work->line->words[0], error));
    TRY(ts_build_survey(work->build, &survey, error));
    if (ts_build_is_prefab(work->build))
        TRY(ts_prefab_summarise(work->build, &found.prefab, error));
    report_build_warnings(work);

    found.area = is_terrain(work) ? survey.bounds : ts_build_area(work->build);
    if (area_size(found.area).x == 0)
        found.area = (ts_area){{0, 0, 0}, {-1, -1, -1}};
    found.blocks = survey.blocks;
    tally_by_name(work, &survey, &found);
    (has_flag(work->line, FLAG_JSON) ? write_facts : print_facts)(work, &found);
    free(found.tallies);
    return TS_OK;
}

const command info_command = {
    .name = "info",
    .usage = "BUILD",
    .summary = "Show a build's format, version, size and blocks",
    .details = "A build is a .schem, .litematic, .nbt, .schematic, .mcstructure or .tts file, a\n"
               "region file or a world's folder. Its format is told from its content.\n\n"
               "  trueshape info house.schem\n"
               "  trueshape info saves/Home --dimension nether --memory 256M --json\n",
    .fewest_words = 1,
    .most_words = 1,
    .flags = BUILD_FLAGS | WITH(JSON),
    .run = run_info,
};

/* convert and paste: read, change and write a build. */
#include "commands/commands.h"
#include "output/console.h"
#include "output/number.h"
#include "save.h"

enum { CONFLICTS_ON_REFUSAL = 10 };

static void print_saved(const ts_files *files)
{
    for (size_t i = 0; i < ts_files_count(files); i++) {
        const ts_file *file = &ts_files_items(files)[i];
        print_line("Wrote %s, %s.", file->name, count_phrase(file->size, "byte").text);
    }
}

/* Where a cell goes when a build that spans `whole` is mirrored and turned. */
static ts_cell turn_cell(ts_cell cell, ts_area whole, ts_mirror mirror, int32_t quarter_turns)
{
    ts_cell size = area_size(whole);
    int32_t x = cell.x - whole.min.x, z = cell.z - whole.min.z;
    x = mirror == TS_MIRROR_X ? size.x - 1 - x : x;
    z = mirror == TS_MIRROR_Z ? size.z - 1 - z : z;
    for (int32_t turn = 0; turn < quarter_turns; turn++) {
        int32_t turned_x = (turn % 2 ? size.x : size.z) - 1 - z;
        z = x;
        x = turned_x;
    }
    return (ts_cell){whole.min.x + x, cell.y, whole.min.z + z};
}

/* An --area that is still to be applied turns with the build. */
static ts_status turn_build(workspace *work, ts_mirror mirror, int32_t quarter_turns,
                            ts_error *error)
{
    ts_area whole = ts_build_area(work->build), *area = &work->chosen_area;
    int32_t turns = ts_build_is_prefab(work->build) ? (4 - quarter_turns) % 4 : quarter_turns;
    if (work->area && !is_terrain(work))
        *area = area_between(turn_cell(area->min, whole, mirror, turns),
                             turn_cell(area->max, whole, mirror, turns));
    ts_status status = ts_build_transform(work->build, mirror, quarter_turns, error);
    if (status != TS_OK)
        locate_error(error, "turning %s", work->line->words[0]);
    return status;
}

static ts_status run_convert(workspace *work, ts_error *error)
{
    const arguments *line = work->line;
    uint32_t mirror;
    int32_t quarter_turns;
    ts_files *files;
    TRY(flag_turn(line, &mirror, &quarter_turns, error));
    TRY(check_build_destination(work, line->words[1], error));
    work->crops = true;
    TRY(open_build(work, line->words[0], error));
    if (mirror != TS_MIRROR_NONE || quarter_turns != 0)
        TRY(turn_build(work, (ts_mirror)mirror, quarter_turns, error));
    const ts_warnings *warnings = ts_build_outcome(work->build)->warnings;
    report_warnings(warnings, 0);
    TRY(save_build(work, line->words[1], &files, error));

    if (has_flag(line, FLAG_JSON)) {
        json_writer json = {0};
        json_open(&json, NULL, '{');
        write_saved(&json, files, warnings);
        json_close(&json, '}');
        json_finish(&json);
    } else {
        print_saved(files);
    }
    ts_files_destroy(files);
    return TS_OK;
}

/* `files` is NULL if nothing was written. */
static void write_paste(const ts_outcome *outcome, const ts_files *files)
{
    json_writer json = {0};
    json_open(&json, NULL, '{');
    json_bool(&json, "ok", outcome->refusal == TS_REFUSAL_NONE);
    if (outcome->refusal != TS_REFUSAL_NONE)
        json_string(&json, "reason", ts_refusal_name((ts_refusal)outcome->refusal));
    json_number(&json, "blocks", (double)outcome->blocks);
    json_cells(&json, "conflicts", outcome->conflicts, outcome->conflict_count);
    write_saved(&json, files, outcome->warnings);
    json_close(&json, '}');
    json_finish(&json);
}

static void print_paste(const workspace *work, const ts_outcome *outcome, const ts_files *files)
{
    size_t count = outcome->conflict_count;
    if (files) {
        print_line("Pasted %s, with %s replaced.", count_phrase(outcome->blocks, "block").text,
                   count_phrase(count, "cell").text);
        print_saved(files);
        return;
    }
    print_line("The piece has %s, and %s.", count_phrase(outcome->blocks, "block").text,
               count_phrase(count, "conflict").text);
    bool lists_all = has_flag(work->line, FLAG_DRY_RUN) || count <= CONFLICTS_ON_REFUSAL;
    for (size_t i = 0; i < (lists_all ? count : CONFLICTS_ON_REFUSAL); i++) {
        ts_cell anchor = outcome->conflicts[i];
        ts_world_occupants(work->world, outcome->conflicts[i], &anchor, 1);
        ts_block block = ts_state_block(work->registry, ts_world_get(work->world, anchor));
        print_line("  %s  %s", cell_phrase(outcome->conflicts[i]).text,
                   ts_block_name(work->registry, block));
    }
    if (!lists_all)
        print_line("  and %zu more, which --dry-run lists", count - CONFLICTS_ON_REFUSAL);
}

static bool has_numeric_ids(const ts_registry *registry)
{
    uint32_t id, metadata;
    return ts_state_legacy_id(registry, ts_registry_air(registry), &id, &metadata);
}

/* Numeric ids cannot hold the blocks of a newer piece, so such a base takes the piece's game. */
static ts_status suit_base_to(workspace *work, const ts_registry *piece, ts_error *error)
{
    const ts_game *game = ts_registry_game(piece);
    if (!has_numeric_ids(work->registry) || has_numeric_ids(piece) ||
        game->edition != TS_EDITION_JAVA)
        return TS_OK;
    return reopen_build(work, work->line->words[0], game->name, error);
}

static ts_status paste_piece(workspace *work, ts_cell at, const ts_paste_options *options,
                             ts_error *error)
{
    ts_build *piece;
    TRY(load_piece(work, work->line->words[1], &piece, error));
    ts_status status = suit_base_to(work, ts_build_registry(piece), error);
    if (status == TS_OK)
        status = ts_build_paste(work->build, piece, at, options, error);
    ts_build_destroy(piece);
    if (status != TS_OK)
        locate_error(error, "pasting %s into %s", work->line->words[1], work->line->words[0]);
    return status;
}

static ts_status run_paste(workspace *work, ts_error *error)
{
    const arguments *line = work->line;
    ts_cell at;
    ts_paste_options options = {.size = sizeof options,
                                .replace = has_flag(line, FLAG_REPLACE),
                                .with_air = has_flag(line, FLAG_WITH_AIR),
                                .dry_run = has_flag(line, FLAG_DRY_RUN)};
    TRY(flag_cell(line, FLAG_AT, &at, error));
    TRY(flag_turn(line, &options.mirror, &options.quarter_turns, error));
    if (!options.dry_run && line->word_count < 3)
        return fail(error, BAD_USAGE, "paste needs a file to write, unless it is a --dry-run");
    if (!options.dry_run)
        TRY(check_build_destination(work, line->words[2], error));
    TRY(open_build(work, line->words[0], error));

    ts_status status = paste_piece(work, at, &options, error);
    if (status != TS_OK && status != TS_ERR_REFUSED)
        return status;
    const ts_outcome *outcome = ts_build_outcome(work->build);
    if (outcome->refusal == TS_REFUSAL_UNLOADED)
        return status;
    report_warnings(outcome->warnings, 0);
    ts_files *files = NULL;
    if (status == TS_OK && !options.dry_run)
        TRY(save_build(work, line->words[2], &files, error));
    if (has_flag(line, FLAG_JSON))
        write_paste(outcome, files);
    else
        print_paste(work, outcome, files);
    ts_files_destroy(files);
    if (status != TS_OK)
        advise(error, "--replace removes what is in the way");
    return status;
}

const command convert_command = {
    .name = "convert",
    .usage = "IN OUT",
    .summary = "Write a build in another format, turned or mirrored if you like",
    .details = "OUT's extension names the format: .schem, .litematic, .nbt, .tts or .glb. What\n"
               "that format cannot carry is reported.\n\n"
               "  trueshape convert house.litematic house.schem --rotate 90\n"
               "  trueshape convert saves/Home base.glb --area -40,-40,40,40\n",
    .fewest_words = 2,
    .most_words = 2,
    .flags = BUILD_FLAGS | WITH(JSON) | WITH(FORCE) | WITH(ROTATE) | WITH(MIRROR) |
             WITH(FORMAT_VERSION) | WITH(LAYER) | WITH(FLUIDS) | WITH(CUT),
    .run = run_convert,
};

const command paste_command = {
    .name = "paste",
    .usage = "BASE PIECE OUT --at X,Y,Z",
    .summary = "Put one build into another",
    .details = "If the piece would overlap a block, nothing is written and the exit status is 1,\n"
               "in a dry run too. The base grows to hold the piece.\n\n"
               "  trueshape paste town.schem well.schem new.schem --at 12,0,30 --rotate 180\n",
    .fewest_words = 2,
    .most_words = 3,
    .required = WITH(AT),
    .flags = BUILD_FLAGS | WITH(JSON) | WITH(FORCE) | WITH_ALL(ROTATE, FORMAT_VERSION),
    .run = run_paste,
};

#include "commands/commands.h"
#include "output/console.h"
#include "output/json.h"

static void write_entry(json_writer *json, const ts_prefab_entry *entry)
{
    json_break_line(json);
    json_open(json, NULL, '{');
    json_string(json, "name", entry->name);
    json_string(json, "dir", entry->dir);
    json_open(json, "size", '{');
    json_number(json, "x", entry->size.x);
    json_number(json, "y", entry->size.y);
    json_number(json, "z", entry->size.z);
    json_close(json, '}');
    json_number(json, "difficulty", entry->difficulty);
    json_string(json, "zoning", entry->zoning);
    json_string(json, "tags", entry->tags);
    json_string(json, "editorGroups", entry->editor_groups);
    json_number(json, "yOffset", entry->y_offset);
    json_bool(json, "hasPreview", entry->has_preview);
    json_number(json, "version", entry->version);
    json_string(json, "path", entry->path);
    json_close(json, '}');
}

static void write_index(const ts_prefab_index *index)
{
    json_writer json = {0};
    json_open(&json, NULL, '[');
    for (size_t i = 0; i < ts_prefab_index_count(index); i++)
        write_entry(&json, ts_prefab_index_item(index, i));
    json_close(&json, ']');
    json_finish(&json);
}

static ts_status run_index(workspace *work, ts_error *error)
{
    const arguments *line = work->line;
    ts_prefab_filter filter = {.size = sizeof filter,
                               .contains = line->values[FLAG_CONTAINS],
                               .dir = line->values[FLAG_FOLDER],
                               .tag = line->values[FLAG_TAG],
                               .zoning = line->values[FLAG_ZONING]};
    TRY(flag_bits(line, FLAG_DIFFICULTY, &filter.difficulties, error));
    TRY(load_definitions(work, error));
    filter.definitions = work->definitions;

    ts_prefab_index *index;
    TRY(ts_prefab_index_create(work->context, &filter, &index, error));
    ts_status status = ts_prefab_index_scan(index, line->words[0], error);
    report_warnings(ts_prefab_index_warnings(index), 0);
    if (status == TS_OK)
        write_index(index);
    ts_prefab_index_destroy(index);
    return status;
}

const command index_command = {
    .name = "index",
    .usage = "DIR",
    .summary = "List the 7 Days to Die prefabs in a folder, as a JSON array",
    .details = "Folders below it are searched too. A prefab that cannot be read gets a warning,\n"
               "and the scan goes on. Old prefabs need --game-dir for --contains.\n\n"
               "  trueshape index Data/Prefabs --contains cntGunSafe --difficulty 3-5\n",
    .fewest_words = 1,
    .most_words = 1,
    .flags = WITH_ALL(CONTAINS, DIFFICULTY) | WITH(GAME_DIR) | WITH(NO_MODS),
    .run = run_index,
};

/* Choosing the version that a palette comes from, without opening any. */
#include "blocks/match.h"
#include "blocks/versions.h"

#define NO_ENTRY UINT32_MAX

/* A palette's entries, chained by name. */
typedef struct palette_index {
    const tsi_named_state *entries;
    tsi_map last_by_name;
    uint32_t *previous;
} palette_index;

static void free_index(const ts_context *context, palette_index *index)
{
    tsi_map_free(&index->last_by_name);
    tsi_free(context, index->previous);
}

static ts_status index_palette(const ts_context *context, const tsi_named_state *palette,
                               size_t count, palette_index *index, ts_error *error)
{
    *index = (palette_index){.entries = palette, .last_by_name.keys.context = context};
    index->previous = tsi_alloc(context, count + 1, sizeof *index->previous);
    if (!index->previous)
        return tsi_fail_memory(error);
    for (size_t i = 0; i < count; i++) {
        tsi_text name = tsi_drop_namespace(palette[i].name);
        if (name.length == 0)
            continue;
        if (!tsi_map_find(&index->last_by_name, name.start, name.length, &index->previous[i]))
            index->previous[i] = NO_ENTRY;
        if (!tsi_map_put(&index->last_by_name, name.start, name.length, (uint32_t)i)) {
            free_index(context, index);
            return tsi_fail_memory(error);
        }
    }
    return TS_OK;
}

static bool knows_settings(const tsi_block *block, const tsi_named_state *named)
{
    for (size_t i = 0; i < named->setting_count; i++) {
        const tsi_setting *setting = &named->settings[i];
        int32_t index = tsi_block_find_property(block, setting->key.start, setting->key.length);
        if (index < 0 || tsi_property_find_value(&block->properties[index], setting->value.start,
                                                 setting->value.length) < 0)
            return false;
    }
    return true;
}

/* Java's score is the names known. Bedrock has moved much between names and properties, so there
 * an entry scores for its name, again if its settings are known, and again if they are all. */
static size_t score_version(const palette_index *index, const tsi_version *version, bool is_bedrock)
{
    size_t score = 0;
    for (const tsi_table_record *record = NULL; (record = tsi_next_record(version, record));) {
        const char *name = tsi_table_string(record->name);
        uint32_t entry;
        if (!tsi_map_find(&index->last_by_name, name, strlen(name), &entry))
            continue;
        score += !is_bedrock;
        const tsi_table_layout *layout = &tsi_table_layouts[record->layout];
        const tsi_block block = {.properties = &tsi_table_properties[layout->first_property],
                                 .property_count = layout->property_count};
        for (; is_bedrock && entry != NO_ENTRY; entry = index->previous[entry]) {
            const tsi_named_state *named = &index->entries[entry];
            score++;
            if (knows_settings(&block, named))
                score += named->setting_count == block.property_count ? 2 : 1;
        }
    }
    return score;
}

/* The best release of an edition. Of equals, the first from `wanted` on, else the newest. */
static const tsi_version *best_version(const palette_index *index, uint32_t edition,
                                       uint32_t wanted, size_t *best_score)
{
    const tsi_version *best = NULL;
    uint32_t best_release = 0;
    uint32_t scored_table = NO_ENTRY;
    size_t score = 0;
    for (size_t i = 0; i < tsi_table_version_count; i++) {
        const tsi_version *version = &tsi_table_versions[i];
        ts_game game;
        if (!tsi_parse_game(version->name, &game) || game.edition != edition ||
            tsi_game_is_legacy(&game))
            continue;
        if (version->table != scored_table)
            score = score_version(index, version, edition == TS_EDITION_BEDROCK);
        scored_table = version->table;
        if (!best || score > *best_score || (score == *best_score && best_release < wanted)) {
            best = version;
            best_release = game.release;
            *best_score = score;
        }
    }
    return best;
}

ts_status tsi_choose_java_game(const ts_context *context, int32_t data_version,
                               const tsi_named_state *palette, size_t count, const char **game,
                               ts_error *error)
{
    tsi_version_choice stamped;
    TSI_TRY(tsi_choose_version(tsi_table_versions, tsi_table_version_count,
                               tsi_game_for_data_version(data_version), &stamped, error));
    bool is_modern = !tsi_game_is_legacy(&stamped.game);
    palette_index index;
    TSI_TRY(index_palette(context, palette, count, &index, error));

    *game = stamped.game.name;
    size_t stamped_score = is_modern ? score_version(&index, stamped.version, false) : 0;
    if (!is_modern || stamped_score < index.last_by_name.count) {
        size_t score = 0;
        const tsi_version *best = best_version(
            &index, TS_EDITION_JAVA, is_modern ? stamped.game.release : UINT32_MAX, &score);
        if (best && (!is_modern || score > stamped_score))
            *game = best->name;
    }
    free_index(context, &index);
    return TS_OK;
}

ts_status tsi_choose_bedrock_game(const ts_context *context, const tsi_named_state *palette,
                                  size_t count, const char **game, ts_error *error)
{
    palette_index index;
    TSI_TRY(index_palette(context, palette, count, &index, error));
    size_t score = 0;
    const tsi_version *best = best_version(&index, TS_EDITION_BEDROCK, UINT32_MAX, &score);
    free_index(context, &index);
    *game = best ? best->name : NULL;
    return best ? TS_OK : tsi_fail(error, TS_ERR_UNSUPPORTED, "there are no Bedrock tables");
}

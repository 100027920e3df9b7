/* Between numeric ids with metadata and the states of 1.13, by minecraft-data's legacy.json. */
#include "blocks/match.h"
#include "blocks/tables.h"

/* The first entry whose key is not below `key`, or the end. */
static const tsi_legacy_state *first_from(uint32_t key)
{
    size_t low = 0;
    for (size_t high = tsi_table_legacy_state_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (tsi_table_legacy_states[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return &tsi_table_legacy_states[low];
}

/* A bit that the game does not read in metadata above those listed, or 0. */
static uint32_t idle_bit(const char *text)
{
    return strstr(text, "_door[") ? 4 : strstr(text, "_stairs[") || strstr(text, "snow[") ? 8 : 0;
}

bool tsi_legacy_modern_states(uint32_t id, const tsi_legacy_state *states[TSI_METADATA_COUNT])
{
    const tsi_legacy_state *end = tsi_table_legacy_states + tsi_table_legacy_state_count;
    const tsi_legacy_state *lowest = first_from(id * TSI_METADATA_COUNT), *entry = lowest;
    if (id > TSI_LEGACY_ID_LIMIT || entry == end || entry->key / TSI_METADATA_COUNT != id)
        return false;
    uint32_t idle = idle_bit(tsi_table_string(lowest->text));
    for (uint32_t i = 0; i < TSI_METADATA_COUNT; i++) {
        if (entry != end && entry->key == id * TSI_METADATA_COUNT + i)
            states[i] = entry++;
        else
            states[i] = i & idle ? states[i & ~idle] : lowest;
    }
    return true;
}

const char *tsi_legacy_modern_text(uint32_t id, uint32_t metadata)
{
    const tsi_legacy_state *states[TSI_METADATA_COUNT];
    return tsi_legacy_modern_states(id, states)
               ? tsi_table_string(states[metadata % TSI_METADATA_COUNT]->text)
               : NULL;
}

bool tsi_legacy_is_listed(uint32_t id, uint32_t metadata)
{
    uint32_t key = id * TSI_METADATA_COUNT + metadata;
    const tsi_legacy_state *entry = first_from(key);
    return entry != tsi_table_legacy_states + tsi_table_legacy_state_count && entry->key == key;
}

/* How well a listed state agrees with the settings. */
static int likeness(const tsi_named_state *listed, const tsi_named_state *named)
{
    const tsi_setting *settings = listed->settings;
    int score = 0;
    for (size_t i = 0; i < listed->setting_count; i++) {
        const tsi_setting *wanted = tsi_find_setting(named, settings[i].key);
        /* A door's half outweighs the rest, as each half stores only some of it. */
        if (wanted && tsi_text_equal(wanted->value, settings[i].value))
            score += tsi_text_is(wanted->key, "half") ? 2 * TSI_PROPERTY_LIMIT : 2;
        /* Of a slab, a lamp or a furnace, the plain one is meant unless the other is asked for. */
        else if (!wanted && (tsi_text_is(settings[i].value, "false") ||
                             tsi_text_is(settings[i].value, "bottom")))
            score++;
    }
    return score;
}

static uint32_t leniencies_of(const tsi_named_state *listed, const tsi_named_state *named)
{
    uint32_t leniencies = 1U << TSI_LENIENCY_RENAMED;
    for (size_t i = 0; i < named->setting_count; i++)
        if (!tsi_find_setting(listed, named->settings[i].key))
            leniencies |= 1U << TSI_LENIENCY_UNKNOWN_KEY;
    return leniencies;
}

bool tsi_match_legacy(const ts_registry *registry, const tsi_named_state *named,
                      const tsi_block *namesake, tsi_match *match)
{
    if (named->name.length == 0 || tsi_find_setting(named, tsi_text_of("meta")))
        return false;
    tsi_text name = tsi_name_in_1_13(named->name);
    int best = -1;
    for (size_t i = 0; i < tsi_table_legacy_state_count; i++) {
        const tsi_legacy_state *entry = &tsi_table_legacy_states[i];
        const char *text = tsi_table_string(entry->text);
        bool is_namesake = namesake && namesake->legacy_id == entry->key / TSI_METADATA_COUNT;
        tsi_setting settings[TSI_PROPERTY_LIMIT];
        tsi_named_state listed;
        if ((!is_namesake && strncmp(text, name.start, name.length) != 0) ||
            tsi_parse_state(tsi_text_of(text), settings, &listed, NULL) != TS_OK ||
            (!is_namesake && !tsi_text_equal(listed.name, name)))
            continue;
        /* Names such as grass and snow changed their meaning, and the old one wins a tie. */
        int score = 2 * likeness(&listed, named) + is_namesake;
        const tsi_block *block = tsi_state_entry(registry, entry->key);
        if (score > best && block && !block->is_unknown) {
            best = score;
            *match = (tsi_match){entry->key, leniencies_of(&listed, named)};
        }
    }
    return best >= 0;
}

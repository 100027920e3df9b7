/* Joining the volumes of two prefabs. Each kind is a table, stored as one list for each column. */
#include "base/cells.h"
#include "base/slice.h"
#include "formats/prefab/indexed.h"
#include "formats/prefab/volumes.h"

typedef struct column {
    int kind;
    char separator;
    const char *name;
    const char *usual; /* for a volume that has no entry */
    size_t width;      /* items for each volume */
} column;

#define GROUP_IDS "SleeperVolumeGroupId"

static const column columns[] = {
    {TSI_SLEEPER_VOLUMES, ',', GROUP_IDS, "0", 1},
    {TSI_SLEEPER_VOLUMES, ',', "SleeperVolumeGroup", "GroupGenericZombie,1,1", 3},
    {TSI_SLEEPER_VOLUMES, ',', "SleeperVolumeGameStageAdjust", "", 1},
    {TSI_SLEEPER_VOLUMES, ',', "SleeperIsLootVolume", "False", 1},
    {TSI_SLEEPER_VOLUMES, ',', "SleeperIsBossVolume", "False", 1},
    {TSI_SLEEPER_VOLUMES, ',', "SleeperIsQuestExclude", "False", 1},
    {TSI_SLEEPER_VOLUMES, ',', "SleeperVolumeFlags", "0", 1},
    {TSI_SLEEPER_VOLUMES, '#', "SleeperVolumeTriggeredBy", " ", 1},
    {TSI_TRIGGER_VOLUMES, '#', "TriggerVolumeTriggers", " ", 1},
    {TSI_MARKERS, ',', "POIMarkerGroup", "", 1},
    {TSI_MARKERS, '#', "POIMarkerTags", "", 1},
    {TSI_MARKERS, ',', "POIMarkerType", "None", 1},
    {TSI_MARKERS, ',', "POIMarkerPartToSpawn", "", 1},
    {TSI_MARKERS, ',', "POIMarkerPartRotations", "0", 1},
    {TSI_MARKERS, ',', "POIMarkerPartSpawnChance", "1", 1},
};

static size_t count_items(const char *text, char separator)
{
    tsi_slice list = tsi_slice_trim(tsi_slice_of(text));
    size_t count = 0;
    for (tsi_slice item; tsi_list_next(&list, separator, &item);)
        count += item.length > 0;
    return count;
}

static int32_t highest_number(const char *text)
{
    tsi_slice list = tsi_slice_of(text);
    int32_t highest = 0, number;
    for (tsi_slice item; tsi_list_next(&list, ',', &item);)
        if (tsi_slice_integer(item, &number))
            highest = tsi_max_i32(highest, number);
    return highest;
}

/* Writes exactly `volumes` entries, each followed by the separator. Numbers above 0 are raised by
 * `raise`. Old files have only the first item of a wide entry. */
static void put_entries(tsi_buffer *out, const column *how, const char *text, size_t volumes,
                        int32_t raise)
{
    tsi_slice list = tsi_slice_of(text);
    size_t given = count_items(text, how->separator) <= volumes ? 1 : how->width;
    for (size_t volume = 0; volume < volumes; volume++) {
        tsi_slice usual = tsi_slice_of(how->usual);
        for (size_t i = 0; i < how->width; i++) {
            tsi_slice fallback = usual, item = {"", 0};
            if (how->width > 1)
                tsi_list_next(&usual, how->separator, &fallback);
            if (i >= given || !tsi_list_next(&list, how->separator, &item) || item.length == 0)
                item = fallback;
            int32_t number;
            if (raise > 0 && tsi_slice_integer(item, &number) && number > 0)
                tsi_buffer_print(out, "%lld%c", (long long)number + raise, how->separator);
            else
                tsi_buffer_print(out, "%.*s%c", TSI_SLICE_ARGS(item), how->separator);
        }
    }
}

/* `more` has at least one volume. */
static ts_status join(tsi_notes *notes, const tsi_notes *more, const column *how,
                      const size_t volumes[2], ts_error *error)
{
    const char *first = tsi_notes_value(notes, how->name);
    const char *second = tsi_notes_value(more, how->name);
    if (!first && !second)
        return TS_OK;
    tsi_buffer out = {.context = notes->arena.context};
    put_entries(&out, how, first, volumes[0], 0);
    /* Volumes that share a group id wake together, so the two sets must not share any. */
    put_entries(&out, how, second, volumes[1],
                strcmp(how->name, GROUP_IDS) == 0 ? highest_number(first) : 0);
    ts_status status = tsi_buffer_status(&out, error);
    if (status == TS_OK && out.size > 0) {
        out.bytes[out.size - 1] = '\0';
        status = tsi_notes_set(notes, how->name, (const char *)out.bytes, error);
    }
    tsi_buffer_free(&out);
    return status;
}

static ts_status add_kind(tsi_notes *notes, const tsi_notes *more, int kind, ts_error *error)
{
    const tsi_volume_kind *names = &tsi_volume_kinds[kind];
    const size_t volumes[2] = {count_items(tsi_notes_value(notes, names->starts), '#'),
                               count_items(tsi_notes_value(more, names->starts), '#')};
    if (volumes[1] == 0)
        return TS_OK;
    TSI_TRY(join(notes, more, &(column){kind, '#', names->sizes, "0, 0, 0", 1}, volumes, error));
    TSI_TRY(join(notes, more, &(column){kind, '#', names->starts, "0, 0, 0", 1}, volumes, error));
    for (size_t i = 0; i < TSI_COUNT_OF(columns); i++)
        if (columns[i].kind == kind)
            TSI_TRY(join(notes, more, &columns[i], volumes, error));
    return TS_OK;
}

ts_status tsi_volumes_add(tsi_notes *notes, const tsi_notes *more, ts_error *error)
{
    if (notes->is_sealed)
        return TS_OK;
    for (int kind = 0; kind < TSI_VOLUME_KIND_COUNT; kind++)
        TSI_TRY(add_kind(notes, more, kind, error));
    return tsi_indexed_add(notes, more, error);
}

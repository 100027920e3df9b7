/* Moving the places in a prefab's .xml. Only the digits change, so moving back restores the text.
 */
#include "formats/prefab/volumes.h"

#include "base/cells.h"
#include "base/slice.h"
#include "formats/prefab/indexed.h"

const tsi_volume_kind tsi_volume_kinds[TSI_VOLUME_KIND_COUNT] = {
    [TSI_SLEEPER_VOLUMES] = {"SleeperVolumeStart", "SleeperVolumeSize"},
    [TSI_TRIGGER_VOLUMES] = {"TriggerVolumeStart", "TriggerVolumeSize"},
    [TSI_MARKERS] = {"POIMarkerStart", "POIMarkerSize"},
    {"InfoVolumeStart", "InfoVolumeSize"},
    {"TeleportVolumeStart", "TeleportVolumeSize"},
    {"WallVolumeStart", "WallVolumeSize"},
};

#define SEPARATORS " \t\r\n,#()"

/* The whole numbers in a property's value. */
typedef struct numbers {
    uint32_t note;
    bool is_valid; /* also if there is no such property */
    TSI_ARRAY(int64_t) list;
} numbers;

typedef struct mover {
    tsi_notes *notes;
    const ts_build *build;
    const tsi_transform *transform;
    ts_warnings *warnings;
    numbers first, second;
    ts_error *error;
} mover;

static tsi_slice next_token(const char **text)
{
    *text += strspn(*text, SEPARATORS);
    tsi_slice token = {*text, strcspn(*text, SEPARATORS)};
    *text += token.length;
    return token;
}

static ts_status load_note(mover *work, uint32_t note, numbers *found)
{
    found->note = note;
    found->is_valid = true;
    found->list.count = 0;
    const char *text = note == TSI_NO_NOTE ? "" : work->notes->items.items[note].value;
    for (tsi_slice token; found->is_valid && (token = next_token(&text)).length > 0;) {
        int32_t value = 0;
        found->is_valid = tsi_slice_integer(token, &value);
        if (!TSI_PUSH(work->notes->arena.context, &found->list, value))
            return tsi_fail_memory(work->error);
    }
    return TS_OK;
}

static ts_status load(mover *work, const char *name, numbers *found)
{
    return load_note(work, tsi_notes_find(work->notes, TSI_ROOT_NOTE, name, false), found);
}

static ts_status store(mover *work, const numbers *values)
{
    if (values->list.count == 0)
        return TS_OK;
    tsi_buffer out = {.context = work->notes->arena.context};
    const char *text = work->notes->items.items[values->note].value;
    for (size_t i = 0; i < values->list.count; i++) {
        const char *gap = text;
        tsi_slice token = next_token(&text);
        tsi_buffer_print(&out, "%.*s%lld", (int)(token.text - gap), gap,
                         (long long)values->list.items[i]);
    }
    tsi_buffer_print(&out, "%s", text);
    ts_status status = tsi_buffer_status(&out, work->error);
    if (status == TS_OK)
        status = tsi_notes_change(work->notes, values->note, (const char *)out.bytes, work->error);
    tsi_buffer_free(&out);
    return status;
}

static ts_status leave(mover *work, const char *name)
{
    tsi_warn(work->warnings, "%s in the prefab's .xml is not understood, and was not moved", name);
    return TS_OK;
}

static void turn_size(const mover *work, int64_t size[3])
{
    if (work->transform->quarter_turns % 2 == 0)
        return;
    int64_t x = size[0];
    size[0] = size[2];
    size[2] = x;
}

static void move_box(const mover *work, int64_t start[3], int64_t size[3])
{
    double corner[3], inward[3];
    for (int axis = 0; axis < 3; axis++) {
        corner[axis] = (double)start[axis];
        inward[axis] = corner[axis] + 1;
    }
    tsi_transform_point(work->build, work->transform, corner);
    tsi_transform_point(work->build, work->transform, inward);
    turn_size(work, size);
    for (int axis = 0; axis < 3; axis++)
        start[axis] = (int64_t)corner[axis] - (inward[axis] < corner[axis] ? size[axis] : 0);
}

static ts_status move_volumes(mover *work, const tsi_volume_kind *kind)
{
    numbers *starts = &work->first, *sizes = &work->second;
    TSI_TRY(load(work, kind->starts, starts));
    TSI_TRY(load(work, kind->sizes, sizes));
    if (!starts->is_valid || !sizes->is_valid || starts->list.count != sizes->list.count ||
        starts->list.count % 3 != 0)
        return leave(work, kind->starts);
    for (size_t i = 0; i < starts->list.count; i += 3)
        move_box(work, starts->list.items + i, sizes->list.items + i);
    TSI_TRY(store(work, starts));
    return store(work, sizes);
}

static ts_status move_indexed_block(mover *work, uint32_t note)
{
    TSI_TRY(load_note(work, note, &work->first));
    if (!work->first.is_valid || work->first.list.count != 3)
        return leave(work, "an entry of " TSI_INDEXED_BLOCKS);
    move_box(work, work->first.list.items, (int64_t[3]){1, 1, 1});
    return store(work, &work->first);
}

/* Facings count quarter turns from the north-south line, clockwise if `sense` is 1. */
static ts_status turn_facings(mover *work, const char *name, int sense)
{
    const tsi_transform *how = work->transform;
    TSI_TRY(load(work, name, &work->first));
    if (!work->first.is_valid)
        return leave(work, name);
    for (size_t i = 0; i < work->first.list.count; i++) {
        int64_t facing = work->first.list.items[i];
        if (how->mirror != TS_MIRROR_NONE)
            facing = (how->mirror == TS_MIRROR_Z ? 2 : 0) - facing;
        work->first.list.items[i] = ((facing + sense * (int64_t)how->quarter_turns) % 4 + 4) % 4;
    }
    return store(work, &work->first);
}

static ts_status turn_the_rest(mover *work)
{
    const char *parts = tsi_notes_value(work->notes, "POIMarkerPartToSpawn");
    if (work->transform->mirror != TS_MIRROR_NONE && parts && next_token(&parts).length > 0)
        tsi_warn(work->warnings, "the parts that markers spawn are other prefabs, so they are "
                                 "moved and turned but not mirrored");
    TSI_TRY(turn_facings(work, "RotationToFaceNorth", 1));
    TSI_TRY(turn_facings(work, "POIMarkerPartRotations", -1));
    TSI_TRY(load(work, "TraderAreaProtect", &work->first));
    if (!work->first.is_valid || work->first.list.count % 3 != 0)
        return leave(work, "TraderAreaProtect");
    if (work->first.list.count > 0)
        turn_size(work, work->first.list.items);
    return store(work, &work->first);
}

static ts_status move_all(mover *work)
{
    for (int kind = 0; kind < TSI_VOLUME_KIND_COUNT; kind++)
        TSI_TRY(move_volumes(work, &tsi_volume_kinds[kind]));
    for (uint32_t i = 0; i < work->notes->items.count; i++)
        if (tsi_is_indexed_cell(work->notes, i))
            TSI_TRY(move_indexed_block(work, i));
    bool turns = work->transform->quarter_turns % 4 || work->transform->mirror != TS_MIRROR_NONE;
    return turns ? turn_the_rest(work) : TS_OK;
}

static ts_status finish(mover *work, ts_status status)
{
    TSI_ARRAY_FREE(work->notes->arena.context, &work->first.list);
    TSI_ARRAY_FREE(work->notes->arena.context, &work->second.list);
    return status;
}

ts_status tsi_volumes_move(tsi_notes *notes, const ts_build *build, const tsi_transform *transform,
                           ts_warnings *warnings, ts_error *error)
{
    mover work = {notes, build, transform, warnings, .error = error};
    if (notes->is_sealed)
        tsi_warn(warnings, "the volumes in the prefab's .xml were not moved, for lack of an XML "
                           "codec");
    return finish(&work, move_all(&work));
}

static ts_status fit(mover *work, ts_area area)
{
    numbers *found = &work->first;
    TSI_TRY(load(work, "PrefabSize", found));
    if (found->is_valid && found->list.count == 3) {
        found->list.items[0] = area.max.x - area.min.x + 1;
        found->list.items[1] = area.max.y - area.min.y + 1;
        found->list.items[2] = area.max.z - area.min.z + 1;
        TSI_TRY(store(work, found));
    }
    /* The ground stays at the height it had, though no prefab can float above it. */
    if (area.min.y < 0 && !tsi_notes_value(work->notes, "YOffset"))
        TSI_TRY(tsi_notes_set(work->notes, "YOffset", "0", work->error));
    TSI_TRY(load(work, "YOffset", found));
    if (area.min.y == 0 || !found->is_valid || found->list.count != 1)
        return TS_OK;
    int64_t offset = found->list.items[0] + area.min.y;
    found->list.items[0] = offset < 0 ? offset : 0;
    return store(work, found);
}

ts_status tsi_volumes_fit(tsi_notes *notes, ts_area area, ts_error *error)
{
    mover work = {notes, .error = error};
    return notes->is_sealed ? TS_OK : finish(&work, fit(&work, area));
}

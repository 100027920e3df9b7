/* Questions about a prefab. */
#include "base/cells.h"
#include "base/slice.h"
#include "formats/prefab/cargo.h"
#include "trueshape/definitions.h"

static ts_status refuse_other_game(ts_error *error)
{
    return tsi_fail(error, TS_ERR_ARGUMENT, "the build is not a 7 Days to Die prefab");
}

bool ts_build_is_prefab(const ts_build *build)
{
    return tsi_prefab_of(build) != NULL;
}

typedef struct visitor {
    const ts_build *build;
    ts_prefab_cell_fn *visit;
    void *user;
    ts_prefab_cell last;
} visitor;

static bool visit_cell(void *user, ts_cell cell, ts_state state)
{
    visitor *work = user;
    const ts_registry *registry = work->build->registry;
    const tsi_names *names = &tsi_prefab_of(work->build)->names;
    if (!work->last.name || work->last.state != state) {
        const char *name = ts_block_name(registry, ts_state_block(registry, state));
        work->last = (ts_prefab_cell){.state = state,
                                      .id = tsi_names_id(names, name),
                                      .rotation = ts_state_rotation(registry, state),
                                      .name = name};
    }
    ts_prefab_cell shown = work->last;
    shown.cell = cell;
    tsi_span data = tsi_build_data(work->build, cell, TSI_CHANNEL_META);
    uint32_t second = data.bytes ? tsi_get_le(data.bytes + offsetof(tsi_cell_meta, id), 2) : 0;
    if (second && tsi_names_agree(names, second, shown.name))
        shown.id = second;
    return work->visit(work->user, &shown);
}

void ts_prefab_visit(const ts_build *build, ts_prefab_cell_fn *visit, void *user)
{
    if (ts_build_is_prefab(build))
        ts_build_visit(build, visit_cell, &(visitor){build, visit, user});
}

const char *ts_prefab_property(const ts_build *build, const char *name)
{
    return ts_build_is_prefab(build) ? tsi_notes_value(&tsi_prefab_of(build)->notes, name) : NULL;
}

ts_status ts_prefab_set_property(ts_build *build, const char *name, const char *value,
                                 ts_error *error)
{
    tsi_prefab *prefab = tsi_prefab_of(build);
    if (!prefab)
        return refuse_other_game(error);
    if (!name || !name[0] || !value || !tsi_notes_can_hold(name) || !tsi_notes_can_hold(value))
        return tsi_fail(error, TS_ERR_ARGUMENT,
                        "a property needs a name and a value, in UTF-8 without control characters");
    if (prefab->notes.is_sealed)
        return tsi_fail(error, TS_ERR_UNSUPPORTED, "changing a prefab's .xml needs an XML codec");
    return tsi_notes_set(&prefab->notes, name, value, error);
}

int32_t ts_prefab_y_offset(const ts_build *build)
{
    int32_t offset;
    return tsi_slice_integer(tsi_slice_of(ts_prefab_property(build, "YOffset")), &offset) ? offset
                                                                                          : 0;
}

enum { REPORTED_OVERLAPS = 10 };

typedef struct survey {
    const ts_build *build;
    ts_prefab_summary summary;
    ts_warnings *warnings; /* NULL for none */
    const char *file_name;
    uint64_t clashes;
} survey;

static const char *name_at(const ts_build *build, ts_cell cell)
{
    return ts_block_name(build->registry,
                         ts_state_block(build->registry, ts_world_get(build->world, cell)));
}

static void survey_covered_cell(survey *work, ts_cell anchor, ts_cell cell)
{
    ts_cell anchors[2];
    size_t count = ts_world_occupants(work->build->world, cell, anchors, 2);
    size_t stored = count > 0 && tsi_cell_equal(anchors[0], cell);
    /* The first multi-block over a cell counts it, so that it is counted once. */
    if (count <= stored || !tsi_cell_equal(anchors[stored], anchor))
        return;
    work->summary.implied_cells++;
    work->summary.overlaps += stored;
    work->summary.shared_cells += count - stored > 1;
    if (count > 1 && work->warnings && work->clashes++ < REPORTED_OVERLAPS)
        tsi_warn(work->warnings, "%s: cell %d,%d,%d: the multi-block %s at %d,%d,%d overlaps %s",
                 work->file_name, (int)cell.x, (int)cell.y, (int)cell.z,
                 name_at(work->build, anchor), (int)anchor.x, (int)anchor.y, (int)anchor.z,
                 name_at(work->build, anchors[1 - stored]));
}

static bool survey_cell(void *user, ts_cell anchor, ts_state state)
{
    survey *work = user;
    size_t count;
    const ts_cell *offsets = ts_state_footprint(work->build->registry, state, &count);
    work->summary.multi_blocks += count > 0;
    for (size_t i = 0; i < count; i++) {
        ts_cell cell = tsi_cell_add(anchor, offsets[i]);
        if (tsi_area_contains(work->build->area, cell))
            survey_covered_cell(work, anchor, cell);
    }
    return true;
}

ts_status ts_prefab_summarise(const ts_build *build, ts_prefab_summary *summary, ts_error *error)
{
    if (!ts_build_is_prefab(build))
        return refuse_other_game(error);
    survey work = {build};
    work.summary.definitions = build->definitions ? ts_definitions_count(build->definitions) : 0;
    ts_build_visit(build, survey_cell, &work);
    *summary = work.summary;
    return TS_OK;
}

void tsi_prefab_report_overlaps(ts_build *build, const char *file_name)
{
    survey work = {build, .warnings = &build->warnings, .file_name = file_name};
    ts_build_visit(build, survey_cell, &work);
    if (work.clashes > REPORTED_OVERLAPS)
        tsi_warn(&build->warnings, "%s: multi-blocks overlap in %llu more cells", file_name,
                 (unsigned long long)(work.clashes - REPORTED_OVERLAPS));
}

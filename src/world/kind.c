#include "world/kind.h"

#include "base/cells.h"
#include "world/visits.h"

#include <string.h>

enum { PAGE_STATES = 16 };

static const double no_shift[TS_LAYER_COUNT][3];

/* The key of a kind in place. Keys of kinds with guests are lists of tsi_guest whose first offset
 * is zero, and `nonzero` lies over that offset, so the two sorts never meet. */
typedef struct placed_key {
    const tsi_kind *plain;
    uint32_t nonzero, column;
    const ts_shape *shapes[TS_LAYER_COUNT];
} placed_key;

tsi_kinds tsi_kinds_start(const ts_registry *registry)
{
    const ts_context *context = tsi_registry_context(registry);
    return (tsi_kinds){
        .registry = registry, .arena.context = context, .numbers.keys.context = context};
}

void tsi_kinds_free(tsi_kinds *kinds)
{
    const ts_context *context = kinds->arena.context;
    TSI_ARRAY_FREE(context, &kinds->all);
    TSI_ARRAY_FREE(context, &kinds->pages);
    TSI_ARRAY_FREE(context, &kinds->scratch);
    tsi_map_free(&kinds->numbers);
    tsi_arena_free(&kinds->arena);
}

size_t tsi_kinds_bytes(const tsi_kinds *kinds)
{
    return kinds->arena.bytes + tsi_map_bytes(&kinds->numbers) +
           (kinds->all.capacity + kinds->pages.capacity) * sizeof(void *) +
           kinds->scratch.capacity * sizeof(tsi_guest);
}

static void set_marks(tsi_kind *kind)
{
    unsigned guests = 0, marks = 0, boxes = 0, cubes = 0, open = 0;
    for (uint32_t i = 0; i < kind->visit_count; i++)
        open |= kind->visits[i].layers;
    for (uint32_t i = 0; i < kind->guest_count; i++)
        guests |= kind->guests[i].layers;
    for (int layer = 0; layer < TS_LAYER_COUNT; layer++) {
        const tsi_layer_info *info = &kind->info.layers[layer];
        marks |= (unsigned)(info->shape->box_count > 0 || info->case_count > 0) << layer;
        boxes |= (unsigned)(info->shape->box_count == 1) << layer;
        cubes |= (unsigned)(info->shape->is_full_cube && info->shift_limit == 0) << layer;
        open |= (unsigned)(info->case_count > 0) << layer;
    }
    kind->contained = (uint8_t)~(open | guests);
    kind->lone_boxes = (uint8_t)(boxes & kind->contained);
    kind->lone_cubes = (uint8_t)(cubes & kind->contained);
    marks |= (kind->lone_cubes >> TS_LAYER_COLLISION & 1U) << TSI_BITMAP_CUBES;
    /* A quick tick finds open trapdoors among the cells with boxes that are not cubes. */
    const tsi_traits *traits = &kind->info.traits;
    bool hides = (traits->flags & TSI_TRAIT_OPEN_TRAPDOOR) &&
                 (marks >> TS_LAYER_COLLISION & 1) == (marks >> TSI_BITMAP_CUBES & 1);
    marks |= (unsigned)(tsi_traits_affect_tick(traits) || hides) << TSI_BITMAP_TRAITS;
    kind->marks = (uint8_t)(marks | guests);
}

/* False if memory ran out. */
static bool find_hull(tsi_arena *arena, tsi_kind *kind, int layer)
{
    static const ts_box whole_cell = {{0, 0, 0}, {1, 1, 1}};
    const tsi_layer_info *info = &kind->info.layers[layer];
    if (!(kind->contained >> layer & 1)) {
        kind->hulls[layer] = &whole_cell;
    } else if (kind->alone != kind) {
        kind->hulls[layer] = kind->alone->hulls[layer];
    } else if (kind->is_shifted && info->shift_limit > 0) {
        const double *shift = kind->shift[layer];
        ts_box hull = tsi_box_moved(&info->shape->bounds, shift[0], shift[1], shift[2]);
        kind->hulls[layer] = tsi_arena_copy(arena, &hull, 1, sizeof hull);
    } else {
        kind->hulls[layer] = &info->shape->bounds;
    }
    return kind->hulls[layer] != NULL;
}

/* Copies a draft into the arena and works out what follows from it. */
static const tsi_kind *complete(tsi_kinds *kinds, const tsi_kind *draft)
{
    tsi_kind *kind = tsi_arena_copy(&kinds->arena, draft, 1, sizeof *draft);
    if (!kind)
        return NULL;
    if (kind->guest_count == 0) {
        kind->alone = kind;
        if (!tsi_find_visits(&kinds->arena, kind))
            return NULL;
    }
    set_marks(kind);
    for (int layer = 0; layer < TS_LAYER_COUNT; layer++)
        if (!find_hull(&kinds->arena, kind, layer))
            return NULL;
    return tsi_find_lattice_boxes(&kinds->arena, kind) ? kind : NULL;
}

static const tsi_kind *find(const tsi_kinds *kinds, const void *key, size_t size)
{
    uint32_t number;
    return tsi_map_find(&kinds->numbers, key, size, &number) ? kinds->all.items[number] : NULL;
}

static const tsi_kind *intern(tsi_kinds *kinds, const void *key, size_t size, const tsi_kind *draft)
{
    const tsi_kind *kind = complete(kinds, draft);
    if (!kind || !TSI_PUSH(kinds->arena.context, &kinds->all, kind))
        return NULL;
    return tsi_map_put(&kinds->numbers, key, size, (uint32_t)kinds->all.count - 1) ? kind : NULL;
}

static bool shifts_by_position(const tsi_state_info *info)
{
    return info->layers[TS_LAYER_SELECTION].shift_limit > 0 ||
           info->layers[TS_LAYER_COLLISION].shift_limit > 0;
}

const tsi_kind *tsi_kind_of_state(tsi_kinds *kinds, ts_state state)
{
    while (kinds->pages.count <= state / PAGE_STATES)
        if (!TSI_PUSH(kinds->arena.context, &kinds->pages, NULL))
            return NULL;
    const tsi_kind ***page = &kinds->pages.items[state / PAGE_STATES];
    if (!*page)
        *page = (const tsi_kind **)tsi_arena_alloc(&kinds->arena, PAGE_STATES, sizeof(void *));
    if (!*page)
        return NULL;

    const tsi_kind **known = &(*page)[state % PAGE_STATES];
    if (!*known) {
        tsi_kind draft = {.state = state,
                          .shift = no_shift,
                          .info = tsi_registry_describe(kinds->registry, state)};
        const tsi_state_info *info = &draft.info;
        draft.varies = info->reads_neighbours || info->has_callback || shifts_by_position(info);
        kinds->any_reads_neighbours |= info->reads_neighbours;
        kinds->any_has_callback |= info->has_callback;
        *known = complete(kinds, &draft);
    }
    return *known;
}

/* The game's hash of a column: the x shift in bits 0 to 3 and the z shift in bits 8 to 11. */
static uint32_t column_hash(ts_cell cell)
{
    uint32_t hash = ((uint32_t)cell.x * 3129871U) ^ ((uint32_t)cell.z * 116129781U);
    return ((hash * hash * 42317861U + hash * 11U) >> 16) & 0x0f0f;
}

static double shift_of(uint32_t sixteenth, double limit)
{
    double shift = ((double)((float)sixteenth / 15.0F) - 0.5) * 0.5;
    return shift < -limit ? -limit : shift > limit ? limit : shift;
}

const tsi_kind *tsi_kind_in_place(tsi_kinds *kinds, const tsi_kind *plain,
                                  const ts_shape *const shapes[TS_LAYER_COUNT], ts_cell cell)
{
    bool shifted = shifts_by_position(&plain->info);
    placed_key key = {plain, 1, shifted ? column_hash(cell) : 0, {shapes[0], shapes[1]}};
    const tsi_kind *known = find(kinds, &key, sizeof key);
    if (known)
        return known;

    tsi_kind draft = *plain;
    double shift[TS_LAYER_COUNT][3] = {{0}};
    draft.is_shifted = shifted;
    for (int layer = 0; layer < TS_LAYER_COUNT; layer++) {
        tsi_layer_info *info = &draft.info.layers[layer];
        info->shape = shapes[layer];
        if (info->shift_limit > 0) {
            shift[layer][0] = shift_of(key.column & 15, info->shift_limit);
            shift[layer][2] = shift_of(key.column >> 8, info->shift_limit);
        }
    }
    if (shifted)
        draft.shift = (const double(*)[3])tsi_arena_copy(&kinds->arena, shift, 1, sizeof shift);
    return draft.shift ? intern(kinds, &key, sizeof key, &draft) : NULL;
}

/* The block of `alone` with the guests of `host`, less any from `changed->offset`, and with
 * `changed` if it has a kind. */
static const tsi_kind *with_guests(tsi_kinds *kinds, const tsi_kind *alone, const tsi_kind *host,
                                   const tsi_guest *changed)
{
    if (!TSI_RESERVE(kinds->arena.context, &kinds->scratch, (size_t)host->guest_count + 2))
        return NULL;
    tsi_guest *key = kinds->scratch.items;
    uint32_t length = 0, next = 0;
    key[length++] = (tsi_guest){.kind = alone};
    while (next < host->guest_count && tsi_cell_before(host->guests[next].offset, changed->offset))
        key[length++] = host->guests[next++];
    if (changed->kind)
        key[length++] = *changed;
    for (; next < host->guest_count; next++)
        if (!tsi_cell_equal(host->guests[next].offset, changed->offset))
            key[length++] = host->guests[next];
    if (length == 1)
        return alone;

    const tsi_kind *known = find(kinds, key, length * sizeof *key);
    if (known)
        return known;
    tsi_kind draft = *alone;
    draft.guest_count = length - 1;
    draft.guests = tsi_arena_copy(&kinds->arena, key + 1, length - 1, sizeof *key);
    return draft.guests ? intern(kinds, key, length * sizeof *key, &draft) : NULL;
}

const tsi_kind *tsi_kind_rehoused(tsi_kinds *kinds, const tsi_kind *alone, const tsi_kind *host)
{
    return host->guest_count == 0 ? alone : with_guests(kinds, alone, host, &(tsi_guest){0});
}

const tsi_kind *tsi_kind_with_guest(tsi_kinds *kinds, const tsi_kind *host, tsi_guest guest)
{
    return with_guests(kinds, host->alone, host, &guest);
}

const tsi_kind *tsi_kind_without_guest(tsi_kinds *kinds, const tsi_kind *host, ts_cell offset)
{
    return with_guests(kinds, host->alone, host, &(tsi_guest){.offset = offset});
}

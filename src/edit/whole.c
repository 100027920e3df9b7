#include "edit/whole.h"

#include "edit/properties.h"

/* A property with one value in the first half and another in the second. */
typedef struct pairing {
    const char *key, *first, *second;
    bool lies_flat; /* the second half is towards `facing`, not above */
} pairing;

static const pairing pairings[] = {{"half", "lower", "upper", false},
                                   {"upper_block_bit", "0", "1", false},
                                   {"part", "foot", "head", true}};

static bool find_pairing(const tsi_properties *properties, const pairing **pair, ts_face *towards)
{
    for (size_t i = 0; i < TSI_COUNT_OF(pairings); i++) {
        *pair = &pairings[i];
        tsi_slice value = tsi_properties_value(properties, pairings[i].key);
        bool is_second = tsi_slice_is(value, pairings[i].second);
        if (!is_second && !tsi_slice_is(value, pairings[i].first))
            continue;
        *towards = TS_FACE_UP;
        if (pairings[i].lies_flat &&
            !tsi_compass_face(tsi_properties_value(properties, "facing"), towards))
            return false;
        *towards = is_second ? tsi_face_opposite(*towards) : *towards;
        return true;
    }
    return false;
}

/* Before 1.13 the upper halves of doors and plants do not repeat what the lower ones hold. */
static ts_state legacy_upper_or_lower(const ts_registry *registry, ts_state state)
{
    enum { UPPER_HALF = 8 };
    ts_state first = tsi_state_entry(registry, state)->first_state;
    if (registry->game.edition != TS_EDITION_JAVA)
        return first + ((state - first) ^ UPPER_HALF);
    return state - first < UPPER_HALF ? first + UPPER_HALF : first;
}

bool tsi_other_half(const ts_registry *registry, ts_cell cell, ts_state state, tsi_half *other)
{
    tsi_properties properties;
    const pairing *pair;
    ts_face towards;
    tsi_properties_read(registry, state, &properties);
    /* A pitcher crop is planted one cell high. */
    if (!find_pairing(&properties, &pair, &towards) || tsi_name_is_any(properties.name, "crop"))
        return false;

    bool is_first = tsi_slice_is(tsi_properties_value(&properties, pair->key), pair->first);
    tsi_properties_set(&properties, pair->key, is_first ? pair->second : pair->first);
    other->cell = ts_cell_beside(cell, towards);
    other->state = tsi_state_entry(registry, state)->legacy_id >= 0 && !pair->lies_flat
                       ? legacy_upper_or_lower(registry, state)
                       : tsi_properties_nearest(registry, state, &properties);
    return other->state != state;
}

bool tsi_other_half_in(const ts_world *world, ts_cell cell, tsi_half *other)
{
    const ts_registry *registry = ts_world_registry(world);
    ts_state state = ts_world_get(world, cell);
    tsi_half back;
    if (!tsi_other_half(registry, cell, state, other))
        return false;
    other->state = ts_world_get(world, other->cell);
    return ts_state_block(registry, other->state) == ts_state_block(registry, state) &&
           tsi_other_half(registry, other->cell, other->state, &back) &&
           tsi_cell_equal(back.cell, cell);
}

ts_status tsi_list_occupants(const ts_build *build, ts_cell cell, tsi_cell_list *anchors,
                             ts_error *error)
{
    anchors->count = 0;
    size_t count = ts_world_occupants(build->world, cell, anchors->items, anchors->capacity);
    if (count > anchors->capacity) {
        if (!TSI_RESERVE(build->context, anchors, count))
            return tsi_fail_memory(error);
        ts_world_occupants(build->world, cell, anchors->items, count);
    }
    anchors->count = count;
    return TS_OK;
}

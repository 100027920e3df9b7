/* A Minecraft state's name and properties, in the words of 1.13 and later. A state from before
 * then answers as its modern counterpart. */
#ifndef TSI_EDIT_PROPERTIES_H
#define TSI_EDIT_PROPERTIES_H

#include "blocks/lookup.h"
#include "edit/compass.h"

typedef struct tsi_properties {
    tsi_slice name; /* with its namespace, if it has one */
    tsi_slice keys[TSI_PROPERTY_LIMIT], values[TSI_PROPERTY_LIMIT];
    size_t count;
} tsi_properties;

void tsi_properties_read(const ts_registry *registry, ts_state state, tsi_properties *properties);
/* Empty if there is no such key. */
tsi_slice tsi_properties_value(const tsi_properties *properties, const char *key);
/* Does nothing if there is no such key. The text is not copied. */
void tsi_properties_set(tsi_properties *properties, const char *key, const char *value);

/* The state of the same block that comes nearest to these properties, which were read from
 * `state` and then altered. */
ts_state tsi_properties_nearest(const ts_registry *registry, ts_state state,
                                const tsi_properties *wanted);

/* The state that these properties name, as tsi_lookup_state finds or adds it. */
ts_status tsi_properties_add(ts_registry *registry, const tsi_properties *properties,
                             tsi_lookup_tally *tally, ts_state *state, ts_error *error);

/* The name without its namespace. */
tsi_slice tsi_short_name(const ts_registry *registry, ts_state state);
/* Whether the name's last words are any in a list such as "torch fence_gate". */
bool tsi_name_is_any(tsi_slice name, const char *kinds);

static inline bool tsi_state_has(const ts_registry *registry, ts_state state, const char *key,
                                 const char *value)
{
    return tsi_slice_is(tsi_slice_of(ts_state_value(registry, state, key)), value);
}

/* The state as it was if the block has no such key or value. */
static inline ts_state tsi_state_with(const ts_registry *registry, ts_state state, const char *key,
                                      const char *value)
{
    ts_state result;
    return ts_state_with_value(registry, state, key, value, &result) ? result : state;
}

#endif

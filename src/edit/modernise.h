/* A world from before 1.13, in the states of a later version. */
#ifndef TSI_EDIT_MODERNISE_H
#define TSI_EDIT_MODERNISE_H

#include "blocks/lookup.h"
#include "build/build.h"

/* Copies the build's blocks as a player saw them, with what the old game worked out from their
 * neighbours. `registry` gains the names that it lacks. The caller destroys `world`, on failure
 * too. */
ts_status tsi_modernise(const ts_build *old, ts_registry *registry, tsi_lookup_tally *tally,
                        ts_world **world, ts_error *error);

#endif

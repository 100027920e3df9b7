/* From the names and numbers in a file to a registry's states. */
#ifndef TSI_FORMATS_MINECRAFT_PALETTE_H
#define TSI_FORMATS_MINECRAFT_PALETTE_H

#include "blocks/lookup.h"
#include "formats/nbt/nbt.h"

/* The first DataVersions that have the names of 1.13 and of 1.14. */
enum { TSI_FLATTENED = 1451, TSI_FIRST_OF_1_14 = 1901 };
/* The game of files that hold numeric ids. */
#define TSI_LAST_LEGACY_GAME "1.12.2"

static inline bool tsi_is_stamp_of_1_13(int32_t data_version)
{
    return data_version >= TSI_FLATTENED && data_version < TSI_FIRST_OF_1_14;
}

/* 1.14 gave the name stone_slab to a new block, so no lookup can tell that one of 1.13 is meant. */
void tsi_take_name_of_1_13(const ts_registry *registry, tsi_named_state *named);

/* Reads a Java state: a compound with Name or id, or a string, bare or wrapped. The result points
 * into the document and `settings`. */
ts_status tsi_read_state(tsi_nbt entry, tsi_setting settings[TSI_PROPERTY_LIMIT],
                         tsi_named_state *named, ts_error *error);

/* The names in a file, kept until its registry is open. They point into the document. */
typedef struct tsi_palette {
    tsi_arena arena;
    TSI_ARRAY(tsi_named_state) names;
    ts_registry *old_registry; /* of 1.12, if the names are its own */
    bool is_of_1_13;
    ts_state *states; /* one for each name, once they are resolved */
} tsi_palette;

ts_status tsi_palette_add(tsi_palette *palette, const tsi_named_state *named, ts_error *error);
/* Adds a list of Java states. */
ts_status tsi_palette_add_list(tsi_palette *palette, tsi_nbt list, ts_error *error);

/* Takes the names for those of 1.12 if they and their properties fit it better, or fit as well and
 * the file `claims_old_names` with no later stamp. */
ts_status tsi_palette_find_era(tsi_palette *palette, int32_t data_version, bool claims_old_names,
                               ts_error *error);
/* The Java game that the names come from; it may be NULL if the options decide. */
ts_status tsi_palette_choose_game(tsi_palette *palette, const ts_build_options *options,
                                  int32_t data_version, const char **game, ts_error *error);

/* Fills `states`, and warns of what did not match. */
ts_status tsi_palette_resolve(tsi_palette *palette, ts_build *build, ts_error *error);
void tsi_palette_free(tsi_palette *palette);

/* The state of a numeric id in a registry of any era. Unless it `may_add` a block, which needs
 * the registry to itself, an id that the registry lacks is TS_ERR_NOT_FOUND. */
ts_status tsi_state_of_id(ts_registry *registry, uint32_t id, uint32_t metadata, bool may_add,
                          tsi_lookup_tally *tally, ts_state *state, ts_error *error);
/* The same for a name. */
ts_status tsi_state_of_name(ts_registry *registry, const tsi_named_state *named, bool may_add,
                            tsi_lookup_tally *tally, ts_state *state, ts_error *error);

#endif

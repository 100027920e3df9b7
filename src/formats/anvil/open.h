/* The steps of opening that a world and a lone region file share. */
#ifndef TSI_FORMATS_ANVIL_OPEN_H
#define TSI_FORMATS_ANVIL_OPEN_H

#include "formats/anvil/pager.h"

/* The newest that a save's chunks are known to be. */
typedef struct tsi_vintage {
    tsi_chunk_era era;
    int32_t data_version;
    bool is_after_beta;
} tsi_vintage;

/* As ts_registry_open takes it. */
const char *tsi_vintage_game(tsi_vintage age);
/* Reads a chunk and level.dat, once the headers are read. Only level.dat adds to `warnings`. */
ts_status tsi_find_vintage(tsi_regions *regions, tsi_vintage *age, ts_warnings *warnings,
                           ts_error *error);

/* Takes the folder over, on failure too. */
ts_status tsi_pager_create(const ts_context *context, const ts_folder *folder,
                           const ts_build_options *options, tsi_pager **pager, ts_error *error);
/* The build does not own the pager, and may be left behind on failure. */
ts_status tsi_pager_start_build(tsi_pager *pager, const ts_build_options *options, tsi_vintage age,
                                ts_build **build, ts_error *error);

#endif

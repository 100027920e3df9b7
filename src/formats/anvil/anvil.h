/* Region files, read whole. paging.h opens a world's folder of them. */
#ifndef TSI_FORMATS_ANVIL_ANVIL_H
#define TSI_FORMATS_ANVIL_ANVIL_H

#include "formats/formats.h"

/* Regions have no magic number, so a file that only might be one needs the extension too. */
bool tsi_is_region(const ts_file *file);
tsi_read_fn tsi_read_region;

/* A file that is one chunk, as a .mcc is. It may leave a build behind when it fails. */
ts_status tsi_read_lone_chunk(const ts_context *context, const ts_file *file,
                              const ts_build_options *options, ts_build **build, ts_error *error);

/* Reads the two numbers of a name such as r.0.-1.mca or c.-96.-8.mcc at the end of a path. */
typedef enum tsi_anvil_file {
    TSI_ANVIL_OTHER,
    TSI_ANVIL_MCR,
    TSI_ANVIL_MCA,
    TSI_ANVIL_MCC
} tsi_anvil_file;
tsi_anvil_file tsi_parse_anvil_name(const char *path, int32_t *x, int32_t *z);

#endif

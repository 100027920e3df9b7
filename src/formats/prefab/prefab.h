/* 7 Days to Die prefabs: a .tts with its .blocks.nim, .xml and .ins. */
#ifndef TSI_FORMATS_PREFAB_PREFAB_H
#define TSI_FORMATS_PREFAB_PREFAB_H

#include "formats/formats.h"

bool tsi_prefab_recognise(const ts_file *file);
tsi_read_fn tsi_prefab_read;
tsi_write_fn tsi_prefab_write;
/* As a reader, it may leave a build behind when it fails. */
ts_status tsi_prefab_create(const ts_context *context, const ts_build_options *options,
                            ts_build **build, ts_error *error);

#endif

/* Writing quads as a binary glTF 2.0 file. */
#ifndef TSI_DRAW_GLTF_H
#define TSI_DRAW_GLTF_H

#include "base/buffer.h"
#include "draw/quads.h"

/* glTF's lengths are 32-bit, and a quad takes at least 96 bytes. */
#define TSI_GLB_QUAD_LIMIT (UINT32_MAX / 96)

ts_status tsi_write_glb(const ts_registry *registry, const tsi_quads *quads, ts_cell origin,
                        tsi_buffer *file, ts_error *error);

#endif

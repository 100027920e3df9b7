/* Mirror images of 7 Days to Die blocks. No rotation flips a mesh, so a lopsided shape names its
 * twin as MirrorSibling, and a symmetric one is its own image. */
#ifndef TSI_BLOCKS_MIRROR_IMAGE_H
#define TSI_BLOCKS_MIRROR_IMAGE_H

#include "trueshape/registry.h"

typedef struct tsi_mirror_image {
    ts_state state;
    /* False if the block has no mirror image. `state` is then the same block, turned to face the
     * mirrored way, and the caller reports it. */
    bool is_true;
    /* Add this to the mirrored anchor. An even side of a multi-block always has its extra cell
     * on the negative side, so the image is anchored in another of the cells that it covers. */
    ts_cell shift;
    uint8_t paint_from[6]; /* byte i of the image's paint is this byte of the original's */
} tsi_mirror_image;

/* For a state of a 7dtd registry. Mirroring twice gives the state and the anchor back. It
 * compares shapes, so keep the answer for each state rather than asking for each cell. */
tsi_mirror_image tsi_state_mirror_image(const ts_registry *registry, ts_state state,
                                        ts_mirror mirror);

#endif

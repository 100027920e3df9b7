/* The four level directions of Minecraft, as faces. */
#ifndef TSI_EDIT_COMPASS_H
#define TSI_EDIT_COMPASS_H

#include "base/slice.h"

/* As seen from above. Up and down stay as they are. */
static inline ts_face tsi_face_clockwise(ts_face face)
{
    static const ts_face next[TS_FACE_COUNT] = {TS_FACE_DOWN, TS_FACE_UP,    TS_FACE_EAST,
                                                TS_FACE_WEST, TS_FACE_NORTH, TS_FACE_SOUTH};
    return next[face];
}

static inline ts_face tsi_face_opposite(ts_face face)
{
    return (ts_face)(face ^ 1);
}

static inline ts_face tsi_face_anticlockwise(ts_face face)
{
    return tsi_face_clockwise(tsi_face_opposite(face));
}

/* False for any word but north, south, west and east. */
static inline bool tsi_compass_face(tsi_slice word, ts_face *face)
{
    for (*face = TS_FACE_NORTH; *face < TS_FACE_EAST; ++*face)
        if (tsi_slice_is(word, ts_face_name(*face)))
            return true;
    return tsi_slice_is(word, ts_face_name(TS_FACE_EAST));
}

#endif

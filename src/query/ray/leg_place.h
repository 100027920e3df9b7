/* A leg's place in a section, in 32 bits. The top byte is the cell's row, and the low four bits are
 * its x, below a bit that a step out of the section can borrow from. In between are five bits for
 * each axis, which count the cells behind the ray. */
#ifndef TSI_QUERY_RAY_LEG_PLACE_H
#define TSI_QUERY_RAY_LEG_PLACE_H

#include "query/ray/quad.h"
#include "trueshape/world.h"

enum { X_BORROW = 32, COUNTS_SHIFT = 8, ROW_SHIFT = 24 };
#define LEFT_SECTION ((16 | 16 << 5 | 16 << 10) << COUNTS_SHIFT)
#define WAY(mirror, axis) ((mirror) >> (axis) & 1 ? -1 : 1)
#define PLACE_STEP(mirror, axis, stride)                                                           \
    ((1 << (COUNTS_SHIFT + 5 * (axis))) + WAY(mirror, axis) * (stride))
#define PLACE_STEPS(mirror)                                                                        \
    {PLACE_STEP(mirror, 0, 1), PLACE_STEP(mirror, 1, 16 << ROW_SHIFT),                             \
     PLACE_STEP(mirror, 2, 1 << ROW_SHIFT)}
#define WAYS(mirror) {WAY(mirror, 0), WAY(mirror, 1), WAY(mirror, 2)}
#define PLACES(mirror, first_row, first_x)                                                         \
    {PLACE_STEPS(mirror), (uint32_t)(first_row) << ROW_SHIFT | X_BORROW | (first_x), WAYS(mirror)}

/* By the set of axes that are mirrored. */
static const struct places {
    _Alignas(32) uint32_t steps[3];
    uint32_t first;
    int32_t ways[3]; /* of a step: 1 or -1 */
} places[8] = {PLACES(0, 0x00, 0), PLACES(1, 0x00, 15), PLACES(2, 0xf0, 0), PLACES(3, 0xf0, 15),
               PLACES(4, 0x0f, 0), PLACES(5, 0x0f, 15), PLACES(6, 0xff, 0), PLACES(7, 0xff, 15)};

QUAD_CALL uint32_t index_at(uint32_t place)
{
    return (place >> ROW_SHIFT) * TS_SECTION_SIDE | (place & 15);
}

QUAD_CALL uint32_t mark_at(const uint16_t *bitmap, uint32_t place)
{
    return (uint32_t)bitmap[place >> ROW_SHIFT] >> (place & 31) & 1;
}

#endif

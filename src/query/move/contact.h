/* The four questions that movement asks of a world, answered plainly by the era's rules.
 *
 * The game first gathers the shapes that meet a box and then works on that list. Nothing is stored
 * here: a question carries the box, `gathered`, and finds the shapes again. */
#ifndef TSI_QUERY_MOVE_CONTACT_H
#define TSI_QUERY_MOVE_CONTACT_H

#include "query/move/obstacle.h"

typedef struct tsi_contact {
    const ts_world *world;
    const tsi_move_rules *rules;
    ts_entity entity; /* as the move began */
    ts_box start;     /* the body then; 1.13 ignores the shapes that it is in */
} tsi_contact;

/* Which of x and z is clipped after y. */
TSI_INLINE int tsi_second_axis(const tsi_move_rules *rules, const double motion[3])
{
    return TSI_Z * (rules->larger_axis_first & (fabs(motion[0]) < fabs(motion[2])));
}

/* Whether the game gathers the obstacle for a box. */
bool tsi_contact_meets(const tsi_contact *contact, const tsi_obstacle *obstacle, const ts_box *box);

bool tsi_contact_is_free(const tsi_contact *contact, const ts_box *box);

/* How much of a signed, non-zero `distance` the body can go along an axis. `gathered` is NULL for
 * the motions that 1.14 to 1.17 clip cell by cell. */
double tsi_contact_clip(const tsi_contact *contact, const ts_box *gathered, const ts_box *body,
                        int axis, double distance);

enum { TSI_HEIGHTS_CAPACITY = 32 };

/* The lowest heights of grid planes over `feet` that are above `above` and at most `limit`. */
typedef struct tsi_heights {
    double feet;
    float above, limit;
    uint32_t count;                     /* there may be more if this is the capacity */
    float values[TSI_HEIGHTS_CAPACITY]; /* ascending and distinct */
} tsi_heights;

void tsi_heights_add(tsi_heights *heights, double plane);
void tsi_heights_add_planes(tsi_heights *heights, const tsi_obstacle *obstacle);
void tsi_contact_heights(const tsi_contact *contact, const ts_box *gathered, tsi_heights *heights);

/* The block whose centre is nearest to `position`. */
typedef struct tsi_nearest_block {
    double position[3];
    double distance; /* squared; infinite until there is one */
    ts_cell cell;
} tsi_nearest_block;

TSI_INLINE tsi_nearest_block tsi_nearest_block_to(const double position[3])
{
    return (tsi_nearest_block){{position[0], position[1], position[2]}, INFINITY};
}

TSI_INLINE void tsi_nearest_block_offer(tsi_nearest_block *nearest, ts_cell cell)
{
    const double *position = nearest->position;
    double distance = tsi_square((double[3]){cell.x + 0.5 - position[0], cell.y + 0.5 - position[1],
                                             cell.z + 0.5 - position[2]});
    if (distance < nearest->distance ||
        (distance == nearest->distance && tsi_cell_before(nearest->cell, cell))) {
        nearest->distance = distance;
        nearest->cell = cell;
    }
}

/* Offers each block that meets `box`. */
void tsi_contact_nearest(const tsi_contact *contact, const ts_box *box, tsi_nearest_block *nearest);

#endif

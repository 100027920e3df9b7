#include "query/move/contact.h"

/* Covers the tolerance, and rounding at the farthest coordinates. */
#define SEARCH_MARGIN 1e-6

static bool search(const tsi_contact *contact, const ts_box *box, tsi_obstacle_fn *visit,
                   void *user)
{
    return tsi_find_obstacles(contact->world, tsi_box_cells(box), TS_LAYER_COLLISION,
                              &contact->entity, visit, user);
}

bool tsi_contact_meets(const tsi_contact *contact, const tsi_obstacle *obstacle, const ts_box *box)
{
    bool strictly = contact->rules->contact == TSI_CONTACT_BOXES ||
                    (contact->rules->contact == TSI_CONTACT_GRID && obstacle->shape->is_full_cube);
    return strictly ? tsi_obstacle_overlaps(obstacle, box)
                    : tsi_obstacle_overlaps_deeply(obstacle, box);
}

typedef struct box_search {
    const tsi_contact *contact;
    const ts_box *box;
    void *result;
} box_search;

static bool meets(void *user, const tsi_obstacle *obstacle, ts_cell seen_in)
{
    (void)seen_in;
    const box_search *how = user;
    return tsi_contact_meets(how->contact, obstacle, how->box);
}

bool tsi_contact_is_free(const tsi_contact *contact, const ts_box *box)
{
    return !search(contact, box, meets, &(box_search){contact, box, NULL});
}

/* The game clips against its list in order, and before each shape turns a distance below the
 * tolerance into 0. So the order counts only once a shape leaves such a distance: the first that
 * does decides, and its answer survives only if no shape comes after it. */
typedef struct clipping {
    const tsi_contact *contact;
    const ts_box *gathered, *body;
    int axis;
    double wanted, allowed;
    bool is_stopped; /* a shape leaves no more than the tolerance */
    tsi_obstacle stopper;
    double stopper_leaves;
} clipping;

static bool is_listed(const clipping *clip, const tsi_obstacle *obstacle)
{
    const tsi_contact *contact = clip->contact;
    if (contact->rules->contact != TSI_CONTACT_OUTER_GRID)
        return !clip->gathered || tsi_contact_meets(contact, obstacle, clip->gathered);
    ts_box reach = tsi_box_grown(clip->gathered, TSI_EPSILON);
    return tsi_obstacle_overlaps(obstacle, &reach) &&
           !tsi_obstacle_overlaps_deeply(obstacle, &contact->start);
}

/* By z, y and x. In 1.13 all full cubes come last, as one shape. */
static bool is_listed_before(const clipping *clip, const tsi_obstacle *a, const tsi_obstacle *b)
{
    if (clip->contact->rules->contact == TSI_CONTACT_OUTER_GRID &&
        (a->shape->is_full_cube || b->shape->is_full_cube))
        return !a->shape->is_full_cube;
    if (a->cell.z != b->cell.z)
        return a->cell.z < b->cell.z;
    return a->cell.y != b->cell.y ? a->cell.y < b->cell.y : a->cell.x < b->cell.x;
}

static bool follows_stopper(void *user, const tsi_obstacle *obstacle, ts_cell seen_in)
{
    (void)seen_in;
    const clipping *clip = user;
    return (!clip->is_stopped || is_listed_before(clip, &clip->stopper, obstacle)) &&
           is_listed(clip, obstacle);
}

/* With no stopper, whether the list has any shape at all. */
static bool list_goes_on(clipping *clip)
{
    ts_box reach = tsi_box_grown(clip->gathered, SEARCH_MARGIN);
    return search(clip->contact, &reach, follows_stopper, clip);
}

static double shorter(const clipping *clip, double a, double b)
{
    return clip->wanted > 0 ? tsi_lesser(a, b) : tsi_greater(a, b);
}

static bool clip_by_boxes(void *user, const tsi_obstacle *obstacle, ts_cell seen_in)
{
    (void)seen_in;
    clipping *clip = user;
    for (uint32_t i = 0; i < obstacle->shape->box_count; i++) {
        ts_box box = tsi_obstacle_box(obstacle, i);
        if (tsi_boxes_overlap(&box, clip->gathered))
            clip->allowed = tsi_clip_by_box(&box, clip->body, clip->axis, clip->allowed);
    }
    return false;
}

static double clip_in_cell_space(const clipping *clip, const tsi_obstacle *obstacle)
{
    const double *corner = obstacle->corner;
    ts_box body = tsi_box_moved(clip->body, -corner[0], -corner[1], -corner[2]);
    tsi_obstacle unplaced = {.shape = obstacle->shape, .shift = obstacle->shift};
    return tsi_clip_by_grid(&unplaced, &body, clip->axis, clip->wanted);
}

static bool clip_by_grid(void *user, const tsi_obstacle *obstacle, ts_cell seen_in)
{
    (void)seen_in;
    clipping *clip = user;
    if (!is_listed(clip, obstacle))
        return false;
    double left = clip->gathered ? tsi_clip_by_grid(obstacle, clip->body, clip->axis, clip->wanted)
                                 : clip_in_cell_space(clip, obstacle);
    if (fabs(left) >= TSI_EPSILON) {
        clip->allowed = shorter(clip, clip->allowed, left);
    } else if (!clip->is_stopped || is_listed_before(clip, obstacle, &clip->stopper)) {
        clip->is_stopped = true;
        clip->stopper = *obstacle;
        clip->stopper_leaves = left;
    } else if (!is_listed_before(clip, &clip->stopper, obstacle)) {
        clip->stopper_leaves = shorter(clip, clip->stopper_leaves, left);
    }
    return false;
}

double tsi_contact_clip(const tsi_contact *contact, const ts_box *gathered, const ts_box *body,
                        int axis, double distance)
{
    clipping clip = {contact, gathered, body, axis, distance, distance};
    bool by_boxes = contact->rules->contact == TSI_CONTACT_BOXES;
    /* Where there is a cell space, the world's border is always first in the list. */
    if (!by_boxes && fabs(distance) < TSI_EPSILON)
        return contact->rules->clips_in_cell_space || list_goes_on(&clip) ? 0 : distance;

    ts_box path = *body;
    double lead = distance > 0 ? body->max[axis] : body->min[axis];
    path.min[axis] = lead + tsi_lesser(distance, 0) - SEARCH_MARGIN;
    path.max[axis] = lead + tsi_greater(distance, 0) + SEARCH_MARGIN;
    search(contact, &path, by_boxes ? clip_by_boxes : clip_by_grid, &clip);
    if (!clip.is_stopped)
        return clip.allowed;
    return clip.stopper_leaves == 0 || !gathered || list_goes_on(&clip) ? 0 : clip.stopper_leaves;
}

void tsi_heights_add(tsi_heights *heights, double plane)
{
    float height = (float)(plane - heights->feet);
    if (height < 0 || height <= heights->above || height > heights->limit)
        return;
    uint32_t place = 0;
    while (place < heights->count && heights->values[place] < height)
        place++;
    if (place == TSI_HEIGHTS_CAPACITY ||
        (place < heights->count && heights->values[place] == height))
        return;
    heights->count += heights->count < TSI_HEIGHTS_CAPACITY;
    for (uint32_t i = heights->count - 1; i > place; i--)
        heights->values[i] = heights->values[i - 1];
    heights->values[place] = height;
}

void tsi_heights_add_planes(tsi_heights *heights, const tsi_obstacle *obstacle)
{
    const tsi_grid *grid = &obstacle->shape->grid;
    for (uint32_t i = 0; i < grid->plane_count[TSI_Y]; i++)
        tsi_heights_add(heights, tsi_obstacle_place(obstacle, TSI_Y, grid->planes[TSI_Y][i]));
}

static bool add_heights(void *user, const tsi_obstacle *obstacle, ts_cell seen_in)
{
    if (meets(user, obstacle, seen_in))
        tsi_heights_add_planes(((box_search *)user)->result, obstacle);
    return false;
}

void tsi_contact_heights(const tsi_contact *contact, const ts_box *gathered, tsi_heights *heights)
{
    search(contact, gathered, add_heights, &(box_search){contact, gathered, heights});
}

static bool offer_block(void *user, const tsi_obstacle *obstacle, ts_cell seen_in)
{
    if (meets(user, obstacle, seen_in))
        tsi_nearest_block_offer(((box_search *)user)->result, obstacle->cell);
    return false;
}

void tsi_contact_nearest(const tsi_contact *contact, const ts_box *box, tsi_nearest_block *nearest)
{
    search(contact, box, offer_block, &(box_search){contact, box, nearest});
}

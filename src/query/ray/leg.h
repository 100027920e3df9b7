/* A leg is a stretch of a ray that is short enough to be walked in 32-bit times. A step has no
 * branch but those that end the walk through a section. */
#ifndef TSI_QUERY_RAY_LEG_H
#define TSI_QUERY_RAY_LEG_H

#include "query/ray/visit.h"

/* The most cells that a leg covers on one axis, and the most time that it takes. */
#define LONGEST_LEG 256.0F
#define WHOLE_LEG 0x1p29F
/* Later than any leg ends, and small enough to be added to itself. */
#define NEVER 0x1.8p29F

enum {
    DRIFT = 704,         /* of a time: up to 160 from the rounding of floats, and 2 for each step */
    TIE = 2 * DRIFT + 64 /* crossings closer than this may be in the wrong order */
};

/* Each axis is mirrored if need be, so that the ray moves toward higher cells. */
typedef struct leg {
    quad_ints mirror;  /* all ones if mirrored: cell = mirrored cell ^ mirror */
    quad_ints first;   /* the mirrored cell where it starts */
    quad_floats times; /* when it leaves that cell */
    quad_floats paces; /* the time that a cell takes */
    float end;
    bool is_whole_ray;
} leg;

typedef enum leg_end {
    LEG_HIT,   /* and the hit is written */
    LEG_GONE,  /* it starts beyond the world's extent */
    LEG_OVER,  /* it has reached its end, or that of the extent */
    LEG_TIED,  /* the next two planes are too close to be put in order */
    LEG_UNSURE /* as TSI_VISIT_UNSURE */
} leg_end;

/* The next crossing on each axis: its time in the high half, and its pace in the low one, whose
 * last two bits are the axis. `second` is never later than `third`, and each step first sorts
 * `next` in among them. */
typedef struct crossings {
    int64_t next, second, third;
} crossings;

/* A place in a section. Its top byte is the cell's row, and its low four bits are its x, below a
 * bit that a step out of the section can borrow from. In between are five bits for each axis, which
 * count the cells behind the ray. */
enum { X_BORROW = 32, COUNTS_SHIFT = 8, ROW_SHIFT = 24 };
#define LEFT_SECTION ((16 | 16 << 5 | 16 << 10) << COUNTS_SHIFT)
#define WAY(mirror, axis) ((mirror) >> (axis) & 1 ? -1 : 1)
#define PLACE_STEP(mirror, axis, stride)                                                           \
    ((1 << (COUNTS_SHIFT + 5 * (axis))) + WAY(mirror, axis) * (stride))
#define PLACES(mirror, first_row, first_x)                                                         \
    {                                                                                              \
        {PLACE_STEP(mirror, 0, 1), PLACE_STEP(mirror, 1, 16 << ROW_SHIFT),                         \
         PLACE_STEP(mirror, 2, 1 << ROW_SHIFT)},                                                   \
            (uint32_t)(first_row) << ROW_SHIFT | X_BORROW | (first_x),                             \
        {                                                                                          \
            WAY(mirror, 0), WAY(mirror, 1), WAY(mirror, 2)                                         \
        }                                                                                          \
    }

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

typedef struct leg_walk {
    quad_ints corner, corner_steps; /* of the section that it is in */
    const tsi_section *section;
    uint32_t hash;    /* of that section */
    bool is_numbered; /* the directory numbers every section on the way */
    bool is_whole_ray;
    const struct places *places;
    crossings coming;
    int64_t limit; /* as a crossing */
    uint32_t place;
    uint32_t axis; /* along which it came into its cell */
} leg_walk;

QUAD_CALL quad_ints cell_of_walk(const leg_walk *walk)
{
    int32_t place = (int32_t)walk->place;
    return walk->corner | ((quad_ints){place, place >> (ROW_SHIFT + 4), place >> ROW_SHIFT} & 15);
}

QUAD_CALL int64_t sooner_of(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

QUAD_CALL void put_in_order(int64_t *a, int64_t *b)
{
    int64_t sooner = sooner_of(*a, *b);
    *b = *a < *b ? *b : *a;
    *a = sooner;
}

QUAD_CALL void sort_in_next(crossings *coming)
{
#ifdef __x86_64__ /* where gcc would add a comparison and two moves to each step */
    int64_t later;
    __asm__("mov %[next], %[later]\n\t"
            "cmp %[second], %[next]\n\t"
            "cmovge %[second], %[next]\n\t"
            "cmovl %[second], %[later]\n\t"
            "cmp %[third], %[later]\n\t"
            "mov %[later], %[second]\n\t"
            "cmovg %[third], %[second]\n\t"
            "cmovg %[later], %[third]"
            : [next] "+&r"(coming->next), [second] "+&r"(coming->second),
              [third] "+&r"(coming->third), [later] "=&r"(later)
            :
            : "cc");
#else
    put_in_order(&coming->next, &coming->second);
    put_in_order(&coming->second, &coming->third);
#endif
}

QUAD_CALL crossings first_crossings(quad_ints times, quad_ints paces)
{
    const quad_ints axes = {0, 1, 2, 2};
    paces = ((paces + (2 - axes)) & ~3) | axes; /* the nearest that ends in those bits */
    tsi_bit_pair x_y = (tsi_bit_pair)QUAD_SHUFFLE(paces, times, 0, 4, 1, 5);
    tsi_bit_pair z = (tsi_bit_pair)QUAD_SHUFFLE(paces, times, 2, 6, 3, 7);
    crossings coming = {(int64_t)x_y[0], (int64_t)x_y[1], (int64_t)z[0]};
    put_in_order(&coming.second, &coming.third);
    return coming;
}

/* False if the leg starts beyond the world's extent. */
QUAD_CALL bool start_leg(leg_walk *walk, const leg *way, const ts_world *world)
{
    const ts_area *extent = &world->extent;
    const quad_ints mirror = way->mirror;
    quad_ints room =
        quad_pick(mirror, ~quad_of_cell(extent->min), quad_of_cell(extent->max)) - way->first;
    if (quad_signs(room))
        return false;
    quad_floats times = quad_least(way->times, quad_of(NEVER));
    quad_floats paces = quad_least(way->paces, quad_of(NEVER));
    walk->coming = first_crossings(quad_to_ints(times), quad_to_ints(paces));

    /* It stops just short of leaving the extent. Any other plane as late as that is a tie. */
    quad_floats exits = times + quad_to_floats(room) * paces;
    exits = quad_least(exits - DRIFT, quad_of(way->end + TIE));
    exits = quad_least(exits, (quad_floats){exits[1], exits[2], exits[0], exits[0]});
    exits = quad_least(exits, (quad_floats){exits[1], exits[2], exits[0], exits[0]});
    quad_ints limits = quad_to_ints(exits);
    walk->limit = (int64_t)((tsi_bit_pair)limits << 32)[0];

    const struct places *own = &places[quad_signs(mirror) & 7];
    quad_ints behind = way->first & 15;
    walk->place = own->first + (uint32_t)behind[0] * own->steps[0] +
                  (uint32_t)behind[1] * own->steps[1] + (uint32_t)behind[2] * own->steps[2];
    walk->places = own;
    walk->corner = (way->first ^ mirror) & ~15;
    walk->corner_steps = (16 ^ mirror) - mirror;
    walk->axis = TSI_NO_AXIS;
    walk->is_whole_ray = way->is_whole_ray;

    /* The walk stays between its start and the extent, which is numbered if anything is. */
    const ts_cell position = quad_to_cell(walk->corner >> 4);
    walk->hash = tsi_directory_hash(&world->sections, position);
    walk->is_numbered = tsi_directory_numbers(&world->sections, position);
    return true;
}

/* NULL if it holds nothing. */
QUAD_CALL const tsi_section *section_of_leg(const leg_walk *walk, const tsi_directory *directory)
{
    if (__builtin_expect(walk->is_numbered, 1))
        return directory->sections[walk->hash >> directory->shift];
    return tsi_directory_find(directory, quad_to_cell(walk->corner >> 4));
}

/* Calls from JavaScript mostly find the caches cold, and misses that begin together cost little
 * more than one. WebAssembly has no prefetch. */
QUAD_CALL void touch(const void *address)
{
#ifdef __wasm__
    (void)*(const volatile char *)address;
#else
    (void)address;
#endif
}

/* What a hit in this section will read. It may need another index, but one on the same page. */
QUAD_CALL void fetch_ahead(const tsi_section *section, uint32_t index)
{
    touch((const void *)&section->palette);
    __builtin_prefetch((const void *)&section->palette);
    __builtin_prefetch(&section->indices[index]);
}

/* Hides a value from gcc, which would work it out anew in each step, or copy all that it points to
 * onto the stack. */
#define KEEP_IN_REGISTER(value) __asm__ volatile("" : "+r"(value))

QUAD_CALL uint32_t mark_at(const uint16_t *bitmap, uint32_t place)
{
    return (uint32_t)bitmap[place >> ROW_SHIFT] >> (place & 31) & 1;
}

/* When the ray leaves its section on the axis of a crossing. */
QUAD_CALL int64_t section_exit(int64_t crossing, uint32_t place)
{
    int64_t cells_ahead = ~place >> (COUNTS_SHIFT + 5 * (crossing & 3)) & 15;
    return (crossing >> 32) + cells_ahead * (uint32_t)crossing;
}

/* Takes the steps on one axis that come before `until`, if any, and returns the change of place. */
QUAD_CALL uint32_t step_until(int64_t *crossing, int32_t until, const uint32_t *steps)
{
    int32_t time = (int32_t)(*crossing >> 32), pace = (int32_t)*crossing;
    int32_t count = tsi_max_i32(until - time + pace - 1, 0) / pace;
    *crossing += (int64_t)(count * pace) << 32;
    return (uint32_t)count * steps[*crossing & 3];
}

QUAD_CALL int64_t first_exit(const crossings *coming, uint32_t place)
{
    int64_t exit =
        sooner_of(section_exit(coming->second, place), section_exit(coming->third, place));
    return sooner_of(section_exit(coming->next, place), exit);
}

/* The order of the steps in an empty section does not matter, so this takes at once all that come
 * before a time. Returns the new place. */
QUAD_CALL uint32_t cross_empty(crossings *coming, uint32_t place, const uint32_t *steps,
                               int32_t until)
{
    place += step_until(&coming->next, until, steps) + step_until(&coming->second, until, steps) +
             step_until(&coming->third, until, steps);
    put_in_order(&coming->second, &coming->third);
    return place;
}

/* V8 keeps a loop's values in registers only if its function makes no call. */
#ifdef __wasm__
#define LOOP_CALL static __attribute__((noinline))
#else
#define LOOP_CALL QUAD_CALL
#endif

/* Steps to the next cell that is marked in the layer's bitmap, and then returns LEG_HIT. The cell
 * that it is in counts only if it is new. */
LOOP_CALL leg_end find_marked(leg_walk *walk, const ts_world *world, size_t layer, bool is_new_cell)
{
    static const quad_ints only_axis[3] = {{-1}, {0, -1}, {0, 0, -1, -1}};
    const struct places *own = walk->places;
    int64_t tie = (int64_t)TIE << 32;
    KEEP_IN_REGISTER(own);
    KEEP_IN_REGISTER(tie);
    const int64_t limit = walk->limit;
    crossings coming = walk->coming;
    uint32_t place = walk->place;
    size_t axis = walk->axis;
    for (;; is_new_cell = true) {
        KEEP_IN_REGISTER(world);
        walk->section = section_of_leg(walk, &world->sections);
        if (walk->section) {
            fetch_ahead(walk->section, index_at(place));
        } else {
            walk->section = &tsi_empty_section;
            const int64_t still_inside = first_exit(&coming, place) - TIE, end = limit >> 32;
            if (walk->is_whole_ray && still_inside - TIE > end)
                return LEG_OVER;
            place = cross_empty(&coming, place, own->steps, (int32_t)sooner_of(still_inside, end));
        }
        const uint16_t *bitmap = walk->section->bitmaps[layer];
        uint32_t is_marked = mark_at(bitmap, place) & is_new_cell;
        while (!is_marked) {
            sort_in_next(&coming);
            bool is_tied = coming.second - coming.next < tie;
            if (__builtin_expect(is_tied, 0) || __builtin_expect(coming.next >= limit, 0)) {
                walk->place = place;
                return is_tied && coming.next >> 32 < (int64_t)WHOLE_LEG + TIE ? LEG_TIED
                                                                               : LEG_OVER;
            }
            axis = coming.next & 3;
            coming.next += (int64_t)((uint64_t)coming.next << 32);
            place += own->steps[axis];
            if (__builtin_expect(place & LEFT_SECTION, 0))
                break;
            is_marked = mark_at(bitmap, place);
        }
        if (is_marked) {
            walk->coming = coming;
            walk->place = place;
            walk->axis = (uint32_t)axis;
            return LEG_HIT;
        }
        place -= TS_SECTION_SIDE * own->steps[axis];
        walk->hash += (uint32_t)own->ways[axis] * world->sections.factors[axis];
        walk->corner += only_axis[axis] & walk->corner_steps;
    }
}

/* Visits the marked cells of a leg. If part of a ray is over or tied, `walk` is in its last cell.
 */
QUAD_CALL leg_end walk_leg(const ts_world *world, const leg *way, const ts_ray *ray,
                           const ts_ray_options *options, ts_hit *hit, leg_walk *walk)
{
    if (!start_leg(walk, way, world))
        return LEG_GONE;
    for (bool is_new_cell = true;; is_new_cell = false) {
        leg_end end = find_marked(walk, world, options->layer, is_new_cell);
        if (end != LEG_HIT)
            return end;
        touch((const void *)walk->section->palette);
        const tsi_kind *kind = tsi_section_kind(walk->section, index_at(walk->place));
        __builtin_prefetch(kind->hulls[options->layer]); /* ahead of a mispredicted branch */
        tsi_visit visit = visit_kind((visitor){ray, cell_of_walk(walk), way->mirror}, walk->axis,
                                     options, kind, hit);
        if (visit != TSI_VISIT_PASSED)
            return visit == TSI_VISIT_ENDED ? LEG_HIT : LEG_UNSURE;
    }
}

#endif

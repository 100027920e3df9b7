/* A leg is a stretch of a ray that is short enough to be walked in 32-bit times. A step has no
 * branch but those that end the walk through a section. */
#ifndef TSI_QUERY_RAY_LEG_H
#define TSI_QUERY_RAY_LEG_H

#include "query/ray/leg_crossings.h"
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

/* Visits the marked cells of a leg. If it is over or tied, and is not the whole ray, `walk` is in
 * its last cell. */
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

/* Going through an area of a world in tiles that fit in its memory. */
#include "base/cells.h"
#include "formats/anvil/pager.h"
#include "world/world.h"

#include <stdlib.h>

enum {
    WIDEST_TILE = 16,
    NARROWEST_TILE = 2 /* chunks; with its margin it is the 16 that always fit */
};

typedef struct scanner {
    tsi_pager *pager;
    ts_area area, chunks;
    uint32_t flags;
    ts_tile_fn *visit;
    void *user;
    int32_t tile_side;
    uint64_t done, total;
    TSI_ARRAY(ts_cell) additions; /* chunks that only edits have put blocks in, by region */
} scanner;

/* `region` may be NULL. */
static uint64_t count_chunks(const tsi_region *region, ts_area chunks)
{
    uint64_t count = 0;
    ts_area inside =
        region ? tsi_area_intersection(chunks, tsi_region_chunks(region)) : TSI_EMPTY_AREA;
    TSI_FOR_CELLS (chunk, inside)
        count += region->flags[tsi_slot_of(chunk)] & TSI_CHUNK_PRESENT;
    return count;
}

static ts_cell first_of_region(ts_cell chunk)
{
    return (ts_cell){chunk.x & -TSI_REGION_SIDE, 0, chunk.z & -TSI_REGION_SIDE};
}

static int compare_by_region(const void *a, const void *b)
{
    ts_cell left = first_of_region(*(const ts_cell *)a),
            right = first_of_region(*(const ts_cell *)b);
    return tsi_cell_before(right, left) - tsi_cell_before(left, right);
}

static ts_status list_additions(scanner *scan, ts_error *error)
{
    const tsi_regions *regions = &scan->pager->regions;
    const tsi_directory *sections = &scan->pager->build->world->sections;
    for (uint32_t slot = 0; slot < sections->capacity; slot++) {
        ts_cell chunk = {sections->keys[slot].position.x, 0, sections->keys[slot].position.z};
        if (sections->sections[slot] && tsi_area_contains(scan->chunks, chunk) &&
            count_chunks(tsi_regions_at(regions, chunk.x >> 5, chunk.z >> 5),
                         (ts_area){chunk, chunk}) == 0 &&
            !TSI_PUSH(regions->context, &scan->additions, chunk))
            return tsi_fail_memory(error);
    }
    if (scan->additions.count > 0)
        qsort(scan->additions.items, scan->additions.count, sizeof(ts_cell), compare_by_region);
    return TS_OK;
}

static bool holds_addition(const scanner *scan, ts_area chunks)
{
    for (size_t i = 0; i < scan->additions.count; i++) {
        if (tsi_area_contains(chunks, scan->additions.items[i]))
            return true;
    }
    return false;
}

/* Visits a square of a region's chunks, in quarters if it is too large. */
static ts_status scan_square(scanner *scan, const tsi_region *region, ts_cell first, int32_t side,
                             ts_error *error)
{
    ts_cell last = {first.x + side - 1, 0, first.z + side - 1};
    uint64_t count =
        count_chunks(region, tsi_area_intersection(scan->chunks, (ts_area){first, last}));
    if (count == 0 && !holds_addition(scan, (ts_area){first, last}))
        return TS_OK;
    if (side <= scan->tile_side) {
        ts_area tile = tsi_area_intersection(scan->area, tsi_chunk_cells(first, last));
        ts_status status = tsi_pager_load(scan->pager, tile, scan->flags, false, error);
        if (status == TS_OK) {
            TSI_TRY(scan->visit(scan->user, tile, error));
            if (count > 0)
                tsi_pager_report(scan->pager, scan->done += count, scan->total);
        }
        if (status == TS_OK || !scan->pager->ran_out_of_room || side <= NARROWEST_TILE)
            return status;
        scan->tile_side = side / 2;
    }
    for (int32_t quarter = 0; quarter < 4; quarter++) {
        ts_cell corner = {first.x + quarter % 2 * side / 2, 0, first.z + quarter / 2 * side / 2};
        TSI_TRY(scan_square(scan, region, corner, side / 2, error));
    }
    return TS_OK;
}

static ts_status scan_regions(scanner *scan, ts_error *error)
{
    const tsi_regions *regions = &scan->pager->regions;
    if (scan->pager->build->edited)
        TSI_TRY(list_additions(scan, error));
    for (size_t i = 0; i < regions->list.count; i++) {
        const tsi_region *region = &regions->list.items[i];
        TSI_TRY(scan_square(scan, region, tsi_region_chunks(region).min, TSI_REGION_SIDE, error));
    }
    for (size_t i = 0; i < scan->additions.count; i++) {
        const ts_cell *chunk = &scan->additions.items[i];
        if ((i == 0 || compare_by_region(chunk - 1, chunk) != 0) &&
            !tsi_regions_at(regions, chunk->x >> 5, chunk->z >> 5))
            TSI_TRY(scan_square(scan, NULL, first_of_region(*chunk), TSI_REGION_SIDE, error));
    }
    return TS_OK;
}

ts_status tsi_pager_scan(void *opaque, ts_area area, uint32_t flags, ts_tile_fn *visit, void *user,
                         ts_error *error)
{
    tsi_pager *pager = opaque;
    const tsi_regions *regions = &pager->regions;
    if (pager->keeps_all)
        return visit(user, area, error);
    scanner scan = {pager, area, tsi_chunks_over(area, 0), flags, visit, user, WIDEST_TILE};
    while (scan.tile_side > NARROWEST_TILE &&
           (uint64_t)(scan.tile_side + 2) * (uint64_t)(scan.tile_side + 2) * TSI_USUAL_CHUNK >
               pager->memory)
        scan.tile_side /= 2;
    for (size_t i = 0; i < regions->list.count; i++)
        scan.total += count_chunks(&regions->list.items[i], scan.chunks);
    ts_status status = scan_regions(&scan, error);
    TSI_ARRAY_FREE(regions->context, &scan.additions);
    tsi_pager_warn_of_names(pager);
    return status;
}

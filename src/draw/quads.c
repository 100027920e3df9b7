#include "draw/quads.h"

#include "base/cells.h"

#include <string.h>

enum { ABSORBED = 255 }; /* in place of the face of a quad that has become part of another */

/* Finds a quad by the edge at which it starts. The slots hold an index plus one, and the quads
 * themselves are the keys, which a tsi_map would copy for every face of a build. */
typedef struct edge_table {
    ts_quad *quads;
    uint32_t *slots;
    size_t mask;
    int pass;
} edge_table;

/* The first pass makes strips, and the second joins them side by side. */
static int merge_axis(const ts_quad *quad, int pass)
{
    static const int axes[3][2] = {{2, 1}, {0, 2}, {0, 1}};
    return axes[tsi_face_axis((ts_face)quad->face)][pass];
}

static uint64_t mixed(uint64_t hash, float number)
{
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return (hash ^ hash >> 32 ^ bits) * UINT64_C(0x9e3779b97f4a7c15);
}

/* Of the edge that a quad has, or would have, at `position` along the merging axis. */
static size_t hash_edge(const ts_quad *quad, int axis, float position)
{
    uint64_t hash = mixed(quad->face, position);
    hash = mixed(hash, quad->min[axis == 0 ? 1 : 0]);
    return (size_t)(mixed(hash, quad->min[axis == 2 ? 1 : 2]) >> 32);
}

static bool continues(const ts_quad *next, const ts_quad *quad, int along)
{
    if (next->face != quad->face || next->min[along] != quad->max[along])
        return false;
    for (int axis = 0; axis < 3; axis++) {
        if (axis != along &&
            (next->min[axis] != quad->min[axis] || next->max[axis] != quad->max[axis]))
            return false;
    }
    return next->state == quad->state && next->colour == quad->colour &&
           next->paint == quad->paint && next->accuracy == quad->accuracy &&
           next->flags == quad->flags;
}

static void index_edges(edge_table *table, size_t count)
{
    memset(table->slots, 0, (table->mask + 1) * sizeof *table->slots);
    for (size_t i = 0; i < count; i++) {
        const ts_quad *quad = &table->quads[i];
        int axis = merge_axis(quad, table->pass);
        size_t slot = hash_edge(quad, axis, quad->min[axis]) & table->mask;
        while (table->slots[slot])
            slot = (slot + 1) & table->mask;
        table->slots[slot] = (uint32_t)i + 1;
    }
}

static ts_quad *find_successor(const edge_table *table, const ts_quad *quad, int axis)
{
    for (size_t slot = hash_edge(quad, axis, quad->max[axis]) & table->mask; table->slots[slot];
         slot = (slot + 1) & table->mask) {
        ts_quad *other = &table->quads[table->slots[slot] - 1];
        if (other != quad && continues(other, quad, axis))
            return other;
    }
    return NULL;
}

/* Returns how many quads remain. A quad keeps its starting edge as it grows, so the table stays
 * right in whatever order they come. */
static size_t merge_pass(edge_table *table, size_t count)
{
    index_edges(table, count);
    for (size_t i = 0; i < count; i++) {
        ts_quad *quad = &table->quads[i];
        if (quad->face == ABSORBED)
            continue;
        int axis = merge_axis(quad, table->pass);
        for (ts_quad *next; (next = find_successor(table, quad, axis)) != NULL;) {
            quad->max[axis] = next->max[axis];
            next->face = ABSORBED;
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (table->quads[i].face != ABSORBED)
            table->quads[kept++] = table->quads[i];
    }
    return kept;
}

ts_status tsi_merge_quads(const ts_context *context, tsi_quads *quads, size_t first,
                          ts_error *error)
{
    size_t count = quads->count - first;
    if (count < 2)
        return TS_OK;
    if (count > INT32_MAX / 2)
        return tsi_fail(error, TS_ERR_LIMIT, "a mesh of %zu faces is too large", count);

    size_t capacity = 16;
    while (capacity < 2 * count)
        capacity *= 2;
    edge_table table = {.quads = quads->items + first,
                        .slots = tsi_alloc(context, capacity, sizeof *table.slots),
                        .mask = capacity - 1};
    if (!table.slots)
        return tsi_fail_memory(error);
    for (table.pass = 0; table.pass < 2; table.pass++)
        count = merge_pass(&table, count);
    tsi_free(context, table.slots);
    quads->count = first + count;
    return TS_OK;
}

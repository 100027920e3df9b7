/* What a world needs to know about a state. Worlds keep copies, so none of this is a hot path. */
#ifndef TSI_BLOCKS_STATE_INFO_H
#define TSI_BLOCKS_STATE_INFO_H

#include "blocks/traits.h"
#include "shape/shape.h"
#include "trueshape/pack.h"

/* A shape that applies to some entities. It stays inside its cell. */
typedef struct tsi_entity_case {
    const ts_shape *shape;
    uint32_t required, forbidden; /* ts_entity_flag bits */
    double above;                 /* feet_y > cell y + above - 1e-5f; -INFINITY for anywhere */
    double fallen;                /* fall_distance > fallen; -INFINITY for any */
} tsi_entity_case;

typedef struct tsi_layer_info {
    const ts_shape *shape;        /* never NULL; centred, if it is shifted by position */
    double shift_limit;           /* the largest shift on x and z; 0 for most blocks */
    const tsi_entity_case *cases; /* the first that matches replaces `shape` */
    uint32_t case_count;
    uint32_t accuracy; /* a ts_accuracy */
} tsi_layer_info;

/* Its pointers last as long as the registry, even after a pack overrides the block. */
typedef struct tsi_state_info {
    tsi_layer_info layers[TS_LAYER_COUNT];
    const ts_cell *footprint; /* as ts_state_footprint */
    uint32_t footprint_count;
    tsi_traits traits;
    bool is_air;
    bool reads_neighbours; /* its shapes come from tsi_registry_resolve */
    bool has_callback;     /* and then from tsi_registry_call_back */
} tsi_state_info;

const ts_context *tsi_registry_context(const ts_registry *registry);

tsi_state_info tsi_registry_describe(const ts_registry *registry, ts_state state);

/* A cell of a world. `read` is ts_world_get, which this layer cannot name. */
typedef struct tsi_site {
    ts_state (*read)(const ts_world *world, ts_cell cell);
    const ts_world *world;
    ts_cell cell;
} tsi_site;

/* Replaces `shapes` with those that the state has at the site. They depend on its six neighbours,
 * and on the neighbours of those that read neighbours themselves. */
void tsi_registry_resolve(const ts_registry *registry, ts_state state, const tsi_site *site,
                          const ts_shape *shapes[TS_LAYER_COUNT]);

/* Replaces each of `shapes` for which the host's callback does not decline. The world asks again
 * whenever one of the 26 cells around changes. */
void tsi_registry_call_back(const ts_registry *registry, ts_state state, const ts_world *world,
                            ts_cell cell, const ts_shape *shapes[TS_LAYER_COUNT]);

/* The layer's shape for an entity, which may be NULL, at a cell of this height. */
static inline const ts_shape *tsi_layer_shape(const tsi_layer_info *layer, int32_t cell_y,
                                              const ts_entity *entity)
{
    for (uint32_t i = 0; i < layer->case_count && entity; i++) {
        const tsi_entity_case *option = &layer->cases[i];
        if ((entity->flags & (option->required | option->forbidden)) == option->required &&
            entity->feet_y > cell_y + option->above - (double)1e-5F &&
            entity->fall_distance > option->fallen)
            return option->shape;
    }
    return layer->shape;
}

#endif

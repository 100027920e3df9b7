/* Neighbour properties. A combination numbers their outcomes, the last varying fastest. */
#ifndef TSI_BLOCKS_PACK_NEIGHBOURS_H
#define TSI_BLOCKS_PACK_NEIGHBOURS_H

#include "blocks/pack/rule.h"

/* The value of a property when no case holds and no state stores it. */
#define TSI_NO_OUTCOME "false"

/* Those that the rule's parts see: its own, or else the ones that the block has. */
static inline const tsi_neighbour_property *tsi_neighbour_properties(const tsi_rule *rule,
                                                                     const tsi_block *block)
{
    return rule->neighbours.first ? rule->neighbours.first
           : block->rules         ? block->rules->properties
                                  : NULL;
}

uint32_t tsi_combination_count(const tsi_neighbour_property *properties);

/* The combination that a state has at a site; NULL is air all round. */
uint32_t tsi_combination_at(const ts_registry *registry, const tsi_neighbour_property *properties,
                            const tsi_facts *facts, const tsi_site *site);

/* Adds a combination's values to a state's facts, and returns 0. If the cases for one of its
 * outcomes are all for other states, returns how many combinations from it on share that fault. */
uint32_t tsi_combination_add_facts(const tsi_neighbour_property *properties, uint32_t combination,
                                   tsi_facts *facts);

#endif

/* The index of names and properties that selector.h describes. */
#include "blocks/pack/selector.h"

static uint8_t pair_feature(const char *letters)
{
    uint32_t pair = (uint32_t)(unsigned char)letters[0] << 8 | (unsigned char)letters[1];
    return (uint8_t)(pair * UINT32_C(0x9e3779b1) >> 24);
}

static uint8_t key_feature(const char *key)
{
    uint32_t hash = 0;
    for (; *key != '\0'; key++)
        hash = (hash + (unsigned char)*key) * UINT32_C(0x9e3779b1);
    return (uint8_t)(hash >> 24);
}

/* Nearly every name has the same namespace, so its letters would tell nothing. */
static const char *telling_part(const ts_registry *registry, const char *name)
{
    const char *colon = registry->game.edition == TS_EDITION_7DTD ? NULL : strchr(name, ':');
    return colon ? colon : name;
}

static void add_feature(tsi_term *term, uint8_t feature)
{
    if (term->feature_count == 0)
        memset(term->features, feature, sizeof term->features);
    if (term->feature_count < TSI_TERM_FEATURE_LIMIT)
        term->features[term->feature_count++] = feature;
}

void tsi_term_find_features(const ts_registry *registry, tsi_term *term)
{
    for (uint32_t i = 0; i < term->condition.count; i++)
        add_feature(term, key_feature(term->condition.tests[i].key));
    if (term->kind == TSI_TERM_TAG)
        add_feature(term, key_feature(term->text));
    if (term->kind != TSI_TERM_PATTERN && term->kind != TSI_TERM_NAME)
        return;
    for (const char *pair = telling_part(registry, term->text); *pair != '\0'; pair++)
        if (pair[0] != '*' && pair[1] != '*')
            add_feature(term, pair_feature(pair));
}

static void index_name(const ts_registry *registry, const char *name, uint64_t bit,
                       tsi_block_batch *batch)
{
    for (const char *pair = telling_part(registry, name); *pair != '\0'; pair++)
        batch->with_feature[pair_feature(pair)] |= bit;
}

void tsi_batch_add_tag(tsi_block_batch *batch, uint64_t blocks, const char *tag)
{
    batch->with_feature[key_feature(tag)] |= blocks;
}

static void index_block(const ts_registry *registry, const tsi_block *block, uint64_t bit,
                        tsi_block_batch *batch)
{
    batch->all |= bit;
    if (block->legacy_id >= 0)
        batch->with_id |= bit;
    for (uint32_t i = 0; i < block->tag_count; i++)
        tsi_batch_add_tag(batch, bit, block->tags[i]);
    for (uint32_t i = 0; i < block->property_count; i++)
        batch->with_feature[key_feature(block->properties[i].name)] |= bit;
    const tsi_old_state *const *states = tsi_old_states_of(registry, block);
    index_name(registry, states ? states[0]->name : block->name, bit, batch);
    for (uint32_t i = 0; states && i < TSI_METADATA_COUNT; i++) {
        const tsi_old_state *old = states[i];
        if (i > 0 && old == states[0])
            continue;
        if (old->name != states[0]->name)
            index_name(registry, old->name, bit, batch);
        for (uint32_t fact = 0; fact < old->count; fact++)
            batch->with_feature[key_feature(old->items[fact].key)] |= bit;
    }
}

void tsi_batch_index(const ts_registry *registry, ts_block first, uint32_t count,
                     tsi_block_batch *batch)
{
    memset(batch, 0, sizeof *batch);
    batch->first = first;
    for (uint32_t i = 0; i < count; i++) {
        const tsi_block *block = tsi_registry_block(registry, first + i);
        index_block(registry, block, UINT64_C(1) << i, batch);
        if (block->legacy_id >= 0 && (ts_block)block->legacy_id == first + i)
            batch->numbered_by_id |= UINT64_C(1) << i;
    }
}

/* The blocks that are numbered by their id and have one in the term's range. */
static uint64_t blocks_in_range(const tsi_block_batch *batch, const tsi_term *term)
{
    int64_t first = (int64_t)term->first_id - batch->first;
    int64_t last = (int64_t)term->last_id - batch->first;
    if (last < 0 || first >= TSI_BATCH_SIZE)
        return 0;
    uint64_t from_first = first > 0 ? UINT64_MAX << first : UINT64_MAX;
    uint64_t to_last =
        last < TSI_BATCH_SIZE ? UINT64_MAX >> (TSI_BATCH_SIZE - 1 - last) : UINT64_MAX;
    return from_first & to_last & batch->numbered_by_id;
}

static bool is_every_name(const tsi_term *term)
{
    return term->kind == TSI_TERM_PATTERN && term->text[0] == '*' && term->text[1] == '\0';
}

tsi_candidates tsi_batch_candidates(const tsi_block_batch *batch, const tsi_selector *selector)
{
    uint64_t possible = selector->has_plain_term ? 0 : batch->all;
    uint64_t certain = possible, doubtful = 0;
    for (const tsi_term *term = selector->terms; term < selector->terms + selector->count; term++) {
        uint64_t named = is_every_name(term) ? batch->all : 0, blocks = batch->all;
        if (term->kind == TSI_TERM_IDS) {
            named = blocks_in_range(batch, term);
            blocks = named | (batch->with_id & ~batch->numbered_by_id);
        }
        *(term->is_negated ? &doubtful : &possible) |= tsi_batch_narrow(batch, term, blocks);
        if (!term->is_negated && tsi_term_takes_whole_blocks(term))
            certain |= named;
    }
    return (tsi_candidates){possible, certain & ~doubtful};
}

#include "blocks/pack/batch.h"

enum { FEATURE_COUNT = UINT8_MAX + 1, WORD_BITS = 64 };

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

void tsi_term_find_features(const ts_registry *registry, tsi_term *term)
{
    if (term->kind == TSI_TERM_TAG)
        term->features[0] = key_feature(term->text);
    if (term->kind == TSI_TERM_PATTERN || term->kind == TSI_TERM_NAME) {
        /* Evenly from the first pair to the last, which ends in the NUL. */
        const char *letters = telling_part(registry, term->text);
        size_t last = strlen(letters) - 1;
        for (size_t i = 0; i < TSI_TERM_FEATURE_COUNT; i++) {
            const char *pair = letters + i * last / (TSI_TERM_FEATURE_COUNT - 1);
            term->features[i] = pair[0] == '*' || pair[1] == '*' ? 0 : pair_feature(pair);
        }
    }
    for (uint32_t i = 0; i < term->condition.count && 2 * i + 1 < TSI_TERM_FEATURE_COUNT; i++)
        term->features[2 * i + 1] = key_feature(term->condition.tests[i].key);
}

static uint64_t *blocks_with(const tsi_block_batch *batch, uint8_t feature)
{
    return batch->with_feature + (size_t)feature * batch->word_count;
}

static void add_feature(const tsi_block_batch *batch, uint32_t place, uint8_t feature)
{
    blocks_with(batch, feature)[place / WORD_BITS] |= UINT64_C(1) << place % WORD_BITS;
}

static void index_name(const tsi_block_batch *batch, uint32_t place, const char *name)
{
    for (const char *pair = telling_part(batch->registry, name); *pair != '\0'; pair++)
        add_feature(batch, place, pair_feature(pair));
}

static void index_old_states(const tsi_block_batch *batch, uint32_t place,
                             const tsi_legacy_state *const *states)
{
    for (uint32_t i = 0; i < TSI_METADATA_COUNT; i++) {
        const tsi_legacy_state *old = states[i];
        if (tsi_old_name_is_new(states, i))
            index_name(batch, place, tsi_table_string(old->name));
        if (i > 0 && old->first_key == states[i - 1]->first_key)
            continue;
        for (uint32_t fact = 0; fact < old->fact_count; fact++)
            add_feature(batch, place, key_feature(tsi_old_fact(old, fact).key));
    }
}

static void index_block(tsi_block_batch *batch, uint32_t place)
{
    const tsi_block *block = tsi_registry_block(batch->registry, batch->first + place);
    const uint64_t bit = UINT64_C(1) << place % WORD_BITS;
    add_feature(batch, place, 0);
    if (block->legacy_id >= 0)
        batch->with_id[place / WORD_BITS] |= bit;
    if (block->legacy_id >= 0 && (ts_block)block->legacy_id == batch->first + place)
        batch->numbered_by_id[place / WORD_BITS] |= bit;
    for (uint32_t i = 0; i < block->tag_count; i++)
        add_feature(batch, place, key_feature(block->tags[i]));
    for (uint32_t i = 0; i < block->property_count; i++)
        add_feature(batch, place, key_feature(block->properties[i].name));
    const tsi_legacy_state *const *states = tsi_old_states_of(batch->registry, block);
    if (states)
        index_old_states(batch, place, states);
    else
        index_name(batch, place, block->name);
}

bool tsi_batch_index(const ts_registry *registry, ts_block first, tsi_block_batch *batch)
{
    size_t left = registry->blocks.count - first;
    uint32_t count = left < TSI_BATCH_SIZE ? (uint32_t)left : TSI_BATCH_SIZE;
    *batch = (tsi_block_batch){
        .registry = registry, .first = first, .word_count = (count + WORD_BITS - 1) / WORD_BITS};
    batch->with_feature =
        tsi_alloc_zeroed(registry->context, batch->word_count, FEATURE_COUNT * sizeof(uint64_t));
    for (uint32_t place = 0; batch->with_feature && place < count; place++)
        index_block(batch, place);
    return batch->with_feature != NULL;
}

void tsi_batch_free(tsi_block_batch *batch)
{
    tsi_free(batch->registry->context, batch->with_feature);
}

void tsi_batch_add_tag(tsi_block_batch *batch, const tsi_candidates *found, const char *tag)
{
    uint64_t *tagged = blocks_with(batch, key_feature(tag));
    for (uint32_t word = 0; word < batch->word_count; word++)
        tagged[word] |= found[word].possible;
}

/* A bit for each of the 64 numbers from `start` that lies in the term's range of ids. */
static uint64_t numbers_in_range(const tsi_term *term, ts_block start)
{
    int64_t first = (int64_t)term->first_id - start;
    int64_t last = (int64_t)term->last_id - start;
    if (last < 0 || first >= WORD_BITS)
        return 0;
    uint64_t from_first = first > 0 ? UINT64_MAX << first : UINT64_MAX;
    return from_first & (last < WORD_BITS ? UINT64_MAX >> (WORD_BITS - 1 - last) : UINT64_MAX);
}

/* Those of a word's `blocks` that the term matches. */
static tsi_candidates match_word(const tsi_block_batch *batch, const tsi_term *term, uint32_t word,
                                 uint64_t blocks)
{
    const ts_block start = batch->first + word * WORD_BITS;
    uint64_t named = 0;
    if (term->kind == TSI_TERM_IDS) {
        named = blocks & batch->numbered_by_id[word] & numbers_in_range(term, start);
        blocks &= batch->with_id[word] & ~batch->numbered_by_id[word];
    } else if (term->kind == TSI_TERM_PATTERN && term->length == 1) {
        named = blocks;
        blocks = 0;
    }
    tsi_candidates found = {named, named};
    for (; blocks; blocks &= blocks - 1) {
        int place = __builtin_ctzll(blocks);
        tsi_coverage coverage = tsi_term_covers(
            batch->registry, term, tsi_registry_block(batch->registry, start + (ts_block)place));
        found.possible |= (uint64_t)(coverage != TSI_COVERS_NONE) << place;
        found.certain |= (uint64_t)(coverage == TSI_COVERS_ALL) << place;
    }
    return (tsi_candidates){found.possible, tsi_term_takes_whole_blocks(term) ? found.certain : 0};
}

/* A plain term adds to the candidates, and a negated one takes from them. */
static void apply_term(const tsi_block_batch *batch, const tsi_term *term, tsi_candidates *found)
{
    const uint64_t *rows[TSI_TERM_FEATURE_COUNT];
    for (int i = 0; i < TSI_TERM_FEATURE_COUNT; i++)
        rows[i] = blocks_with(batch, term->features[i]);
    for (uint32_t word = 0; word < batch->word_count; word++) {
        uint64_t blocks = UINT64_MAX;
        for (int i = 0; i < TSI_TERM_FEATURE_COUNT; i++)
            blocks &= rows[i][word];
        if (!blocks)
            continue;
        tsi_candidates *known = &found[word];
        if (term->is_negated) {
            tsi_candidates matched = match_word(batch, term, word, blocks & known->possible);
            known->possible &= ~matched.certain;
            known->certain &= ~matched.possible;
        } else {
            tsi_candidates matched = match_word(batch, term, word, blocks & ~known->certain);
            known->possible |= matched.possible;
            known->certain |= matched.certain;
        }
    }
}

void tsi_batch_candidates(const tsi_block_batch *batch, const tsi_selector *selector,
                          tsi_candidates found[TSI_BATCH_WORDS])
{
    for (uint32_t word = 0; word < batch->word_count; word++) {
        uint64_t blocks = selector->has_plain_term ? 0 : blocks_with(batch, 0)[word];
        found[word] = (tsi_candidates){blocks, blocks};
    }
    for (uint32_t i = 0; i < selector->count; i++)
        if (!selector->terms[i].is_negated)
            apply_term(batch, &selector->terms[i], found);
    for (uint32_t i = 0; i < selector->count; i++)
        if (selector->terms[i].is_negated)
            apply_term(batch, &selector->terms[i], found);
}

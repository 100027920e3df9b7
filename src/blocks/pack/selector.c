/* Matching conditions and selectors. */
#include "blocks/pack/selector.h"

/* What @same, @left, @right or @opposite stands for, or NULL. */
static const char *referred_value(const char *reference, const char *own)
{
    if (tsi_same_word(reference, "@same"))
        return own;
    int face = tsi_face_named(own);
    if (face < 0)
        return NULL;
    if (tsi_same_word(reference, "@opposite"))
        return ts_face_name((ts_face)(face ^ 1));
    return ts_face_name(tsi_face_turned((ts_face)face, tsi_same_word(reference, "@left") ? 3 : 1));
}

static bool test_holds(const tsi_test *test, const tsi_facts *facts, const tsi_facts *middle)
{
    const char *value = tsi_facts_value(facts, test->key);
    if (!value)
        return false;
    for (uint32_t i = 0; i < test->value_count; i++) {
        const char *wanted = test->values[i];
        if (wanted[0] == '@' && middle)
            wanted = referred_value(wanted, tsi_facts_value(middle, test->key));
        if (wanted && tsi_same_word(wanted, value))
            return !test->is_negated;
    }
    return test->is_negated;
}

bool tsi_condition_holds(const tsi_condition *condition, const tsi_facts *facts,
                         const tsi_facts *middle)
{
    for (uint32_t i = 0; i < condition->count; i++)
        if (!test_holds(&condition->tests[i], facts, middle))
            return false;
    return true;
}

/* Takes the letters that match, up to the next star. */
static void take_letters(const char **pattern, const char **name)
{
    size_t count = 0;
    while ((*pattern)[count] == (*name)[count] && (*name)[count] != '\0' && (*name)[count] != '*')
        count++;
    *pattern += count;
    *name += count;
}

static bool fits_pattern(const char *pattern, const char *name)
{
    const char *after_star = NULL, *next_try = NULL;
    for (;;) {
        take_letters(&pattern, &name);
        if (*pattern == '\0' && *name == '\0')
            return true;
        if (*pattern == '*') {
            after_star = ++pattern;
            next_try = name;
            if (*pattern == '\0')
                return true;
            if (*pattern == '*')
                continue;
        }
        name = after_star ? strchr(next_try, *after_star) : NULL;
        if (!name)
            return false;
        pattern = after_star;
        next_try = name + 1;
    }
}

/* Leaves out the term's metadata and condition. */
static bool term_names(const tsi_term *term, const tsi_block *block, const char *name,
                       const tsi_facts *middle)
{
    switch (term->kind) {
    case TSI_TERM_PATTERN:
        return fits_pattern(term->text, name);
    case TSI_TERM_NAME:
        return strcmp(term->text, name) == 0;
    case TSI_TERM_IDS:
        return block->legacy_id >= term->first_id && block->legacy_id <= term->last_id;
    case TSI_TERM_SAME_BLOCK:
        return middle && middle->block == block;
    case TSI_TERM_TAG:
        for (uint32_t i = 0; i < block->tag_count; i++)
            if (tsi_same_word(block->tags[i], term->text))
                return true;
    }
    return false;
}

bool tsi_selector_picks(const tsi_selector *selector, const tsi_facts *facts,
                        const tsi_facts *middle)
{
    bool is_picked = !selector->has_plain_term;
    for (uint32_t i = 0; i < selector->count; i++) {
        const tsi_term *term = &selector->terms[i];
        if ((is_picked && !term->is_negated) ||
            !term_names(term, facts->block, facts->name, middle) ||
            (tsi_term_has_metadata(term) && (uint32_t)term->metadata != facts->index) ||
            !tsi_condition_holds(&term->condition, facts, middle))
            continue;
        if (term->is_negated)
            return false;
        is_picked = true;
    }
    return is_picked;
}

typedef struct candidate {
    const tsi_block *block;
    const tsi_block_batch *batch;
    uint64_t bit;
} candidate;

/* Judges by a name alone, so SOME means that the states must be asked. */
static tsi_coverage covers_name(const tsi_selector *selector, candidate subject, const char *name)
{
    tsi_coverage included = selector->has_plain_term ? TSI_COVERS_NONE : TSI_COVERS_ALL;
    bool may_leave_out = false;
    for (uint32_t i = 0; i < selector->count; i++) {
        const tsi_term *term = &selector->terms[i];
        if ((included == TSI_COVERS_ALL && !term->is_negated) ||
            !tsi_batch_narrow(subject.batch, term, subject.bit) ||
            !term_names(term, subject.block, name, NULL))
            continue;
        bool is_whole = tsi_term_takes_whole_blocks(term);
        if (term->is_negated && is_whole)
            return TSI_COVERS_NONE;
        if (term->is_negated)
            may_leave_out = true;
        else
            included = is_whole ? TSI_COVERS_ALL : TSI_COVERS_SOME;
    }
    return included == TSI_COVERS_ALL && may_leave_out ? TSI_COVERS_SOME : included;
}

tsi_coverage tsi_selector_may_cover(const ts_registry *registry, const tsi_selector *selector,
                                    const tsi_block_batch *batch, ts_block block)
{
    const tsi_block *entry = tsi_registry_block(registry, block);
    const candidate subject = {entry, batch, UINT64_C(1) << (block - batch->first)};
    const tsi_old_state *const *states = tsi_old_states_of(registry, entry);
    tsi_coverage coverage = covers_name(selector, subject, states ? states[0]->name : entry->name);
    for (uint32_t i = 1; states && selector->reads_names && i < TSI_METADATA_COUNT; i++)
        if (states[i]->name != states[0]->name &&
            covers_name(selector, subject, states[i]->name) != coverage)
            return TSI_COVERS_SOME;
    return coverage;
}

tsi_coverage tsi_selector_covers(const ts_registry *registry, const tsi_selector *selector,
                                 const tsi_block_batch *batch, ts_block block)
{
    const tsi_block *entry = tsi_registry_block(registry, block);
    tsi_coverage coverage = tsi_selector_may_cover(registry, selector, batch, block);
    if (coverage != TSI_COVERS_SOME)
        return coverage;
    bool has_picked = false, has_passed = false;
    for (uint32_t i = 0; i < entry->state_count; i += entry->rotation_count) {
        tsi_facts facts;
        tsi_facts_read(registry, entry, i, &facts);
        *(tsi_selector_picks(selector, &facts, NULL) ? &has_picked : &has_passed) = true;
        if (has_picked && has_passed)
            return TSI_COVERS_SOME;
    }
    return has_picked ? TSI_COVERS_ALL : TSI_COVERS_NONE;
}

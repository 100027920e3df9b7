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

static bool fits_pattern(const char *pattern, const char *name)
{
    const char *after_star = NULL, *star_end = NULL;
    while (*name != '\0') {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = name;
            if (*pattern == '\0')
                return true;
        } else if (*pattern == *name) {
            pattern++, name++;
        } else if (after_star) {
            pattern = after_star;
            name = ++star_end;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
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

static bool has_metadata(const tsi_term *term)
{
    return term->kind == TSI_TERM_IDS && term->metadata >= 0;
}

bool tsi_selector_picks(const tsi_selector *selector, const tsi_facts *facts,
                        const tsi_facts *middle)
{
    bool is_picked = !selector->has_plain_term;
    for (uint32_t i = 0; i < selector->count; i++) {
        const tsi_term *term = &selector->terms[i];
        if ((is_picked && !term->is_negated) ||
            !term_names(term, facts->block, facts->name, middle) ||
            (has_metadata(term) && (uint32_t)term->metadata != facts->index) ||
            !tsi_condition_holds(&term->condition, facts, middle))
            continue;
        if (term->is_negated)
            return false;
        is_picked = true;
    }
    return is_picked;
}

/* Judges by a name alone, so SOME means that the states must be asked. */
static tsi_coverage covers_name(const tsi_selector *selector, const tsi_block *block,
                                const char *name)
{
    tsi_coverage included = selector->has_plain_term ? TSI_COVERS_NONE : TSI_COVERS_ALL;
    bool may_leave_out = false;
    for (uint32_t i = 0; i < selector->count; i++) {
        const tsi_term *term = &selector->terms[i];
        if ((included == TSI_COVERS_ALL && !term->is_negated) ||
            !term_names(term, block, name, NULL))
            continue;
        bool is_whole = term->condition.count == 0 && !has_metadata(term);
        if (term->is_negated && is_whole)
            return TSI_COVERS_NONE;
        if (term->is_negated)
            may_leave_out = true;
        else
            included = is_whole ? TSI_COVERS_ALL : TSI_COVERS_SOME;
    }
    return included == TSI_COVERS_ALL && may_leave_out ? TSI_COVERS_SOME : included;
}

static tsi_coverage covers_names(const ts_registry *registry, const tsi_selector *selector,
                                 const tsi_block *block)
{
    const tsi_old_state *first = tsi_old_state_of(registry, block, 0);
    tsi_coverage coverage = covers_name(selector, block, first ? first->name : block->name);
    for (uint32_t i = 1; first && i < block->state_count; i++) {
        const tsi_old_state *old = tsi_old_state_of(registry, block, i);
        if (old != first && strcmp(old->name, first->name) != 0 &&
            covers_name(selector, block, old->name) != coverage)
            return TSI_COVERS_SOME;
    }
    return coverage;
}

tsi_coverage tsi_selector_covers(const ts_registry *registry, const tsi_selector *selector,
                                 const tsi_block *block)
{
    tsi_coverage coverage = covers_names(registry, selector, block);
    if (coverage != TSI_COVERS_SOME)
        return coverage;
    bool has_picked = false, has_passed = false;
    for (uint32_t i = 0; i < block->state_count; i += block->rotation_count) {
        tsi_facts facts;
        tsi_facts_read(registry, block, i, &facts);
        *(tsi_selector_picks(selector, &facts, NULL) ? &has_picked : &has_passed) = true;
        if (has_picked && has_passed)
            return TSI_COVERS_SOME;
    }
    return has_picked ? TSI_COVERS_ALL : TSI_COVERS_NONE;
}

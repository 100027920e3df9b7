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

/* Just past the first place before `end` that has the letters, or NULL. */
static const char *find_letters(const char *name, const char *end, const char *letters,
                                size_t count)
{
    for (; (size_t)(end - name) >= count; name++) {
        name = memchr(name, letters[0], (size_t)(end - name) - count + 1);
        if (!name || memcmp(name, letters, count) == 0)
            return name ? name + count : NULL;
    }
    return NULL;
}

static bool fits_pattern(const tsi_term *term, const char *name)
{
    if (strncmp(name, term->text, term->head) != 0)
        return false;
    name += term->head;
    const size_t length = strlen(name);
    const char *last_star = term->text + term->length - term->tail - 1;
    if (length < term->tail)
        return false;
    const char *end = name + length - term->tail;
    if (memcmp(end, last_star + 1, term->tail) != 0)
        return false;
    for (const char *star = term->text + term->head; name && star < last_star;) {
        const char *letters = star + 1;
        star = strchr(letters, '*');
        if (star > letters)
            name = find_letters(name, end, letters, (size_t)(star - letters));
    }
    return name != NULL;
}

/* Leaves out the term's metadata and condition. */
static bool term_names(const tsi_term *term, const tsi_block *block, const char *name,
                       const tsi_facts *middle)
{
    switch (term->kind) {
    case TSI_TERM_PATTERN:
        return fits_pattern(term, name);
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

tsi_coverage tsi_term_covers(const ts_registry *registry, const tsi_term *term,
                             const tsi_block *block)
{
    bool reads_name = term->kind == TSI_TERM_PATTERN || term->kind == TSI_TERM_NAME;
    const tsi_legacy_state *const *states = reads_name ? tsi_old_states_of(registry, block) : NULL;
    bool names_first =
        term_names(term, block, states ? tsi_table_string(states[0]->name) : block->name, NULL);
    for (uint32_t i = 1; states && i < TSI_METADATA_COUNT; i++)
        if (tsi_old_name_is_new(states, i) &&
            term_names(term, block, tsi_table_string(states[i]->name), NULL) != names_first)
            return TSI_COVERS_SOME;
    return names_first ? TSI_COVERS_ALL : TSI_COVERS_NONE;
}

tsi_coverage tsi_selector_covers(const ts_registry *registry, const tsi_selector *selector,
                                 const tsi_block *block)
{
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

/* Reading conditions and selectors from text. */
#include "blocks/pack/batch.h"

_Static_assert(TSI_NAME_LIMIT - 1 <= UINT8_MAX, "a term keeps lengths in bytes");

enum { IS_BLANK = 1, IS_SYNTAX = 2, ENDS_NAME = 4 };

static const uint8_t letter_kinds[UINT8_MAX + 1] = {
    ['\0'] = ENDS_NAME,
    [' '] = IS_BLANK | ENDS_NAME,
    ['\t'] = IS_BLANK | ENDS_NAME,
    ['\r'] = IS_BLANK | ENDS_NAME,
    ['\n'] = IS_BLANK | ENDS_NAME,
    ['['] = IS_SYNTAX | ENDS_NAME,
    [']'] = IS_SYNTAX,
    ['='] = IS_SYNTAX,
    [','] = IS_SYNTAX,
    ['|'] = IS_SYNTAX,
    ['!'] = IS_SYNTAX,
    ['@'] = IS_SYNTAX,
};

static bool letter_is(char letter, unsigned kinds)
{
    return letter_kinds[(unsigned char)letter] & kinds;
}

ts_status tsi_check_word(const char *what, tsi_slice word, ts_error *error)
{
    if (word.length == 0)
        return tsi_fail(error, TS_ERR_ARGUMENT, "a %s is empty", what);
    for (size_t i = 0; i < word.length; i++)
        if ((unsigned char)word.text[i] <= ' ' || letter_is(word.text[i], IS_SYNTAX))
            return tsi_fail(error, TS_ERR_ARGUMENT,
                            "the %s \"%.*s\" holds a blank or one of [ ] = , | ! @", what,
                            TSI_SLICE_ARGS(word));
    return TS_OK;
}

static uint32_t count_items(tsi_slice list, char separator)
{
    uint32_t count = 1;
    for (size_t i = 0; i < list.length; i++)
        count += list.text[i] == separator;
    return count;
}

/* Takes off and trims what precedes the separator, or all if there is none. */
static tsi_slice take_until(tsi_slice *rest, char separator)
{
    const char *found = memchr(rest->text, separator, rest->length);
    tsi_slice item = {rest->text, found ? (size_t)(found - rest->text) : rest->length};
    size_t taken = item.length + (found != NULL);
    *rest = (tsi_slice){rest->text + taken, rest->length - taken};
    return tsi_slice_trim(item);
}

static bool take_prefix(tsi_slice *text, char prefix)
{
    bool has_it = text->length > 0 && text->text[0] == prefix;
    *text = (tsi_slice){text->text + has_it, text->length - has_it};
    return has_it;
}

static ts_status copy_text(ts_registry *registry, tsi_slice text, const char **copy,
                           ts_error *error)
{
    *copy = tsi_arena_text(&registry->arena, text.text, text.length);
    return *copy ? TS_OK : tsi_fail_memory(error);
}

static ts_status check_value(tsi_slice value, bool about_neighbour, ts_error *error)
{
    static const char *const references[] = {"@same", "@left", "@right", "@opposite"};
    if (!about_neighbour || !tsi_slice_starts_with(value, "@"))
        return tsi_check_word("value", value, error);
    for (size_t i = 0; i < TSI_COUNT_OF(references); i++)
        if (tsi_slice_equal(value, tsi_slice_of(references[i])))
            return TS_OK;
    return tsi_fail(error, TS_ERR_ARGUMENT, "\"%.*s\" is not @same, @left, @right or @opposite",
                    TSI_SLICE_ARGS(value));
}

static ts_status parse_test(ts_registry *registry, tsi_slice text, bool about_neighbour,
                            tsi_test *test, ts_error *error)
{
    if (!memchr(text.text, '=', text.length))
        return tsi_fail(error, TS_ERR_ARGUMENT, "\"%.*s\" is not of the form property=value",
                        TSI_SLICE_ARGS(text));
    tsi_slice key = take_until(&text, '=');
    TSI_TRY(tsi_check_word("property", key, error));
    TSI_TRY(copy_text(registry, key, &test->key, error));
    text = tsi_slice_trim(text);
    test->is_negated = take_prefix(&text, '!');
    test->value_count = count_items(text, '|');
    const char **values =
        (const char **)tsi_arena_alloc(&registry->arena, test->value_count, sizeof *values);
    if (!values)
        return tsi_fail_memory(error);
    test->values = values;
    for (uint32_t i = 0; i < test->value_count; i++) {
        tsi_slice value = take_until(&text, '|');
        TSI_TRY(check_value(value, about_neighbour, error));
        TSI_TRY(copy_text(registry, value, &values[i], error));
    }
    return TS_OK;
}

static ts_status parse_condition(ts_registry *registry, tsi_slice text, bool about_neighbour,
                                 tsi_condition *condition, ts_error *error)
{
    *condition = (tsi_condition){0};
    if (text.length == 0)
        return TS_OK;
    uint32_t count = count_items(text, ',');
    tsi_test *tests = tsi_arena_alloc(&registry->arena, count, sizeof *tests);
    if (!tests)
        return tsi_fail_memory(error);
    for (uint32_t i = 0; i < count; i++)
        TSI_TRY(parse_test(registry, take_until(&text, ','), about_neighbour, &tests[i], error));
    *condition = (tsi_condition){tests, count};
    return TS_OK;
}

ts_status tsi_condition_parse(ts_registry *registry, tsi_slice text, tsi_condition *condition,
                              ts_error *error)
{
    return parse_condition(registry, text, false, condition, error);
}

static bool is_numeric(tsi_slice name)
{
    for (size_t i = 0; i < name.length; i++)
        if ((name.text[i] < '0' || name.text[i] > '9') && (i == 0 || !strchr("-:", name.text[i])))
            return false;
    return true;
}

static ts_status parse_ids(tsi_slice name, tsi_term *term, ts_error *error)
{
    tsi_slice metadata = name;
    tsi_slice last = take_until(&metadata, ':');
    bool has_metadata = last.length < name.length;
    bool is_range = count_items(last, '-') > 1;
    tsi_slice first = take_until(&last, '-');
    term->kind = TSI_TERM_IDS;
    term->metadata = -1;
    if (!tsi_slice_integer(first, &term->first_id) ||
        !tsi_slice_integer(is_range ? last : first, &term->last_id) ||
        term->last_id < term->first_id ||
        (has_metadata && (!tsi_slice_integer(metadata, &term->metadata) || term->metadata < 0 ||
                          term->metadata >= TSI_METADATA_COUNT)))
        return tsi_fail(error, TS_ERR_ARGUMENT,
                        "\"%.*s\" is not an id, a rising range of ids, or an id and metadata "
                        "from 0 to 15",
                        TSI_SLICE_ARGS(name));
    return TS_OK;
}

static ts_status parse_name(ts_registry *registry, tsi_slice name, bool about_neighbour,
                            tsi_term *term, ts_error *error)
{
    if (about_neighbour && tsi_slice_equal(name, tsi_slice_of("@same"))) {
        term->kind = TSI_TERM_SAME_BLOCK;
        return TS_OK;
    }
    if (take_prefix(&name, '#')) {
        term->kind = TSI_TERM_TAG;
        TSI_TRY(tsi_check_word("tag", name, error));
        return copy_text(registry, name, &term->text, error);
    }
    TSI_TRY(tsi_check_word("name", name, error));
    if (is_numeric(name))
        return parse_ids(name, term, error);
    char full[TSI_NAME_LIMIT];
    bool is_star = name.length == 1 && name.text[0] == '*';
    size_t length = is_star ? 1 : tsi_registry_full_name(registry, name.text, name.length, full);
    if (length == 0)
        return tsi_fail(error, TS_ERR_ARGUMENT, "a name is longer than %d bytes",
                        TSI_NAME_LIMIT - 1);
    TSI_TRY(copy_text(registry, is_star ? name : (tsi_slice){full, length}, &term->text, error));
    const char *star = memchr(name.text, '*', name.length);
    term->kind = star ? TSI_TERM_PATTERN : TSI_TERM_NAME;
    term->length = (uint8_t)length;
    if (star) {
        term->head = (uint8_t)(length - name.length + (size_t)(star - name.text));
        term->tail = (uint8_t)(length - 1 - (size_t)(strrchr(term->text, '*') - term->text));
    }
    return TS_OK;
}

/* Reads the term at the start of the text, and moves past it. Blanks between brackets do not end
 * a term. */
static ts_status parse_term(ts_registry *registry, const char **text, bool about_neighbour,
                            tsi_term *term, ts_error *error)
{
    term->is_negated = **text == '!';
    const char *name = *text + term->is_negated, *name_end = name;
    while (!letter_is(*name_end, ENDS_NAME))
        name_end++;
    const char *end = name_end;
    if (*end == '[') {
        end += strcspn(end, "]");
        while (*end != '\0' && !letter_is(*end, IS_BLANK))
            end++;
        if (end[-1] != ']')
            return tsi_fail(error, TS_ERR_ARGUMENT, "\"%.*s\" does not end in ]",
                            (int)(end - *text), *text);
    }
    *text = end;
    TSI_TRY(parse_name(registry, (tsi_slice){name, (size_t)(name_end - name)}, about_neighbour,
                       term, error));
    if (end > name_end)
        TSI_TRY(parse_condition(registry, (tsi_slice){name_end + 1, (size_t)(end - name_end) - 2},
                                about_neighbour, &term->condition, error));
    if (!about_neighbour)
        tsi_term_find_features(registry, term);
    return TS_OK;
}

static const char *skip_blanks(const char *text)
{
    while (letter_is(*text, IS_BLANK))
        text++;
    return text;
}

/* At least as many as the terms. */
static size_t count_words(const char *text)
{
    size_t count = 1;
    for (size_t i = 1, length = strlen(text); i < length; i++)
        count += ((unsigned char)text[i - 1] <= ' ') & (text[i] != ' ');
    return count;
}

ts_status tsi_selector_parse(ts_registry *registry, const char *text, bool about_neighbour,
                             tsi_selector *selector, ts_error *error)
{
    *selector = (tsi_selector){0};
    text = skip_blanks(text);
    if (*text == '\0')
        return tsi_fail(error, TS_ERR_ARGUMENT, "a selector is empty; \"*\" picks every block");
    tsi_term *terms = tsi_arena_alloc(&registry->arena, count_words(text), sizeof *terms);
    if (!terms)
        return tsi_fail_memory(error);
    *selector = (tsi_selector){.terms = terms, .only_names = true};
    for (; *text != '\0'; text = skip_blanks(text)) {
        tsi_term *term = &terms[selector->count++];
        TSI_TRY(parse_term(registry, &text, about_neighbour, term, error));
        selector->has_plain_term |= !term->is_negated;
        selector->only_names &= !term->is_negated && tsi_term_takes_whole_blocks(term);
    }
    return TS_OK;
}

ts_status tsi_selector_for_name(ts_registry *registry, const char *name, tsi_selector *selector,
                                ts_error *error)
{
    tsi_term term = {.kind = TSI_TERM_NAME, .text = name};
    /* Before 1.13 an old name stands for its id, as it may mean another block in 1.13. */
    const tsi_block *block = tsi_registry_find(registry, name, strlen(name));
    if (block && block->legacy_id >= 0)
        term = (tsi_term){.kind = TSI_TERM_IDS,
                          .first_id = block->legacy_id,
                          .last_id = block->legacy_id,
                          .metadata = -1};
    tsi_term_find_features(registry, &term);
    *selector =
        (tsi_selector){tsi_arena_copy(&registry->arena, &term, 1, sizeof term), 1, true, true};
    return selector->terms ? TS_OK : tsi_fail_memory(error);
}

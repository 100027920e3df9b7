/* Reading conditions and selectors from text. */
#include "blocks/pack/selector.h"

#define BLANKS " \t\r\n"

ts_status tsi_check_word(const char *what, tsi_slice word, ts_error *error)
{
    static const bool is_syntax[UINT8_MAX + 1] = {
        ['['] = true, [']'] = true, ['='] = true, [','] = true,
        ['|'] = true, ['!'] = true, ['@'] = true};
    if (word.length == 0)
        return tsi_fail(error, TS_ERR_ARGUMENT, "a %s is empty", what);
    for (size_t i = 0; i < word.length; i++)
        if ((unsigned char)word.text[i] <= ' ' || is_syntax[(unsigned char)word.text[i]])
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
    term->kind = memchr(name.text, '*', name.length) ? TSI_TERM_PATTERN : TSI_TERM_NAME;
    if (tsi_slice_is(name, "*")) {
        term->text = "*";
        return TS_OK;
    }
    char full[TSI_NAME_LIMIT];
    size_t length = tsi_registry_full_name(registry, name.text, name.length, full);
    if (length == 0)
        return tsi_fail(error, TS_ERR_ARGUMENT, "a name is longer than %d bytes",
                        TSI_NAME_LIMIT - 1);
    return copy_text(registry, (tsi_slice){full, length}, &term->text, error);
}

static ts_status parse_term(ts_registry *registry, tsi_slice text, bool about_neighbour,
                            tsi_term *term, ts_error *error)
{
    tsi_slice rest = text;
    term->is_negated = take_prefix(&rest, '!');
    bool has_condition = memchr(rest.text, '[', rest.length) != NULL;
    if (has_condition && rest.text[--rest.length] != ']')
        return tsi_fail(error, TS_ERR_ARGUMENT, "\"%.*s\" does not end in ]", TSI_SLICE_ARGS(text));
    TSI_TRY(parse_name(registry, take_until(&rest, '['), about_neighbour, term, error));
    TSI_TRY(parse_condition(registry, rest, about_neighbour, &term->condition, error));
    tsi_term_find_features(registry, term);
    return TS_OK;
}

/* Empty at the end of the text. Blanks between brackets do not end a term. */
static tsi_slice next_term(const char **text)
{
    const char *start = *text + strspn(*text, BLANKS);
    const char *end = start + strcspn(start, BLANKS "[");
    if (*end == '[') {
        end += strcspn(end, "]");
        end += strcspn(end, BLANKS);
    }
    *text = end;
    return (tsi_slice){start, (size_t)(end - start)};
}

ts_status tsi_selector_parse(ts_registry *registry, const char *text, bool about_neighbour,
                             tsi_selector *selector, ts_error *error)
{
    *selector = (tsi_selector){0};
    for (const char *rest = text; next_term(&rest).length > 0;)
        selector->count++;
    if (selector->count == 0)
        return tsi_fail(error, TS_ERR_ARGUMENT, "a selector is empty; \"*\" picks every block");
    tsi_term *terms = tsi_arena_alloc(&registry->arena, selector->count, sizeof *terms);
    if (!terms)
        return tsi_fail_memory(error);
    selector->terms = terms;
    for (uint32_t i = 0; i < selector->count; i++) {
        TSI_TRY(parse_term(registry, next_term(&text), about_neighbour, &terms[i], error));
        selector->has_plain_term |= !terms[i].is_negated;
        selector->reads_names |=
            terms[i].kind == TSI_TERM_PATTERN || terms[i].kind == TSI_TERM_NAME;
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

/* Reading the text of a state. */
#include "base/slice.h"
#include "blocks/match.h"

static tsi_text trimmed(const char *start, const char *end)
{
    tsi_slice slice = tsi_slice_trim((tsi_slice){start, (size_t)(end - start)});
    return (tsi_text){slice.text, slice.length};
}

/* Bedrock's commands put keys and values in quotes. */
static tsi_text unquoted(tsi_text text)
{
    bool is_quoted = text.length >= 2 && text.start[0] == '"' && text.start[text.length - 1] == '"';
    return is_quoted ? (tsi_text){text.start + 1, text.length - 2} : text;
}

/* The first `letter` before `end`, else `end`. */
static const char *find(const char *start, const char *end, char letter)
{
    while (start < end && *start != letter)
        start++;
    return start;
}

static ts_status bad_syntax(tsi_text text, const char *cause, ts_error *error)
{
    return tsi_fail(error, TS_ERR_FORMAT, "the block \"%.*s\" %s", TSI_TEXT_ARGS(text), cause);
}

ts_status tsi_parse_state(tsi_text text, tsi_setting settings[TSI_PROPERTY_LIMIT],
                          tsi_named_state *named, ts_error *error)
{
    text = text.length ? trimmed(text.start, text.start + text.length) : tsi_text_of("");
    const char *end = text.start + text.length;
    const char *bracket = find(text.start, end, '[');
    *named = (tsi_named_state){trimmed(text.start, bracket), settings, 0};
    if (named->name.length == 0)
        return bad_syntax(text, "has no name", error);
    if (bracket == end)
        return TS_OK;
    if (find(bracket, end, ']') != end - 1)
        return bad_syntax(text, "does not end with the ] that closes its properties", error);
    end--;
    if (trimmed(bracket + 1, end).length == 0)
        return TS_OK;

    for (const char *start = bracket + 1; start <= end;) {
        const char *comma = find(start, end, ',');
        const char *equals = find(start, comma, '=');
        if (equals == comma || trimmed(start, equals).length == 0)
            return bad_syntax(text, "has a property that is not key=value", error);
        if (named->setting_count == TSI_PROPERTY_LIMIT)
            return tsi_fail(error, TS_ERR_LIMIT, "the block \"%.*s\" has more than %d properties",
                            TSI_TEXT_ARGS(named->name), TSI_PROPERTY_LIMIT);
        settings[named->setting_count++] =
            (tsi_setting){unquoted(trimmed(start, equals)), unquoted(trimmed(equals + 1, comma))};
        start = comma + 1;
    }
    return TS_OK;
}

const tsi_setting *tsi_find_setting(const tsi_named_state *named, tsi_text key)
{
    for (size_t i = named->setting_count; i-- > 0;)
        if (tsi_text_equal(named->settings[i].key, key))
            return &named->settings[i];
    return NULL;
}

tsi_text tsi_drop_namespace(tsi_text name)
{
    tsi_text prefix = tsi_text_of(TSI_NAMESPACE);
    if (name.length > prefix.length && memcmp(name.start, prefix.start, prefix.length) == 0)
        return (tsi_text){name.start + prefix.length, name.length - prefix.length};
    return name;
}

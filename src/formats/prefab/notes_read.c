/* The codec checks the .xml and decodes its values, but does not say where in the bytes they
 * are. So a scanner keeps pace with it from tag to tag, relying on the text being well formed. */
#include "base/slice.h"
#include "formats/prefab/notes.h"
#include "formats/xml.h"

#define BLANK_START "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<prefab>"
static const char blank_file[] = BLANK_START "\n</prefab>\n";

typedef struct scanner {
    tsi_notes *notes;
    tsi_slice text; /* empty if the file cannot be spliced */
    size_t at;
    size_t depth;               /* how many tags are open at `at` */
    TSI_ARRAY(uint32_t) owners; /* the note of each open element, or TSI_NO_NOTE */
} scanner;

/* The bytes that tsi_note describes. */
typedef struct tag {
    size_t whole_start, value_start, value_end, close_start, close_end;
} tag;

static bool is_at(const scanner *in, const char *word)
{
    return tsi_slice_starts_with((tsi_slice){in->text.text + in->at, in->text.length - in->at},
                                 word);
}

static void skip_past(scanner *in, const char *word)
{
    while (in->at < in->text.length && !is_at(in, word))
        in->at++;
    if (in->at < in->text.length)
        in->at += strlen(word);
}

static size_t end_without_blanks(const scanner *in, size_t end)
{
    tsi_slice kept = tsi_slice_trim((tsi_slice){in->text.text, end});
    return (size_t)(kept.text - in->text.text) + kept.length;
}

static bool follows_value_attribute(const scanner *in, size_t quote)
{
    size_t length = strlen("value"), equals = end_without_blanks(in, quote);
    size_t end = equals > 0 ? end_without_blanks(in, equals - 1) : 0;
    return end > length && memcmp(in->text.text + end - length, "value", length) == 0 &&
           end_without_blanks(in, end - length) < end - length;
}

/* From a "<" to the end of that tag, or to the "[" of a document type. */
static tag scan_tag(scanner *in)
{
    tag found = {0};
    while (in->at < in->text.length) {
        size_t here = in->at++;
        char letter = in->text.text[here];
        if (letter == '"' || letter == '\'') {
            skip_past(in, letter == '"' ? "\"" : "'");
            if (follows_value_attribute(in, here))
                found = (tag){.value_start = here + 1, .value_end = in->at - 1};
        } else if (letter == '>' && in->text.text[here - 1] == '/') {
            found.close_start = here - 1;
            found.close_end = in->at;
            break;
        } else if (letter == '>' || letter == '[') {
            break;
        }
    }
    return found;
}

static void close_element(scanner *in)
{
    uint32_t owner = in->depth > 0 && in->depth <= in->owners.count ? in->owners.items[--in->depth]
                                                                    : TSI_NO_NOTE;
    if (owner != TSI_NO_NOTE && !in->notes->items.items[owner].value) {
        tsi_note *group = &in->notes->items.items[owner];
        group->start = group->end = end_without_blanks(in, in->at);
    }
    skip_past(in, ">");
    if (owner != TSI_NO_NOTE)
        in->notes->items.items[owner].whole_end = in->at;
}

static tag next_start_tag(scanner *in)
{
    while (in->at < in->text.length) {
        if (in->text.text[in->at] != '<')
            in->at++;
        else if (is_at(in, "<!--"))
            in->at += strlen("<!--"), skip_past(in, "-->");
        else if (is_at(in, "<![CDATA["))
            skip_past(in, "]]>");
        else if (is_at(in, "<?"))
            skip_past(in, "?>");
        else if (is_at(in, "<!"))
            scan_tag(in);
        else if (is_at(in, "</"))
            close_element(in);
        else
            break;
    }
    size_t whole_start = end_without_blanks(in, in->at);
    tag found = scan_tag(in);
    found.whole_start = whole_start;
    in->depth += found.close_end == 0;
    return found;
}

static ts_status own(scanner *in, size_t depth, uint32_t owner, tag found, ts_error *error)
{
    if (owner != TSI_NO_NOTE && in->text.length > 0) {
        tsi_note *note = &in->notes->items.items[owner];
        note->start = note->value ? found.value_start : found.close_start;
        note->end = note->value ? found.value_end : found.close_end;
        note->whole_start = found.whole_start;
        note->whole_end = found.close_end;
    }
    in->owners.count = depth;
    return TSI_PUSH(in->notes->arena.context, &in->owners, owner) ? TS_OK : tsi_fail_memory(error);
}

static ts_status read_element(void *user, const tsi_xml_view *element, size_t depth,
                              ts_error *error)
{
    scanner *in = user;
    tag found = next_start_tag(in);
    uint32_t group = in->owners.items[depth], note = TSI_NO_NOTE;
    if (group != TSI_NO_NOTE && !in->notes->items.items[group].value &&
        strcmp(tsi_xml_name(element), "property") == 0) {
        const char *name = tsi_xml_attribute(element, "name");
        const char *value = tsi_xml_attribute(element, "value");
        const char *class_name = tsi_xml_attribute(element, "class");
        if (name && value)
            TSI_TRY(tsi_notes_add(in->notes, group, name, value, &note, error));
        else if (class_name)
            TSI_TRY(tsi_notes_add(in->notes, group, class_name, NULL, &note, error));
    }
    return own(in, depth + 1, note, found, error);
}

static ts_status read_elements(scanner *in, tsi_xml_view *view, ts_xml_node root, ts_error *error)
{
    if (in->text.length > 0) {
        TSI_TRY(tsi_xml_read(view, root, error));
        in->notes->items.count = 0;
        TSI_TRY(tsi_notes_add(in->notes, TSI_NO_NOTE, tsi_xml_name(view), NULL, NULL, error));
    }
    TSI_TRY(own(in, 0, TSI_ROOT_NOTE, next_start_tag(in), error));
    TSI_TRY(tsi_xml_walk(view, root, read_element, in, error));
    next_start_tag(in); /* passes the last end tags */
    return TS_OK;
}

static ts_status read_file(const ts_file *file, tsi_notes *notes, ts_error *error)
{
    const ts_context *context = notes->arena.context;
    const char *copy = tsi_arena_text(&notes->arena, (const char *)file->bytes, file->size);
    if (!copy)
        return tsi_fail_memory(error);
    notes->file = (tsi_span){(const uint8_t *)copy, file->size};
    notes->is_sealed = !context->codecs.xml;
    if (notes->is_sealed)
        return TS_OK;

    tsi_xml_document document;
    TSI_TRY(tsi_xml_parse(context, file, NULL, &document, error));
    /* Zero bytes mean UTF-16. If such a file changes, its properties go into a new one. */
    scanner in = {notes, {copy, strlen(copy) == file->size ? file->size : 0}};
    if (in.text.length > 0)
        notes->source = notes->file;
    tsi_xml_view view = {.strings.context = context};
    ts_status status = read_elements(&in, &view, document.root, error);
    if (status == TS_ERR_LIMIT)
        tsi_error_locate(error, "%s", file->name);
    tsi_buffer_free(&view.strings);
    TSI_ARRAY_FREE(context, &in.owners);
    tsi_xml_close(&document);
    return status;
}

ts_status tsi_notes_read(const ts_context *context, const ts_file *file, tsi_notes *notes,
                         ts_error *error)
{
    *notes = (tsi_notes){.arena.context = context,
                         .source = {(const uint8_t *)blank_file, strlen(blank_file)}};
    TSI_TRY(tsi_notes_add(notes, TSI_NO_NOTE, "prefab", NULL, NULL, error));
    tsi_note *root = &notes->items.items[TSI_ROOT_NOTE];
    root->start = root->end = strlen(BLANK_START);
    if (file && file->size == 0)
        return tsi_fail(error, TS_ERR_FORMAT, "%s: the file is empty", file->name);
    if (file)
        TSI_TRY(read_file(file, notes, error));
    notes->is_changed = false;
    return TS_OK;
}

#include "formats/definitions/modlet.h"

#include "base/slice.h"

/* Text counts towards the growth limit at about the memory that an element takes. */
enum { BYTES_PER_ELEMENT = 256 };

typedef struct patcher {
    const ts_context *context;
    const ts_xml_codec *codec;
    const tsi_xml_document *target;
    const char *file;
    size_t *growth;
    ts_warnings *warnings;
    ts_error *error;

    tsi_xml_view operation;
    tsi_buffer text;                 /* inside the operation */
    TSI_ARRAY(ts_xml_node) children; /* of the operation */
    size_t weight;                   /* the elements in those children */
    TSI_ARRAY(ts_xml_node) matches;
    tsi_xml_view match, other;
    tsi_buffer old_value, new_value;
} patcher;

/* Acts on `match`. TS_ERR_FORMAT, with no message, means that it cannot be done there. */
typedef ts_status action_fn(patcher *work);

static tsi_slice buffer_slice(const tsi_buffer *buffer)
{
    return buffer->size ? (tsi_slice){(const char *)buffer->bytes, buffer->size}
                        : tsi_slice_of(NULL);
}

static tsi_slice operation_text(const patcher *work)
{
    return tsi_slice_trim(buffer_slice(&work->text));
}

static ts_status grow(patcher *work, size_t elements)
{
    *work->growth += elements;
    if (*work->growth <= TSI_MODLET_GROWTH_LIMIT)
        return TS_OK;
    return tsi_fail(work->error, TS_ERR_LIMIT, "%s: line %u: modlets add more than %d elements",
                    work->file, (unsigned)work->operation.info.line, TSI_MODLET_GROWTH_LIMIT);
}

static ts_status insert_children(patcher *work, ts_xml_node parent, ts_xml_node before)
{
    TSI_TRY(grow(work, work->weight));
    for (size_t i = 0; i < work->children.count; i++)
        TSI_TRY(work->codec->insert(work->codec->user, work->children.items[i], parent, before));
    return TS_OK;
}

static ts_status append_children(patcher *work)
{
    return insert_children(work, work->match.node, 0);
}

/* The game puts each one first, so they end up reversed. */
static ts_status prepend_children(patcher *work)
{
    TSI_TRY(grow(work, work->weight));
    for (size_t i = 0; i < work->children.count; i++) {
        TSI_TRY(tsi_xml_read(&work->other, work->match.node, work->error));
        TSI_TRY(work->codec->insert(work->codec->user, work->children.items[i], work->match.node,
                                    work->other.info.first_child));
    }
    return TS_OK;
}

static ts_status replace_children(patcher *work)
{
    for (ts_xml_node child = work->match.info.first_child; child;) {
        TSI_TRY(tsi_xml_read(&work->other, child, work->error));
        TSI_TRY(work->codec->remove(work->codec->user, child));
        child = work->other.info.next_sibling;
    }
    return append_children(work);
}

/* The root has no siblings and cannot go. */
static ts_status require_element_above(patcher *work)
{
    if (!work->match.info.parent)
        return TS_ERR_FORMAT;
    TSI_TRY(tsi_xml_read(&work->other, work->match.info.parent, work->error));
    return work->other.info.kind == TS_XML_ELEMENT ? TS_OK : TS_ERR_FORMAT;
}

static ts_status insert_before(patcher *work)
{
    TSI_TRY(require_element_above(work));
    return insert_children(work, work->match.info.parent, work->match.node);
}

static ts_status insert_after(patcher *work)
{
    TSI_TRY(require_element_above(work));
    return insert_children(work, work->match.info.parent, work->match.info.next_sibling);
}

static ts_status remove_element(patcher *work)
{
    TSI_TRY(require_element_above(work));
    return work->codec->remove(work->codec->user, work->match.node);
}

static void add_to_value(patcher *work, tsi_slice text)
{
    tsi_buffer_append(&work->new_value, text.text, text.length);
}

static ts_status store_value(patcher *work, ts_xml_node element, const char *name)
{
    TSI_TRY(grow(work, work->new_value.size / BYTES_PER_ELEMENT));
    tsi_buffer_append(&work->new_value, "", 1);
    TSI_TRY(tsi_buffer_status(&work->new_value, work->error));
    return work->codec->set_attribute(work->codec->user, element, name,
                                      (const char *)work->new_value.bytes);
}

static ts_status store_match(patcher *work)
{
    return store_value(work, work->match.info.parent, tsi_xml_name(&work->match));
}

static ts_status set_named_attribute(patcher *work)
{
    const char *name = tsi_xml_attribute(&work->operation, "name");
    add_to_value(work, operation_text(work));
    return name ? store_value(work, work->match.node, name) : TS_ERR_FORMAT;
}

static ts_status replace_text(patcher *work)
{
    add_to_value(work, operation_text(work));
    return store_match(work);
}

static ts_status append_text(patcher *work)
{
    add_to_value(work, buffer_slice(&work->old_value));
    return replace_text(work);
}

static ts_status prepend_text(patcher *work)
{
    add_to_value(work, operation_text(work));
    add_to_value(work, buffer_slice(&work->old_value));
    return store_match(work);
}

static ts_status remove_attribute(patcher *work)
{
    return work->codec->set_attribute(work->codec->user, work->match.info.parent,
                                      tsi_xml_name(&work->match), NULL);
}

static bool has_item(tsi_slice list, char separator, tsi_slice wanted)
{
    for (tsi_slice item; tsi_list_next(&list, separator, &item);)
        if (tsi_slice_equal(item, wanted))
            return true;
    return false;
}

/* Adds the items of `list` that `except` lacks. */
static void add_items(patcher *work, tsi_slice list, tsi_slice except, char separator)
{
    for (tsi_slice item; tsi_list_next(&list, separator, &item);) {
        if (item.length == 0 || has_item(except, separator, item))
            continue;
        if (work->new_value.size > 0)
            add_to_value(work, (tsi_slice){&separator, 1});
        add_to_value(work, item);
    }
}

static ts_status edit_list(patcher *work)
{
    tsi_slice how = tsi_slice_of(tsi_xml_attribute(&work->operation, "op"));
    tsi_slice delimiter = tsi_slice_of(tsi_xml_attribute(&work->operation, "delim"));
    tsi_slice old = buffer_slice(&work->old_value);
    if (tsi_slice_is(delimiter, "\\n"))
        delimiter = tsi_slice_of("\n");
    if (delimiter.length > 1)
        return TS_ERR_FORMAT;
    char separator = (char)(delimiter.length ? delimiter.text[0] : ',');
    if (tsi_slice_is(how, "add")) {
        add_to_value(work, old);
        add_items(work, operation_text(work), old, separator);
    } else if (tsi_slice_is(how, "remove")) {
        add_items(work, old, operation_text(work), separator);
    } else {
        return TS_ERR_FORMAT;
    }
    return store_match(work);
}

typedef struct operation {
    const char *name;
    action_fn *on_element, *on_attribute;
} operation;

static const operation operations[] = {
    {"append", append_children, append_text},
    {"prepend", prepend_children, prepend_text},
    {"set", replace_children, replace_text},
    {"remove", remove_element, NULL},
    {"insertAfter", insert_after, NULL},
    {"insertBefore", insert_before, NULL},
    {"setattribute", set_named_attribute, NULL},
    {"removeattribute", NULL, remove_attribute},
    {"csv", NULL, edit_list},
};

static ts_status act_on(patcher *work, const operation *kind, ts_xml_node node)
{
    TSI_TRY(tsi_xml_read(&work->match, node, work->error));
    work->new_value.size = 0;
    if (work->match.info.kind == TS_XML_ELEMENT && kind->on_element)
        return kind->on_element(work);
    if (work->match.info.kind != TS_XML_ATTRIBUTE || !kind->on_attribute)
        return TS_ERR_FORMAT;
    TSI_TRY(tsi_xml_text(node, &work->old_value, work->error));
    return kind->on_attribute(work);
}

static ts_status note_child(void *user, const tsi_xml_view *element, size_t depth, ts_error *error)
{
    patcher *work = user;
    work->weight++;
    if (depth == 0 && !TSI_PUSH(work->context, &work->children, element->node))
        return tsi_fail_memory(error);
    return TS_OK;
}

static ts_status find_matches(patcher *work, const char *xpath)
{
    for (size_t count = 16;;) {
        work->matches.count = 0;
        if (!TSI_RESERVE(work->context, &work->matches, count))
            return TS_ERR_MEMORY;
        TSI_TRY(work->codec->select(work->codec->user, work->target->node, xpath,
                                    work->matches.items, work->matches.capacity, &count));
        if (count <= work->matches.capacity) {
            work->matches.count = count;
            return TS_OK;
        }
    }
}

static ts_status pass_over(patcher *work, const char *reason, const char *xpath)
{
    tsi_warn(work->warnings, "%s: line %u: <%s> %s%s", work->file,
             (unsigned)work->operation.info.line, tsi_xml_name(&work->operation), reason, xpath);
    return TS_OK;
}

static ts_status act_on_matches(patcher *work, const operation *kind, const char *xpath)
{
    work->children.count = work->weight = 0;
    TSI_TRY(tsi_xml_text(work->operation.node, &work->text, work->error));
    ts_status walked =
        tsi_xml_walk(&work->other, work->operation.node, note_child, work, work->error);
    if (walked == TS_ERR_LIMIT)
        tsi_error_locate(work->error, "%s", work->file);
    TSI_TRY(walked);
    bool all_done = true;
    for (size_t i = 0; i < work->matches.count; i++) {
        ts_status status = act_on(work, kind, work->matches.items[i]);
        if (status != TS_OK && status != TS_ERR_FORMAT)
            return status;
        all_done = all_done && status == TS_OK;
    }
    return all_done ? TS_OK : pass_over(work, "cannot be done as written to what matches ", xpath);
}

static ts_status apply_operation(patcher *work)
{
    const operation *kind = NULL;
    for (size_t i = 0; i < TSI_COUNT_OF(operations); i++)
        if (tsi_slice_is(tsi_slice_of(tsi_xml_name(&work->operation)), operations[i].name))
            kind = &operations[i];
    if (!kind)
        return pass_over(work, "is not supported, and was left out with all that it holds", "");
    const char *xpath = tsi_xml_attribute(&work->operation, "xpath");
    if (!xpath)
        return pass_over(work, "has no xpath", "");

    ts_status status = find_matches(work, xpath);
    if (status == TS_ERR_FORMAT)
        return pass_over(work, "has an XPath that is not valid: ", xpath);
    if (status == TS_ERR_LIMIT)
        return tsi_fail(work->error, status, "%s: line %u: this XPath takes too long: %s",
                        work->file, (unsigned)work->operation.info.line, xpath);
    TSI_TRY(status);
    return work->matches.count > 0 ? act_on_matches(work, kind, xpath)
                                   : pass_over(work, "has an XPath that matches nothing: ", xpath);
}

static ts_status apply_operations(patcher *work, ts_xml_node root)
{
    TSI_TRY(tsi_xml_read(&work->operation, root, work->error));
    for (ts_xml_node node = work->operation.info.first_child; node;) {
        TSI_TRY(tsi_xml_read(&work->operation, node, work->error));
        TSI_TRY(apply_operation(work));
        node = work->operation.info.next_sibling;
    }
    return TS_OK;
}

ts_status tsi_modlet_apply(const ts_context *context, const tsi_xml_document *target,
                           const ts_file *patch, size_t *growth, ts_warnings *warnings,
                           ts_error *error)
{
    tsi_xml_document document;
    TSI_TRY(tsi_xml_parse(context, patch, NULL, &document, error));
    patcher work = {
        .context = context,
        .codec = target->codec,
        .target = target,
        .file = patch->name,
        .warnings = warnings,
        .error = error,
    };
    work.growth = growth;
    tsi_buffer *buffers[] = {&work.operation.strings, &work.text,      &work.match.strings,
                             &work.other.strings,     &work.old_value, &work.new_value};
    for (size_t i = 0; i < TSI_COUNT_OF(buffers); i++)
        buffers[i]->context = context;

    ts_status status = apply_operations(&work, document.root);

    for (size_t i = 0; i < TSI_COUNT_OF(buffers); i++)
        tsi_buffer_free(buffers[i]);
    TSI_ARRAY_FREE(context, &work.children);
    TSI_ARRAY_FREE(context, &work.matches);
    tsi_xml_close(&document);
    /* The codec's calls leave no message. */
    return status == TS_ERR_MEMORY ? tsi_fail_memory(error) : status;
}

#include "formats/xml.h"

#include "base/array.h"
#include "base/slice.h"

static ts_status describe_failure(const ts_file *file, ts_status status, const ts_xml_fault *fault,
                                  ts_error *error)
{
    if (status == TS_ERR_MEMORY)
        return tsi_fail(error, status, "%s: out of memory", file->name);
    if (status == TS_ERR_LIMIT)
        return tsi_fail(error, status, "%s: too large to read as XML", file->name);
    return tsi_fail(error, status, "%s: line %u: not well-formed XML: %.*s", file->name,
                    (unsigned)(fault->line ? fault->line : 1), (int)sizeof fault->message,
                    fault->message[0] ? fault->message : "it holds no element");
}

static ts_status find_root(const ts_context *context, const ts_file *file, const char *root_name,
                           tsi_xml_document *document, ts_error *error)
{
    tsi_xml_view view = {.strings.context = context};
    ts_status status = tsi_xml_read(&view, document->node, error);
    document->root = view.info.first_child;
    if (status == TS_OK && !document->root)
        status = describe_failure(file, TS_ERR_FORMAT, &(ts_xml_fault){0}, error);
    if (status == TS_OK)
        status = tsi_xml_read(&view, document->root, error);
    if (status == TS_OK && root_name && !tsi_slice_is(tsi_slice_of(tsi_xml_name(&view)), root_name))
        status = tsi_fail(error, TS_ERR_FORMAT, "%s: line %u: the root element is <%s>, not <%s>",
                          file->name, (unsigned)view.info.line, tsi_xml_name(&view), root_name);
    tsi_buffer_free(&view.strings);
    return status;
}

ts_status tsi_xml_parse(const ts_context *context, const ts_file *file, const char *root_name,
                        tsi_xml_document *document, ts_error *error)
{
    const ts_xml_codec *codec = context->codecs.xml;
    *document = (tsi_xml_document){.codec = codec};
    if (!codec)
        return tsi_fail(error, TS_ERR_UNSUPPORTED, "%s: the context has no XML codec", file->name);
    if (file->size == 0)
        return tsi_fail(error, TS_ERR_FORMAT, "%s: the file is empty", file->name);
    ts_xml_fault fault = {0};
    ts_xml_node node = 0;
    ts_status status = codec->parse(codec->user, file->bytes, file->size, &node, &fault);
    if (status != TS_OK)
        return describe_failure(file, status, &fault, error);
    document->node = node;
    status = find_root(context, file, root_name, document, error);
    if (status != TS_OK)
        tsi_xml_close(document);
    return status;
}

void tsi_xml_close(tsi_xml_document *document)
{
    if (document->node)
        document->codec->destroy(document->codec->user, document->node);
    document->node = document->root = 0;
}

ts_status tsi_xml_read(tsi_xml_view *view, ts_xml_node node, ts_error *error)
{
    tsi_buffer *strings = &view->strings;
    const ts_xml_codec *codec = strings->context->codecs.xml;
    view->node = node;
    for (;;) {
        size_t size = codec->describe(codec->user, node, &view->info, (char *)strings->bytes,
                                      strings->capacity);
        if (size <= strings->capacity) {
            strings->size = size;
            return TS_OK;
        }
        strings->size = 0;
        if (!tsi_buffer_extend(strings, size))
            return tsi_fail_memory(error);
    }
}

ts_status tsi_xml_text(ts_xml_node node, tsi_buffer *text, ts_error *error)
{
    const ts_xml_codec *codec = text->context->codecs.xml;
    size_t size = codec->text(codec->user, node, NULL, 0);
    text->size = 0;
    char *string = (char *)tsi_buffer_extend(text, size + 1);
    if (!string)
        return tsi_fail_memory(error);
    codec->text(codec->user, node, string, size);
    string[size] = '\0';
    text->size = strlen(string);
    return TS_OK;
}

const char *tsi_xml_attribute(const tsi_xml_view *view, const char *name)
{
    const char *string = (const char *)view->strings.bytes;
    for (uint32_t i = 0; i < view->info.attribute_count; i++) {
        const char *key = string + strlen(string) + 1;
        string = key + strlen(key) + 1;
        if (strcmp(key, name) == 0)
            return string;
    }
    return NULL;
}

ts_status tsi_xml_walk(tsi_xml_view *view, ts_xml_node top, tsi_xml_visit_fn *visit, void *user,
                       ts_error *error)
{
    const ts_context *context = view->strings.context;
    TSI_TRY(tsi_xml_read(view, top, error));
    TSI_ARRAY(ts_xml_node) resume = {0}; /* the next sibling of each open element */
    ts_xml_node node = view->info.first_child;
    ts_status status = TS_OK;
    while (status == TS_OK && (node || resume.count > 0)) {
        if (!node) {
            node = resume.items[--resume.count];
            continue;
        }
        status = tsi_xml_read(view, node, error);
        if (status == TS_OK)
            status = visit(user, view, resume.count, error);
        node = view->info.first_child ? view->info.first_child : view->info.next_sibling;
        if (status != TS_OK || !view->info.first_child)
            continue;
        if (resume.count + 2 >= context->limits.nesting)
            status = tsi_fail(error, TS_ERR_LIMIT, "line %u: elements nest more than %u deep",
                              (unsigned)view->info.line, (unsigned)context->limits.nesting);
        else if (!TSI_PUSH(context, &resume, view->info.next_sibling))
            status = tsi_fail_memory(error);
    }
    TSI_ARRAY_FREE(context, &resume);
    return status;
}

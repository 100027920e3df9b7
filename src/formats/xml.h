/* Reading XML through the context's codec. */
#ifndef TSI_FORMATS_XML_H
#define TSI_FORMATS_XML_H

#include "base/buffer.h"
#include "trueshape/xml.h"

/* One node at a time, with its strings. Start one as {.strings.context = context}, and free
 * `strings`. Names and values last until the next read. */
typedef struct tsi_xml_view {
    ts_xml_node node;
    ts_xml_info info;
    tsi_buffer strings;
} tsi_xml_view;

typedef struct tsi_xml_document {
    const ts_xml_codec *codec;
    ts_xml_node node, root;
} tsi_xml_document;

/* The root element must be called `root_name`, unless that is NULL. */
ts_status tsi_xml_parse(const ts_context *context, const ts_file *file, const char *root_name,
                        tsi_xml_document *document, ts_error *error);
/* Accepts a zeroed document. */
void tsi_xml_close(tsi_xml_document *document);

ts_status tsi_xml_read(tsi_xml_view *view, ts_xml_node node, ts_error *error);
/* An attribute's value, or the text inside an element. A NUL follows it in `text`. */
ts_status tsi_xml_text(ts_xml_node node, tsi_buffer *text, ts_error *error);

static inline const char *tsi_xml_name(const tsi_xml_view *view)
{
    return view->strings.size > 0 ? (const char *)view->strings.bytes : "";
}

/* NULL if the element has none of this name. */
const char *tsi_xml_attribute(const tsi_xml_view *view, const char *name);

/* Calls `visit` for each element inside `top`, in document order. Its children are at depth 0.
 * `view` holds the element during the call, and the visit must not read into it. */
typedef ts_status tsi_xml_visit_fn(void *user, const tsi_xml_view *element, size_t depth,
                                   ts_error *error);
ts_status tsi_xml_walk(tsi_xml_view *view, ts_xml_node top, tsi_xml_visit_fn *visit, void *user,
                       ts_error *error);

#endif

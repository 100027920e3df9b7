/* The table through which the library reads and patches XML. Only codec authors need it: a native
 * context has one over libxml2, and a browser can fill one in from DOMParser.
 * base.h has the common rules. */
#ifndef TRUESHAPE_XML_H
#define TRUESHAPE_XML_H

#include "trueshape/context.h"

TS_BEGIN_DECLS

/* The codec's own name for a node, or 0 for none. It stays valid until its document is destroyed,
 * even if the node is removed. One node may have several names. */
typedef uintptr_t ts_xml_node;

typedef enum ts_xml_kind {
    TS_XML_OTHER = 0, /* text, a comment and so on */
    TS_XML_DOCUMENT = 1,
    TS_XML_ELEMENT = 2,
    TS_XML_ATTRIBUTE = 3
} ts_xml_kind;

typedef struct ts_xml_info {
    uint32_t kind; /* a ts_xml_kind */
    uint32_t line; /* from 1; 0 if unknown */
    uint32_t attribute_count;
    ts_xml_node parent;       /* of an attribute, its element */
    ts_xml_node first_child;  /* elements only: text and comments are passed over */
    ts_xml_node next_sibling; /* likewise */
} ts_xml_info;

typedef struct ts_xml_fault {
    uint32_t line, column; /* from 1; 0 if unknown */
    char message[248];
} ts_xml_fault;

/* Every member is needed. A document is used by one thread at a time. Calls that return a status
 * may return TS_ERR_MEMORY. */
struct ts_xml_codec {
    uint32_t size;
    void *user;

    /* Honours a byte-order mark and the declared encoding. It must fetch nothing and expand no
     * entity that the file defines. Bad input is TS_ERR_FORMAT, described in `fault`. */
    ts_status (*parse)(void *user, const uint8_t *bytes, size_t size, ts_xml_node *document,
                       ts_xml_fault *fault);
    void (*destroy)(void *user, ts_xml_node document);

    /* Fills `info`, and writes strings one after another, each ending in NUL: an element's name,
     * then the name and value of each of its attributes; or an attribute's own name. Returns the
     * bytes that they take. If that exceeds `capacity`, the call is repeated with more room. */
    size_t (*describe)(void *user, ts_xml_node node, ts_xml_info *info, char *strings,
                       size_t capacity);
    /* The same for one string: an attribute's value, or all the text inside an element. */
    size_t (*text)(void *user, ts_xml_node node, char *string, size_t capacity);

    /* Evaluates XPath 1.0 from the document node. Writes up to `capacity` matches in document
     * order, and stores how many there are. An expression that is malformed, or gives anything
     * but nodes, is TS_ERR_FORMAT; one that takes too long may be TS_ERR_LIMIT. */
    ts_status (*select)(void *user, ts_xml_node document, const char *xpath, ts_xml_node *matches,
                        size_t capacity, size_t *count);

    /* A NULL value removes the attribute. A name that XML does not allow is TS_ERR_FORMAT. */
    ts_status (*set_attribute)(void *user, ts_xml_node element, const char *name,
                               const char *value);
    /* Copies an element of another document, with all that it holds, into the element `parent`:
     * in front of its child `before`, or at the end if that is 0. */
    ts_status (*insert)(void *user, ts_xml_node source, ts_xml_node parent, ts_xml_node before);
    /* Takes an element out of its parent. It is called only on one that has a parent. */
    ts_status (*remove)(void *user, ts_xml_node element);
};

TS_END_DECLS
#endif

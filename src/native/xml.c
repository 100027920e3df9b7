/* XML through libxml2. A node's name is its address. */
#include "native/codecs.h"

#include <errno.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <libxml/parserInternals.h>
#include <libxml/xpath.h>
#include <libxml/xpathInternals.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

/* A few seconds' work. The costliest real paths take about a hundredth of it. */
#define XPATH_STEP_LIMIT 200000000UL

enum { NAME_SIZE = 128 };

#if LIBXML_VERSION >= 21200
typedef const xmlError *error_report;
#else
typedef xmlError *error_report;
#endif

static xmlNode *node_at(ts_xml_node node)
{
    xmlNode *address;
    memcpy((void *)&address, &node, sizeof node);
    return address;
}

static ts_xml_node element_from(const xmlNode *node)
{
    while (node && node->type != XML_ELEMENT_NODE)
        node = node->next;
    return (ts_xml_node)node;
}

typedef struct failure {
    ts_xml_fault fault;
    bool is_of_encoding;
} failure;

static void keep_first_fault(void *parser, error_report report)
{
    failure *failed = ((xmlParserCtxt *)parser)->_private;
    ts_xml_fault *fault = &failed->fault;
    if (report->level < XML_ERR_FATAL || fault->message[0] || !report->message)
        return;
    failed->is_of_encoding =
        report->code == XML_ERR_INVALID_CHAR || report->code == XML_ERR_INVALID_ENCODING;
    fault->line = (uint32_t)report->line;
    fault->column = (uint32_t)report->int2;
    /* Its advice about XML_PARSE_HUGE is for programmers. */
    const char *advice = strstr(report->message, " use XML_PARSE_HUGE");
    size_t length = advice ? (size_t)(advice - report->message) : strcspn(report->message, "\n");
    snprintf(fault->message, sizeof fault->message, "%.*s", (int)length, report->message);
}

/* No game file declares entities, and refusing them rules out both fetching and bombs. */
static void refuse_entity(void *user, const xmlChar *name, int type, const xmlChar *public_id,
                          const xmlChar *system_id, xmlChar *content)
{
    (void)type, (void)public_id, (void)system_id, (void)content;
    xmlParserCtxt *parser = user;
    ts_xml_fault *fault = &((failure *)parser->_private)->fault;
    fault->line = (uint32_t)xmlSAX2GetLineNumber(parser);
    snprintf(fault->message, sizeof fault->message,
             "it declares the entity \"%.64s\", and entities are not read", (const char *)name);
    xmlStopParser(parser);
}

/* libxml2's own field for the line stops at 65,535, and blocks.xml is longer than that. */
static void start_element(void *user, const xmlChar *name, const xmlChar *prefix,
                          const xmlChar *uri, int namespace_count, const xmlChar **namespaces,
                          int attribute_count, int default_count, const xmlChar **attributes)
{
    xmlParserCtxt *parser = user;
    xmlSAX2StartElementNs(user, name, prefix, uri, namespace_count, namespaces, attribute_count,
                          default_count, attributes);
    if (parser->node)
        parser->node->_private = node_at((ts_xml_node)xmlSAX2GetLineNumber(parser));
}

/* A NULL encoding is the one that the file declares. */
static ts_status parse_as(const char *encoding, const uint8_t *bytes, size_t size,
                          ts_xml_node *document, failure *failed)
{
    xmlParserCtxt *parser = xmlNewParserCtxt();
    if (!parser)
        return TS_ERR_MEMORY;
    parser->_private = failed;
    parser->sax->serror = keep_first_fault;
    parser->sax->entityDecl = refuse_entity;
    parser->sax->startElementNs = start_element;
    parser->sax->comment = NULL;
    int options = XML_PARSE_NONET | XML_PARSE_NOBLANKS | XML_PARSE_COMPACT | XML_PARSE_NOERROR |
                  XML_PARSE_NOWARNING | (encoding ? XML_PARSE_IGNORE_ENC : 0);
    errno = 0;
    xmlDoc *parsed =
        xmlCtxtReadMemory(parser, (const char *)bytes, (int)size, NULL, encoding, options);
    /* A later error can take the place of this one, and libxml2 may return what it has so far. */
    bool out_of_memory = parser->errNo == XML_ERR_NO_MEMORY || errno == ENOMEM;
    xmlFreeParserCtxt(parser);
    if (parsed && !failed->fault.message[0] && !out_of_memory) {
        *document = (ts_xml_node)parsed;
        return TS_OK;
    }
    xmlFreeDoc(parsed);
    return out_of_memory ? TS_ERR_MEMORY : TS_ERR_FORMAT;
}

static ts_status parse(void *user, const uint8_t *bytes, size_t size, ts_xml_node *document,
                       ts_xml_fault *fault)
{
    (void)user;
    /* libxml2 must be set up once before several threads use it. */
    static pthread_once_t started = PTHREAD_ONCE_INIT;
    pthread_once(&started, xmlInitParser);
    if (size > INT_MAX)
        return TS_ERR_LIMIT;
    /* Editors save a file in their own encoding, whatever its first line declares. */
    static const char *const encodings[] = {NULL, "UTF-8", "ISO-8859-1"};
    ts_status status = TS_OK;
    for (size_t i = 0; i < sizeof encodings / sizeof *encodings; i++) {
        failure failed = {0};
        size_t mark = i > 0 && size > 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
        status = parse_as(encodings[i], bytes + mark, size - mark, document, &failed);
        *fault = failed.fault;
        if (status != TS_ERR_FORMAT || !failed.is_of_encoding || memchr(bytes, '\0', size))
            break;
    }
    return status;
}

/* Removed elements wait in a chain from the document, since their names must stay valid. */
static void destroy(void *user, ts_xml_node document)
{
    (void)user;
    xmlDoc *owner = (xmlDoc *)node_at(document);
    for (xmlNode *removed = owner->_private, *next; removed; removed = next) {
        next = removed->_private;
        xmlFreeNode(removed);
    }
    xmlFreeDoc(owner);
}

static ts_status remove_element(void *user, ts_xml_node element)
{
    (void)user;
    xmlNode *node = node_at(element);
    xmlUnlinkNode(node);
    node->_private = node->doc->_private;
    node->doc->_private = node;
    return TS_OK;
}

/* Counts on past the capacity, as snprintf does. */
typedef struct writer {
    char *strings;
    size_t size, capacity;
} writer;

static void put_bytes(writer *out, const void *bytes, size_t size)
{
    if (out->size <= out->capacity && size <= out->capacity - out->size && size > 0)
        memcpy(out->strings + out->size, bytes, size);
    out->size += size;
}

static void put_name(writer *out, const xmlChar *name)
{
    put_bytes(out, name, strlen((const char *)name) + 1);
}

/* Walks without recursion, since patches can nest elements deeper than any file may. */
static void put_text(writer *out, const xmlNode *top)
{
    for (const xmlNode *node = top->children; node;) {
        if ((node->type == XML_TEXT_NODE || node->type == XML_CDATA_SECTION_NODE) && node->content)
            put_bytes(out, node->content, strlen((const char *)node->content));
        if (node->type == XML_ELEMENT_NODE && node->children) {
            node = node->children;
            continue;
        }
        while (!node->next && node->parent != top)
            node = node->parent;
        node = node->next;
    }
    put_bytes(out, "", 1);
}

static size_t describe(void *user, ts_xml_node name, ts_xml_info *info, char *strings,
                       size_t capacity)
{
    (void)user;
    const xmlNode *node = node_at(name);
    writer out = {strings, 0, capacity};
    *info = (ts_xml_info){.parent = (ts_xml_node)node->parent};
    if (node->type == XML_DOCUMENT_NODE) {
        info->kind = TS_XML_DOCUMENT;
        info->first_child = element_from(node->children);
    } else if (node->type == XML_ATTRIBUTE_NODE) {
        info->kind = TS_XML_ATTRIBUTE;
        put_name(&out, node->name);
    } else if (node->type == XML_ELEMENT_NODE) {
        info->kind = TS_XML_ELEMENT;
        info->line = node->parent ? (uint32_t)(uintptr_t)node->_private : 0;
        info->first_child = element_from(node->children);
        info->next_sibling = element_from(node->next);
        put_name(&out, node->name);
        for (const xmlAttr *attribute = node->properties; attribute; attribute = attribute->next) {
            info->attribute_count++;
            put_name(&out, attribute->name);
            put_text(&out, (const xmlNode *)attribute);
        }
    }
    return out.size;
}

static size_t text(void *user, ts_xml_node node, char *string, size_t capacity)
{
    (void)user;
    writer out = {string, 0, capacity};
    put_text(&out, node_at(node));
    return out.size;
}

static void ignore_report(void *user, error_report report)
{
    (void)user, (void)report;
}

static void ignore_message(void *user, const char *format, ...)
{
    (void)user, (void)format;
}

/* libxml2 reports an unknown function through the thread's handler, which prints by default. */
static xmlXPathObject *evaluate_quietly(const char *xpath, xmlXPathContext *search)
{
    xmlGenericErrorFunc handler = xmlGenericError;
    void *handler_user = xmlGenericErrorContext;
    xmlSetGenericErrorFunc(NULL, ignore_message);
    search->error = ignore_report;
    xmlXPathObject *result = xmlXPathEval((const xmlChar *)xpath, search);
    xmlSetGenericErrorFunc(handler_user, handler);
    return result;
}

/* XPath 1.0 lacks this function, and modlets may use it. */
static void ends_with(xmlXPathParserContext *parser, int argument_count)
{
    if (argument_count != 2) {
        xmlXPathErr(parser, XPATH_INVALID_ARITY);
        return;
    }
    xmlChar *ending = xmlXPathPopString(parser);
    xmlChar *whole = xmlXPathPopString(parser);
    int start = xmlStrlen(whole) - xmlStrlen(ending);
    xmlXPathObject *answer =
        whole && ending ? xmlXPathNewBoolean(start >= 0 && xmlStrEqual(whole + start, ending))
                        : NULL;
    if (answer)
        valuePush(parser, answer);
    else
        xmlXPathErr(parser, XPATH_MEMORY_ERROR);
    xmlFree(whole);
    xmlFree(ending);
}

static xmlXPathFunction find_function(void *user, const xmlChar *name, const xmlChar *uri)
{
    (void)user;
    return !uri && strcmp((const char *)name, "ends-with") == 0 ? ends_with : NULL;
}

static bool is_called(const xmlNode *node, const char *name)
{
    return !node->ns && strcmp((const char *)node->name, name) == 0;
}

static bool has_name_attribute(const xmlNode *element, const char *value)
{
    for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next) {
        if (!is_called((const xmlNode *)attribute, "name"))
            continue;
        char found[NAME_SIZE];
        return text(NULL, (ts_xml_node)attribute, found, sizeof found) <= sizeof found &&
               strcmp(found, value) == 0;
    }
    return false;
}

/* Most paths start as /blocks/block[@name='x'] does, and libxml2 takes far longer to test that on
 * thousands of blocks than a loop does. If one element fits, this returns it with the rest of the
 * path. */
static xmlNode *skip_named_step(xmlDoc *document, const char *xpath, const char **rest)
{
    char outer[16], inner[16], name[NAME_SIZE];
    int length = 0;
    xpath += xpath[0] == '/';
    if (sscanf(xpath, "%15[a-z]/%15[a-z][@name='%127[^']'%n", outer, inner, name, &length) != 3 ||
        length == 0 || xpath[length] != ']')
        return NULL;
    *rest = xpath + length + 1;
    const xmlNode *root = xmlDocGetRootElement(document);
    if (!root || !is_called(root, outer) || !strchr("/[", **rest) || strchr(*rest, '|'))
        return NULL;
    xmlNode *found = NULL;
    for (xmlNode *child = root->children; child; child = child->next) {
        if (child->type != XML_ELEMENT_NODE || !is_called(child, inner) ||
            !has_name_attribute(child, name))
            continue;
        if (found)
            return NULL;
        found = child;
    }
    return found;
}

static ts_status select_nodes(void *user, ts_xml_node document, const char *xpath,
                              ts_xml_node *matches, size_t capacity, size_t *count)
{
    (void)user;
    xmlXPathContext *search = xmlXPathNewContext((xmlDoc *)node_at(document));
    if (!search)
        return TS_ERR_MEMORY;
    char shortened[512];
    const char *rest;
    search->node = skip_named_step(search->doc, xpath, &rest);
    if (search->node &&
        snprintf(shortened, sizeof shortened, "self::*%s", rest) < (int)sizeof shortened)
        xpath = shortened;
    else
        search->node = node_at(document);
    search->opLimit = XPATH_STEP_LIMIT;
    xmlXPathRegisterFuncLookup(search, find_function, NULL);
    xmlXPathContextSetCache(search, 1, -1, 0);
    xmlXPathObject *result = evaluate_quietly(xpath, search);
    ts_status status = result && result->type == XPATH_NODESET ? TS_OK
                       : search->opCount >= search->opLimit    ? TS_ERR_LIMIT
                                                               : TS_ERR_FORMAT;
    *count = 0;
    for (int i = 0; status == TS_OK && result->nodesetval && i < result->nodesetval->nodeNr; i++) {
        const xmlNode *node = result->nodesetval->nodeTab[i];
        if (node->type == XML_NAMESPACE_DECL) /* a copy that dies with the result */
            continue;
        if (*count < capacity)
            matches[*count] = (ts_xml_node)node;
        ++*count;
    }
    xmlXPathFreeObject(result);
    xmlXPathFreeContext(search);
    return status;
}

static ts_status set_attribute(void *user, ts_xml_node element, const char *name, const char *value)
{
    (void)user;
    if (xmlValidateName((const xmlChar *)name, 0) != 0)
        return TS_ERR_FORMAT;
    if (value)
        return xmlSetProp(node_at(element), (const xmlChar *)name, (const xmlChar *)value)
                   ? TS_OK
                   : TS_ERR_MEMORY;
    xmlNode *attribute = (xmlNode *)xmlHasNsProp(node_at(element), (const xmlChar *)name, NULL);
    return attribute && attribute->type == XML_ATTRIBUTE_NODE
               ? remove_element(user, (ts_xml_node)attribute)
               : TS_OK;
}

static ts_status insert(void *user, ts_xml_node source, ts_xml_node parent, ts_xml_node before)
{
    (void)user;
    xmlNode *copy = xmlDocCopyNode(node_at(source), node_at(parent)->doc, 1);
    if (!copy)
        return TS_ERR_MEMORY;
    if (before ? xmlAddPrevSibling(node_at(before), copy) : xmlAddChild(node_at(parent), copy))
        return TS_OK;
    xmlFreeNode(copy);
    return TS_ERR_MEMORY;
}

const ts_xml_codec tsi_native_xml = {
    .size = sizeof(ts_xml_codec),
    .parse = parse,
    .destroy = destroy,
    .describe = describe,
    .text = text,
    .select = select_nodes,
    .set_attribute = set_attribute,
    .insert = insert,
    .remove = remove_element,
};

#include "base/tree.h"

#include "base/error.h"

#include <inttypes.h>
#include <string.h>

tsi_node *tsi_tree_append(ts_tree *tree, const char *key, tsi_node_type type)
{
    tsi_node *node = tsi_arena_alloc(&tree->arena, 1, sizeof *node);
    if (!node)
        return NULL;
    node->type = type;
    node->key = key;
    node->parent = tree->open;
    if (!tree->open)
        tree->root = node;
    else if (tree->open->count++ == 0)
        tree->open->first = node;
    else
        tree->last->next = node;
    tree->last = node;
    if (type == TSI_NODE_ARRAY || type == TSI_NODE_OBJECT) {
        tree->open = node;
        tree->depth++;
    }
    return node;
}

/* Leaves the new node as the tree's `last`. */
static ts_status add(ts_tree *tree, const char *key, tsi_node_type type)
{
    bool in_object = tree->open && tree->open->type == TSI_NODE_OBJECT;
    if ((tree->root && !tree->open) || (in_object && !key))
        return TS_ERR_ARGUMENT;
    const char *copy = in_object ? tsi_arena_text(&tree->arena, key, strlen(key)) : NULL;
    return (copy || !in_object) && tsi_tree_append(tree, copy, type) ? TS_OK : TS_ERR_MEMORY;
}

ts_status ts_tree_add_null(ts_tree *tree, const char *key)
{
    return add(tree, key, TSI_NODE_NULL);
}

ts_status ts_tree_add_bool(ts_tree *tree, const char *key, bool value)
{
    TSI_TRY(add(tree, key, TSI_NODE_BOOL));
    tree->last->truth = value;
    return TS_OK;
}

ts_status ts_tree_add_number(ts_tree *tree, const char *key, double value)
{
    TSI_TRY(add(tree, key, TSI_NODE_NUMBER));
    tree->last->number = value;
    return TS_OK;
}

ts_status ts_tree_add_string(ts_tree *tree, const char *key, const char *value)
{
    const char *copy = tsi_arena_text(&tree->arena, value, strlen(value));
    if (!copy)
        return TS_ERR_MEMORY;
    TSI_TRY(add(tree, key, TSI_NODE_STRING));
    tree->last->string = copy;
    return TS_OK;
}

static ts_status open_container(ts_tree *tree, const char *key, tsi_node_type type)
{
    if (tree->depth >= tree->arena.context->limits.nesting)
        return TS_ERR_LIMIT;
    return add(tree, key, type);
}

ts_status ts_tree_open_array(ts_tree *tree, const char *key)
{
    return open_container(tree, key, TSI_NODE_ARRAY);
}

ts_status ts_tree_open_object(ts_tree *tree, const char *key)
{
    return open_container(tree, key, TSI_NODE_OBJECT);
}

ts_status ts_tree_close(ts_tree *tree)
{
    if (!tree->open)
        return TS_ERR_ARGUMENT;
    tree->last = tree->open;
    tree->open = tree->open->parent;
    tree->depth--;
    return TS_OK;
}

static bool closes_next(const char *text, const char *end)
{
    while (text < end && (unsigned char)*text <= ' ')
        text++;
    return text < end && (*text == ']' || *text == '}');
}

/* Looks up to the fault for what other dialects of JSON allow, and moves the fault there. */
static const char *find_dialect(const char *text, size_t size, size_t *fault)
{
    bool in_string = false;
    for (size_t i = 0; i <= *fault && i < size; i++) {
        in_string ^= text[i] == '"';
        if (in_string) {
            i += text[i] == '\\';
        } else if (text[i] == '/' || (text[i] == ',' && closes_next(text + i + 1, text + size))) {
            *fault = i;
            return text[i] == '/' ? "JSON allows no comments"
                                  : "JSON allows no comma before a closing bracket";
        }
    }
    return NULL;
}

static void describe_syntax_fault(const char *text, size_t size, size_t fault, ts_error *error)
{
    bool is_utf16 =
        size >= 2 && (memcmp(text, "\xff\xfe", 2) == 0 || memcmp(text, "\xfe\xff", 2) == 0);
    const char *cause =
        is_utf16 ? "the text is UTF-16; save it as UTF-8" : find_dialect(text, size, &fault);
    if (!cause)
        cause = fault + 1 >= size ? "the JSON ends too soon or is not valid" : "not valid JSON";
    size_t line = 1, column = 1;
    for (size_t i = 0; i < fault && i < size; i++) {
        line += text[i] == '\n';
        column = text[i] == '\n' ? 1 : column + 1;
    }
    tsi_error_set(error, TS_ERR_FORMAT, "line %zu, column %zu: %s", line, column, cause);
}

static ts_status parse_text(const char *text, size_t size, ts_tree *tree, ts_error *error)
{
    const ts_context *context = tree->arena.context;
    if (!context->codecs.parse_json)
        return tsi_fail(error, TS_ERR_UNSUPPORTED, "this context has no JSON codec");
    size_t fault = 0;
    ts_status status = context->codecs.parse_json(context->codecs.user, text, size, tree, &fault);
    if (status == TS_OK && tree->root && !tree->open)
        return TS_OK;
    if (status == TS_ERR_MEMORY)
        return tsi_fail_memory(error);
    if (status == TS_ERR_LIMIT)
        return tsi_fail(error, TS_ERR_LIMIT, "nested deeper than the limit of %" PRIu32,
                        context->limits.nesting);
    describe_syntax_fault(text, size, fault, error);
    return TS_ERR_FORMAT;
}

ts_status tsi_tree_parse(const ts_context *context, const ts_file *file, ts_tree *tree,
                         ts_error *error)
{
    const char *text = file->size ? (const char *)file->bytes : "";
    size_t mark = file->size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    *tree = (ts_tree){.arena.context = context};
    ts_status status = parse_text(text + mark, file->size - mark, tree, error);
    if (status != TS_OK) {
        tsi_error_locate(error, "%s", file->name ? file->name : "JSON");
        tsi_tree_free(tree);
    }
    return status;
}

void tsi_tree_free(ts_tree *tree)
{
    tsi_arena_free(&tree->arena);
    *tree = (ts_tree){.arena = tree->arena};
}

const tsi_node *tsi_node_member(const tsi_node *object, const char *key)
{
    if (!object || object->type != TSI_NODE_OBJECT)
        return NULL;
    TSI_FOR_CHILDREN (child, object)
        if (child->key[0] == key[0] && strcmp(child->key, key) == 0)
            return child;
    return NULL;
}

const char *tsi_node_type_name(tsi_node_type type)
{
    static const char *const names[] = {"null",     "true or false", "a number",
                                        "a string", "a list",        "an object"};
    return names[type];
}

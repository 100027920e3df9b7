/* JSON through cJSON. */
#include "base/error.h"
#include "native/codecs.h"
#include "trueshape/tree.h"

#include <cJSON.h>
#include <errno.h>
#include <string.h>

/* The tree refuses to nest past the context's limit, which bounds the recursion. */
static ts_status add_value(ts_tree *tree, const cJSON *value)
{
    const char *key = value->string;
    if (cJSON_IsNumber(value))
        return ts_tree_add_number(tree, key, value->valuedouble);
    if (cJSON_IsString(value))
        return ts_tree_add_string(tree, key, value->valuestring);
    if (cJSON_IsBool(value))
        return ts_tree_add_bool(tree, key, cJSON_IsTrue(value));
    if (cJSON_IsNull(value))
        return ts_tree_add_null(tree, key);

    TSI_TRY(cJSON_IsArray(value) ? ts_tree_open_array(tree, key) : ts_tree_open_object(tree, key));
    for (const cJSON *child = value->child; child; child = child->next)
        TSI_TRY(add_value(tree, child));
    return ts_tree_close(tree);
}

/* cJSON fails in the same way for bad syntax, for want of memory and past its own depth. */
static ts_status explain_failure(const char *text, size_t fault, ts_tree *tree)
{
    if (errno == ENOMEM)
        return TS_ERR_MEMORY;
    size_t depth = 0;
    bool in_string = false;
    for (size_t i = 0; i < fault; i++) {
        in_string ^= text[i] == '"';
        if (in_string) {
            i += text[i] == '\\';
        } else {
            depth += text[i] == '[' || text[i] == '{';
            depth -= text[i] == ']' || text[i] == '}';
        }
    }
    for (; depth > 0; depth--)
        TSI_TRY(ts_tree_open_array(tree, NULL));
    return TS_ERR_FORMAT;
}

ts_status tsi_native_parse_json(void *user, const char *text, size_t size, ts_tree *tree,
                                size_t *fault)
{
    (void)user;
    const char *end = text;
    errno = 0;
    cJSON *document = cJSON_ParseWithLengthOpts(text, size, &end, false);
    *fault = (size_t)(end - text);
    if (!document)
        return explain_failure(text, *fault, tree);
    while (*fault < size && text[*fault] && strchr(" \t\r\n", text[*fault]))
        ++*fault;
    ts_status status = *fault == size ? add_value(tree, document) : TS_ERR_FORMAT;
    cJSON_Delete(document);
    return status;
}

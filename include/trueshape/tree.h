/* The calls with which a JSON codec hands a document over. Only codec authors need them.
 *
 * Each adds one value to the container opened last. `key` is its name inside an object and NULL
 * elsewhere; strings are copied. A codec must stop at the first status that is not TS_OK, and
 * return it. */
#ifndef TRUESHAPE_TREE_H
#define TRUESHAPE_TREE_H

#include "trueshape/context.h"

TS_BEGIN_DECLS

TS_API ts_status ts_tree_add_null(ts_tree *tree, const char *key);
TS_API ts_status ts_tree_add_bool(ts_tree *tree, const char *key, bool value);
TS_API ts_status ts_tree_add_number(ts_tree *tree, const char *key, double value);
TS_API ts_status ts_tree_add_string(ts_tree *tree, const char *key, const char *value);
TS_API ts_status ts_tree_open_array(ts_tree *tree, const char *key);
TS_API ts_status ts_tree_open_object(ts_tree *tree, const char *key);
/* Ends the container opened last. */
TS_API ts_status ts_tree_close(ts_tree *tree);

TS_END_DECLS
#endif

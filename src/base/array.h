/* Growable arrays. A zeroed one is empty. */
#ifndef TSI_BASE_ARRAY_H
#define TSI_BASE_ARRAY_H

#include "base/context.h"

#define TSI_COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define TSI_NAME_AT(names, index) ((size_t)(index) < TSI_COUNT_OF(names) ? (names)[index] : NULL)

#define TSI_ARRAY(type)                                                                            \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* Returns a block with room for `wanted` items and updates `capacity`, or the old block. */
void *tsi_array_grow(const ts_context *context, void *items, size_t *capacity, size_t wanted,
                     size_t item_size);

/* Makes room for `extra` more items; false if memory ran out. Arguments are evaluated twice. */
#define TSI_RESERVE(context, array, extra)                                                         \
    ((array)->capacity - (array)->count >= (size_t)(extra) ||                                      \
     ((array)->items = tsi_array_grow((context), (void *)(array)->items, &(array)->capacity,       \
                                      (array)->count + (extra), sizeof *(array)->items),           \
      (array)->capacity - (array)->count >= (size_t)(extra)))

/* Appends a value; false if memory ran out. */
#define TSI_PUSH(context, array, ...)                                                              \
    (TSI_RESERVE(context, array, 1) && ((array)->items[(array)->count++] = (__VA_ARGS__), true))

#define TSI_ARRAY_FREE(context, array)                                                             \
    (tsi_free((context), (void *)(array)->items), (array)->items = NULL,                           \
     (array)->count = (array)->capacity = 0)

#endif

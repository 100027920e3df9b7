#include "base/array.h"

enum { SMALLEST_CAPACITY = 8 };

void *tsi_array_grow(const ts_context *context, void *items, size_t *capacity, size_t wanted,
                     size_t item_size)
{
    size_t grown = *capacity + *capacity / 2;
    if (grown < wanted)
        grown = wanted;
    if (grown < SMALLEST_CAPACITY)
        grown = SMALLEST_CAPACITY;
    void *block = tsi_resize(context, items, grown, item_size);
    if (!block)
        return items;
    *capacity = grown;
    return block;
}

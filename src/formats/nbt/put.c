#include "formats/nbt/put.h"

#include <stdio.h>

static void put_string(tsi_buffer *out, tsi_slice text)
{
    size_t length = text.length < UINT16_MAX ? text.length : UINT16_MAX;
    tsi_buffer_append_be(out, length, 2);
    tsi_buffer_append(out, text.text, length);
}

void tsi_put_head(tsi_buffer *out, tsi_tag type, const char *name)
{
    if (!name)
        return;
    tsi_buffer_append_be(out, type, 1);
    put_string(out, tsi_slice_of(name));
}

void tsi_put_integer(tsi_buffer *out, tsi_tag type, const char *name, int64_t value)
{
    tsi_put_head(out, type, name);
    tsi_buffer_append_be(out, (uint64_t)value, (size_t)1 << (type - TSI_TAG_BYTE));
}

void tsi_put_text(tsi_buffer *out, const char *name, tsi_slice text)
{
    tsi_put_head(out, TSI_TAG_STRING, name);
    put_string(out, text);
}

void tsi_put_reals(tsi_buffer *out, tsi_tag type, const char *name, const double *numbers,
                   size_t count)
{
    tsi_put_count(out, tsi_put_list(out, name, type), count);
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = 0;
        size_t width = type == TSI_TAG_FLOAT ? sizeof(float) : sizeof(double);
        if (type == TSI_TAG_FLOAT)
            memcpy(&bits, &(float){(float)numbers[i]}, width);
        else
            memcpy(&bits, &numbers[i], width);
        tsi_buffer_append_be(out, bits, width);
    }
}

void tsi_put_coordinates(tsi_buffer *out, const char *prefix, const char axes[3], ts_cell cell)
{
    const int32_t values[3] = {cell.x, cell.y, cell.z};
    for (int axis = 0; axis < 3; axis++) {
        char name[32];
        snprintf(name, sizeof name, "%s%c", prefix, axes[axis]);
        tsi_put_integer(out, TSI_TAG_INT, name, values[axis]);
    }
}

void tsi_put_cell(tsi_buffer *out, tsi_tag type, const char *name, ts_cell cell)
{
    if (type == TSI_TAG_COMPOUND) {
        tsi_put_compound(out, name);
        tsi_put_coordinates(out, "", "xyz", cell);
        tsi_put_end(out);
        return;
    }
    size_t place = type == TSI_TAG_LIST ? tsi_put_list(out, name, TSI_TAG_INT)
                                        : tsi_put_array(out, type, name);
    tsi_put_count(out, place, 3);
    tsi_put_integer(out, TSI_TAG_INT, NULL, cell.x);
    tsi_put_integer(out, TSI_TAG_INT, NULL, cell.y);
    tsi_put_integer(out, TSI_TAG_INT, NULL, cell.z);
}

size_t tsi_put_list(tsi_buffer *out, const char *name, tsi_tag item_type)
{
    tsi_put_head(out, TSI_TAG_LIST, name);
    tsi_buffer_append_be(out, item_type, 1);
    return tsi_put_array(out, TSI_TAG_LIST, NULL);
}

size_t tsi_put_array(tsi_buffer *out, tsi_tag type, const char *name)
{
    tsi_put_head(out, type, name);
    size_t place = out->size;
    tsi_buffer_append_be(out, 0, 4);
    return place;
}

void tsi_put_count(tsi_buffer *out, size_t place, size_t count)
{
    uint32_t swapped = __builtin_bswap32((uint32_t)count);
    if (!out->failed)
        memcpy(out->bytes + place, &swapped, sizeof swapped);
}

void tsi_put_member(tsi_buffer *out, tsi_nbt member)
{
    size_t head = 3 + member.name.length;
    tsi_buffer_append(out, member.bytes - head, head + member.size);
}

void tsi_put_members(tsi_buffer *out, tsi_nbt compound, const char *const *left_out)
{
    if (compound.type != TSI_TAG_COMPOUND)
        return;
    TSI_NBT_FOR (member, compound) {
        const char *const *name = left_out;
        while (*name && !tsi_nbt_is_named(member.item, *name))
            name++;
        if (!*name)
            tsi_put_member(out, member.item);
    }
}

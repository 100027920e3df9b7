#include "formats/nbt/nbt.h"

#include "base/cells.h"

#include <math.h>

/* Stepping over a value recurses, so this bounds the stack whatever the context allows. */
enum { DEEPEST = 4096 };

/* An empty compound takes one byte and as long to read as any other, so lists' items are rationed:
 * one for this many bytes of the limit on inflated size. A structure file's cell takes 36. */
enum { BYTES_AN_ITEM = 32, LEAST_ITEMS = 1 << 16 };

/* Of a number, or of an array's item; 0 for other types. */
static const uint8_t widths[TSI_TAG_LONGS + 1] = {0, 1, 2, 4, 8, 4, 8, 1, 0, 0, 0, 4, 8};

static bool is_number(uint8_t type)
{
    return type >= TSI_TAG_BYTE && type <= TSI_TAG_DOUBLE;
}

static size_t read_u16(const uint8_t *at, bool little)
{
    return (size_t)(little ? at[0] | at[1] << 8 : at[0] << 8 | at[1]);
}

/* The game takes a negative count as none. */
static size_t list_count(const uint8_t *list, bool little)
{
    uint32_t count = tsi_nbt_u32(list + 1, little);
    return list[0] == TSI_TAG_END || count > INT32_MAX ? 0 : count;
}

typedef enum fault { FAULT_CUT, FAULT_COUNT, FAULT_TYPE, FAULT_DEPTH, FAULT_ITEMS } fault;

typedef struct scanner {
    const uint8_t *end;
    bool little;
    uint64_t items_left; /* in lists of anything but numbers */
    fault fault;
    const uint8_t *fault_at;
} scanner;

static const uint8_t *stop(scanner *scan, const uint8_t *at, fault why)
{
    scan->fault = why;
    scan->fault_at = at;
    return NULL;
}

static const uint8_t *skip_container(scanner *scan, const uint8_t *at, uint8_t type,
                                     uint32_t depth_left);

/* These return the end of the payload at `at`, or NULL after a fault. */

static inline const uint8_t *skip(scanner *scan, const uint8_t *at, uint8_t type,
                                  uint32_t depth_left)
{
    size_t left = (size_t)(scan->end - at);
    if (type == TSI_TAG_STRING) {
        if (left < 2 || read_u16(at, scan->little) > left - 2)
            return stop(scan, at, FAULT_CUT);
        return at + 2 + read_u16(at, scan->little);
    }
    if (is_number(type))
        return widths[type] <= left ? at + widths[type] : stop(scan, at, FAULT_CUT);
    return skip_container(scan, at, type, depth_left);
}

static const uint8_t *skip_items(scanner *scan, const uint8_t *at, uint64_t count, size_t width)
{
    if (count * width > (uint64_t)(scan->end - at))
        return stop(scan, at - 4, FAULT_COUNT);
    return at + count * width;
}

static const uint8_t *skip_container(scanner *scan, const uint8_t *at, uint8_t type,
                                     uint32_t depth_left)
{
    if (type > TSI_TAG_LONGS)
        return stop(scan, at, FAULT_TYPE);
    if (widths[type] > 0) {
        if (scan->end - at < 4)
            return stop(scan, at, FAULT_CUT);
        return skip_items(scan, at + 4, tsi_nbt_u32(at, scan->little), widths[type]);
    }
    if (depth_left == 0)
        return stop(scan, at, FAULT_DEPTH);
    if (type == TSI_TAG_LIST) {
        if (scan->end - at < 5)
            return stop(scan, at, FAULT_CUT);
        uint8_t item_type = at[0];
        size_t count = list_count(at, scan->little);
        if (is_number(item_type))
            return skip_items(scan, at + 5, count, widths[item_type]);
        if (count > (size_t)(scan->end - at) - 5)
            return stop(scan, at + 1, FAULT_COUNT);
        if (count > scan->items_left)
            return stop(scan, at, FAULT_ITEMS);
        scan->items_left -= count;
        for (at += 5; at && count > 0; count--)
            at = skip(scan, at, item_type, depth_left - 1);
        return at;
    }
    while (at) {
        if (at == scan->end)
            return stop(scan, at, FAULT_CUT);
        uint8_t member_type = *at++;
        if (member_type == TSI_TAG_END)
            break;
        at = skip(scan, at, TSI_TAG_STRING, 0);
        if (at)
            at = skip(scan, at, member_type, depth_left - 1);
    }
    return at;
}

/* Names are short, so the first one with any bytes shows the byte order. */
static bool is_little_endian(tsi_span document)
{
    const uint8_t *length = document.bytes + 1;
    if (document.size >= 6 && read_u16(length, false) == 0)
        length += 3;
    return length[0] != 0 && length[1] == 0;
}

ts_status tsi_nbt_parse(const ts_context *context, tsi_span document, tsi_nbt *root,
                        ts_error *error)
{
    if (document.size < 3 || document.bytes[0] != TSI_TAG_COMPOUND)
        return tsi_fail(error, TS_ERR_FORMAT, "the data does not begin with an NBT compound");
    uint32_t depth = context->limits.nesting < DEEPEST ? context->limits.nesting : DEEPEST;
    uint64_t items = context->limits.inflated_bytes / BYTES_AN_ITEM;
    items = items > LEAST_ITEMS ? items : LEAST_ITEMS;
    scanner scan = {document.bytes + document.size, is_little_endian(document), items};
    const uint8_t *start = skip(&scan, document.bytes + 1, TSI_TAG_STRING, 0);
    const uint8_t *end = start ? skip(&scan, start, TSI_TAG_COMPOUND, depth) : NULL;
    if (end) {
        *root = (tsi_nbt){start, (size_t)(end - start), {"", 0}, TSI_TAG_COMPOUND, scan.little};
        return TS_OK;
    }
    size_t at = (size_t)(scan.fault_at - document.bytes);
    if (scan.fault == FAULT_DEPTH)
        return tsi_fail(error, TS_ERR_LIMIT, "NBT byte %zu: nested deeper than the limit of %u", at,
                        (unsigned)depth);
    if (scan.fault == FAULT_ITEMS)
        return tsi_fail(error, TS_ERR_LIMIT,
                        "NBT byte %zu: the lists are past the limit of %llu items", at,
                        (unsigned long long)items);
    if (scan.fault == FAULT_COUNT)
        return tsi_fail(
            error, TS_ERR_FORMAT, "NBT byte %zu: an array of %lu items, but only %zu bytes remain",
            at, (unsigned long)tsi_nbt_u32(scan.fault_at, scan.little), document.size - at - 4);
    return tsi_fail(error, TS_ERR_FORMAT, "NBT byte %zu: %s", at,
                    scan.fault == FAULT_TYPE ? "a tag of unknown type" : "the data is cut short");
}

tsi_nbt_cursor tsi_nbt_open(tsi_nbt value)
{
    tsi_nbt_cursor cursor = {.item = {.name = {"", 0}, .little = value.little}};
    if (value.type < TSI_TAG_BYTES || value.type == TSI_TAG_STRING)
        return cursor;
    cursor.end = value.bytes + value.size;
    cursor.left = tsi_nbt_count(value);
    cursor.in_compound = value.type == TSI_TAG_COMPOUND;
    cursor.at = value.bytes + (cursor.in_compound ? 0 : value.type == TSI_TAG_LIST ? 5 : 4);
    cursor.item.type = value.type == TSI_TAG_LIST    ? value.bytes[0]
                       : value.type == TSI_TAG_BYTES ? TSI_TAG_BYTE
                       : value.type == TSI_TAG_INTS  ? TSI_TAG_INT
                                                     : TSI_TAG_LONG;
    return cursor;
}

bool tsi_nbt_next(tsi_nbt_cursor *cursor)
{
    tsi_nbt *item = &cursor->item;
    const uint8_t *at = cursor->at;
    if (cursor->in_compound) {
        if (at[0] == TSI_TAG_END)
            return false;
        item->type = at[0];
        item->name = (tsi_slice){(const char *)at + 3, read_u16(at + 1, item->little)};
        at += 3 + item->name.length;
    } else if (cursor->left == 0) {
        return false;
    } else {
        cursor->left--;
    }
    scanner scan = {cursor->end, item->little, UINT64_MAX};
    const uint8_t *end = skip(&scan, at, item->type, DEEPEST);
    if (!end)
        return false;
    item->bytes = at;
    item->size = (size_t)(end - at);
    cursor->at = end;
    return true;
}

void tsi_nbt_pick(tsi_nbt compound, const tsi_nbt_field *fields, size_t count)
{
    for (size_t i = 0; i < count; i++)
        *fields[i].value = (tsi_nbt){.name = {"", 0}};
    if (compound.type != TSI_TAG_COMPOUND)
        return;
    TSI_NBT_FOR (member, compound) {
        tsi_slice name = member.item.name;
        for (size_t i = 0; i < count; i++) {
            if (name.length == fields[i].name.length &&
                memcmp(name.text, fields[i].name.text, name.length) == 0)
                *fields[i].value = member.item;
        }
    }
}

tsi_nbt tsi_nbt_member(tsi_nbt compound, const char *name)
{
    if (compound.type == TSI_TAG_COMPOUND) {
        TSI_NBT_FOR (member, compound) {
            if (tsi_nbt_is_named(member.item, name))
                return member.item;
        }
    }
    return (tsi_nbt){.name = {"", 0}};
}

int32_t tsi_nbt_integer(tsi_nbt value, int32_t fallback)
{
    switch (value.type) {
    case TSI_TAG_BYTE:
        return value.bytes[0] - (value.bytes[0] > INT8_MAX ? 256 : 0);
    case TSI_TAG_SHORT:
        return (int16_t)read_u16(value.bytes, value.little);
    case TSI_TAG_INT:
        return (int32_t)tsi_nbt_u32(value.bytes, value.little);
    case TSI_TAG_LONG: {
        int64_t wide = (int64_t)tsi_nbt_u64(value.bytes, value.little);
        return wide < INT32_MIN ? INT32_MIN : wide > INT32_MAX ? INT32_MAX : (int32_t)wide;
    }
    default:
        return fallback;
    }
}

double tsi_nbt_real(tsi_nbt value)
{
    if (value.type == TSI_TAG_FLOAT) {
        uint32_t bits = tsi_nbt_u32(value.bytes, value.little);
        float number;
        memcpy(&number, &bits, sizeof number);
        return number;
    }
    if (value.type == TSI_TAG_DOUBLE) {
        uint64_t bits = tsi_nbt_u64(value.bytes, value.little);
        double number;
        memcpy(&number, &bits, sizeof number);
        return number;
    }
    return tsi_nbt_is_integer(value) ? (double)tsi_nbt_integer(value, 0) : (double)NAN;
}

tsi_slice tsi_nbt_text(tsi_nbt value)
{
    if (value.type != TSI_TAG_STRING)
        return (tsi_slice){"", 0};
    return (tsi_slice){(const char *)value.bytes + 2, value.size - 2};
}

size_t tsi_nbt_count(tsi_nbt value)
{
    if (value.type == TSI_TAG_LIST)
        return list_count(value.bytes, value.little);
    return value.type >= TSI_TAG_BYTES && widths[value.type] > 0
               ? tsi_nbt_u32(value.bytes, value.little)
               : 0;
}

tsi_span tsi_nbt_array(tsi_nbt value, tsi_tag array_type)
{
    if (value.type == array_type)
        return (tsi_span){value.bytes + 4, value.size - 4};
    if (value.type == TSI_TAG_LIST && value.bytes[0] <= TSI_TAG_LONG &&
        widths[value.bytes[0]] == widths[array_type])
        return (tsi_span){value.bytes + 5, value.size - 5};
    return (tsi_span){0};
}

bool tsi_nbt_cell_of(tsi_nbt x, tsi_nbt y, tsi_nbt z, ts_cell *cell)
{
    ts_cell found = {tsi_nbt_integer(x, INT32_MIN), tsi_nbt_integer(y, INT32_MIN),
                     tsi_nbt_integer(z, INT32_MIN)};
    if (!tsi_cell_in_range(found))
        return false;
    *cell = found;
    return true;
}

bool tsi_nbt_cell(tsi_nbt value, ts_cell *cell)
{
    tsi_nbt parts[3] = {0};
    if (value.type == TSI_TAG_COMPOUND) {
        TSI_NBT_PICK(value, TSI_FIELD("x", parts[0]), TSI_FIELD("y", parts[1]),
                     TSI_FIELD("z", parts[2]));
    } else if (tsi_nbt_count(value) == 3) {
        TSI_NBT_FOR (part, value)
            parts[2 - part.left] = part.item;
    }
    return tsi_nbt_cell_of(parts[0], parts[1], parts[2], cell);
}

bool tsi_nbt_reals(tsi_nbt value, double *numbers, size_t count)
{
    tsi_nbt_cursor cursor = tsi_nbt_open(value);
    if (cursor.left != count)
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!tsi_nbt_next(&cursor))
            return false;
        numbers[i] = tsi_nbt_real(cursor.item);
        if (!isfinite(numbers[i]))
            return false;
    }
    return true;
}

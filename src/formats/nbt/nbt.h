/* NBT, read where it lies. A document is checked once, after which reading it cannot fail: a value
 * that is absent or of another type reads as empty. */
#ifndef TSI_FORMATS_NBT_NBT_H
#define TSI_FORMATS_NBT_NBT_H

#include "base/slice.h"
#include "build/build.h"

typedef enum tsi_tag {
    TSI_TAG_END, /* as a value's type: absent */
    TSI_TAG_BYTE,
    TSI_TAG_SHORT,
    TSI_TAG_INT,
    TSI_TAG_LONG,
    TSI_TAG_FLOAT,
    TSI_TAG_DOUBLE,
    TSI_TAG_BYTES,
    TSI_TAG_STRING,
    TSI_TAG_LIST,
    TSI_TAG_COMPOUND,
    TSI_TAG_INTS,
    TSI_TAG_LONGS
} tsi_tag;

typedef struct tsi_nbt {
    const uint8_t *bytes; /* of the payload */
    size_t size;
    tsi_slice name; /* of a compound's member */
    uint8_t type;   /* a tsi_tag */
    bool little;    /* Bedrock's byte order */
} tsi_nbt;

/* Checks a document of either byte order and gives its root compound. Bytes may follow it. */
ts_status tsi_nbt_parse(const ts_context *context, tsi_span document, tsi_nbt *root,
                        ts_error *error);

/* A big-endian compound's payload that was checked before, or that we wrote. */
static inline tsi_nbt tsi_nbt_compound(tsi_span payload)
{
    return (tsi_nbt){payload.bytes, payload.size, {"", 0}, TSI_TAG_COMPOUND, false};
}

/* Steps through the members of a compound, or the items of a list or an array. */
typedef struct tsi_nbt_cursor {
    const uint8_t *at, *end;
    size_t left; /* items */
    bool in_compound;
    tsi_nbt item;
} tsi_nbt_cursor;

tsi_nbt_cursor tsi_nbt_open(tsi_nbt value);
bool tsi_nbt_next(tsi_nbt_cursor *cursor);

#define TSI_NBT_FOR(cursor, value)                                                                 \
    for (tsi_nbt_cursor cursor = tsi_nbt_open(value); tsi_nbt_next(&(cursor));)

/* Finding a member means stepping over the others, so ask for all that are wanted at once. */
typedef struct tsi_nbt_field {
    tsi_slice name;
    tsi_nbt *value;
} tsi_nbt_field;

/* Several fields may share a value, which becomes the last of them that the compound has. */
void tsi_nbt_pick(tsi_nbt compound, const tsi_nbt_field *fields, size_t count);

#define TSI_FIELD(literal, value) {{"" literal, sizeof(literal) - 1}, &(value)}
#define TSI_NBT_PICK(compound, ...)                                                                \
    do {                                                                                           \
        const tsi_nbt_field picked_fields[] = {__VA_ARGS__};                                       \
        tsi_nbt_pick((compound), picked_fields, TSI_COUNT_OF(picked_fields));                      \
    } while (0)

/* The first member of that name. */
tsi_nbt tsi_nbt_member(tsi_nbt compound, const char *name);

static inline bool tsi_nbt_is_named(tsi_nbt member, const char *name)
{
    return member.type != TSI_TAG_END && member.name.length == strlen(name) &&
           memcmp(member.name.text, name, member.name.length) == 0;
}

static inline bool tsi_nbt_is_integer(tsi_nbt value)
{
    return value.type >= TSI_TAG_BYTE && value.type <= TSI_TAG_LONG;
}

/* Of any integer type, clamped to 32 bits. */
int32_t tsi_nbt_integer(tsi_nbt value, int32_t fallback);
/* Of any numeric type; NaN otherwise. */
double tsi_nbt_real(tsi_nbt value);
tsi_slice tsi_nbt_text(tsi_nbt value);
/* The items of a list or an array. */
size_t tsi_nbt_count(tsi_nbt value);
/* The bytes of the items of an array of this type, or of a list of the same items. */
tsi_span tsi_nbt_array(tsi_nbt value, tsi_tag array_type);

/* Three integers: a list, an array or a compound of x, y and z. False unless they are in range. */
bool tsi_nbt_cell(tsi_nbt value, ts_cell *cell);
bool tsi_nbt_cell_of(tsi_nbt x, tsi_nbt y, tsi_nbt z, ts_cell *cell);
/* A list of exactly `count` finite numbers. */
bool tsi_nbt_reals(tsi_nbt value, double *numbers, size_t count);

/* Every platform that we support is little-endian. */
static inline uint32_t tsi_nbt_u32(const uint8_t *at, bool little)
{
    uint32_t value;
    memcpy(&value, at, sizeof value);
    return little ? value : __builtin_bswap32(value);
}

static inline uint64_t tsi_nbt_u64(const uint8_t *at, bool little)
{
    uint64_t value;
    memcpy(&value, at, sizeof value);
    return little ? value : __builtin_bswap64(value);
}

#endif
